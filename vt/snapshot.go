package vt

import (
	"bytes"
	"strings"
)

// Cursor is the cursor as a viewer draws it.
type Cursor struct {
	Col     int  `json:"col"`
	Row     int  `json:"row"`
	Visible bool `json:"visible"`
	Shape   int  `json:"shape,omitempty"`  // DECSCUSR parameter
	Blinks  bool `json:"blinks,omitempty"` // mode 12
}

// Snapshot is the screen at one moment. It is never half a synchronized frame.
type Snapshot struct {
	Cols      int
	Lines     []Line // one per row; shared, so read only
	Cursor    Cursor
	Alternate bool
	Colors    *Colors // nil if the program has changed none
	// The rows that History can return are numbered [HistoryStart, HistoryEnd).
	HistoryStart, HistoryEnd int
}

// Snapshot reads the screen.
func (t *Terminal) Snapshot() Snapshot {
	t.rewrapStale()
	if t.held == nil {
		for y := range t.rows {
			t.screen.flush(y)
		}
	}
	return t.Glance()
}

// Glance is a Snapshot for one who looks often. It leaves edited rows in their buffers, and old
// history as it was wrapped before a resize, so its row numbers are not for History. Use Past.
func (t *Terminal) Glance() Snapshot {
	if t.held != nil {
		return *t.held
	}
	return t.capture()
}

func (t *Terminal) capture() Snapshot {
	return Snapshot{
		Cols:         t.cols,
		Lines:        t.screen.lines(),
		Cursor:       Cursor{t.cur.x, t.cur.y, t.modes.cursorVisible, t.shape, t.modes.cursorBlinks},
		Colors:       t.colors,
		Alternate:    t.OnAlternate(),
		HistoryStart: t.history.start,
		HistoryEnd:   t.history.end,
	}
}

// synchronize starts or ends a frame (mode 2026). Readers keep getting the
// screen from before it. A frame that ends within this write needs no copy.
func (t *Terminal) synchronize(on bool) {
	if !on {
		t.EndFrame()
		return
	}
	t.glimpse()
	if !t.modes.synchronized && !bytes.Contains(t.parser.rest, []byte("\x1b[?2026l")) {
		before := t.capture()
		t.held = &before
		t.frames++
	}
}

// OpenFrame identifies the unfinished frame that is being hidden, or returns 0.
// The owner should call EndFrame on one that stays open too long.
func (t *Terminal) OpenFrame() uint64 {
	if t.held == nil {
		return 0
	}
	return t.frames
}

// EndFrame shows an unfinished frame as it stands.
func (t *Terminal) EndFrame() {
	if t.modes.synchronized {
		t.afterFrame()
	}
	t.held, t.modes.synchronized = nil, false
}

// Rows renders lines as text, without trailing blanks or empty last rows.
// With join, soft wraps are undone. With ansi, styles are kept.
func Rows(lines []Line, join, ansi bool) []string {
	render := Line.Text
	if ansi {
		render = Line.ANSI
	}
	rows := make([]string, 0, len(lines))
	var parts []string
	for i, l := range lines {
		if parts = append(parts, render(l)); !join || !l.Wrapped() || i == len(lines)-1 {
			rows = append(rows, strings.TrimRight(strings.Join(parts, ""), " "))
			parts = parts[:0]
		}
	}
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// Text returns the visible rows joined by newlines, as Rows renders them.
func (s Snapshot) Text(join bool) string { return strings.Join(Rows(s.Lines, join, false), "\n") }
