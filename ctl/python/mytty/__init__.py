"""Drive terminals, test terminal programs and run coding agents through a mytty server.

with Client.isolated() as client:
    pane = client.open(["vim"], cols=80, rows=24)
    pane.expect("VIM")
"""

from . import errors, types
from ._async.client import AsyncClient
from ._async.pane import AsyncPane
from ._async.pty import AsyncPtyHandle
from ._async.sessions import AsyncSession
from ._async.stream import AsyncStream
from ._async.workers import AsyncWorker
from ._error import MyttyError
from ._sync.client import Client
from ._sync.pane import Pane
from ._sync.pty import PtyHandle
from ._sync.sessions import Session
from ._sync.stream import Stream
from ._sync.workers import Worker
from ._tables import VERSION
from ._values import ProcessInfo, PtyResult, PtySize

__version__ = VERSION
__all__ = [
    "AsyncClient",
    "AsyncPane",
    "AsyncPtyHandle",
    "AsyncSession",
    "AsyncStream",
    "AsyncWorker",
    "Client",
    "MyttyError",
    "Pane",
    "ProcessInfo",
    "PtyHandle",
    "PtyResult",
    "PtySize",
    "Session",
    "Stream",
    "Worker",
    "errors",
    "types",
]
