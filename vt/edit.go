package vt

import "slices"

// eraseInLine is EL, or DECSEL when selective.
func (t *Terminal) eraseInLine(which int, selective bool) {
	from, to := 0, t.cols
	switch which {
	case 0:
		// The cursor is past the character it waits on. xterm erases that one,
		// which costs coloured grep and compiler output a letter at each wrap.
		if t.cur.pendingWrap && t.modes.autowrap {
			return
		}
		from = t.cur.x
	case 1:
		to = t.cur.x + 1
	case 2:
	default:
		return
	}
	t.cur.pendingWrap = false
	t.eraseColumns(t.cur.y, from, to, selective)
}

// eraseInDisplay is ED, or DECSED when selective.
func (t *Terminal) eraseInDisplay(which int, selective bool) {
	from, to := 0, t.rows
	switch which {
	case 0:
		if t.cur.x == 0 && t.cur.y == 0 && !t.cur.pendingWrap {
			t.breakBefore(0)
		}
		t.eraseInLine(0, selective)
		from = t.cur.y + 1
	case 1:
		t.eraseInLine(1, selective)
		if to = t.cur.y; to > 0 {
			t.breakBefore(0)
		}
	case 2:
		// As in tmux, clearing a shell's screen does not lose what was on it.
		if !selective && !t.OnAlternate() {
			t.saveScreenToHistory(t.screen)
		}
		t.cur.pendingWrap = false
	case 3:
		t.history.clear()
		return
	default:
		return
	}
	for y := from; y < to; y++ {
		t.eraseColumns(y, 0, t.cols, selective)
	}
}

func (t *Terminal) eraseColumns(y, from, to int, selective bool) {
	t.beforeLoss(y, from)
	eraser := t.eraser()
	if !selective {
		t.screen.erase(y, from, to, eraser)
		return
	}
	for x, c := range slices.Clone(t.screen.edit(y, to).cells[from:to]) {
		if t.tables.styles.values[c.style].Attrs&protected == 0 {
			t.screen.span(y, from+x, 1)[0] = eraser
		}
	}
}

// eraseCharacters is ECH.
func (t *Terminal) eraseCharacters(n int) {
	t.cur.pendingWrap = false
	t.eraseColumns(t.cur.y, t.cur.x, min(t.cur.x+n, t.cols), false)
}

// insertCharacters is ICH. What is pushed past the right margin is lost.
func (t *Terminal) insertCharacters(n int) { t.deleteCharacters(-n) }

// deleteCharacters is DCH.
func (t *Terminal) deleteCharacters(n int) {
	t.cur.pendingWrap = false
	if t.withinSides() {
		t.shiftCells(t.cur.y, t.cur.x, n)
	}
}

// shiftCells moves row y, from column x to the right margin, left by n or right by -n.
func (t *Terminal) shiftCells(y, x, n int) {
	t.beforeLoss(y, x)
	eraser, end := t.eraser(), t.margins.right+1
	r := t.screen.edit(y, end)
	r.cut(x)
	r.cut(end)
	cells := r.cells[x:end]
	count := min(max(n, -n), len(cells))
	if n > 0 {
		r.cut(x + count)
		copy(cells, cells[count:])
		fill(cells[len(cells)-count:], eraser)
	} else {
		r.cut(end - count)
		copy(cells[count:], cells)
		fill(cells[:count], eraser)
	}
}

func fill(cells []cell, c cell) {
	for i := range cells {
		cells[i] = c
	}
}

// shiftLines is DL for positive n and IL for negative n.
func (t *Terminal) shiftLines(n int) {
	if t.cur.y >= t.margins.top && t.cur.y <= t.margins.bottom && t.withinSides() {
		t.scroll(t.cur.y, n)
		t.carriageReturn()
	}
}

// scrollUp scrolls the region. Rows that leave the top of the primary screen
// go to history even if the region stops short of the bottom, which is how
// inline TUIs write their transcripts.
func (t *Terminal) scrollUp(n int) {
	if t.margins.top > 0 || t.OnAlternate() || !t.fullWidth() {
		t.scroll(t.margins.top, n)
		return
	}
	for y := range min(n, t.margins.bottom+1) {
		t.saveToHistory(t.screen, y)
	}
	t.moveRows(0, n)
}

// scroll is moveRows for when the row at top parts from the one before it.
func (t *Terminal) scroll(top, n int) {
	t.beforeScroll(top, n)
	t.breakBefore(top)
	t.moveRows(top, n)
}

// breakBefore ends the line that wraps into row y, which for row 0 is in history.
func (t *Terminal) breakBefore(y int) {
	if y > 0 {
		t.screen.rows[y-1].setWrapped(false)
	} else if !t.OnAlternate() {
		t.endHistoryLine()
	}
}

// moveRows moves the rows from top to the bottom margin up by n, or down by -n.
func (t *Terminal) moveRows(top, n int) {
	t.printedTo.row = -1 // another row is there now
	s, m, eraser := t.screen, t.margins, t.eraser()
	rows := s.rows[top : m.bottom+1]
	count := min(max(n, -n), len(rows))
	switch {
	case !t.fullWidth():
		t.scrollBetweenSides(top, n)
	case n == 1 && len(rows) == len(s.rows):
		s.rollUp()
	case n == 1:
		first := rows[0]
		copy(rows, rows[1:])
		rows[len(rows)-1] = first
	case n > 0:
		rotate(rows, count)
	default:
		rotate(rows, len(rows)-count)
		rows[len(rows)-1].setWrapped(false)
	}
	if n > 0 {
		top = m.bottom + 1 - count
	}
	for y := top; y < top+count; y++ {
		s.erase(y, m.left, m.right+1, eraser)
	}
}

func rotate(rows []*row, left int) {
	slices.Reverse(rows[:left])
	slices.Reverse(rows[left:])
	slices.Reverse(rows)
}

// scrollBetweenSides copies cells, since the rows themselves must stay put.
func (t *Terminal) scrollBetweenSides(top, n int) {
	m := t.margins
	y, step := top, 1
	if n < 0 {
		y, step = m.bottom, -1
	}
	for ; y+n >= top && y+n <= m.bottom; y += step {
		source := t.screen.edit(y+n, m.right+1)
		source.cut(m.left)
		source.cut(m.right + 1)
		copy(t.screen.span(y, m.left, m.right+1-m.left), source.cells[m.left:])
	}
}

// alignmentPattern is DECALN.
func (t *Terminal) alignmentPattern() {
	t.glimpse()
	t.resetMargins()
	t.breakBefore(0)
	t.cur.origin = false
	t.cur.pen.Attrs &= zoneMask | protected
	t.penID = 0
	t.setPosition(0, 0)
	for y := range t.rows {
		t.screen.erase(y, 0, t.cols, cell{r: 'E'})
	}
}
