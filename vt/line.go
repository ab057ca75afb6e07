package vt

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// Line is one row, packed: its UTF-8 text, with control bytes marking what
// text cannot say. A plain row costs a byte a character, refers to no table
// and compares with ==, which suits history, snapshots and the wire alike.
// Checkpoints store Lines as they are, so the packing is part of their format.
type Line string

const (
	markWrapped = 1 + iota // first byte: the row runs on into the next
	markStyle              // then five varints and a link: the style from here on
	markCluster            // then a length and that many bytes: one cell
	markWide               // the cell before takes two columns
	markTab                // the space that follows is the first column of a tab
	markTabFill            // or a later one

	// rowLinkBudget stops a long link that is restated for every cell from multiplying history.
	rowLinkBudget = 8 << 10

	eachByte = 0x0101010101010101
)

// Cell is one character of a Line, as a person would count them.
type Cell struct {
	Text  string
	Width int
	Style Style
}

// Wrapped reports whether the row continues on the next one.
func (l Line) Wrapped() bool { return l != "" && l[0] == markWrapped }

// Cells yields the row's characters. Plain blanks at its end are not stored.
func (l Line) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for c := range l.Zoned() {
			if !yield(c) {
				return
			}
		}
	}
}

// Zoned is Cells, with the zone of each.
func (l Line) Zoned() iter.Seq2[Cell, Zone] {
	return func(yield func(Cell, Zone) bool) {
		l.each(func(c Cell, zone Zone, _ rune) bool { return yield(c, zone) })
	}
}

// each unpacks the row. Tab is tabStart, tabFill or zero.
func (l Line) each(yield func(c Cell, zone Zone, tab rune) bool) {
	var style Style
	var zone Zone
	var tab rune
	for s := string(l); s != ""; {
		size := 1
		switch b := s[0]; {
		case b == markStyle:
			style, s = unpackStyle(s[1:])
			zone = style.Attrs.zone()
			style.Attrs &^= zoneMask
			continue
		case b == markCluster && len(s) > 2:
			size, s = min(int(s[1]), len(s)-2), s[2:]
		case b == markTab, b == markTabFill:
			tab, s = tabStart+rune(b-markTab), s[1:]
			continue
		case b < ' ':
			s = s[1:]
			continue
		case b >= utf8.RuneSelf:
			_, size = utf8.DecodeRuneInString(s)
		}
		c := Cell{Text: s[:size], Width: 1, Style: style}
		s = s[size:]
		if s != "" && s[0] == markWide {
			c.Width = 2
		}
		if !yield(c, zone, tab) {
			return
		}
		tab = 0
	}
}

// Text returns the row's characters, with any trailing blanks that it stores.
func (l Line) Text() string {
	if s, ok := l.ascii(); ok {
		return s
	}
	var room [256]byte
	return string(appendText(room[:0], []byte(l)))
}

// appendText appends the characters of a Line. Runs between marks are mostly short, so it copies as it looks, eight bytes at a time.
func appendText(text, line []byte) []byte {
	text = slices.Grow(text, len(line))
	out := text[len(text):][:len(line)]
	at, n := 0, 0
	for at < len(line) {
		if at+8 <= len(line) {
			word := binary.LittleEndian.Uint64(line[at:])
			binary.LittleEndian.PutUint64(out[n:], word)
			run := bits.TrailingZeros64(marksIn(word)) / 8
			at, n = at+run, n+run
			if run == 8 {
				continue
			}
		}
		b := line[at]
		at++
		switch {
		case b >= ' ':
			out[n] = b
			n++
		case b == markStyle:
			at = len(line) - len(skipStyle(line[at:]))
		case b == markCluster:
			at++ // its length; no mark is among its bytes
		}
	}
	return text[:len(text)+n]
}

// marksIn sets the top bit of the first of eight bytes that is a mark, and of none before it.
func marksIn(word uint64) uint64 { return (word - ' '*eachByte) &^ word & (0x80 * eachByte) }

// unmarkedRun counts the bytes before the first mark, eight at a time.
func unmarkedRun(line []byte) (n int) {
	for ; n+8 <= len(line); n += 8 {
		if marks := marksIn(binary.LittleEndian.Uint64(line[n:])); marks != 0 {
			return n + bits.TrailingZeros64(marks)/8
		}
	}
	for n < len(line) && line[n] >= ' ' {
		n++
	}
	return n
}

