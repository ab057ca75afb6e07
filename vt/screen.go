package vt

import "slices"

// A screen is the primary or the alternate set of rows.
//
// At rest every cell is in the grid. Writing to vt10x is slow, so a row that
// is being edited waits in a buffer, and the grid gets it when something reads
// the screen or output pauses. Under a flood, rows scroll from their buffers
// straight into history (flood.go); in a repaint, only the cells that end up
// different are written. Scrolling reorders rows and leaves their slots where they are.
type screen struct {
	tables  *tables
	grid    grid
	rows    []*row
	track   []*row // rows slides along it as the screen scrolls
	scratch []cell

	saved    cursor // DECSC
	keyboard []int  // kitty keyboard flag stack
}

// A row's cells stop at the last one written; the rest are plain blanks.
type row struct {
	cells    []cell // the content while queued, unless flood is open
	flood    floodRow
	queued   bool
	slot     int // in the grid, or -1 before the row first has content
	stored   int // cells in the slot
	wrapped  bool
	isUnseen bool // printed on since lookouts last had a glimpse of it
	line     Line // the slot's content, packed, if packed is set
	packed   bool
}

func (r *row) length() int {
	switch {
	case r.flood.open:
		return r.flood.width
	case r.queued:
		return len(r.cells)
	}
	return r.stored
}

func (r *row) setWrapped(wrapped bool) {
	if r.wrapped != wrapped {
		r.wrapped, r.packed = wrapped, false
	}
}

func newScreen(tb *tables, cols, rows int) *screen {
	s := &screen{tables: tb, grid: grid{cols: cols, rows: rows}, rows: make([]*row, rows)}
	backing := make([]row, rows)
	for y := range backing {
		backing[y].slot = -1
		s.rows[y] = &backing[y]
	}
	return s
}

// rollUp moves the first row to the end.
func (s *screen) rollUp() {
	if len(s.rows) == cap(s.rows) {
		s.track = slices.Grow(s.track[:0], 2*len(s.rows))
		s.rows = append(s.track, s.rows...)
	}
	s.rows = append(s.rows[1:], s.rows[0])
}

// view returns row y for reading, until the next call.
func (s *screen) view(y int) []cell {
	r := s.rows[y]
	if r.queued {
		return s.edit(y, 0).cells
	}
	s.scratch = s.grid.load(s.scratch[:0], r.slot, r.stored)
	return s.scratch
}

// edit returns row y for writing, at least n cells long.
func (s *screen) edit(y, n int) *row {
	r := s.rows[y]
	if !r.queued {
		r.cells, r.queued = s.grid.load(r.cells[:0], r.slot, r.stored), true
	} else if r.flood.open {
		r.cells, r.flood.open = s.tables.unpack(r.cells[:0], Line(r.flood.text)), false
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
	case from == 0:
		r.queued = true
		r.flood.begin()
	case from >= r.length():
	default:
		s.edit(y, 0).cut(from)
		r.cells = r.cells[:from]
	}
}

// usedRows returns the number of rows down to the last one with content.
func (s *screen) usedRows() int {
	for y := len(s.rows) - 1; y >= 0; y-- {
		for _, c := range s.view(y) {
			if !isBlank(c.r) {
				return y + 1
			}
		}
	}
	return 0
}

// flush writes row y to the grid, if it is queued.
func (s *screen) flush(y int) {
	if !s.rows[y].queued {
		return
	}
	r := s.edit(y, 0)
	if r.slot < 0 && len(r.cells) > 0 {
		r.slot = s.grid.newSlot()
	}
	if s.grid.store(r.slot, r.stored, r.cells) {
		r.packed = false
	}
	r.stored, r.queued = len(r.cells), false
}

func (s *screen) settle() {
	for y, r := range s.rows {
		s.flush(y)
		r.cells, r.flood.text = nil, nil
	}
	s.scratch, s.grid.buf = nil, nil
}

// pack appends row y as a Line.
func (s *screen) pack(b []byte, y int, wrapped bool) []byte {
	if f := &s.rows[y].flood; f.open {
		return f.pack(b, wrapped)
	}
	return s.tables.pack(b, s.view(y), wrapped)
}

// lines returns every row, packed.
func (s *screen) lines() []Line {
	lines := make([]Line, len(s.rows))
	var b []byte
	for y, r := range s.rows {
		if !r.queued && r.packed {
			lines[y] = r.line
			continue
		}
		b = s.pack(b[:0], y, r.wrapped)
		lines[y] = Line(b)
		if !r.queued {
			r.line, r.packed = lines[y], true
		}
	}
	return lines
}
