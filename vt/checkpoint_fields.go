package vt

import (
	"maps"
	"slices"
)

// The order of the fields in this file is the format. See checkpoint.go before changing it.

func codeTranscript(c *codec, tr *Transcript) {
	c.record(func() { codeTerminal(c, tr.term, maxTranscriptCols) })
	c.bytes(&tr.settled)
	codeNumber(c, &tr.whole)
}

func codeTerminal(c *codec, t *Terminal, maxCols int) {
	codeNumber(c, &t.cols)
	codeNumber(c, &t.rows)
	if c.reading {
		if !within(t.cols, 1, maxCols) || !within(t.rows, 1, maxSide) {
			c.fail("size")
			return
		}
		t.init(t.cols, t.rows, 0)
	}
	c.record(func() { codeState(c, t) })
	c.record(func() { codeScreens(c, t) })
	c.record(func() { codeHistory(c, &t.history) })
	codeText(c, &t.copies.clipboard)
	codeText(c, &t.copies.primary)
}

func codeState(c *codec, t *Terminal) {
	c.record(func() { codeParser(c, &t.parser) })
	c.record(func() { codeCursor(c, &t.cur) })
	c.record(func() { codeCursor(c, &t.alternateSaved) })
	c.record(func() { codeMargins(c, &t.margins) })
	c.record(func() { codeModes(c, &t.modes) })
	c.record(func() { codeHost(c, &t.host) })
	codeBits(c, &t.tabStops, maxTranscriptCols) // those past the edge return when it widens
	codeNumber(c, &t.lastRune)
	codeNumber(c, &t.shape)
	codeOptional(c, &t.held, codeSnapshot)
	codeNumber(c, &t.frames)
	codeText(c, &t.title)
	codeList(c, &t.titles, maxTitleStack, codeText)
	codeText(c, &t.directory)
	codeOptional(c, &t.colors, codeColors)
	codeNumber(c, &t.progress.State)
	codeNumber(c, &t.progress.Percent)
	codeText(c, &t.draft.id)
	codeText(c, &t.draft.title)
	codeText(c, &t.draft.body)
	codeOptional(c, &t.shellModes, codeShellModes)
	c.flag(&t.prompt.isOpen)
	codeNumber(c, &t.prompt.row)
	c.flag(&t.prompt.isRewrapped)
}

func codeColors(c *codec, colors *Colors) {
	codeNumber(c, &colors.FG)
	codeNumber(c, &colors.BG)
	codeNumber(c, &colors.Cursor)
	c.flag(&colors.Reversed)
	if c.reading {
		colors.Palette = map[uint8]Color{}
	}
	indexes := slices.Sorted(maps.Keys(colors.Palette))
	codeList(c, &indexes, 256, func(c *codec, i *uint8) {
		codeNumber(c, i)
		color := colors.Palette[*i]
		codeNumber(c, &color)
		if c.reading {
			colors.Palette[*i] = color
		}
	})
}

func codeShellModes(c *codec, m *shellModes) {
	codeInputModes(c, &m.input)
	c.flag(&m.schemeReports)
	c.flag(&m.sizeReports)
	codeList(c, &m.keyboard, maxKeyboardStack, codeNumber)
	codeNumber(c, &m.shape)
	c.flag(&m.alternate)
}

func codeParser(c *codec, p *parser) {
	codeNumber(c, &p.state)
	c.bytes(&p.partial)
	values := p.values[:p.count]
	codeList(c, &values, maxParams, codeNumber)
	if c.reading {
		p.count = copy(p.values[:], values)
	}
	codeNumber(c, &p.colons)
	codeNumber(c, &p.prefix)
	codeNumber(c, &p.intermediate)
	c.flag(&p.invalid)
	codeNumber(c, &p.kind)
	c.bytes(&p.text)
}

func codeCursor(c *codec, cur *cursor) {
	codeNumber(c, &cur.x)
	codeNumber(c, &cur.y)
	c.flag(&cur.pendingWrap)
	c.flag(&cur.origin)
	c.record(func() { codeStyle(c, &cur.pen) })
	for i := range cur.charsets {
		codeNumber(c, &cur.charsets[i])
	}
	codeNumber(c, &cur.charset)
	codeNumber(c, &cur.singleShift)
}

func codeStyle(c *codec, s *Style) {
	codeNumber(c, &s.FG)
	codeNumber(c, &s.BG)
	codeNumber(c, &s.UnderlineColor)
	codeNumber(c, &s.Attrs)
	codeText(c, &s.Link)
}

func codeMargins(c *codec, m *margins) {
	codeNumber(c, &m.top)
	codeNumber(c, &m.bottom)
	codeNumber(c, &m.left)
	codeNumber(c, &m.right)
}

// codeInputModes is no record of its own, so a new field of these goes at the end of each that has them.
func codeInputModes(c *codec, m *InputModes) {
	c.flag(&m.AppCursor)
	c.flag(&m.AppKeypad)
	c.flag(&m.Newline)
	c.flag(&m.BackspaceIsBS)
	c.flag(&m.BracketedPaste)
	c.flag(&m.FocusEvents)
	c.flag(&m.AlternateScroll)
	codeNumber(c, &m.Mouse)
	codeNumber(c, &m.MouseFormat)
	codeNumber(c, &m.ModifyOtherKeys)
}

func codeModes(c *codec, m *modes) {
	codeInputModes(c, &m.InputModes)
	c.flag(&m.insert)
	c.flag(&m.autowrap)
	c.flag(&m.reverseWrap)
	c.flag(&m.sideMargins)
	c.flag(&m.cursorVisible)
	c.flag(&m.cursorBlinks)
	c.flag(&m.synchronized)
	c.flag(&m.schemeReports)
	c.flag(&m.sizeReports)
	c.flag(&m.allowColumns)
	codeSavedModes(c, m)
	c.flag(&m.freeReverseWrap)
	c.flag(&m.exactExtent)
}

func codeSavedModes(c *codec, m *modes) {
	const limit = 1024 // far more modes than there are
	if c.reading {
		m.saved = map[int]bool{}
	}
	numbers := slices.Sorted(maps.Keys(m.saved))
	codeList(c, &numbers, limit, func(c *codec, mode *int) {
		codeNumber(c, mode)
		on := m.saved[*mode]
		c.flag(&on)
		if c.reading {
			m.saved[*mode] = on
		}
	})
}

func codeHost(c *codec, h *Host) {
	codeNumber(c, &h.FG)
	codeNumber(c, &h.BG)
	for i := range h.Palette {
		codeNumber(c, &h.Palette[i])
	}
	codeNumber(c, &h.CellWidth)
	codeNumber(c, &h.CellHeight)
	codeText(c, &h.Version)
}

func codeSnapshot(c *codec, s *Snapshot) {
	codeNumber(c, &s.Cols)
	codeList(c, &s.Lines, maxSide, codeText)
	codeNumber(c, &s.Cursor.Col)
	codeNumber(c, &s.Cursor.Row)
	c.flag(&s.Cursor.Visible)
	codeNumber(c, &s.Cursor.Shape)
	c.flag(&s.Alternate)
	codeNumber(c, &s.HistoryStart)
	codeNumber(c, &s.HistoryEnd)
	c.flag(&s.Cursor.Blinks)
	codeOptional(c, &s.Colors, codeColors)
}
