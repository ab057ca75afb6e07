"""Casts, GIFs, and what a failed test leaves behind."""

import dataclasses
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from .._cast import Cast
from ..errors import PaneNotFoundError
from .api import AsyncApi
from .connection import AsyncConnection
from .stream import AsyncStream
from .system import Background

# How soon a recording of a silent pane notices that it is to stop, in seconds.
GLANCE = 0.05


async def present_of(connection: AsyncConnection, pane: str) -> AsyncStream:
    """Returns a closed stream, which tells how much the pane has printed."""
    stream = await AsyncStream.open(connection, pane)
    await stream.close()
    return stream


@asynccontextmanager
async def record(connection: AsyncConnection, pane: str, path: Path, keys: bool) -> AsyncIterator[None]:
    if path.suffix.lower() not in (".cast", ".gif"):
        raise ValueError(f"a recording is a .cast or a .gif, not {path.name}")
    is_gif = path.suffix.lower() == ".gif"
    cast_path = Path(f"{path}.cast") if is_gif else path
    end: int | None = None

    async def follow() -> None:
        while not stream.has_ended and (end is None or stream.offset < end):
            if output := await stream.read(GLANCE):
                cast.add(output)

    async with await AsyncStream.open(connection, pane, with_input=keys) as stream:
        with cast_path.open("w", encoding="utf-8") as file:
            cast = Cast(file, stream.start)
            following = Background(follow)
            try:
                yield
            finally:
                try:
                    end = (await present_of(connection, pane)).offset
                except PaneNotFoundError:
                    pass  # its stream ends by itself
                except BaseException:
                    end = 0
                    raise
                finally:
                    await following.result()
    if is_gif:  # the cast stays if this fails
        path.write_bytes((await AsyncApi(connection).animate(cast_path.read_text("utf-8"), keys=keys)).data)
        cast_path.unlink()


async def save_artifacts(connection: AsyncConnection, pane: str, folder: Path) -> None:
    api = AsyncApi(connection)
    folder.mkdir(parents=True, exist_ok=True)
    history = await api.read(pane, scrollback=True, join=True)
    (folder / "history.txt").write_text(history.content.text + "\n", "utf-8")
    (folder / "screen.png").write_bytes((await api.screenshot(pane, "png")).data)
    present = await present_of(connection, pane)
    with (folder / "output.cast").open("w", encoding="utf-8") as file:
        cast = Cast(file, dataclasses.replace(present.start, screen=""))
        async with await AsyncStream.open(connection, pane, 0) as stream:
            while stream.offset < present.offset and (output := await stream.read()):
                cast.add(output)
