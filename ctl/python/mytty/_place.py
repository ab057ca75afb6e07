"""Where a server is, and the programs that reach or start it."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ._codec import Json
from ._error import MyttyError, error_for
from .errors import InvalidRequestError, ServerNotRunningError

# These undo what a user's config may set up for logging in, and notice a link that has gone silent.
SSH_OPTIONS = ["ClearAllForwardings=yes", "RemoteCommand=none", "PermitLocalCommand=no", "ServerAliveInterval=5", "ServerAliveCountMax=3"]
# A command over ssh gets no profile. The echo marks the end of whatever start-up files print.
RELAY = "exec sh -c 'PATH=$PATH:$HOME/.local/bin:$HOME/go/bin:/usr/local/bin:/opt/homebrew/bin; " + (
    "command -v mytty-ctl >/dev/null || exit 127; echo mytty-relay; exec mytty-ctl relay \"$@\"' sh"
)
RELAY_MARK = b"mytty-relay\n"


def default_socket() -> str:
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    folder = f"{runtime}/mytty" if runtime else f"{os.environ.get('TMPDIR') or '/tmp'}/mytty-{os.getuid()}"
    return os.environ.get("MYTTY_CONTROL_SOCKET") or f"{folder}/default.sock"


def find_mytty() -> str:
    program = shutil.which(os.environ.get("MYTTY_BIN") or "mytty")
    if not program:
        raise ServerNotRunningError("cannot start a server: the mytty program was not found; install it on PATH, or name it in MYTTY_BIN")
    return program


def failure_in(complaint: str) -> MyttyError:
    """Reads what the mytty program printed as it failed."""
    found = re.match(r"mytty: ([a-z]+(?:-[a-z]+)+): (.*)", complaint, re.DOTALL)
    return error_for(found[1], found[2].strip()) if found else ServerNotRunningError(complaint.strip())


@dataclass(frozen=True)
class Place:
    socket: str
    host: str = ""
    ssh_args: Sequence[str] = ()
    is_private: bool = False

    def caller(self, with_env: bool) -> Json:
        if self.host:
            return {}
        caller: Json = {"paneID": "" if self.is_private else os.environ.get("MYTTY_SURFACE_ID", "")}
        with suppress(FileNotFoundError):  # the server then picks the home folder
            caller["directory"] = str(Path.cwd())
        if with_env:
            caller["env"] = [f"{name}={value}" for name, value in os.environ.items()]
        return caller

    def check_owner(self) -> None:
        """In a shared temp folder, someone else could be listening for our environment."""
        owner = Path(self.socket).stat().st_uid
        if owner != os.getuid():
            raise InvalidRequestError(f"{self.socket} belongs to user {owner}, not to you; choose another socket")

    def server_command(self, verb: str) -> list[str]:
        return [find_mytty(), "--socket", self.socket, "server", verb]

    def ssh_command(self, starts_server: bool) -> list[str]:
        if re.search(r"['\\!\n]", self.socket):  # shells disagree about these inside quotes
            raise InvalidRequestError("a socket path on another machine cannot hold ' \\ ! or a newline")
        relay = RELAY + (" --start" if starts_server else "") + (f" '--socket={self.socket}'" if self.socket else "")
        return ["ssh", *self.ssh_args, "-T", *(f"-o{option}" for option in SSH_OPTIONS), "--", self.host, relay]


class PrivateServer:
    """It lasts while a pipe from this process is open, so not even a kill leaves it behind."""

    def __init__(self) -> None:
        command = [find_mytty(), "with-server", "--no-config", "--", "sh", "-c", 'echo "$MYTTY_CONTROL_SOCKET"; exec cat >/dev/null']
        # In a session of its own, it outlasts a signal to our group, and so gets to end its panes.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        assert self._process.stdout
        self.socket = os.fsdecode(self._process.stdout.readline()).strip()
        if not self.socket:
            self.stop()
            raise ServerNotRunningError(f"cannot start a private server; {command[0]} may be older than this package")

    def stop(self) -> None:
        if self._process.returncode is None:
            self._process.terminate()  # a forked child of ours may hold the pipe too
            self._process.communicate()
