package vt

// cursor is everything that DECSC saves.
type cursor struct {
	x, y int
	// pendingWrap: a character went into the last column, and the cursor waits there.
	pendingWrap bool
	origin      bool
	pen         Style
	charsets    [4]charset
	charset     byte // which of charsets is in use
	singleShift byte // 2 or 3 for the next character only, else 0
}

// margins bound the scrolling region, inclusively.
type margins struct{ top, bottom, left, right int }

func (t *Terminal) resetMargins() { t.margins = margins{0, t.rows - 1, 0, t.cols - 1} }

func (t *Terminal) fullWidth() bool { return t.margins.left == 0 && t.margins.right == t.cols-1 }

func (t *Terminal) withinSides() bool { return t.cur.x >= t.margins.left && t.cur.x <= t.margins.right }

// setVerticalMargins is DECSTBM. A region of under two rows is ignored.
func (t *Terminal) setVerticalMargins(top, bottom int) {
	if bottom == 0 || bottom > t.rows {
		bottom = t.rows
	}
	if top < bottom {
		t.margins.top, t.margins.bottom = top-1, bottom-1
		t.setPosition(0, 0)
	}
}

// setSideMargins is DECSLRM.
func (t *Terminal) setSideMargins(left, right int) {
	if right == 0 || right > t.cols {
		right = t.cols
	}
	if left < right {
		t.margins.left, t.margins.right = left-1, right-1
		t.setPosition(0, 0)
	}
}

// position returns the cursor as the program addresses it: from the margins in origin mode.
func (t *Terminal) position() (x, y int) {
	if t.cur.origin {
		return max(t.cur.x-t.margins.left, 0), max(t.cur.y-t.margins.top, 0)
	}
	return t.cur.x, t.cur.y
}

func (t *Terminal) setPosition(x, y int) {
	m := t.area()
	t.cur.x, t.cur.y = min(x+m.left, m.right), min(y+m.top, m.bottom)
	t.cur.pendingWrap = false
}

// leftEdge is where the cursor stops going left: the margin, unless it is already past it.
func (t *Terminal) leftEdge() int {
	if t.cur.x < t.margins.left {
		return 0
	}
	return t.margins.left
}

func (t *Terminal) rightEdge() int {
	if t.cur.x > t.margins.right {
		return t.cols - 1
	}
	return t.margins.right
}

func (t *Terminal) moveHorizontally(n int) {
	t.cur.x = min(max(t.cur.x+n, t.leftEdge()), t.rightEdge())
	t.cur.pendingWrap = false
}

// skipForward is CUF, which programs use for the spaces between words.
func (t *Terminal) skipForward(n int) {
	followsText := t.printedTo == place{t.cur.y, t.cur.x}
	t.moveHorizontally(n)
	if followsText {
		t.printedTo.col = t.cur.x
	}
}

func (t *Terminal) moveVertically(n int) {
	top, bottom := t.margins.top, t.margins.bottom
	if t.cur.y < top {
		top = 0
	}
	if t.cur.y > bottom {
		bottom = t.rows - 1
	}
	t.cur.y = min(max(t.cur.y+n, top), bottom)
	t.cur.pendingWrap = false
}

func (t *Terminal) carriageReturn() { t.cur.x, t.cur.pendingWrap = t.leftEdge(), false }

// moveLeft is BS and CUB. With reverse wrap, a wait to wrap counts as a column, and the cursor goes on from the end of the row above.
func (t *Terminal) moveLeft(n int) {
	if !t.modes.autowrap || !t.modes.reverseWrap && !t.modes.freeReverseWrap {
		t.moveHorizontally(-n)
		return
	}
	if t.cur.pendingWrap {
		n--
	}
	for left := t.leftEdge(); n > t.cur.x-left; {
		above, mayGoThere := t.rowBefore()
		if !mayGoThere {
			break
		}
		n -= t.cur.x - left + 1
		t.cur.x, t.cur.y = t.margins.right, above
	}
	t.moveHorizontally(-n)
}

// rowBefore returns where reverse wrap leads. Mode 45 goes only across a soft wrap; mode 1045 goes round the region.
func (t *Terminal) rowBefore() (y int, exists bool) {
	switch {
	case t.modes.freeReverseWrap && t.cur.y == t.margins.top:
		return t.margins.bottom, true
	case t.cur.y == 0:
		return 0, false
	}
	return t.cur.y - 1, t.modes.freeReverseWrap || t.screen.rows[t.cur.y-1].wrapped
}

func (t *Terminal) index() {
	t.cur.pendingWrap = false
	if t.cur.y != t.margins.bottom {
		t.cur.y = min(t.cur.y+1, t.rows-1)
	} else if t.withinSides() {
		t.scrollUp(1)
	}
}

func (t *Terminal) reverseIndex() {
	t.cur.pendingWrap = false
	if t.cur.y != t.margins.top {
		t.cur.y = max(t.cur.y-1, 0)
	} else if t.withinSides() {
		t.scroll(t.margins.top, -1)
	}
}

func (t *Terminal) restoreCursor() {
	t.cur, t.penID = t.screen.saved, 0
	t.cur.clamp(t.cols, t.rows)
}

func (c *cursor) clamp(cols, rows int) {
	c.x, c.y = min(c.x, cols-1), min(c.y, rows-1)
	c.pendingWrap = c.pendingWrap && c.x == cols-1
}
