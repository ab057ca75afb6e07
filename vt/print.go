package vt

import "unicode/utf8"

// printASCII is print for a run of printable ASCII, a row's worth at a time.
func (t *Terminal) printASCII(text []byte) {
	if t.modes.insert || t.cur.singleShift != 0 || t.cur.charsets[t.cur.charset] != asciiSet {
		for _, b := range text {
			t.print(t.cur.translate(b))
		}
		return
	}
	t.lastRune = rune(text[len(text)-1])
	for len(text) > 0 {
		if t.cur.pendingWrap && t.modes.autowrap {
			t.wrap()
		}
		right := t.rightEdge()
		n := min(len(text), right+1-t.cur.x)
		if f := t.flooding(); f != nil {
			f.addASCII(text[:n])
		} else {
			t.beforeLoss(t.cur.y, t.cur.x)
			style := t.pen()
			cells := t.screen.span(t.cur.y, t.cur.x, n)
			for i, b := range text[:len(cells)] {
				cells[i] = cell{rune(b), style}
			}
		}
		t.advance(n, right)
		text = text[n:]
	}
}

func (t *Terminal) print(r rune) {
	if r >= 0x80 && r < 0xa0 {
		return // C1 controls
	}
	if isTab(r) {
		r = utf8.RuneError
	}
	width, previous := runeWidth(r), t.lastRune
	t.lastRune = r
	if mayJoin(previous, r, width) && t.join(r, width) || width == 0 {
		return
	}
	if r == spacer || isCluster(r) {
		t.put(0, string(r), width)
	} else {
		t.put(r, "", width)
	}
}

// put writes one character at the cursor: r, or cluster if that is not empty.
// A wide one that meets the edge goes to the next row, or without autowrap is dropped.
func (t *Terminal) put(r rune, cluster string, width int) {
	if t.cur.pendingWrap && t.modes.autowrap {
		t.wrap()
	}
	width = min(width, t.cols)
	if right := t.rightEdge(); t.cur.x+width-1 > right {
		if !t.modes.autowrap {
			return
		}
		t.beforeLoss(t.cur.y, t.cur.x)
		t.screen.erase(t.cur.y, t.cur.x, right+1, blank)
		t.wrap()
	}
	if t.modes.insert {
		t.insertCharacters(width)
	}
	if cluster == "" {
		if f := t.flooding(); f != nil {
			f.add(r, width)
			t.advance(width, t.rightEdge())
			return
		}
	}
	t.beforeLoss(t.cur.y, t.cur.x)
	style := t.pen()
	if cluster != "" {
		t.reclaim()
		r = t.tables.runeFor(cluster)
	}
	cells := t.screen.span(t.cur.y, t.cur.x, width)
	cells[0] = cell{r, style}
	if width == 2 {
		cells[1] = cell{spacer, style}
	}
	t.advance(width, t.rightEdge())
}

// join adds r to the character before the cursor, if they are one cluster.
// It looks at the screen and not at the stream, so SGR may come between them.
func (t *Terminal) join(r rune, width int) bool {
	if joined, isDone := t.joinInFlood(r, width); isDone {
		return joined
	}
	x := t.cur.x
	if !t.cur.pendingWrap {
		x--
	}
	if x < 0 {
		return false
	}
	if t.printedTo != (place{t.cur.y, t.cur.x}) {
		t.beforeLoss(t.cur.y, x)
	}
	t.reclaim()
	cells := t.screen.edit(t.cur.y, x+1).cells
	if cells[x].r == spacer {
		x--
	}
	wide := x+1 < len(cells) && cells[x+1].r == spacer
	t.cluster = utf8.AppendRune(append(t.cluster[:0], t.tables.text(cells[x].r)...), r)
	if !joins(t.cluster, width) {
		return false
	}
	cluster := string(t.cluster)
	if wide || clusterWidth(cluster) < 2 {
		cells[x].r = t.tables.runeFor(cluster)
		return true
	}
	// The character grew, and may no longer fit: write it again.
	if !t.modes.autowrap && x == t.rightEdge() && t.cols > 1 {
		return true
	}
	t.cur.x, t.cur.pendingWrap = x, false
	t.printedTo = place{t.cur.y, x}
	if t.modes.insert {
		t.deleteCharacters(1)
	}
	t.put(0, cluster, 2)
	return true
}

func (t *Terminal) advance(n, right int) {
	t.cur.x += n
	if t.cur.pendingWrap = t.cur.x > right; t.cur.pendingWrap {
		t.cur.x = right
	}
	t.screen.rows[t.cur.y].isUnseen = true
	t.printedTo = place{t.cur.y, t.cur.x}
}

// wrap goes on to the next row. The blanks up to the cursor become part of the line.
func (t *Terminal) wrap() {
	n := t.cur.x
	if t.cur.pendingWrap {
		n++
	}
	r := t.screen.rows[t.cur.y]
	if !r.flood.open || r.flood.width < n {
		t.screen.edit(t.cur.y, n)
	}
	r.setWrapped(t.fullWidth())
	t.index()
	t.cur.x = t.margins.left
}

// repeat is REP. A count past a screenful loses whole rows, which only history would show.
func (t *Terminal) repeat(n int) {
	if r := t.lastRune; r != 0 && runeWidth(r) > 0 {
		if screenful := t.cols * t.rows; n > screenful {
			n = screenful + n%max(t.cols/runeWidth(r), 1)
		}
		for range n {
			t.print(r)
		}
	}
}

type charset uint8

const (
	asciiSet charset = iota
	lineDrawingSet
	britishSet
)

// lineDrawing is DEC Special Graphics, from '_' to '~'.
var lineDrawing = []rune(" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")

func charsetNamed(final byte) charset {
	switch final {
	case '0':
		return lineDrawingSet
	case 'A':
		return britishSet
	}
	return asciiSet
}

func (c *cursor) translate(b byte) rune {
	set := c.charsets[c.charset]
	if c.singleShift != 0 {
		set, c.singleShift = c.charsets[c.singleShift], 0
	}
	switch {
	case set == lineDrawingSet && b >= '_':
		return lineDrawing[b-'_']
	case set == britishSet && b == '#':
		return '£'
	}
	return rune(b)
}
