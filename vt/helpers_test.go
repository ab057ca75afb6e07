package vt

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// screenCase feeds in to a small terminal and compares what it shows.
type screenCase struct {
	name string
	size string // "COLSxROWS"
	in   string
	want string // as picture draws it
}

// runScreens runs each case whole and a byte at a time.
func runScreens(t *testing.T, cases []screenCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			bothWays(t, c.size, c.in, func(t *testing.T, term *Terminal) { equal(t, picture(term), c.want) })
		})
	}
}

// bothWays checks one terminal that got in whole, and one that got it a byte
// at a time and passed its rows through vt10x after each.
func bothWays(t *testing.T, size, in string, check func(*testing.T, *Terminal)) {
	t.Helper()
	whole, split := sized(size), sized(size)
	write(whole, in)
	for i := range len(in) {
		write(split, in[i:i+1])
		split.Settle()
	}
	for name, term := range map[string]*Terminal{"whole": whole, "bytewise": split} {
		t.Run(name, func(t *testing.T) {
			checkInvariants(t, term)
			check(t, term)
		})
	}
}

func parseSize(size string) (cols, rows int) {
	if _, err := fmt.Sscanf(size, "%dx%d", &cols, &rows); err != nil {
		panic(err)
	}
	return cols, rows
}

func sized(size string) *Terminal {
	cols, rows := parseSize(size)
	return New(cols, rows, DefaultHistory)
}

func write(term *Terminal, s string) { _, _ = term.Write([]byte(s)) }

// picture draws the history and the screen on one line. Rows end in "|", or in
// "↩" where they wrap, and "‖" stands between history and screen. A "^" comes
// before the cursor's cell, or after it while a wrap is pending. Trailing
// blanks and empty last rows are left out.
func picture(term *Terminal) string {
	s := term.Snapshot()
	var b strings.Builder
	draw := func(l Line, cursor int) {
		text, x := "", 0
		for c := range l.Cells() {
			if cursor >= x && cursor < x+c.Width {
				text += "^"
			}
			text, x = text+c.Text, x+c.Width
		}
		if cursor >= x {
			text += strings.Repeat(" ", cursor-x) + "^"
		}
		if l.Wrapped() {
			b.WriteString(text + "↩")
		} else {
			b.WriteString(strings.TrimRight(text, " ") + "|")
		}
	}
	for _, l := range term.History(s.HistoryStart, s.HistoryEnd) {
		draw(l, -1)
	}
	if b.Len() > 0 {
		b.WriteString("‖")
	}
	for y, l := range s.Lines {
		switch {
		case y != s.Cursor.Row:
			draw(l, -1)
		case term.cur.pendingWrap && term.held == nil:
			draw(l, s.Cursor.Col+1)
		default:
			draw(l, s.Cursor.Col)
		}
	}
	return strings.Replace(strings.TrimRight(b.String(), "|"), "|‖", "‖", 1)
}

// allLines returns the history followed by the screen.
func allLines(term *Terminal) []Line {
	s := term.Snapshot()
	return append(term.History(s.HistoryStart, s.HistoryEnd), s.Lines...)
}

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func equal[T any](t failer, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %#v\nwant %#v", got, want)
	}
}

// checkInvariants looks at the terminal without moving any row into vt10x.
func checkInvariants(t failer, term *Terminal) {
	t.Helper()
	if c := term.cur; c.x < 0 || c.x >= term.cols || c.y < 0 || c.y >= term.rows {
		t.Fatalf("cursor at %d,%d on %dx%d", c.x, c.y, term.cols, term.rows)
	}
	for _, s := range []*screen{term.primary, term.screen} {
		equal(t, len(s.rows), term.rows)
		for y := range s.rows {
			checkRow(t, &term.tables, s.view(y), term.cols)
		}
	}
	h, tb := &term.history, newTables()
	for _, l := range term.History(h.end-100, h.end) {
		checkRow(t, &tb, tb.unpack(nil, l), term.cols)
	}
}

func checkRow(t failer, tb *tables, cells []cell, cols int) {
	t.Helper()
	if len(cells) > cols {
		t.Fatalf("%d cells in %d columns: %v", len(cells), cols, cells)
	}
	wantSpacer := false
	for x, c := range cells {
		if (c.r == spacer) != wantSpacer || c.r < ' ' || tb.text(c.r) == "" {
			t.Fatalf("bad cell %d in %v", x, cells)
		}
		wantSpacer = c.r != spacer && cols > 1 && clusterWidth(tb.text(c.r)) == 2
	}
	if wantSpacer {
		t.Fatalf("half a wide character ends %v", cells)
	}
}
