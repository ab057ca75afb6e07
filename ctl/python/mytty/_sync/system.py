"""The I/O of the blocking client."""

import socket
import subprocess
from collections.abc import Callable
from concurrent.futures import Future
from subprocess import DEVNULL, PIPE
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")
READ_SIZE = 1 << 18


class Link:
    """A socket, which may have a program at its far end."""

    def __init__(self, end: socket.socket, program: subprocess.Popen[bytes] | None = None) -> None:
        self._socket = end
        self._program = program

    def send(self, data: bytes) -> None:
        self._socket.sendall(data)

    def receive(self, patience: float | None) -> bytes | None:
        """Returns None once patience runs out, and nothing at the end."""
        self._socket.settimeout(patience)
        try:
            return self._socket.recv(READ_SIZE)
        except TimeoutError:
            return None

    def outcome(self) -> tuple[int, str]:
        """Returns the program's exit code and complaint."""
        self._socket.close()
        if not self._program or not self._program.stderr:
            return 0, ""
        # A master connection that ssh leaves running keeps its stderr open.
        with self._program.stderr:
            try:
                _, complaint = self._program.communicate(timeout=1)
            except subprocess.TimeoutExpired as late:
                complaint = late.stderr or b""
        return self._program.wait(), complaint.decode(errors="replace")

    def close(self) -> None:
        self._socket.close()
        if self._program and self._program.returncode is None:
            with self._program:
                self._program.kill()


def dial(path: str) -> Link:
    end = socket.socket(socket.AF_UNIX)
    try:
        end.connect(path)
    except OSError:
        end.close()
        raise
    return Link(end)


def spawn(argv: list[str]) -> Link:
    ours, theirs = socket.socketpair()
    with theirs:
        try:
            return Link(ours, subprocess.Popen(argv, stdin=theirs.fileno(), stdout=theirs.fileno(), stderr=PIPE))
        except OSError:
            ours.close()
            raise


def complaint_of(argv: list[str]) -> str:
    """Runs a program, and returns its stderr if it fails."""
    ended = subprocess.run(argv, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, text=True, errors="replace")
    return ended.stderr if ended.returncode else ""


def aside(work: Callable[[], None]) -> None:
    work()


def finished(returned: object) -> None:
    """A callback that has returned is finished."""


class Background(Generic[T]):
    """Work that goes on beside its caller's, and does not keep the interpreter from ending."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._future: Future[T] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    def result(self) -> T:
        return self._future.result()