// skipStyle returns what follows the style at the start of b.
func skipStyle(b []byte) []byte {
	at := 0
	for numbers := 0; numbers < 4 && at < len(b); at++ {
		numbers += int(^b[at] >> 7) // a varint's last byte has no top bit
	}
	if at < len(b) && b[at] == 0 {
		return b[at+1:]
	}
	link, size := binary.Uvarint(b[at:])
	if size <= 0 || link > uint64(len(b)-at-size) {
		return nil
	}
	return b[at+size+int(link):]
}

// ascii returns the text of a row that holds only unstyled ASCII.
func (l Line) ascii() (string, bool) {
	s := string(l)
	if l.Wrapped() {
		s = s[1:]
	}
	return s, asciiRun([]byte(s)) == len(s)
}

// ANSI returns the row with SGR and link sequences, ending in the plain style.
func (l Line) ANSI() string {
	var b []byte
	var style Style
	for c := range l.Cells() {
		b = append(c.Style.AppendChange(b, style), c.Text...)
		style = c.Style
	}
	return string(Style{}.AppendChange(b, style))
}

// pack appends a row as a Line.
func (tb *tables) pack(b []byte, cells []cell, wrapped bool) []byte {
	start := len(b)
	if wrapped {
		b = append(b, markWrapped)
	} else {
		for len(cells) > 0 && cells[len(cells)-1].style == 0 && isBlank(cells[len(cells)-1].r) {
			cells = cells[:len(cells)-1]
		}
	}
	var style uint32
	for _, c := range cells {
		if c.style != style && c.r != spacer {
			style = c.style
			b = packStyle(b, &tb.styles.values[style], len(b)-start < rowLinkBudget)
		}
		switch {
		case c.r < utf8.RuneSelf:
			b = append(b, byte(c.r))
		case c.r == spacer:
			b = append(b, markWide)
		case isTab(c.r):
			b = append(b, markTab+byte(c.r-tabStart), ' ')
		case isCluster(c.r):
			text := tb.text(c.r)
			b = append(append(b, markCluster, byte(len(text))), text...)
		default:
			b = utf8.AppendRune(b, c.r)
		}
	}
	return b
}

// appendText appends the characters of cells.
func (tb *tables) appendText(text []byte, cells []cell) []byte {
	for _, c := range cells {
		switch {
		case c.r < utf8.RuneSelf:
			text = append(text, byte(c.r))
		case c.r == spacer:
		case isCluster(c.r), isTab(c.r):
			text = append(text, tb.text(c.r)...)
		default:
			text = utf8.AppendRune(text, c.r)
		}
	}
	return text
}

// unpack appends the cells of l, interning what they need.
func (tb *tables) unpack(cells []cell, l Line) []cell {
	if s, ok := l.ascii(); ok {
		for i := range len(s) {
			cells = append(cells, cell{r: rune(s[i])})
		}
		return cells
	}
	l.each(func(c Cell, zone Zone, tab rune) bool {
		c.Style.Attrs = c.Style.Attrs.withZone(zone)
		style := tb.styleID(c.Style)
		cells = append(cells, cell{cmp.Or(tab, tb.runeFor(c.Text)), style})
		if c.Width == 2 {
			cells = append(cells, cell{spacer, style})
		}
		return true
	})
	return cells
}

func packStyle(b []byte, s *Style, withLink bool) []byte {
	link := ""
	if withLink {
		link = s.Link
	}
	b = append(b, markStyle)
	if isCommon := s.BG|s.UnderlineColor == 0 && s.Attrs < 0x80 && link == ""; isCommon {
		return append(binary.AppendUvarint(b, uint64(s.FG)), 0, 0, byte(s.Attrs), 0)
	}
	for _, n := range [...]uint32{uint32(s.FG), uint32(s.BG), uint32(s.UnderlineColor), uint32(s.Attrs), uint32(len(link))} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return append(b, link...)
}

func unpackStyle(s string) (Style, string) {
	var fields [5]uint32
	for i := range fields {
		n, size := binary.Uvarint([]byte(s[:min(len(s), binary.MaxVarintLen32)]))
		if size <= 0 {
			return Style{}, ""
		}
		fields[i], s = uint32(n), s[size:]
	}
	link := min(int(fields[4]), len(s))
	return Style{Color(fields[0]), Color(fields[1]), Color(fields[2]), Attrs(fields[3]), s[:link]}, s[link:]
}
