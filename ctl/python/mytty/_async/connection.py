"""Requests and replies. Each request has a link of its own, so a client is safe for concurrent use."""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress

from .._codec import Json, Reply, encode, not_utf8, parse
from .._place import RELAY_MARK, Place, failure_in
from .._tables import PROTOCOL, REQUESTS, VERSION
from ..errors import HostUnreachableError, ServerNotRunningError
from . import system

# This bounds what a request costs if it is the one that crashes the server. A wait is repeated for as long as it lasts.
MOST_REPEATS = 5
# After this many seconds of silence past a request's limit, we ask whether the server is alive.
PULSE = 2


class GoneError(ServerNotRunningError):
    """The link ended where a reply was due."""

    def __init__(self, was_read: bool) -> None:
        late = "answered, and the request may have been carried out; look before you send it again"
        super().__init__("the server went away before it " + (late if was_read else "took the request; check `mytty server status`"))
        self.was_read = was_read


class AsyncLines:
    """The lines that come over one link."""

    def __init__(self, link: system.Link, place: Place) -> None:
        self._link = link
        self._place = place
        self._buffer = bytearray()
        self._was_sent = True

    async def send(self, message: Json) -> None:
        try:
            await self._link.send(json.dumps(message).encode() + b"\n")
        except ConnectionError:  # a server that refuses a request early has left the reason to be read
            self._was_sent = False

    async def next(self, due_in: float | None = None) -> bytes:
        """Once the line is due, it gives up on a server that answers nobody."""
        patience = None if due_in is None or self._place.host else min(due_in, 1e6) + PULSE
        while not await self.comes_within(patience):
            await self._check_pulse()
            patience = PULSE
        end = self._buffer.index(b"\n") + 1
        line = bytes(self._buffer[:end])
        del self._buffer[:end]
        return line

    async def comes_within(self, patience: float | None) -> bool:
        """Reads until there is a whole line, or until the link has been silent for so many seconds."""
        has_line = b"\n" in self._buffer
        while not has_line:
            try:
                more = await self._link.receive(patience)
            except ConnectionResetError:  # only if its far end closed with something unread
                more = b""
                self._was_sent = self._was_sent and bool(self._place.host)
            if more is None:
                return False
            if not more:
                await self._check_ssh()
                raise GoneError(self._was_sent)
            self._buffer += more
            has_line = b"\n" in more
        return True

    async def _check_pulse(self) -> None:
        with suppress(ServerNotRunningError):  # the link's own end tells of that
            complaint = await system.complaint_of(self._place.server_command("status"))
            if complaint:
                raise failure_in(complaint)

    async def _check_ssh(self) -> None:
        code, complaint = await self._link.outcome()
        host = self._place.host
        if code == 127:
            raise HostUnreachableError(f"{host} has no mytty-ctl on its PATH or in ~/.local/bin; install mytty there")
        if code:
            reason = complaint.strip().rpartition("\n")[2] or f"ssh ended with status {code}"
            raise HostUnreachableError(f"no link to {host}: {reason}")

    async def close(self) -> None:
        await self._link.close()


class AsyncConnection:
    def __init__(self, place: Place) -> None:
        self.place = place

    async def call(self, reply: type[Reply], name: str, values: Mapping[str, object]) -> Reply:
        answer, lines = await self.exchange(reply, name, values)
        await lines.close()
        return answer

    async def exchange(self, reply: type[Reply], name: str, values: Mapping[str, object]) -> tuple[Reply, AsyncLines]:
        """If the server goes away, this asks the next one, provided that the request is repeatable or was never read."""
        kind = REQUESTS[name]
        request = encode(kind.request, values)
        if name in ("run", "nextAgent"):
            request.setdefault("key", secrets.token_hex(8))
        limit = request.get("timeoutSeconds", kind.default_timeout)
        deadline = time.monotonic() + limit
        repeats = 0
        while True:
            try:
                return await self._attempt(reply, name, request, limit)
            except GoneError as gone:
                limit = max(deadline - time.monotonic(), 0)
                if kind.default_timeout:
                    request["timeoutSeconds"] = limit
                if limit == 0:
                    repeats += 1
                if (gone.was_read and not kind.repeatable) or repeats > MOST_REPEATS:
                    raise

    async def _attempt(self, reply: type[Reply], name: str, request: Json, limit: float) -> tuple[Reply, AsyncLines]:
        kind = REQUESTS[name]
        opens_shell = bool(request.get("open"))
        caller = self.place.caller(opens_shell if name == "run" else kind.inherits_env)
        caller["exact"] = not_utf8(caller, request)
        starts_server = kind.starts_server or opens_shell
        lines = await (self._log_in(starts_server) if self.place.host else self._connect(starts_server))
        try:
            await lines.send({"type": name, "protocol": PROTOCOL, "clientVersion": VERSION, "caller": caller, **request})
            return parse(reply, await lines.next(max(limit, 0))), lines
        except BaseException:
            await lines.close()
            raise

    async def _connect(self, starts_server: bool) -> AsyncLines:
        lines = await self._dial()
        if not lines and not self.place.is_private:
            # The program knows how to start a server, to wait for one that is being replaced, and to get a deleted socket back.
            complaint = await system.complaint_of(self.place.server_command("start" if starts_server else "status"))
            if complaint:
                raise failure_in(complaint)
            lines = await self._dial()
        if not lines:
            raise ServerNotRunningError(f"no server at {self.place.socket}")
        return lines

    async def _dial(self) -> AsyncLines | None:
        try:
            self.place.check_owner()
            return AsyncLines(await system.dial(self.place.socket), self.place)
        except (FileNotFoundError, ConnectionError):
            return None

    async def _log_in(self, starts_server: bool) -> AsyncLines:
        try:
            lines = AsyncLines(await system.spawn(self.place.ssh_command(starts_server)), self.place)
        except OSError as error:
            raise HostUnreachableError(f"cannot run ssh: {error}") from error
        try:
            while not (await lines.next()).endswith(RELAY_MARK):
                pass
        except BaseException as error:
            await lines.close()
            if isinstance(error, GoneError):
                raise HostUnreachableError(f"{self.place.host} ran something other than mytty-ctl") from None
            raise
        return lines
