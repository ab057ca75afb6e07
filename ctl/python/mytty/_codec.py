"""Between Python's values and the wire's, by the generated tables."""

import base64
import json
import os
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypeVar

from . import types
from ._error import error_for
from ._tables import FIELDS

Reply = TypeVar("Reply")
Json = dict[str, Any]


def encode(type_name: str, values: Mapping[str, object]) -> Json:
    """None stands for a field that is left out."""
    fields = FIELDS[type_name]
    encoded = {}
    for name, value in values.items():
        if name not in fields:
            raise TypeError(f"unknown option {name!r}; there are {', '.join(fields)}")
        wire, kind = fields[name]
        if value is not None:
            encoded[wire] = _to_wire(kind, value)
    return encoded


def _to_wire(kind: str, value: Any) -> object:
    if kind == "env":
        return [f"{name}={text}" for name, text in value.items()]
    if kind == "bytes":
        return base64.b64encode(value).decode()
    if kind == "time":
        return value.astimezone().isoformat()
    if kind in FIELDS:
        return encode(kind, vars(value))
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, list | tuple):
        return [_to_wire(kind, item) for item in value]
    return value


def decode(kind: type[Reply], raw: Json) -> Reply:
    fields = FIELDS[kind.__name__].items()
    return kind(**{name: _from_wire(how, raw[wire]) if how else raw[wire] for name, (wire, how) in fields if raw.get(wire) is not None})


def _from_wire(kind: str, value: Any) -> object:
    if isinstance(value, list):
        return [_from_wire(kind, item) for item in value]
    if kind == "id":
        return value["rawValue"]
    if kind == "bytes":
        return base64.b64decode(value)
    if kind == "time":
        # Python 3.10 reads neither a Z nor any number of decimals but three and six.
        in_microseconds = re.sub(r"\.\d+", lambda decimals: decimals[0].ljust(7, "0")[:7], value)
        return datetime.fromisoformat(in_microseconds.replace("Z", "+00:00"))
    return decode(getattr(types, kind), value)


def parse(kind: type[Reply], line: bytes) -> Reply:
    """Raises a failure as its exception."""
    raw = json.loads(line)
    if raw["type"] == "failure":
        raise error_for(raw["code"], raw["message"])
    return decode(kind, raw)


def not_utf8(caller: Json, request: Json) -> list[str]:
    """Returns the caller's `exact`: the bytes of each string that a program is started with and that JSON would change."""
    start = [request.get("command", ""), request.get("workingDirectory", ""), *request.get("argv", []), *request.get("env", [])]
    texts = [caller.get("directory", ""), *caller.get("env", []), *start]
    return [base64.b64encode(os.fsencode(text)).decode() for text in texts if isinstance(text, str) and re.search("[\udc80-\udcff]", text)]
