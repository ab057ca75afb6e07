package vt

// A screen is the primary or the alternate set of rows.
//
// At rest every cell is in the grid. Writing to vt10x is slow, so a row that
// is being edited waits in a buffer, and the grid gets it when something reads
// the screen or output pauses. Under a flood, rows scroll from their buffers
// straight into history; in a repaint, only the cells that end up different
// are written. Scrolling reorders rows and leaves their slots where they are.
type screen struct {
	grid    grid
	rows    []*row
	scratch []cell

	saved    cursor // DECSC
	keyboard []int  // kitty keyboard flag stack
}

// A row's cells stop at the last one written; the rest are plain blanks.
type row struct {
	cells   []cell // the content while queued
	queued  bool
	slot    int // in the grid, or -1 before the row first has content
	stored  int // cells in the slot
	wrapped bool
	line    Line // the slot's content, packed, if packed is set
	packed  bool
}

func (r *row) length() int {
	if r.queued {
		return len(r.cells)
	}
	return r.stored
}

func (r *row) setWrapped(wrapped bool) {
	if r.wrapped != wrapped {
		r.wrapped, r.packed = wrapped, false
	}
}

func newScreen(cols, rows int) *screen {
	s := &screen{grid: grid{cols: cols, rows: rows}, rows: make([]*row, rows)}
	backing := make([]row, rows)
	for y := range backing {
		backing[y].slot = -1
		s.rows[y] = &backing[y]
	}
	return s
}

// view returns row y for reading, until the next call.
func (s *screen) view(y int) []cell {
	r := s.rows[y]
	if r.queued {
		return r.cells
	}
	s.scratch = s.grid.load(s.scratch[:0], r.slot, r.stored)
	return s.scratch
}

// edit returns row y for writing, at least n cells long.
func (s *screen) edit(y, n int) *row {
	r := s.rows[y]
	if !r.queued {
		r.cells, r.queued = s.grid.load(r.cells[:0], r.slot, r.stored), true
	}
	for len(r.cells) < n {
		r.cells = append(r.cells, blank)
	}
	return r
}

// span returns n cells from column x for the caller to overwrite.
func (s *screen) span(y, x, n int) []cell {
	r := s.edit(y, x)
	if x < len(r.cells) {
		r.cut(x)
		r.cut(x + n)
	}
	if end := x + n; end > cap(r.cells) {
		r.cells = append(make([]cell, 0, s.grid.cols), r.cells...)[:end]
	} else if end > len(r.cells) {
		r.cells = r.cells[:end]
	}
	return r.cells[x : x+n]
}

// cut blanks a wide character that straddles the boundary before column x.
func (r *row) cut(x int) {
	if x < len(r.cells) && r.cells[x].r == spacer {
		r.cells[x-1].r, r.cells[x].r = ' ', ' '
	}
}

// erase fills columns [from, to) of row y with c.
func (s *screen) erase(y, from, to int, c cell) {
	r := s.rows[y]
	if to == s.grid.cols {
		r.setWrapped(false)
	}
	switch {
	case c != blank || to < r.length() || r.wrapped:
		fill(s.span(y, from, to-from), c)
	case from >= r.length():
	case from == 0:
		r.cells, r.queued = r.cells[:0], true
	default:
		s.edit(y, 0).cut(from)
		r.cells = r.cells[:from]
	}
}

// usedRows returns the number of rows down to the last one with content.
func (s *screen) usedRows() int {
	for y := len(s.rows) - 1; y >= 0; y-- {
		for _, c := range s.view(y) {
			if c.r != ' ' {
				return y + 1
			}
		}
	}
	return 0
}

// flush writes a queued row to the grid.
func (s *screen) flush(r *row) {
	if !r.queued {
		return
	}
	if r.slot < 0 && len(r.cells) > 0 {
		r.slot = s.grid.newSlot()
	}
	if s.grid.store(r.slot, r.stored, r.cells) {
		r.packed = false
	}
	r.stored, r.queued = len(r.cells), false
}

func (s *screen) settle() {
	for _, r := range s.rows {
		s.flush(r)
		r.cells = nil
	}
	s.scratch, s.grid.buf = nil, nil
}

// lines returns every row, packed.
func (s *screen) lines(tb *tables) []Line {
	lines := make([]Line, len(s.rows))
	var b []byte
	for y, r := range s.rows {
		if !r.queued && r.packed {
			lines[y] = r.line
			continue
		}
		b = tb.pack(b[:0], s.view(y), r.wrapped)
		lines[y] = Line(b)
		if !r.queued {
			r.line, r.packed = lines[y], true
		}
	}
	return lines
}
