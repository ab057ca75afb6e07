from __future__ import annotations

from collections.abc import AsyncIterator

from .._codec import parse
from ..types import Output, StreamStart
from .connection import AsyncConnection, AsyncLines, GoneError


class AsyncStream:
    """A pane's raw output, until its program ends. If the server is replaced, it goes on from the same byte.

    Reading slowly never holds the program up. An Output's `missed` counts what was dropped before it.
    """

    def __init__(self, connection: AsyncConnection, start: StreamStart, lines: AsyncLines, with_input: bool) -> None:
        self.start = start
        self.offset = start.offset
        """Of the byte that is due."""
        self._connection = connection
        self._lines = lines
        self._with_input = with_input
        self._size = (start.cols, start.rows)
        self._has_ended = False

    @classmethod
    async def open(cls, connection: AsyncConnection, pane: str, offset: int | None = None, with_input: bool = False) -> AsyncStream:
        start, lines = await connection.exchange(StreamStart, "stream", {"pane_id": pane, "offset": offset, "input": with_input or None})
        return cls(connection, start, lines, with_input)

    async def read(self, patience: float | None = None) -> Output | None:
        """Returns the next piece. That is None after the end, or once `patience` seconds have passed."""
        while not self._has_ended:
            try:
                if patience is not None and not await self._lines.comes_within(patience):
                    return None
                output = parse(Output, await self._lines.next())
            except GoneError:
                output = await self._reopen()
                if (output.cols, output.rows) == self._size:
                    continue
            self.offset = output.offset + len(output.data)
            if output.cols:
                self._size = (output.cols, output.rows)
            if output.exit_code is not None:
                await self.close()
            return output
        return None

    async def _reopen(self) -> Output:
        """Returns the pane's size, which may have changed meanwhile."""
        await self._lines.close()
        again = {"pane_id": self.start.pane_id, "offset": self.offset, "pid": self.start.pid, "input": self._with_input or None}
        start, self._lines = await self._connection.exchange(StreamStart, "stream", again)
        return Output(offset=self.offset, cols=start.cols, rows=start.rows)

    @property
    def has_ended(self) -> bool:
        return self._has_ended

    async def __aiter__(self) -> AsyncIterator[Output]:
        while output := await self.read():
            yield output

    async def close(self) -> None:
        """The program runs on."""
        self._has_ended = True
        await self._lines.close()

    async def __aenter__(self) -> AsyncStream:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
