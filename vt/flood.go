package vt

import "unicode/utf8"

// A floodRow is a row that scrolled in blank and has since only been added to.
//
// That is the whole life of most rows in a flood, so it is built as the Line
// that history will keep, with no cells and no interning. Anything else that
// touches the row, reading included, first turns it into cells.
type floodRow struct {
	open  bool
	text  []byte // as pack writes it, but with its trailing blanks
	width int
	style Style // of the last cell
	mark  int   // where in text that style was set
}

func (f *floodRow) begin() { *f = floodRow{open: true, text: f.text[:0]} }

// flooding returns the cursor's row, ready for text in the pen's style, or nil if that needs cells.
func (t *Terminal) flooding() *floodRow {
	f := &t.screen.rows[t.cur.y].flood
	if !f.open || t.cur.x < f.width || t.cur.pen.Link != "" {
		return nil
	}
	if f.width < t.cur.x {
		f.padTo(t.cur.x)
	}
	f.setStyle(&t.cur.pen)
	return f
}

func (f *floodRow) padTo(x int) {
	f.setStyle(&Style{})
	for ; f.width < x; f.width++ {
		f.text = append(f.text, ' ')
	}
}

func (f *floodRow) addTab(x, width int) {
	f.padTo(x)
	f.text = append(f.text, markTab, ' ')
	for range width - 1 {
		f.text = append(f.text, markTabFill, ' ')
	}
	f.width += width
}

// setStyle takes a style that has no link.
func (f *floodRow) setStyle(s *Style) {
	if s.FG != f.style.FG || s.BG != f.style.BG || s.Attrs != f.style.Attrs || s.UnderlineColor != f.style.UnderlineColor {
		f.style, f.mark = *s, len(f.text)
		f.text = packStyle(f.text, s, false)
	}
}

func (f *floodRow) addASCII(text []byte) {
	f.text, f.width = append(f.text, text...), f.width+len(text)
}

func (f *floodRow) add(r rune, width int) {
	if f.text, f.width = utf8.AppendRune(f.text, r), f.width+width; width == 2 {
		f.text = append(f.text, markWide)
	}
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
