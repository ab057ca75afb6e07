"""Dialogues with a REPL or a debugger, in which each turn returns only the new output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import types
from .pane import AsyncPane

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .client import AsyncClient


class AsyncSession:
    """As a context manager, it closes its pane."""

    def __init__(self, client: AsyncClient, target: str, first: types.SessionResult | None = None) -> None:
        self.pane = AsyncPane(client, target)
        self.first = first
        """The turn that started it, if `exec` made this object."""
        self._api = client.api

    async def send(self, text: str, **options: Unpack[types.SessionSendOptions]) -> types.SessionResult:
        """Sends a line, and waits for `trigger`, or with until="input" until the program reads again."""
        return await self._api.session_send(self.pane.id, text, **options)

    async def wait(self, **options: Unpack[types.SessionWaitOptions]) -> types.SessionResult:
        return await self._api.session_wait(self.pane.id, **options)

    async def read(self, **options: Unpack[types.SessionReadOptions]) -> types.SessionResult:
        return await self._api.session_read(self.pane.id, **options)

    async def events(self, **options: Unpack[types.SessionEventsOptions]) -> list[types.SessionEvent]:
        return (await self._api.session_events(self.pane.id, **options)).events

    async def close(self) -> None:
        await self.pane.close()

    async def __aenter__(self) -> AsyncSession:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncSessions:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client

    async def exec(self, name: str, command: str, **options: Unpack[types.SessionExecOptions]) -> AsyncSession:
        """Starts a program, and takes its first turn."""
        first = await self._client.api.session_exec(name, command, **options)
        return AsyncSession(self._client, first.pane_id, first)

    def get(self, name: str) -> AsyncSession:
        return AsyncSession(self._client, name)

    async def list(self) -> list[types.SessionInfo]:
        return (await self._client.api.session_list()).sessions
