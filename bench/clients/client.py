"""Prints the median milliseconds of a call, or a stream's bytes per millisecond."""

import asyncio
import statistics
import subprocess
import sys
import time
import timeit

from mytty import AsyncClient, Client

work, arguments = sys.argv[1], sys.argv[2:]


def call() -> object:
    if work == "read":
        return pane.read()
    return subprocess.run(arguments, capture_output=True, text=True, check=True)


async def stream_with_asyncio() -> int:
    cat = await AsyncClient().open(["cat", *arguments], cols=80, rows=24)
    return sum([len(output.data) async for output in await cat.stream(0)])


def stream() -> int:
    return sum(len(output.data) for output in Client().open(["cat", *arguments], cols=80, rows=24).stream(0))


if work in ("read", "run"):
    pane = Client().pane("p")
    print(statistics.median(timeit.repeat(call, number=1, repeat=200)) * 1000)
else:
    began = time.monotonic()
    received = stream() if work == "stream" else asyncio.run(stream_with_asyncio())
    print(received / (time.monotonic() - began) / 1000)
