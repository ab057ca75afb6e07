package vt

import (
	"strings"
	"unicode"
)

// EventKind says what a program did besides drawing.
type EventKind int

// The kinds of Event.
const (
	Bell         EventKind = iota
	TitleChanged           // read it with Title
	Notification           // Title and Text, from OSC 9, 99 or 777
	Clipboard              // Text is to be copied
	ShellMark              // Text is the body of OSC 133, such as "A" or "D;0"
	StatusReport           // Status, from OSC 7501
)

// Event is something that the terminal's owner may act on.
type Event struct {
	Kind        EventKind
	Title, Text string
	Status      Status
	Primary     bool // a copy is to the primary selection
}

// Status is a program's report on itself (OSC 7501).
type Status struct {
	State   string // idle, working, blocked, done, error or clear
	Kind    string // why it is blocked: permission, question or auth
	ID      string // empty for the program as a whole
	App     string
	Message string
}

// These bound events that nobody collects.
const (
	maxEvents     = 4096
	maxEventBytes = 16 << 20 // of Text, which for a copy can be large
)

// TakeEvents returns what happened since the last call, in order.
func (t *Terminal) TakeEvents() []Event {
	events := t.events
	t.events, t.eventBytes = nil, 0
	return events
}

// emit merges a run of bells or title changes into one.
func (t *Terminal) emit(e Event) {
	n := len(t.events)
	if n == maxEvents || t.eventBytes+len(e.Text) > maxEventBytes {
		return
	}
	if n == 0 || e.Kind > TitleChanged || t.events[n-1].Kind != e.Kind {
		t.events, t.eventBytes = append(t.events, e), t.eventBytes+len(e.Text)
	}
}

// Printable returns s as valid UTF-8 on one line, safe to show in a terminal.
func Printable(s string) string {
	if asciiRun([]byte(s)) == len(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, s)
}
