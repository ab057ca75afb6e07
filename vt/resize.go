package vt

// Resize changes the size. The primary screen and the history are wrapped
// anew and lose no text; the alternate screen is cropped, since its program redraws.
func (t *Terminal) Resize(cols, rows int) {
	cols, rows = max(cols, 1), max(rows, 1)
	if cols == t.cols && rows == t.rows {
		return
	}
	t.EndFrame()
	t.glimpse()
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
// The screen is laid on the end of the history, that end is wrapped again,
// and the new screen is taken back off the end.
func (t *Terminal) reflow(cols, rows int, cur *cursor) *screen {
	old, h := t.primary, &t.history
	if drawsOnStaleRows := cols == t.cols && h.end-h.staleEnd < rows; drawsOnStaleRows {
		t.rewrapStale()
	}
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
		h.rewrapEnd(used+rows+freshLines, cols, &top, &at, &prompt)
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
