package vt

import "slices"

// freshLines is how many of the history's last lines a resize wraps at once. The rest wait until they are read.
const freshLines = 1000

// place is a position among history rows.
type place struct{ row, col int }

// rewrapEnd wraps the last lines at cols, and moves the places in them along with their text.
func (h *history) rewrapEnd(lines, cols int, places ...*place) {
	from := h.end
	for ; from > h.start && lines > 0; lines-- {
		for from--; from > h.start && h.isWrapped(from-1); {
			from--
		}
	}
	old := h.clone()
	h.truncate(from)
	h.staleEnd = from
	r := newRewrapper(cols, h.addRow)
	r.next, r.places = from, places
	for n := from; n < old.end; n++ {
		r.add(n, old.row(n))
	}
}

// rewrapStale wraps the rows that resizes have left for later, which gives those after them new numbers.
func (t *Terminal) rewrapStale() {
	old := t.history
	if old.staleEnd <= old.start {
		return
	}
	h := &t.history
	*h = history{limit: old.limit, start: old.start, end: old.start, base: old.start}
	r := newRewrapper(t.cols, h.addRow)
	for n := old.start; n < old.staleEnd; n++ {
		r.add(n, old.row(n))
	}
	moved := h.end - old.staleEnd
	for n := old.staleEnd; n < old.end; n++ {
		h.addRow(old.row(n))
	}
	if t.prompt.row >= old.staleEnd {
		t.prompt.row += moved
	}
	if t.held != nil {
		t.held.HistoryEnd = max(t.held.HistoryEnd+moved, t.held.HistoryStart)
	}
}

// A rewrapper takes rows of any widths and gives them out wrapped at one.
// It holds one row's cells at a time, however long a line is.
type rewrapper struct {
	cols int
	give func(row []byte)
	next int // the number of the next row that it gives

	places  []*place // in rows that are yet to come
	waiting []*place // in cells

	tables tables
	cells  []cell // of the current line, not yet given out
	buf    []cell
	row    []byte
}

func newRewrapper(cols int, give func(row []byte)) *rewrapper {
	return &rewrapper{cols: cols, give: give, tables: newTables()}
}

// add takes the row numbered n.
func (r *rewrapper) add(n int, row []byte) {
	hasPlace := slices.ContainsFunc(r.places, func(p *place) bool { return p.row == n })
	isWholeAndFits := len(r.cells) == 0 && len(r.waiting) == 0 && len(row) <= r.cols && asciiRun(row) == len(row)
	if isWholeAndFits && !hasPlace {
		r.give(row)
		r.next++
		return
	}
	line := Line(row)
	r.take(n, line)
	for len(r.cells) > r.cols {
		r.giveFullRow()
	}
	if !line.Wrapped() {
		r.giveRow(len(r.cells), false)
	}
}

// take appends a row to the cells.
func (r *rewrapper) take(n int, line Line) {
	if r.tables.crowded() {
		r.renewTables()
	}
	carried := len(r.cells)
	cells := r.tables.unpack(append(r.buf[:0], r.cells...), line)
	// A screen of one column had no room for a wide character's spacer.
	unfolds := len(cells) == carried+1 && r.tables.isWide(cells[carried])
	if unfolds {
		cells = append(cells, cell{spacer, cells[carried].style})
	}
	// Coloured blanks at a line's end are not worth a row of their own.
	for !line.Wrapped() && len(cells) > max(r.cols, carried) && isBlank(cells[len(cells)-1].r) {
		cells = cells[:len(cells)-1]
	}
	r.places = slices.DeleteFunc(r.places, func(p *place) bool {
		if p.row != n {
			return false
		}
		if unfolds {
			p.col *= 2
		}
		if p.col += carried; line.Wrapped() {
			p.col = min(p.col, len(cells)) // the gap before a wide character is not text
		}
		for len(cells) < p.col {
			cells = append(cells, blank)
		}
		r.waiting = append(r.waiting, p)
		return true
	})
	r.buf, r.cells = cells, cells
}

func (r *rewrapper) renewTables() {
	rest := Line(r.tables.pack(nil, r.cells, true))
	r.tables = newTables()
	r.cells = r.tables.unpack(nil, rest)
	r.tables.sweepAt += r.tables.size()
}

func (r *rewrapper) giveFullRow() {
	switch {
	case r.cells[r.cols].r != spacer:
		r.giveRow(r.cols, true)
	case r.cols > 1:
		r.giveRow(r.cols-1, true)
	default: // one column: the wide character gives up its spacer
		r.cells = slices.Delete(r.cells, 1, 2)
		for _, p := range r.waiting {
			p.col -= min(p.col/2, 1)
		}
	}
}

// giveRow gives out the first n cells.
func (r *rewrapper) giveRow(n int, wrapped bool) {
	r.waiting = slices.DeleteFunc(r.waiting, func(p *place) bool {
		if p.col < n || !wrapped {
			p.row = r.next
			return true
		}
		p.col -= n
		return false
	})
	r.row = r.tables.pack(r.row[:0], r.cells[:n], wrapped)
	r.give(r.row)
	r.next++
	r.cells = r.cells[n:]
}
