// Carries out the steps of e2e/sdk_scenarios_test.go.
import { createInterface } from "node:readline"
import { Client, MyttyError } from "mytty"

const client = new Client({ host: process.argv[2] })
const pane = (name) => client.pane(name)
let stream, pty, worker, events, chunks
const listen = () => {
  const own = (chunks = [])
  return { onData: (data) => own.push(data) }
}

const steps = {
  open: async (name, script) => void (await client.open(script ? ["sh", "-c", script] : undefined, { name, cols: 40, rows: 10, env: { GIVEN: "値" } })),
  run: (name, command) => pane(name).run(command).then((result) => `${result.exitCode} ${result.output}`),
  send: (name, text) => pane(name).send(text, { enter: true }),
  press: (name, keys) => pane(name).press(...keys.split(" ")),
  click: (name, text) => pane(name).click(text),
  expect: async (name, text, seconds = 30) => void (await pane(name).expect(text, { timeoutMs: seconds * 1000 })),
  wait: (name, text, seconds = 30) => pane(name).wait({ text, timeoutMs: seconds * 1000 }).then((result) => (result.timedOut ? "timed out" : result.match.text)),
  read: async (name) => (await pane(name).read()).text,
  screenshot: async (name, path) => void (await pane(name).screenshot(path)),
  async record(name, path, text) {
    const recording = await pane(name).record(path)
    await pane(name).send(text, { enter: true })
    await pane(name).expect(text)
    await recording.stop()
  },
  close: (name) => pane(name).close(),
  stream: async (name) => void (stream = await pane(name).stream({ offset: 0 })),
  async "stream.rest"() {
    let got = 0, missed = 0, exitCode
    for await (const output of stream) {
      got += output.data?.length ?? 0
      missed += output.missed ?? 0
      exitCode = output.exitCode
    }
    return `${got} ${missed} ${exitCode}`
  },
  async "pty.create"(seconds) {
    pty = await client.pty.create({ cols: 80, rows: 24, cwd: "/", envs: { ABC: "123" }, timeoutMs: seconds * 1000, ...listen() })
    return String(pty.pid)
  },
  async "pty.connect"(pid) {
    pty.disconnect()
    pty = await client.pty.connect(Number(pid), listen())
  },
  "pty.send": (pid, text) => client.pty.sendInput(Number(pid), new TextEncoder().encode(text)),
  "pty.resize": (pid) => client.pty.resize(Number(pid), { cols: 150, rows: 40 }),
  "pty.wait": async () => `${(await pty.wait()).exitCode} ${Buffer.concat(chunks)}`,
  "pty.kill": async (pid) => String(await client.pty.kill(Number(pid))),
  commands: async () => (await client.commands.list()).map((process) => process.pid).join(" "),
  "session.exec": async (name, command, trigger) => (await client.sessions.exec(name, command, { pty: true, trigger })).first.trigger.reason,
  "session.send": async (name, text, trigger) => (await client.sessions.get(name).send(text, { trigger })).output,
  "worker.spawn": async (task) => void (worker = await client.workers.spawn("stand-in", task)),
  "worker.wait": (until) => worker.wait({ until }).then(({ job }) => `${job.state} ${job.message ?? ""} ${job.startedAt.getFullYear() > 2000}`),
  "worker.approve": () => worker.approve(),
  "worker.result": async () => (await worker.result()).content.text,
  async "workers.settled"() {
    const states = []
    for await (const each of client.workers.asSettled()) states.push(each.job.state)
    return states.join(" ")
  },
  events: (after) => void (events = client.events({ after: after && Number(after), all: true })),
  "events.next": async () => (await events.next()).value.kind,
}

for await (const line of createInterface(process.stdin)) {
  const [op, ...args] = JSON.parse(line)
  try {
    console.log(JSON.stringify({ text: await steps[op](...args) }))
  } catch (error) {
    if (!(error instanceof MyttyError)) throw error
    console.log(JSON.stringify({ code: error.code, text: error.message }))
  }
}
stream?.close()
pty?.disconnect()
