package vt

// The VT420's operations on rectangles and columns. None of them moves the cursor or ends a wait to wrap.

import "slices"

// area returns what a program can address: the margins in origin mode, or else the screen.
func (t *Terminal) area() margins {
	if t.cur.origin {
		return t.margins
	}
	return margins{0, t.rows - 1, 0, t.cols - 1}
}

// rectangleAt reads top, left, bottom and right from parameter i on, cut to the area. An omitted side is the area's.
func (t *Terminal) rectangleAt(p *params, i int) (r margins, isEmpty bool) {
	area := t.area()
	far := func(n, first, last int) int {
		if n == 0 {
			return last
		}
		return min(first+n-1, last)
	}
	r = margins{
		top: area.top + p.atLeast1(i) - 1, bottom: far(p.get(i+2, 0), area.top, area.bottom),
		left: area.left + p.atLeast1(i+1) - 1, right: far(p.get(i+3, 0), area.left, area.right),
	}
	return r, r.top > r.bottom || r.left > r.right
}

// eraseRectangle is DECERA, or DECSERA when selective.
func (t *Terminal) eraseRectangle(p *params, selective bool) {
	if r, isEmpty := t.rectangleAt(p, 0); !isEmpty {
		for y := r.top; y <= r.bottom; y++ {
			t.eraseColumns(y, r.left, r.right+1, selective)
		}
	}
}

// fillRectangle is DECFRA. It takes only a character of one column.
func (t *Terminal) fillRectangle(p *params) {
	character := rune(p.get(0, 0))
	r, isEmpty := t.rectangleAt(p, 1)
	if isEmpty || !isPlainCharacter(character) || runeWidth(character) != 1 {
		return
	}
	filler := cell{character, t.pen()}
	for y := r.top; y <= r.bottom; y++ {
		fill(t.screen.span(y, r.left, r.right+1-r.left), filler)
	}
}

// copyRectangle is DECCRA. There is one page, so the pages' numbers are ignored.
func (t *Terminal) copyRectangle(p *params) {
	area := t.area()
	source, isEmpty := t.rectangleAt(p, 0)
	top, left := area.top+p.atLeast1(5)-1, area.left+p.atLeast1(6)-1
	if isEmpty || top > area.bottom || left > area.right {
		return
	}
	height := min(source.bottom-source.top, area.bottom-top) + 1
	width := min(source.right-source.left, area.right-left) + 1
	copied := make([][]cell, height) // first, since the two may overlap
	for i := range copied {
		copied[i] = t.screen.excerpt(source.top+i, source.left, width)
	}
	for i, cells := range copied {
		copy(t.screen.span(top+i, left, width), cells)
	}
}

// excerpt returns a copy of n cells from column x, with a blank for half a wide character.
func (s *screen) excerpt(y, x, n int) []cell {
	whole := row{cells: slices.Clone(s.edit(y, x+n).cells)}
	whole.cut(x)
	whole.cut(x + n)
	return whole.cells[x : x+n]
}

// restyleRectangle is DECCARA, or DECRARA with toggle. Unless DECSACE asked for a rectangle, it runs on from row to row as text does.
func (t *Terminal) restyleRectangle(p *params, toggle bool) {
	area := t.area()
	r, isEmpty := t.rectangleAt(p, 0)
	if isEmpty {
		return
	}
	for y := r.top; y <= r.bottom; y++ {
		from, to := r.left, r.right
		if !t.modes.exactExtent && y != r.top {
			from = area.left
		}
		if !t.modes.exactExtent && y != r.bottom {
			to = area.right
		}
		t.reclaim()
		cells := t.screen.edit(y, to+1).cells
		for x := from; x <= to; x++ {
			style := t.tables.styles.values[cells[x].style]
			style.Attrs = restyled(style.Attrs, p, toggle)
			cells[x].style = t.tables.styleID(style)
		}
	}
}

var (
	singleUnderline = Attrs(0).WithUnderline(1)
	// restylable has the attributes that DECCARA and DECRARA can change, by their number in SGR.
	restylable = map[int]Attrs{0: Bold | singleUnderline | Blink | Reverse | Hidden, 1: Bold, 4: singleUnderline, 5: Blink, 7: Reverse, 8: Hidden}
)

// restyled applies the codes that follow a rectangle.
func restyled(a Attrs, p *params, toggle bool) Attrs {
	const firstCode, off = 4, 20
	for i := firstCode; i < max(p.count, firstCode+1); i++ {
		code := p.get(i, 0)
		named, isOn := restylable[code], code != 0
		switch {
		case toggle:
		case code == 22:
			named, isOn = Bold, false
		case code > 22:
			named, isOn = restylable[code-off], false
		}
		if named&singleUnderline != 0 {
			a = a.WithUnderline(min(a.Underline(), 1))
		}
		switch {
		case toggle:
			a ^= named
		case isOn:
			a |= named
		default:
			a &^= named
		}
	}
	return a
}

// shiftColumns moves the region's columns, from x to the right margin, left by n or right by -n.
// It is DECDC and DECIC from the cursor, and SL and SR from the left margin.
func (t *Terminal) shiftColumns(x, n int) {
	if !t.withinSides() || !within(t.cur.y, t.margins.top, t.margins.bottom) {
		return
	}
	for y := t.margins.top; y <= t.margins.bottom; y++ {
		t.shiftCells(y, x, n)
	}
}

// backIndex is DECBI.
func (t *Terminal) backIndex() {
	if t.cur.x == t.margins.left {
		t.shiftColumns(t.margins.left, -1)
	} else {
		t.moveLeft(1)
	}
}

// forwardIndex is DECFI.
func (t *Terminal) forwardIndex() {
	if t.cur.x == t.margins.right {
		t.shiftColumns(t.margins.left, 1)
	} else {
		t.moveHorizontally(1)
	}
}
