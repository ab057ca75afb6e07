package vt

import (
	"encoding/binary"
	"unicode/utf8"
)

// A screenCodec writes or reads the screens.
//
// A Line cannot stand for a row of cells here. It drops trailing blanks, which
// tabs and Release look at, and links past a budget, which an edit can bring
// back into view. So cells are written with a Line's marks, but markStyle is
// followed by a number, and by the style itself only when that number is new.
type screenCodec struct {
	*codec
	tables  *tables
	numbers []int    // when writing: by style id, 0 until it is written
	count   int      // when writing: the numbers given out
	ids     []uint32 // when reading: by number
}

func codeScreens(c *codec, t *Terminal) {
	sc := &screenCodec{codec: c, tables: &t.tables, numbers: make([]int, len(t.tables.styles.values)), ids: []uint32{0}}
	c.record(func() { sc.screen(t.primary) })
	alternate := t.OnAlternate()
	c.flag(&alternate)
	if !alternate {
		return
	}
	if c.reading {
		t.screen = newScreen(&t.tables, t.cols, t.rows)
	}
	c.record(func() { sc.screen(t.screen) })
}

func (c *screenCodec) screen(s *screen) {
	c.record(func() { codeCursor(c.codec, &s.saved) })
	codeList(c.codec, &s.keyboard, maxKeyboardStack, codeNumber)
	for y := range s.rows {
		if c.absent() {
			c.fail("number of rows")
			return
		}
		c.record(func() { c.row(s, y) })
	}
}

// row leaves a flood row packed when writing, and reads every row into an edit buffer.
func (c *screenCodec) row(s *screen, y int) {
	r := s.rows[y]
	flooding := r.flood.open
	c.flag(&r.wrapped)
	c.flag(&flooding)
	switch {
	case !c.reading && flooding:
		c.bytes(&r.flood.text)
	case !c.reading:
		c.record(func() { c.writeCells(s.view(y)) })
	case flooding:
		r.cells = c.tables.unpack(make([]cell, 0, min(len(c.data), s.grid.cols)), Line(c.view()))
	default:
		c.record(func() { r.cells = c.readCells(s.grid.cols) })
	}
	if c.reading {
		r.queued = len(r.cells) > 0
		if !fitsRow(r.cells, s.grid.cols) {
			c.fail("row")
		}
	}
}

func (c *screenCodec) writeCells(cells []cell) {
	var style uint32
	for _, next := range cells {
		if next.style != style {
			style = next.style
			c.writeStyle(style)
		}
		switch {
		case next.r == spacer:
			c.data = append(c.data, markWide)
		case isCluster(next.r):
			text := c.tables.text(next.r)
			c.data = append(c.data, markCluster)
			codeText(c.codec, &text)
		default:
			c.data = utf8.AppendRune(c.data, next.r)
		}
	}
}

func (c *screenCodec) writeStyle(id uint32) {
	isNew := id != 0 && c.numbers[id] == 0
	if isNew {
		c.count++
		c.numbers[id] = c.count
	}
	c.data = binary.AppendVarint(append(c.data, markStyle), int64(c.numbers[id]))
	if isNew {
		c.record(func() { codeStyle(c.codec, &c.tables.styles.values[id]) })
	}
}

// readCells stops one cell past cols, which is enough for the row to be refused.
func (c *screenCodec) readCells(cols int) []cell {
	cells := make([]cell, 0, min(len(c.data), cols))
	var style uint32
	for len(c.data) > 0 && len(cells) <= cols {
		if c.data[0] == markStyle {
			c.data = c.data[1:]
			style = c.readStyle()
		}
		cells = append(cells, cell{c.readRune(), style})
	}
	return cells
}

func (c *screenCodec) readRune() rune {
	r, size := utf8.DecodeRune(c.data)
	c.data = c.data[size:]
	switch {
	case r == markWide:
		return spacer
	case r == markCluster:
		return c.tables.runeFor(string(c.view()))
	case r == spacer, isCluster(r), r == utf8.RuneError && size <= 1:
		c.fail("character")
	}
	return r
}

func (c *screenCodec) readStyle() uint32 {
	number := 0
	codeNumber(c.codec, &number)
	if number == len(c.ids) {
		var s Style
		c.record(func() { codeStyle(c.codec, &s) })
		c.ids = append(c.ids, c.tables.restoreStyle(s))
	}
	if !within(number, 0, len(c.ids)-1) {
		c.fail("style")
		return 0
	}
	return c.ids[number]
}

// restoreStyle is styleID for a style that was already on the screen, so its link is never refused.
func (tb *tables) restoreStyle(s Style) uint32 {
	if s == (Style{}) {
		return 0
	}
	id, added := tb.styles.id(s)
	if added {
		tb.linkBytes += len(s.Link)
	}
	return id
}
