"""Carries out the steps of e2e/sdk_scenarios_test.go, with the blocking client or, given "asyncio", the other."""

import asyncio
import inspect
import json
import sys

from mytty import AsyncClient, Client, MyttyError, PtySize, errors

is_async, host = sys.argv[1] == "asyncio", sys.argv[2]
client = (AsyncClient if is_async else Client)(host=host)
held = {}


async def do(value):
    return await value if inspect.isawaitable(value) else value


async def each(iterable):
    if is_async:
        async for item in iterable:
            yield item
    else:
        for item in iterable:
            yield item


async def record(pane, path, text):
    if is_async:
        async with pane.record(path):
            await pane.send(text, enter=True)
            await pane.expect(text)
    else:
        with pane.record(path):
            pane.send(text, enter=True)
            pane.expect(text)


async def step(op, a="", b="", c=""):
    pane = client.pane(a)
    match op:
        case "open":
            await do(client.open(["sh", "-c", b] if b else None, name=a, cols=40, rows=10, env={"GIVEN": "値"}))
        case "run":
            result = await do(pane.run(b))
            return f"{result.exit_code} {result.output}"
        case "send":
            await do(pane.send(b, enter=True))
        case "press":
            await do(pane.press(*b.split()))
        case "click":
            await do(pane.click(b))
        case "expect":
            await do(pane.expect(b, timeout=float(c or 30)))
        case "wait":
            result = await do(pane.wait(text=b, timeout=float(c or 30)))
            return "timed out" if result.timed_out else result.match.text
        case "read":
            return (await do(pane.read())).text
        case "screenshot":
            await do(pane.screenshot(b))
        case "record":
            await record(pane, b, c)
        case "close":
            await do(pane.close())
        case "stream":
            held["stream"] = await do(pane.stream(0))
        case "stream.rest":
            got = missed = 0
            async for output in each(held["stream"]):
                got, missed = got + len(output.data), missed + output.missed
            return f"{got} {missed} {output.exit_code}"
        case "pty.create":
            held["pty"] = await do(client.pty.create(PtySize(cols=80, rows=24), cwd="/", envs={"ABC": "123"}, timeout=float(a)))
            return str(held["pty"].pid)
        case "pty.connect":
            held["pty"] = await do(client.pty.connect(int(a)))
        case "pty.send":
            await do(client.pty.send_stdin(int(a), b.encode()))
        case "pty.resize":
            await do(client.pty.resize(int(a), PtySize(cols=150, rows=40)))
        case "pty.wait":
            chunks = []
            result = await do(held["pty"].wait(on_pty=chunks.append))
            return f"{result.exit_code} {b''.join(chunks).decode()}"
        case "pty.kill":
            return str(await do(client.pty.kill(int(a)))).lower()
        case "commands":
            return " ".join(str(process.pid) for process in await do(client.commands.list()))
        case "session.exec":
            return (await do(client.sessions.exec(a, b, pty=True, trigger=c))).first.trigger.reason
        case "session.send":
            return (await do(client.sessions.get(a).send(b, trigger=c))).output
        case "worker.spawn":
            held["worker"] = await do(client.workers.spawn("stand-in", a))
        case "worker.wait":
            job = (await do(held["worker"].wait(a))).job
            return f"{job.state} {job.message or ''} {job.started_at.year > 2000}".lower()
        case "worker.approve":
            await do(held["worker"].approve())
        case "worker.result":
            return (await do(held["worker"].result())).content.text
        case "workers.settled":
            return " ".join([worker.job.state async for worker in each(client.workers.as_settled())])
        case "events":
            held["events"] = each(await do(client.events(int(a) if a else None, all=True)))
        case "events.next":
            return (await anext(held["events"])).kind
        case _:
            raise ValueError(op)
    return ""


async def main():
    for line in sys.stdin:
        try:
            reply = {"text": await step(*json.loads(line))}
        except MyttyError as error:
            assert isinstance(error, errors.PaneNotFoundError) == (error.code == "pane-not-found")
            reply = {"code": error.code, "text": error.message}
        print(json.dumps(reply), flush=True)
    if "stream" in held:
        await do(held["stream"].close())


asyncio.run(main())
