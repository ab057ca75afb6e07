from __future__ import annotations

import builtins
import os
from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING

from .. import types
from .._place import Place, PrivateServer, default_socket
from ..errors import ServerNotRunningError
from . import system
from .api import AsyncApi
from .connection import AsyncConnection, GoneError
from .pane import AsyncPane
from .pty import AsyncCommands, AsyncPty
from .sessions import AsyncSessions
from .workers import AsyncWorkers

if TYPE_CHECKING:
    from typing_extensions import Unpack


class AsyncClient:
    """Talks to one server, which it starts when a request needs one. With `host`, that is on another machine, through ssh."""

    def __init__(self, socket: str | os.PathLike[str] | None = None, *, host: str | None = None, ssh_args: Sequence[str] = ()) -> None:
        self.socket = os.fspath(socket or ("" if host else default_socket()))
        self.connection = AsyncConnection(Place(self.socket, host or "", ssh_args))
        self.api = AsyncApi(self.connection)
        self.pty = AsyncPty(self)
        self.commands = AsyncCommands(self)
        self.sessions = AsyncSessions(self)
        self.workers = AsyncWorkers(self)
        self.expect_timeout: float = 10
        self.snapshot_dir = Path()
        self.updates_snapshots = bool(os.environ.get("PTYTEST_UPDATE"))
        self._server: PrivateServer | None = None

    @classmethod
    def isolated(cls) -> AsyncClient:
        """Returns a client with a private server. That and all its programs end at `close`, or when this process does."""
        server = PrivateServer()
        client = cls(server.socket)
        client.connection.place = Place(server.socket, is_private=True)
        client._server = server
        return client

    async def open(self, argv: Sequence[str] | None = None, /, **options: Unpack[types.NewTabOptions]) -> AsyncPane:
        """Opens a pane in a tab of its own, with a program or else the user's shell."""
        options.setdefault("argv", argv)
        return AsyncPane(self, (await self.api.new_tab(**options)).pane_id)

    def pane(self, target: str) -> AsyncPane:
        """Stands for the pane with a UUID or a name, or "pid:N"."""
        return AsyncPane(self, target)

    async def list(self) -> builtins.list[types.PaneInfo]:
        """Returns every pane, which with no server is none."""
        try:
            return (await self.api.list()).panes
        except GoneError:
            raise
        except ServerNotRunningError:
            return []

    async def events(self, after: int | None = None, *, all: bool = False) -> AsyncIterator[types.Event]:
        """Returns an endless iterator of agents' events, or with `all` every pane's, from now or after a sequence number.

        An event of the kind "gap" stands for those that were dropped before they were read.
        """
        return self._follow((await self.api.events()).latest_sequence if after is None else after, all)

    async def _follow(self, cursor: int, of_all: bool) -> AsyncIterator[types.Event]:
        while True:
            reply = await self.api.events(after_sequence=cursor, all=of_all)
            if reply.gap:
                yield types.Event(kind="gap", sequence=cursor, pane_id="", provider="", occurred_at=datetime.now(timezone.utc), synthesized=True)
            for event in reply.records:
                yield event
            cursor = reply.latest_sequence

    async def close(self) -> None:
        """Ends a private server. On any other, programs run on, and only this client's PTYs that have ended are closed."""
        if self._server:
            await system.aside(self._server.stop)
        else:
            await self.pty.close_ended()

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
