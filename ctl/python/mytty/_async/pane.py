from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from .. import types
from ..errors import ExpectationFailedError, PaneNotFoundError
from . import recording
from .stream import AsyncStream

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from .client import AsyncClient

Button = Literal["click", "right-click", "double-click", "scroll-up", "scroll-down"]
# How long a screen stands still before it is saved as a snapshot, in seconds.
SETTLED = 0.5


class AsyncPane:
    """A program and its screen. Patterns are Go's regular expressions, with ^ and $ matching at each line.

    As a context manager, it closes the pane.
    """

    def __init__(self, client: AsyncClient, target: str) -> None:
        self.id = target
        self._client = client
        self._api = client.api

    def __repr__(self) -> str:
        return f"<mytty pane {self.id}>"

    async def run(self, command: str | None = None, /, **options: Unpack[types.RunOptions]) -> types.RunResult:
        """Runs a command in the pane's shell. It returns early if that asks a question, which `input=` answers."""
        options.setdefault("command", command)
        return await self._api.run(self.id, **options)

    async def send(self, text: str | bytes, *, enter: bool = False, paste: bool = False) -> None:
        """Returns once the program's terminal has all of it."""
        if isinstance(text, str):
            await self._api.send(self.id, text=text, press_enter=enter, paste=paste)
        else:
            await self._api.send(self.id, data=text, press_enter=enter, paste=paste)

    async def press(self, *keys: str) -> None:
        """Presses keys such as "enter", "down" and "ctrl+c"."""
        await self._api.send_key(self.id, keys=keys)

    async def click(self, target: str | tuple[int, int], action: Button = "click") -> None:
        """Clicks the middle of a pattern's match, or at a column and a row from 0."""
        if isinstance(target, str):
            await self._api.mouse(self.id, action, text=target)
        else:
            await self._api.mouse(self.id, action, at=types.Point(col=target[0], row=target[1]))

    async def expect(self, text: str | None = None, /, **options: Unpack[types.ExpectOptions]) -> types.WaitResult:
        """Waits for the screen, and raises an ExpectationFailedError that shows it if that does not come."""
        __tracebackhide__ = True
        options.setdefault("text", text)
        options.setdefault("timeout", self._client.expect_timeout)
        try:
            return await self._api.expect(self.id, **options)
        except ExpectationFailedError as failure:
            raise failure.with_traceback(None) from None  # the caller's line is the one that matters

    async def expect_snapshot(
        self, path: str | os.PathLike[str], *, styles: bool = False, mask: str | None = None, allow_blank: bool = False
    ) -> None:
        """Waits until the screen is the text in a file. With PTYTEST_UPDATE=1 it writes that, once the screen stands still."""
        __tracebackhide__ = True
        file = self._client.snapshot_dir / path
        blank = "is blank, which a crash would match; pass allow_blank=True if that is meant"
        if self._client.updates_snapshots:
            limit = self._client.expect_timeout + SETTLED
            seen = await self._api.snapshot(self.id, styles=styles, mask=mask, allow_blank=allow_blank, stable=SETTLED, timeout=limit)
            if seen.timed_out or not (seen.text or allow_blank):
                raise ExpectationFailedError("the screen " + ("keeps changing" if seen.text else blank))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(seen.text + "\n", "utf-8")
            return
        if not file.exists():
            raise ExpectationFailedError(f"there is no {file}; run with PTYTEST_UPDATE=1 to write it")
        wanted = file.read_text("utf-8-sig")
        if not wanted.strip() and not allow_blank:
            raise ExpectationFailedError(f"{file} {blank}")
        await self.expect(snapshot=wanted, styles=styles, mask=mask)

    async def wait(self, **options: Unpack[types.WaitOptions]) -> types.WaitResult:
        """Waits for `until`, `text`, `gone`, `stable` or `port`. A timeout is no error: the result says `timed_out`."""
        return await self._api.wait(self.id, **options)

    async def read(self, **options: Unpack[types.ReadOptions]) -> types.Content:
        return (await self._api.read(self.id, **options)).content

    async def screenshot(self, path: str | os.PathLike[str] | None = None) -> bytes:
        """Returns a PNG, or an SVG if the path ends so, and writes it there."""
        suffix = Path(path or "screen.png").suffix.lower()
        if suffix not in (".png", ".svg"):
            raise ValueError(f"a screenshot is a .png or a .svg, not {path}")
        image = await self._api.screenshot(self.id, "svg" if suffix == ".svg" else "png")
        if path:
            Path(path).write_bytes(image.data)
        return image.data

    def record(self, path: str | os.PathLike[str], *, keys: bool = False) -> AbstractAsyncContextManager[None]:
        """Records a `with` block as a .cast or a .gif. With `keys`, the input is in it too."""
        return recording.record(self._client.connection, self.id, Path(path), keys)

    async def save_artifacts(self, folder: str | os.PathLike[str]) -> None:
        """Writes history.txt, screen.png and output.cast there."""
        await recording.save_artifacts(self._client.connection, self.id, Path(folder))

    async def stream(self, offset: int | None = None) -> AsyncStream:
        """Opens the raw output, from now or from a byte."""
        return await AsyncStream.open(self._client.connection, self.id, offset)

    async def resize(self, cols: int, rows: int) -> None:
        await self._api.resize(self.id, cols=cols, rows=rows)

    async def split(self, argv: Sequence[str] | None = None, /, **options: Unpack[types.SplitOptions]) -> AsyncPane:
        options.setdefault("argv", argv)
        return AsyncPane(self._client, (await self._api.split(self.id, **options)).pane_id)

    async def signal(self, name: str) -> None:
        await self._api.signal(self.id, name)

    async def close(self) -> None:
        """Returns once the program and its descendants are gone. A pane that has closed by itself is no error."""
        with suppress(PaneNotFoundError):
            await self._api.close_pane(self.id)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
