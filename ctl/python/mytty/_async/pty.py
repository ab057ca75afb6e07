"""Terminals that are driven by raw bytes, and known by their pids."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from .._values import ProcessInfo, PtyResult, PtySize
from ..errors import PaneExitedError, PaneNotFoundError, ServerNotRunningError
from .pane import AsyncPane
from .recording import present_of
from .system import finished

if TYPE_CHECKING:
    from .client import AsyncClient


class AsyncPtyHandle:
    """It keeps its output and exit code until it is closed. As a context manager, it closes its pane."""

    def __init__(self, client: AsyncClient, pid: int, pane_id: str, offset: int) -> None:
        self.pid = pid
        self.pane = AsyncPane(client, pane_id)
        self.offset = offset
        """Where the next wait starts."""
        self._client = client

    async def wait(self, on_pty: Callable[[bytes], object] | None = None, on_missed: Callable[[int], object] | None = None) -> PtyResult:
        """Passes the output on until the program ends. `on_missed` is told where bytes were dropped, and how many."""
        missed = 0
        async with await self.pane.stream(self.offset) as stream:
            async for output in stream:
                self.offset = stream.offset
                missed += output.missed
                if output.missed and on_missed:
                    await finished(on_missed(output.missed))
                if output.data and on_pty:
                    await finished(on_pty(output.data))
                if output.exit_code is not None:
                    return PtyResult(output.exit_code, missed)
        raise AssertionError("a stream ends with an exit code")

    async def kill(self) -> bool:
        return await self._client.pty.kill(self.pid)

    async def close(self) -> None:
        await self.pane.close()

    async def __aenter__(self) -> AsyncPtyHandle:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncPty:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._created: set[str] = set()

    async def create(
        self, size: PtySize, user: str | None = None, cwd: str | None = None, envs: Mapping[str, str] | None = None, timeout: float | None = 60
    ) -> AsyncPtyHandle:
        """Starts the user's shell, which is killed after `timeout` seconds; 0 is unlimited."""
        made = await self._client.api.new_tab(cols=size.cols, rows=size.rows, user=user, cwd=cwd, env=envs, kill_after=timeout, keep=True)
        self._created.add(made.pane_id)
        return AsyncPtyHandle(self._client, made.pid, made.pane_id, 0)

    async def connect(self, pid: int) -> AsyncPtyHandle:
        """Returns a handle that gets the output from now on."""
        present = await present_of(self._client.connection, f"pid:{pid}")
        return AsyncPtyHandle(self._client, pid, present.start.pane_id, present.offset)

    async def send_stdin(self, pid: int, data: bytes) -> None:
        await self._client.api.send(f"pid:{pid}", data=data)

    async def resize(self, pid: int, size: PtySize) -> None:
        await self._client.api.resize(f"pid:{pid}", cols=size.cols, rows=size.rows)

    async def kill(self, pid: int) -> bool:
        """Sends SIGKILL, and reports whether there was a running PTY to send it to."""
        try:
            await self._client.api.kill(f"pid:{pid}")
        except (PaneNotFoundError, PaneExitedError, ServerNotRunningError):
            return False
        return True

    async def close_ended(self) -> None:
        """Closes those that this client created and whose programs have ended."""
        for pane in await self._client.list() if self._created else []:
            if pane.pane_id in self._created and pane.exit_code is not None:
                await self._client.pane(pane.pane_id).close()
                self._created.discard(pane.pane_id)


class AsyncCommands:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client

    async def list(self) -> list[ProcessInfo]:
        """Returns the program of each pane that still has one."""
        return [ProcessInfo(pane.pid, pane.command, pane.cwd, pane.pane_id) for pane in await self._client.list() if pane.activity != "exited"]
