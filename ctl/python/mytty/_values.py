from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class PtySize:
    cols: int
    rows: int


@dataclass(frozen=True)
class PtyResult:
    exit_code: int
    """128 plus the signal's number, if the program was killed."""
    missed: int
    """Bytes that were dropped because they were read more than 16 MiB late."""


@dataclass(frozen=True)
class ProcessInfo:
    pid: int
    cmd: str
    cwd: str
    pane_id: str
