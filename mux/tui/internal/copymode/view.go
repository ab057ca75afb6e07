// Package copymode is scrollback and copy mode: a frozen pane that a person
// moves through, searches and copies from, with vi keys or the mouse. It does
// no I/O, and decodes only the rows that it shows or passes over.
package copymode

import (
	"iter"

	"github.com/mytty-go/mytty/vt"
)

// View is a window on a frozen pane. It is not safe for concurrent use.
type View struct {
	text
	height int
	top    int // the first row shown
	cursor point
	goal   int // the column that vertical moves return to after a short row

	selection selection
	pressed   bool // the left button is down, on selection.anchor
	search    search
	message   string

	count    int    // the digits typed so far
	pending  string // f, F, t or T, awaiting its character
	lastFind find
}

// Result is what an event asks of the view's owner.
type Result struct {
	Exit   bool
	Copied string // for the clipboard, unless empty
}

// New freezes a pane: lines is its history followed by its screen, which is
// screenRows tall and cols wide. The view starts at the bottom, with its cursor
// on the pane's, or as near as height allows. It keeps lines without copying.
func New(lines []vt.Line, cols, screenRows, height int, cursor vt.Cursor) *View {
	if len(lines) == 0 {
		lines = []vt.Line{""}
	}
	v := &View{text: text{lines: lines, cols: max(cols, 1)}, height: max(height, 0)}
	v.top = v.lastTop()
	v.moveTo(point{max(len(lines)-screenRows+cursor.Row, v.top), cursor.Col})
	return v
}

// SetHeight resizes the view. One at the bottom stays there; any other keeps its cursor in sight.
func (v *View) SetHeight(height int) {
	follow := v.atBottom()
	v.height = max(height, 0)
	if follow {
		v.top = v.lastTop()
	}
	v.top = min(v.top, v.lastTop())
	// Moving the cursor would change a selection.
	if follow && v.selection.shape == none && v.cursor.row < v.top {
		v.moveToRow(v.top)
	}
	v.reveal()
}

// Row yields view row y, with the selection reversed, and matches bold and underlined as well.
func (v *View) Row(y int) iter.Seq[vt.Cell] {
	return func(yield func(vt.Cell) bool) {
		if y < 0 || y >= v.height || y >= len(v.lines)-v.top {
			return
		}
		row := v.top + y
		from, to := v.selected().columns(row, v.cols)
		matches := v.matchesTouching(row)
		for col := 0; col < min(max(len(v.cells(row)), to), v.cols); {
			p := point{row, col}
			c := v.at(p)
			if col+c.Width > v.cols {
				return
			}
			for len(matches) > 0 && matches[0].last.before(p) {
				matches = matches[1:]
			}
			matched := len(matches) > 0 && !p.before(matches[0].first)
			if matched {
				c.Style.Attrs = c.Style.Attrs.WithUnderline(1) | vt.Bold
			}
			if col < to && col+c.Width > from {
				c.Style.Attrs ^= vt.Reverse // text that was reversed already must change too
			} else if matched {
				c.Style.Attrs |= vt.Reverse
			}
			if !yield(c) {
				return
			}
			col += c.Width
		}
	}
}

// Cursor returns the cursor's place in the view. It hides while a search is typed.
func (v *View) Cursor() (col, row int, visible bool) {
	return v.cursor.col, v.cursor.row - v.top, v.height > 0 && !v.search.editing
}

// Position returns how many rows the view is scrolled back, and the most it can be.
func (v *View) Position() (above, total int) { return v.lastTop() - v.top, v.lastTop() }

// page is the height to compute with: a view of no rows still has a cursor.
func (v *View) page() int { return max(v.height, 1) }

func (v *View) lastTop() int   { return max(len(v.lines)-v.page(), 0) }
func (v *View) atBottom() bool { return v.top == v.lastTop() }

// bottom returns the last row shown.
func (v *View) bottom() int { return min(v.top+v.page(), len(v.lines)) - 1 }

// reveal scrolls just enough to show the cursor.
func (v *View) reveal() { v.top = clamp(v.top, v.cursor.row-v.page()+1, v.cursor.row) }

func (v *View) moveTo(p point) {
	v.dropCopied()
	v.cursor = v.snap(p)
	v.goal = v.cursor.col
	v.reveal()
}

// moveToRow keeps to the text, except for a rectangle, whose corner may lie beyond it.
func (v *View) moveToRow(row int) {
	goal := v.goal
	p := point{clamp(row, 0, v.lastRow()), goal}
	if v.selection.shape != rectangle {
		p.col = min(goal, v.rowEnd(p.row).col)
	}
	v.moveTo(p)
	v.goal = goal
}

// scroll moves the view down, and the cursor only if it would be left behind.
func (v *View) scroll(rows int) {
	v.dropCopied()
	v.top = clamp(v.top+rows, 0, v.lastTop())
	if row := clamp(v.cursor.row, v.top, v.bottom()); row != v.cursor.row {
		v.moveToRow(row)
	}
}

// turn moves the view and the cursor down together.
func (v *View) turn(rows int) {
	v.top = clamp(v.top+rows, 0, v.lastTop())
	v.moveToRow(v.cursor.row + rows)
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }
