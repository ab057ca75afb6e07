package sdkgen

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var pythonNames = map[string]string{
	"timeoutSeconds": "timeout", "stableSeconds": "stable", "idleTimeoutSeconds": "idle_timeout", "killAfterSeconds": "kill_after",
	"workingDirectory": "cwd", "continue": "continue_", "from": "from_", "class": "class_",
}

func (f field) pythonName() string { return cmp.Or(pythonNames[f.wire], snakeCase(f.wire)) }

// pythonType puts module before the name of a generated type.
func (f field) pythonType(module string) string {
	name := map[string]string{"string": "str", "boolean": "bool", "integer": "int", "number": "float"}[f.item().Type]
	switch kind := f.kind(); {
	case kind == "env":
		return "Mapping[str, str]"
	case f.words() != nil:
		name = "Literal[" + quoted(f.words(), ", ") + "]"
	case kind != "":
		name = cmp.Or(map[string]string{"id": "str", "bytes": "bytes", "time": "datetime"}[kind], module+kind)
	}
	switch {
	case f.Items != nil && f.isSent:
		return "Sequence[" + name + "]"
	case f.Items != nil:
		return "list[" + name + "]"
	}
	return name
}

// pythonDefault returns what follows the type of a dataclass's field.
func (f field) pythonDefault() string {
	switch {
	case f.isNullable, f.isSent, f.Default == nil && !f.required:
		return " | None = None"
	case f.required && f.kind() != "id" && f.Items == nil:
		return ""
	case f.Items != nil:
		return " = field(default_factory=list)"
	case f.kind() == "bytes":
		return ` = b""`
	}
	return " = " + cmp.Or(strings.Replace(string(f.Default), "false", "False", 1), `""`)
}

func (p *page) pythonHeader(doc, imports string) {
	p.line("# %s\n\"\"\"%s\"\"\"\n\nfrom __future__ import annotations\n\n%s", notice, doc, imports)
}

func (p *page) docstring(indent, text string) {
	if text != "" {
		p.line(`%s"""%s"""`, indent, strings.ReplaceAll(text, `"`, `'`))
	}
}

func optionsOf(request string) string { return strings.TrimSuffix(request, "Request") + "Options" }

func (m model) optionalFields(request string) []field {
	return slices.DeleteFunc(m.fields(request), func(f field) bool { return f.required })
}

func (m model) pythonTypes() string {
	var p page
	p.pythonHeader("The replies, and the options of each request.", `from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypedDict`)
	for _, name := range m.names() {
		switch {
		case !isRequest(name):
			p.line("\n\n@dataclass(frozen=True, kw_only=True)\nclass %s:", name)
			p.docstring("    ", cmp.Or(m.comment(name), "A part of a reply."))
			for _, f := range m.fields(name) {
				p.line("    %s: %s%s", f.pythonName(), f.pythonType(""), f.pythonDefault())
				p.docstring("    ", f.comment)
			}
		case len(m.optionalFields(name)) > 0:
			p.line("\n\nclass %s(TypedDict, total=False):", optionsOf(name))
			for _, f := range m.optionalFields(name) {
				p.line("    %s: %s | None", f.pythonName(), f.pythonType(""))
				p.docstring("    ", f.comment)
			}
		}
	}
	return p.String()
}

func pythonBool(b bool) string { return map[bool]string{true: "True", false: "False"}[b] }

func (m model) pythonTables() string {
	var p page
	p.pythonHeader("What the client must know of each request and each field.", "from typing import NamedTuple")
	p.line("\nVERSION = %q\nPROTOCOL = %d", m.Version, m.Protocol)
	p.line(`

class Request(NamedTuple):
    request: str
    reply: str
    repeatable: bool
    starts_server: bool
    inherits_env: bool
    default_timeout: float


REQUESTS = {`)
	for _, r := range m.Requests {
		p.line("    %q: Request(%q, %q, %s, %s, %s, %v),", r.Type, r.Request.Name(), r.Reply.Name(),
			pythonBool(r.Repeatable), pythonBool(r.StartsServer), pythonBool(r.InheritsEnv), r.DefaultSeconds)
	}
	p.line("}\n\n# By type and by name in Python: the name on the wire, and how to convert it.\nFIELDS: dict[str, dict[str, tuple[str, str]]] = {")
	for _, name := range m.names() {
		var entries []string
		for _, f := range m.fields(name) {
			entries = append(entries, fmt.Sprintf("%q: (%q, %q)", f.pythonName(), f.wire, f.kind()))
		}
		p.line("    %q: {%s},", name, strings.Join(entries, ", "))
	}
	p.line("}")
	return p.String()
}

func (m model) pythonErrors() string {
	var p page
	p.pythonHeader("An exception for each failure code.", "from ._error import MyttyError as MyttyError")
	for _, code := range m.codes() {
		name, bases := joined(strings.ToUpper(code[:1])+strings.TrimSuffix(code[1:], "-error")), "MyttyError"
		if code == "expectation-failed" {
			bases += ", AssertionError"
		}
		p.line("\n\nclass %sError(%s):\n    code = %q", name, bases, code)
	}
	return p.String()
}

func (m model) pythonAPI() string {
	var p page
	p.pythonHeader("A method for each request.", `from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from .. import types
from .connection import AsyncConnection

if TYPE_CHECKING:
    from typing_extensions import Unpack


class AsyncApi:
    """The socket's requests, one for one."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection`)
	for _, r := range m.Requests {
		if r.Type == "stream" {
			continue
		}
		name, parameters, arguments := r.Request.Name(), "self", []string{}
		for _, f := range m.fields(name) {
			if f.required {
				parameters += fmt.Sprintf(", %s: %s%s", f.pythonName(), f.pythonType("types."), map[bool]string{true: " | None"}[f.isNullable])
				arguments = append(arguments, fmt.Sprintf("%[1]q: %[1]s", f.pythonName()))
			}
		}
		if len(m.optionalFields(name)) > 0 {
			parameters += fmt.Sprintf(", **options: Unpack[types.%s]", optionsOf(name))
			arguments = append(arguments, "**options")
		}
		p.line("\n    async def %s(%s) -> types.%s:", snakeCase(r.Type), parameters, r.Reply.Name())
		p.docstring("        ", m.comment(name))
		p.line("        return await self._connection.call(types.%s, %q, {%s})", r.Reply.Name(), r.Type, strings.Join(arguments, ", "))
	}
	return p.String()
}

// blocking turns asyncio code into the same that blocks.
var blocking = strings.NewReplacer(
	"async ", "", "await ", "", "Async", "", "__aenter__", "__enter__", "__aexit__", "__exit__", "__aiter__", "__iter__",
	"asynccontextmanager", "contextmanager", "aclosing", "closing",
)

// addBlockingTwins adds a file in _sync for each in _async, but for the one that does the I/O.
func addBlockingTwins(files map[string]string, ctl string) error {
	const from, to = "python/mytty/_async/", "python/mytty/_sync/"
	files[to+"api.py"] = blocking.Replace(files[from+"api.py"])
	paths, _ := filepath.Glob(filepath.Join(ctl, from, "*.py")) // the pattern is valid
	for _, path := range paths {
		name := filepath.Base(path)
		if name == "system.py" || name == "api.py" {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files[to+name] = "# " + notice + " Its source is in _async.\n" + blocking.Replace(string(source))
	}
	return nil
}
