// Package excerpt keeps the start and the end of a text that may be of any length. It is pure.
package excerpt

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Excerpt holds about four times its limit at most.
type Excerpt struct {
	limit      int
	head, tail []byte
	total      int64
}

// New returns one whose Text has at most limit bytes.
func New(limit int) *Excerpt { return &Excerpt{limit: limit} }

// Of is for a text that is already whole.
func Of(text string, limit int) (kept string, omitted int64) {
	e := New(limit)
	_, _ = e.WriteString(text)
	return e.Text()
}

// WriteString adds to the text. It never fails.
func (e *Excerpt) WriteString(text string) (int, error) {
	e.total += int64(len(text))
	e.head = append(e.head, text[:min(len(text), e.limit-len(e.head))]...)
	if e.total > int64(e.limit) && e.tail == nil {
		earlier := int(e.total) - len(text)
		e.tail = append([]byte{}, e.head[:earlier]...)
	}
	keep := e.limit + 1 // the byte before tells whether a line starts
	if e.tail != nil {
		e.tail = append(e.tail, text[max(len(text)-keep, 0):]...)
	}
	if len(e.tail) > 2*keep {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-keep:]...)
	}
	return len(text), nil
}

// Write is WriteString.
func (e *Excerpt) Write(text []byte) (int, error) { return e.WriteString(string(text)) }

func gap(size int64) string { return fmt.Sprintf("[... %d bytes left out ...]\n", size) }

// Text returns the text or, past the limit, its first and last lines with one between them that says so.
// A line is cut only if it is too long to leave any other.
func (e *Excerpt) Text() (kept string, omitted int64) {
	if e.total <= int64(e.limit) {
		return string(e.head), 0
	}
	room := e.limit - len("\n"+gap(e.total))
	saysSo := room >= e.limit/2
	if !saysSo {
		room = e.limit
	}
	head := firstLines(e.head, room/2)
	tail := lastLines(e.tail, room-len(head))
	omitted = e.total - int64(len(head)+len(tail))
	switch {
	case !saysSo:
		return head + tail, omitted
	case head == "" || head[len(head)-1] == '\n':
		return head + gap(omitted) + tail, omitted
	}
	return head + "\n" + gap(omitted) + tail, omitted
}

// firstLines takes a text that is longer than size.
func firstLines(text []byte, size int) string {
	if end := bytes.LastIndexByte(text[:size], '\n'); end >= 0 {
		return string(text[:end+1])
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return string(text[:size])
}

func lastLines(text []byte, size int) string {
	from := max(len(text)-size, 1)
	if start := bytes.IndexByte(text[from-1:len(text)-1], '\n'); start >= 0 {
		return string(text[from+start:])
	}
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return string(text[from:])
}
