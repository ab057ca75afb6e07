package sdkgen

import (
	"cmp"
	"fmt"
	"strings"
)

// scriptName has times that are sent in milliseconds, as JavaScript counts them.
func (f field) scriptName() string {
	if base, isTime := strings.CutSuffix(f.wire, "Seconds"); isTime {
		return base + "Ms"
	}
	return cmp.Or(map[string]string{"workingDirectory": "cwd", "session_id": "sessionID"}[f.wire], joined(f.wire))
}

func (f field) scriptKind() string {
	if strings.HasSuffix(f.wire, "Seconds") {
		return "ms"
	}
	return f.kind()
}

func (f field) scriptType() string {
	name := strings.Replace(f.item().Type, "integer", "number", 1)
	switch kind := f.kind(); {
	case kind == "env":
		return "Record<string, string>"
	case f.words() != nil:
		name = quoted(f.words(), " | ")
	case kind != "":
		name = cmp.Or(map[string]string{"id": "string", "bytes": "Uint8Array", "time": "Date"}[kind], kind)
	}
	if f.Items != nil {
		name += "[]"
	}
	if f.isNullable {
		name += " | null"
	}
	return name
}

func (p *page) jsDoc(indent, text string) {
	if text != "" {
		p.line("%s/** %s */", indent, text)
	}
}

func (m model) scriptTypes() string {
	var p page
	p.line("// %s\n\nexport type FailureCode =\n  | %s", notice, quoted(m.codes(), "\n  | "))
	for _, name := range m.names() {
		p.line("")
		p.jsDoc("", m.comment(name))
		p.line("export interface %s {", name)
		for _, f := range m.fields(name) {
			p.jsDoc("  ", f.comment)
			p.line("  %s%s: %s", f.scriptName(), map[bool]string{false: "?"}[f.required], f.scriptType())
		}
		p.line("}")
	}
	p.line("\n/** Each request's fields and reply, by its type. */\nexport interface Requests {")
	for _, r := range m.Requests {
		p.line("  %s: { request: %s; reply: %s }", r.Type, r.Request.Name(), r.Reply.Name())
	}
	p.line("}")
	return p.String()
}

func (m model) scriptTables() string {
	var p page
	p.line("// %s\n\nexport const version = %q\nexport const protocol = %d", notice, m.Version, m.Protocol)
	p.line(`
/** @type {Record<string, { request: string, reply: string, repeatable: boolean, startsServer: boolean, inheritsEnv: boolean, defaultTimeoutMs: number }>} */
export const requests = {`)
	for _, r := range m.Requests {
		p.line("  %s: { request: %q, reply: %q, repeatable: %t, startsServer: %t, inheritsEnv: %t, defaultTimeoutMs: %v },",
			r.Type, r.Request.Name(), r.Reply.Name(), r.Repeatable, r.StartsServer, r.InheritsEnv, r.DefaultSeconds*1000)
	}
	p.line(`}

/**
 * By type and by name here: the name on the wire, and how to convert it.
 * @type {Record<string, Record<string, [string, string]>>}
 */
export const fields = {`)
	for _, name := range m.names() {
		var entries []string
		for _, f := range m.fields(name) {
			entries = append(entries, fmt.Sprintf("%s: [%q, %q]", f.scriptName(), f.wire, f.scriptKind()))
		}
		p.line("  %s: { %s },", name, strings.Join(entries, ", "))
	}
	p.line("}")
	return p.String()
}
