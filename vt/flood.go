package vt

import "unicode/utf8"

// A floodRow is a row that was blank and has since only been added to.
//
// That is the whole life of most rows in a flood, so it is built as the Line
// that history will keep, with no cells and no interning. Anything else that
// touches the row first turns it into cells.
type floodRow struct {
	open  bool
	text  []byte // as pack writes it, but with its trailing blanks
	width int
	style Style // of the last cell
	mark  int   // where in text that style was set
	last  int   // and where that cell starts, unless it is part of a tab or there is none
}

const noCell = -1

func (f *floodRow) begin() { *f = floodRow{open: true, text: f.text[:0], last: noCell} }

// flooding returns the cursor's row, ready for text in the pen's style, or nil if that needs cells.
func (t *Terminal) flooding() *floodRow {
	f := &t.screen.rows[t.cur.y].flood
	if !f.open || t.cur.x < f.width {
		return nil
	}
	if f.width < t.cur.x {
		f.padTo(t.cur.x)
	}
	if nearsLinkBudget := len(f.text) > rowLinkBudget/2; nearsLinkBudget && t.cur.pen.Link != "" {
		return nil
	}
	f.setStyle(&t.cur.pen)
	return f
}

func (f *floodRow) padTo(x int) {
	if f.width < x {
		f.setStyle(&Style{})
	}
	for ; f.width < x; f.width++ {
		f.text = append(f.text, ' ')
	}
	f.last = len(f.text) - 1
}

func (f *floodRow) addTab(x, width int) {
	f.padTo(x)
	f.setStyle(&Style{})
	text := append(f.text, markTab, ' ')
	for range width - 1 {
		text = append(text, markTabFill, ' ')
	}
	f.text, f.last = text, noCell
	f.width += width
}

func (f *floodRow) setStyle(s *Style) {
	if s.FG != f.style.FG || s.BG != f.style.BG || s.Attrs != f.style.Attrs || s.UnderlineColor != f.style.UnderlineColor || s.Link != f.style.Link {
		f.style, f.mark = *s, len(f.text)
		f.text = packStyle(f.text, s, true)
	}
}

func (f *floodRow) addASCII(text []byte) {
	f.text = append(f.text, text...)
	f.width += len(text)
	f.last = len(f.text) - 1
}

// add takes a character that stands for itself in a cell.
func (f *floodRow) add(r rune, width int) {
	f.last = len(f.text)
	if f.text = utf8.AppendRune(f.text, r); width == 2 {
		f.text = append(f.text, markWide)
	}
	f.width += width
}

// lastCell returns the text of the last cell, and whether it is wide.
func (f *floodRow) lastCell() (text []byte, isWide bool) {
	text = f.text[f.last:]
	if isWide = text[len(text)-1] == markWide; isWide {
		text = text[:len(text)-1]
	}
	if text[0] == markCluster {
		text = text[2:]
	}
	return text, isWide
}

// replaceLast leaves the width to the caller.
func (f *floodRow) replaceLast(cluster []byte, isWide bool) {
	f.text = append(append(f.text[:f.last], markCluster, byte(len(cluster))), cluster...)
	if isWide {
		f.text = append(f.text, markWide)
	}
}

// joinInFlood is join for the end of a flood row. It is not done if that needs cells.
func (t *Terminal) joinInFlood(r rune, width int) (joined, isDone bool) {
	f := &t.screen.rows[t.cur.y].flood
	if !f.open || f.last == noCell || t.cur.x != f.width || t.modes.insert || t.printedTo != (place{t.cur.y, t.cur.x}) {
		return false, false
	}
	before, isWide := f.lastCell()
	cluster := utf8.AppendRune(append(t.cluster[:0], before...), r)
	t.cluster = cluster
	if !joins(cluster, width) {
		return false, true
	}
	grows := !isWide && clusterWidth(string(cluster)) == 2
	if grows && (!t.fullWidth() || f.style != t.cur.pen) {
		return false, false
	}
	f.replaceLast(cluster, isWide || grows)
	if grows {
		f.width++
		t.advance(1, t.rightEdge())
	}
	return true, true
}

// printFlood is print for a run of characters beyond ASCII that each take a cell of their own on the cursor's row.
// It returns how many bytes it took.
func (t *Terminal) printFlood(data []byte) (taken int) {
	if t.cur.pendingWrap || t.modes.insert || t.lastRune == zeroWidthJoiner {
		return 0
	}
	var f *floodRow
	right, columns := t.rightEdge(), 0
	for taken < len(data) && data[taken] >= utf8.RuneSelf {
		r, size := utf8.DecodeRune(data[taken:])
		if isOrdinary := size > 1 && r >= 0xa0 && r < spacer && !isTab(r) && !continuesEmoji(r); !isOrdinary {
			break
		}
		width := runeWidth(r)
		if width == 0 || t.cur.x+columns+width-1 > right {
			break
		}
		if f == nil {
			if f = t.flooding(); f == nil {
				break
			}
		}
		f.add(r, width)
		t.lastRune = r
		columns += width
		taken += size
	}
	if taken > 0 {
		t.advance(columns, right)
	}
	return taken
}

func (f *floodRow) appendText(text []byte) []byte { return appendText(text, f.text) }

func isPartOfBlank(b byte) bool { return b == ' ' || b == markTab || b == markTabFill }

var plainMarkSize = len(packStyle(nil, &Style{}, false))

// pack appends the row as a Line, the same that tables.pack would make of its cells.
func (f *floodRow) pack(b []byte, wrapped bool) []byte {
	text := f.text
	if wrapped {
		b = append(b, markWrapped)
	} else if f.style == (Style{}) {
		for len(text) > 0 && isPartOfBlank(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		if f.mark > 0 && len(text) == f.mark+plainMarkSize {
			text = text[:f.mark]
		}
	}
	return append(b, text...)
}
