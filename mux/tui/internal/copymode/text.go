package copymode

import (
	"strings"

	"github.com/mytty-go/mytty/vt"
)

// point is a cell of the text. Rows count from the oldest.
type point struct{ row, col int }

func (p point) before(q point) bool { return p.row < q.row || p.row == q.row && p.col < q.col }

// span is the characters from first to last, both included.
type span struct{ first, last point }

var blank = vt.Cell{Text: " ", Width: 1}

// text addresses packed rows by column. A line is a run of rows joined by soft wraps.
type text struct {
	lines []vt.Line // never empty
	cols  int

	// The row last decoded, since motions ask for one cell at a time.
	decodedLine vt.Line
	decoded     []vt.Cell
}

func (t *text) lastRow() int { return len(t.lines) - 1 }

// wraps reports whether row runs on into another.
func (t *text) wraps(row int) bool { return row >= 0 && row < t.lastRow() && t.lines[row].Wrapped() }

// cells returns a cell for each stored column, of no width for the right half
// of a wide character. They last until another row is asked for.
func (t *text) cells(row int) []vt.Cell {
	if l := t.lines[row]; l != t.decodedLine {
		t.decodedLine, t.decoded = l, t.decoded[:0]
		for c := range l.Cells() {
			if t.decoded = append(t.decoded, c); c.Width == 2 {
				t.decoded = append(t.decoded, vt.Cell{})
			}
		}
	}
	return t.decoded
}

func (t *text) at(p point) vt.Cell {
	if cells := t.cells(p.row); p.col < len(cells) {
		return cells[p.col]
	}
	return blank
}

// snap returns the nearest place to p where a cursor may rest.
func (t *text) snap(p point) point {
	return t.leftHalf(point{clamp(p.row, 0, t.lastRow()), clamp(p.col, 0, t.cols-1)})
}

func (t *text) leftHalf(p point) point {
	if t.at(p).Width == 0 {
		p.col--
	}
	return p
}

// length returns the columns of row that hold text. Blanks before a soft wrap do.
func (t *text) length(row int) int {
	cells := t.cells(row)
	n := len(cells)
	for n > 0 && !t.wraps(row) && cells[n-1].Text == " " {
		n--
	}
	return n
}

// rowEnd returns the last character of row.
func (t *text) rowEnd(row int) point { return t.leftHalf(point{row, max(t.length(row)-1, 0)}) }

func (t *text) lineStart(row int) point {
	for t.wraps(row - 1) {
		row--
	}
	return point{row, 0}
}

func (t *text) lineEnd(row int) point {
	for t.wraps(row) {
		row++
	}
	return t.rowEnd(row)
}

// rowsOfLine returns the ends of the line that row is part of, as far as they are within reach.
func (t *text) rowsOfLine(row, reach int) (first, last int) {
	first, last = row, row
	for row-first < reach && t.wraps(first-1) {
		first--
	}
	for last-row < reach && t.wraps(last) {
		last++
	}
	return first, last
}

// joined returns the text of a line's rows.
func (t *text) joined(first, last int) string {
	if first == last { // as most are, and this copies nothing
		return strings.TrimRight(t.lines[first].Text(), " ")
	}
	return strings.Join(vt.Rows(t.lines[first:last+1], true, false), "")
}

// step returns the neighbouring character in one direction, or p and false if there is none.
type step func(p point) (point, bool)

// next is the step forward. It visits a blank after each line, so that words end there.
func (t *text) next(p point) (point, bool) {
	col, length := p.col+t.at(p).Width, t.length(p.row)
	switch {
	case col < length, col == length && !t.wraps(p.row):
		return point{p.row, col}, true
	case p.row < t.lastRow():
		return point{p.row + 1, 0}, true
	}
	return p, false
}

// previous is the step back, through the same places as next.
func (t *text) previous(p point) (point, bool) {
	switch {
	case p.col > 0:
		return t.leftHalf(point{p.row, p.col - 1}), true
	case p.row == 0:
		return p, false
	case t.wraps(p.row - 1):
		return t.rowEnd(p.row - 1), true
	}
	return point{p.row - 1, t.length(p.row - 1)}, true
}

// inLine stops a step at the ends of a line.
func (t *text) inLine(move step) step {
	return func(p point) (point, bool) {
		if q, ok := move(p); ok && (q.row == p.row || t.wraps(min(p.row, q.row))) {
			return q, true
		}
		return p, false
	}
}
