package vt

// A tab over blank columns is kept as these noncharacters, so that a copy or a transcript has a tab. They read as spaces.
const tabStart, tabFill = '\ufdd0', '\ufdd1'

func isTab(r rune) bool { return r == tabStart || r == tabFill }

// isBlank reports whether a cell with r shows no character.
func isBlank(r rune) bool { return r == ' ' || isTab(r) }

// tab is HT.
func (t *Terminal) tab() {
	from, r := t.cur.x, t.screen.rows[t.cur.y]
	t.tabForward(1)
	width := t.cur.x - from
	switch {
	case width <= 0 || from < r.length():
	case r.flood.open && t.transcript == nil:
		r.flood.addTab(from, width)
	default:
		cells := t.screen.span(t.cur.y, from, width)
		fill(cells, cell{r: tabFill})
		cells[0].r = tabStart
	}
}

// Tabs returns the columns that tabs skipped over, where Cells has spaces. The first column of each tab is true.
func (l Line) Tabs() map[int]bool {
	columns := map[int]bool{}
	col := 0
	l.each(func(c Cell, _ Zone, tab rune) bool {
		if tab != 0 {
			columns[col] = tab == tabStart
		}
		col += c.Width
		return true
	})
	return columns
}

// fitTabStops gives new columns a stop at every eighth.
func (t *Terminal) fitTabStops() {
	for x := len(t.tabStops); x < t.cols; x++ {
		t.tabStops = append(t.tabStops, x%8 == 0)
	}
}

// tabForward never wraps, and leaves a pending wrap pending.
func (t *Terminal) tabForward(n int) {
	for right := t.rightEdge(); n > 0 && t.cur.x < right; {
		t.cur.x++
		if t.tabStops[t.cur.x] {
			n--
		}
	}
}

// tabBackward passes the left margin, unless origin mode is on.
func (t *Terminal) tabBackward(n int) {
	t.cur.pendingWrap = false
	for left := t.area().left; n > 0 && t.cur.x > left; {
		t.cur.x--
		if t.tabStops[t.cur.x] {
			n--
		}
	}
}

func (t *Terminal) clearTabStops(which int) {
	switch which {
	case 0:
		t.tabStops[t.cur.x] = false
	case 3:
		clear(t.tabStops)
	}
}
