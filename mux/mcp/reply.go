package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxText keeps a result under the size at which clients cut it, or divert it to a file, themselves.
const maxText = 24_000

// jsonLine encodes one of our own types, none of which can fail to.
func jsonLine(v any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	return b.String()
}

// reply puts text after the facts and not among them, where a model would have to read it through JSON's escapes.
func reply(facts any, text string) sdk.Content {
	return &sdk.TextContent{Text: strings.TrimSuffix(jsonLine(facts)+text, "\n")}
}

// paging is the argument of every tool that can return any part of a long text.
type paging struct {
	FromByte *uint `json:"from_byte,omitempty" jsonschema:"Where to start in a text that was too long for one result"`
}

// head returns the part of text that was asked for, by default its start.
func (p paging) head(text string) string {
	from := 0
	if p.FromByte != nil {
		from = int(min(*p.FromByte, uint(len(text))))
	}
	part, from, to := cut(text, from)
	if to == len(text) {
		return part
	}
	return fmt.Sprintf("%s\n[Bytes %d to %d of %d. For more, repeat the call with from_byte=%d.]", part, from, to, len(text), to)
}

// tail returns the part of text that was asked for, by default its end. Rest says how to get what comes before that.
func (p paging) tail(text, rest string) string {
	if p.FromByte != nil || len(text) <= maxText {
		return p.head(text)
	}
	start := len(text) - maxText
	if toLineStart := strings.IndexByte(text[start-1:len(text)-1], '\n'); toLineStart >= 0 {
		start += toLineStart
	}
	part, from, _ := cut(text, start)
	return fmt.Sprintf("[The first %d of %d bytes are left out. %s]\n%s", from, len(text), rest, part)
}

// cut returns as much of text as fits, from start on, in whole lines or, of a line that is too long, whole characters.
func cut(text string, start int) (part string, from, to int) {
	for from = start; from < len(text) && !utf8.RuneStart(text[from]); {
		from++
	}
	for to = min(from+maxText, len(text)); to < len(text) && !utf8.RuneStart(text[to]); {
		to--
	}
	if lineEnd := strings.LastIndexByte(text[from:to], '\n'); to < len(text) && lineEnd >= 0 {
		to = from + lineEnd + 1
	}
	return text[from:to], from, to
}
