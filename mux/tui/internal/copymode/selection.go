package copymode

import (
	"strings"

	"github.com/mytty-go/mytty/vt"
)

type shape int

const (
	none shape = iota
	characters
	wholeLines
	rectangle
)

// selection reaches from its anchor to the cursor.
type selection struct {
	shape  shape
	anchor point
	copied bool // the mouse has copied it: it shows what was taken until the next move
}

// region is what a selection covers.
type region struct {
	shape shape
	span
}

// toggle starts a selection, changes its shape, or ends one that has this shape already.
func (v *View) toggle(s shape) {
	v.dropCopied()
	switch v.selection.shape {
	case none:
		v.selection = selection{shape: s, anchor: v.cursor}
	case s:
		v.selection = selection{}
	default:
		v.selection.shape = s
	}
}

func (v *View) dropCopied() {
	if v.selection.copied {
		v.selection = selection{}
	}
}

func (v *View) swapEnds() {
	if v.selection.shape != none {
		anchor := v.selection.anchor
		v.selection.anchor, v.selection.copied = v.cursor, false
		v.moveTo(anchor)
	}
}

func (v *View) selected() region {
	first, last := v.selection.anchor, v.cursor
	if last.before(first) {
		first, last = last, first
	}
	switch v.selection.shape {
	case wholeLines:
		first, last = v.lineStart(first.row), point{v.lineEnd(last.row).row, v.cols - 1}
	case rectangle:
		right := max(first.col+v.at(first).Width, last.col+v.at(last).Width) - 1
		first.col, last.col = min(first.col, last.col), right
	}
	return region{v.selection.shape, span{first, last}}
}

// columns returns the part [from, to) of row that r covers. A character is selected if either half is.
func (r region) columns(row, cols int) (from, to int) {
	if r.shape == none || row < r.first.row || row > r.last.row {
		return 0, 0
	}
	to = cols
	if row == r.first.row || r.shape == rectangle {
		from = r.first.col
	}
	if row == r.last.row || r.shape == rectangle {
		to = r.last.col + 1
	}
	return from, to
}

// selectedText has no final newline, so that pasting it into a shell does not run it.
func (v *View) selectedText() string {
	r := v.selected()
	if r.shape == none {
		return ""
	}
	var b strings.Builder
	for row := r.first.row; row <= r.last.row; row++ {
		from, to := r.columns(row, v.cols)
		cells := v.cells(row)[:min(to, v.length(row))]
		start := min(v.leftHalf(point{row, from}).col, len(cells))
		cells = cells[start:]
		for r.shape == rectangle && len(cells) > 0 && cells[len(cells)-1].Text == " " {
			cells = cells[:len(cells)-1]
		}
		var tabs map[int]bool
		if r.shape != rectangle { // whose columns must line up wherever it is pasted
			tabs = v.lines[row].Tabs()
		}
		writeCells(&b, cells, start, tabs)
		if row < r.last.row && (r.shape == rectangle || !v.wraps(row)) {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// writeCells writes cells that begin at a column, with a tab for the blanks that one made.
func writeCells(b *strings.Builder, cells []vt.Cell, start int, tabs map[int]bool) {
	inTab := false
	for i, c := range cells {
		startsTab, isOfTab := tabs[start+i]
		inTab = startsTab || inTab && isOfTab
		switch {
		case startsTab:
			b.WriteByte('\t')
		case !inTab:
			b.WriteString(c.Text)
		}
	}
}
