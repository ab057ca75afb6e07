"""The I/O of the asyncio client. The rest of _async is also the source of _sync."""

import asyncio
import inspect
import os
import signal
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Generic, TypeVar

T = TypeVar("T")
READ_SIZE = 1 << 18


class Link:
    """A socket, which may have a program at its far end. It reads only when asked, so a slow caller costs no memory."""

    def __init__(self, end: socket.socket, program: asyncio.subprocess.Process | None = None) -> None:
        end.setblocking(False)
        self._socket = end
        self._program = program

    async def send(self, data: bytes) -> None:
        await asyncio.get_running_loop().sock_sendall(self._socket, data)

    async def receive(self, patience: float | None) -> bytes | None:
        """Returns None once patience runs out, and nothing at the end."""
        with suppress(BlockingIOError):
            data = self._socket.recv(READ_SIZE)
            await asyncio.sleep(0)  # or a flood would starve every other task
            return data
        loop = asyncio.get_running_loop()
        woken, descriptor = asyncio.Event(), self._socket.fileno()
        loop.add_reader(descriptor, woken.set)
        timer = loop.call_later(patience, woken.set) if patience is not None else None
        try:
            await woken.wait()
        finally:
            loop.remove_reader(descriptor)
            if timer:
                timer.cancel()
        try:
            return self._socket.recv(READ_SIZE)
        except BlockingIOError:
            return None

    async def outcome(self) -> tuple[int, str]:
        """Returns the program's exit code and complaint."""
        self._socket.close()
        if not self._program or not self._program.stderr:
            return 0, ""
        # A master connection that ssh leaves running keeps its stderr open.
        complaint = b""
        with suppress(asyncio.TimeoutError):
            while more := await asyncio.wait_for(self._program.stderr.read(READ_SIZE), 1):
                complaint += more
        code = self._program.returncode
        return await self._program.wait() if code is None else code, complaint.decode(errors="replace")

    async def close(self) -> None:
        self._socket.close()
        if self._program and self._program.returncode is None:
            with suppress(ProcessLookupError):
                # Its own kill would reap a program that has just ended, and asyncio's watcher would then log a warning.
                os.kill(self._program.pid, signal.SIGKILL)
            await self.outcome()


async def dial(path: str) -> Link:
    end = socket.socket(socket.AF_UNIX)
    try:
        end.connect(path)  # which the kernel does by itself
    except OSError:
        end.close()
        raise
    return Link(end)


async def spawn(argv: list[str]) -> Link:
    ours, theirs = socket.socketpair()
    with theirs:
        try:
            return Link(ours, await asyncio.create_subprocess_exec(*argv, stdin=theirs.fileno(), stdout=theirs.fileno(), stderr=PIPE))
        except OSError:
            ours.close()
            raise


async def complaint_of(argv: list[str]) -> str:
    """Runs a program, and returns its stderr if it fails."""
    program = await asyncio.create_subprocess_exec(*argv, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE)
    _, complaint = await program.communicate()
    return complaint.decode(errors="replace") if program.returncode else ""


async def aside(work: Callable[[], None]) -> None:
    await asyncio.to_thread(work)


async def finished(returned: object) -> None:
    """Lets a callback be a coroutine function."""
    if inspect.isawaitable(returned):
        await returned


class Background(Generic[T]):
    """Work that goes on beside its caller's."""

    def __init__(self, work: Callable[[], Coroutine[None, None, T]]) -> None:
        self._task = asyncio.create_task(work())

    async def result(self) -> T:
        return await self._task
