"""The `terminal` fixture. pytest finds it once the package is installed."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from . import Client, MyttyError, Pane, types

if TYPE_CHECKING:
    import pluggy
    from typing_extensions import Unpack


class Terminal:
    """Starts programs on a test's own server."""

    def __init__(self, client: Client) -> None:
        self.client = client

    def __call__(self, argv: Sequence[str] | None = None, /, **options: Unpack[types.NewTabOptions]) -> Pane:
        """Runs a program, or else the user's shell, at 80x24 unless told otherwise."""
        options.setdefault("cols", 80)
        options.setdefault("rows", 24)
        options.setdefault("keep", True)
        return self.client.open(argv, **options)


TERMINAL = pytest.StashKey[Terminal]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mytty")
    group.addoption("--mytty-update", action="store_true", help="write terminal snapshots, as PTYTEST_UPDATE=1 does")
    group.addoption("--mytty-artifacts", metavar="DIR", default=os.environ.get("PTYTEST_ARTIFACTS"), help="save a failed test's panes there")


@pytest.fixture
def terminal(request: pytest.FixtureRequest) -> Iterator[Terminal]:
    """Starts programs in real terminals, which end with the test. Snapshots are found from the test's own folder."""
    with Client.isolated() as client:
        client.snapshot_dir = request.path.parent
        client.updates_snapshots |= request.config.getoption("mytty_update")
        request.node.stash[TERMINAL] = Terminal(client)
        yield request.node.stash[TERMINAL]


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pluggy.Result[pytest.TestReport], None]:
    report = (yield).get_result()
    if not report.failed or TERMINAL not in item.stash:
        return
    client = item.stash[TERMINAL].client
    artifacts = item.config.getoption("mytty_artifacts")
    # The checksum keeps apart names that differ only in what a path cannot hold.
    folder = re.sub(r"[^\w.-]+", "_", item.name)[:60] + f"-{zlib.crc32(item.nodeid.encode()):08x}"
    try:
        for number, info in enumerate(client.list(), 1):
            pane = client.pane(info.pane_id)
            ending = "" if info.exit_code is None else f", exited {info.exit_code}"
            report.sections.append((f"screen of {info.title}{ending}", pane.read().text))
            if artifacts:
                pane.save_artifacts(Path(item.config.invocation_params.dir, artifacts, folder, str(number)))
    except (MyttyError, OSError) as error:
        report.sections.append(("mytty", f"cannot show or save the screens: {error}"))
