import codecs
import json
import time
from typing import TextIO

from .types import Output, StreamStart


class Cast:
    """Writes an asciicast v2, a whole line at a time, so the file is valid wherever it stops."""

    def __init__(self, file: TextIO, start: StreamStart) -> None:
        self._file = file
        self._began = time.monotonic()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        header = {"version": 2, "width": start.cols, "height": start.rows, "timestamp": int(time.time()), "env": {"TERM": "xterm-256color"}}
        print(json.dumps(header), file=file, flush=True)
        self._event("o", start.screen)

    def add(self, output: Output) -> None:
        if output.missed:
            self._event("m", f"{output.missed} bytes were missed")
        if output.cols:
            self._event("r", f"{output.cols}x{output.rows}")
        self._event("i", output.input.decode(errors="replace"))
        self._event("o", self._decoder.decode(output.data))

    def _event(self, kind: str, text: str) -> None:
        if text:
            print(json.dumps([round(time.monotonic() - self._began, 6), kind, text], ensure_ascii=False), file=self._file, flush=True)
