package vt

import "slices"

// Resize changes the size. The primary screen and the history are wrapped
// anew and lose no text; the alternate screen is cropped, since its program redraws.
func (t *Terminal) Resize(cols, rows int) {
	cols, rows = max(cols, 1), max(rows, 1)
	if cols == t.cols && rows == t.rows {
		return
	}
	t.EndFrame()
	if t.OnAlternate() {
		t.screen = t.cropAlternate(cols, rows)
		t.primary = t.reflow(cols, rows, &t.primary.saved)
	} else {
		t.primary = t.reflow(cols, rows, &t.cur)
		t.screen = t.primary
	}
	t.cols, t.rows = cols, rows
	t.resetMargins()
	t.fitTabStops()
	t.reclaim()
	t.reportSize()
}

func (s *screen) resized(cols, rows int) *screen {
	next := newScreen(s.tables, cols, rows)
	next.saved, next.keyboard = s.saved, s.keyboard
	return next
}

// cropAlternate drops rows from the bottom, then from the top to keep the cursor's.
func (t *Terminal) cropAlternate(cols, rows int) *screen {
	next, skip := t.screen.resized(cols, rows), max(t.cur.y+1-rows, 0)
	for y := range min(rows, t.rows) {
		r := next.edit(y, 0)
		r.cells = append(r.cells, t.screen.view(y+skip)...)
		if t.cols == 1 && cols > 1 && len(r.cells) == 1 && t.tables.isWide(r.cells[0]) {
			r.cells = append(r.cells, cell{spacer, r.cells[0].style})
		}
		r.cut(cols)
		r.cells = r.cells[:min(len(r.cells), cols)]
		r.wrapped = cols == t.cols && t.screen.rows[y+skip].wrapped
	}
	t.cur.clamp(cols, rows)
	return next
}

// reflow returns the primary screen at a new size and moves cur with its text.
// The screen is laid on the end of the history, the whole is wrapped again,
// and the new screen is taken back off the end.
func (t *Terminal) reflow(cols, rows int, cur *cursor) *screen {
	old, h := t.primary, &t.history
	cur.clamp(t.cols, t.rows)
	top, at := place{row: h.end}, place{row: h.end + cur.y, col: cur.x}
	if cur.pendingWrap {
		at.col++
	}
	used := max(old.usedRows(), cur.y+1)
	for y := range used {
		h.add(old.pack(h.tail().data, y, old.rows[y].wrapped && y < used-1))
	}
	if cols != t.cols {
		prompt := place{row: t.prompt.row}
		*h = rewrap(h, t.cols, cols, &top, &at, &prompt)
		t.prompt.row, t.prompt.isRewrapped = prompt.row, t.prompt.isOpen && !t.OnAlternate()
	}

	// A full screen stays full, drawing on history; a cleared one keeps its top.
	first := max(h.end-rows, h.start)
	if used < t.rows {
		first = max(first, top.row)
	}
	cur.x, cur.y, cur.pendingWrap = min(at.col, cols-1), max(at.row-first, 0), at.col >= cols

	next := old.resized(cols, rows)
	for n := first; n < h.end; n++ {
		line, r := h.line(n), next.edit(n-first, 0)
		r.cells, r.wrapped = t.tables.unpack(nil, line), line.Wrapped()
		if !fitsRow(r.cells, cols) {
			r.cells = nil // from a damaged checkpoint, whose history is not checked row by row
		}
	}
	h.truncate(first)
	return next
}

// place is a position among history rows.
type place struct{ row, col int }

// rewrap returns h wrapped at cols, and moves the places along with their text.
// It holds one row's cells at a time, however long a line is.
func rewrap(h *history, oldCols, cols int, places ...*place) history {
	out := history{limit: h.limit, start: h.start, end: h.start, base: h.start}
	tb := newTables()
	var cells []cell // of the current line, not yet put into out
	var waiting []*place
	emit := func(n int, wrapped bool) {
		waiting = slices.DeleteFunc(waiting, func(p *place) bool {
			if p.col < n || !wrapped {
				p.row = out.end
				return true
			}
			p.col -= n
			return false
		})
		out.add(tb.pack(out.tail().data, cells[:n], wrapped))
		cells = cells[n:]
	}
	var buf []cell
	for n := h.start; n < h.end; n++ {
		line, carried := h.line(n), len(cells)
		if tb.crowded() {
			rest := Line(tb.pack(nil, cells, true))
			tb = newTables()
			cells = tb.unpack(nil, rest)
			tb.sweepAt += tb.size()
		}
		buf = tb.unpack(append(buf[:0], cells...), line)
		unfolds := oldCols == 1 && len(buf) == carried+1 && tb.isWide(buf[carried])
		if unfolds {
			buf = append(buf, cell{spacer, buf[carried].style})
		}
		// Coloured blanks at a line's end are not worth a row of their own.
		for !line.Wrapped() && len(buf) > max(cols, carried) && isBlank(buf[len(buf)-1].r) {
			buf = buf[:len(buf)-1]
		}
		places = slices.DeleteFunc(places, func(p *place) bool {
			if p.row != n {
				return false
			}
			if unfolds {
				p.col *= 2
			}
			if p.col += carried; line.Wrapped() {
				p.col = min(p.col, len(buf)) // the gap before a wide character is not text
			}
			for len(buf) < p.col {
				buf = append(buf, blank)
			}
			waiting = append(waiting, p)
			return true
		})
		for cells = buf; len(cells) > cols; {
			switch {
			case cells[cols].r != spacer:
				emit(cols, true)
			case cols > 1:
				emit(cols-1, true)
			default: // one column: the wide character gives up its spacer
				cells = slices.Delete(cells, 1, 2)
				for _, p := range waiting {
					p.col -= min(p.col/2, 1)
				}
			}
		}
		if !line.Wrapped() {
			emit(len(cells), false)
		}
	}
	return out
}
