package vt

import (
	"fmt"
	"strings"
)

// Repaint returns output that takes a new terminal of this size to this one's state, as far as
// that decides what later output draws: both screens, the margins, the cursors, tab stops, colours and modes.
// A saved cursor comes back without a wait to wrap, and a hidden alternate screen without its own.
func (t *Terminal) Repaint() string {
	b := t.appendScreen(nil, t.primary)
	if t.OnAlternate() {
		b = t.primary.saved.appendRestoring(b)
		b = append(b, "\x1b[?1049h"...)
		b = cursor{}.appendRestoring(b)
		b = append(b, "\x1b[2J"...) // which that pen may have coloured
		b = t.appendScreen(b, t.screen)
	}
	if t.screen.saved != (cursor{}) {
		b = t.screen.saved.appendRestoring(b)
		b = append(b, "\x1b7"...)
		b = cursor{}.appendRestoring(b)
	}
	b = t.appendTabStops(b)
	b = t.appendMargins(b)
	b = t.cur.appendPlaceAndPen(b, t.margins)
	if t.cur.pendingWrap {
		b = t.appendLastCell(b)
	}
	b = t.cur.appendCharsets(b)
	b = t.ownColors().appendSetting(b)
	return string(t.appendModes(b))
}

func (t *Terminal) appendScreen(b []byte, s *screen) []byte {
	return append(b, strings.Join(Rows(s.lines(), false, true), "\r\n")...)
}

// appendRestoring makes the cursor c, while there are no margins.
func (c cursor) appendRestoring(b []byte) []byte {
	return c.appendCharsets(c.appendPlaceAndPen(b, margins{}))
}

func (c cursor) appendPlaceAndPen(b []byte, m margins) []byte {
	if c.origin {
		b = fmt.Appendf(b, "\x1b[?6h\x1b[%d;%dH", c.y-m.top+1, c.x-m.left+1)
	} else {
		b = fmt.Appendf(b, "\x1b[?6l\x1b[%d;%dH", c.y+1, c.x+1)
	}
	return c.pen.AppendChange(append(b, "\x1b[m"...), Style{})
}

func (c cursor) appendCharsets(b []byte) []byte {
	for i, set := range c.charsets {
		b = append(b, esc, '('+byte(i), "B0A"[set])
	}
	return append(b, [...]string{"\x0f", "\x0e", "\x1bn", "\x1bo"}[c.charset]...)
}

// appendLastCell prints the character under the cursor again, which is the only way to have it wait to wrap.
func (t *Terminal) appendLastCell(b []byte) []byte {
	col := 0
	for c := range t.lineAt(t.cur.y).Cells() {
		col += c.Width
		if col == t.cur.x+1 {
			b = append(b, strings.Repeat("\b", c.Width-1)...)
			b = append(c.Style.AppendChange(b, t.cur.pen), c.Text...)
			return t.cur.pen.AppendChange(b, c.Style)
		}
	}
	b = append(Style{}.AppendChange(b, t.cur.pen), ' ')
	return t.cur.pen.AppendChange(b, Style{})
}

func (t *Terminal) appendTabStops(b []byte) []byte {
	const usual = 8
	isUsual := true
	for x, isStop := range t.tabStops[:t.cols] {
		isUsual = isUsual && (x == 0 || isStop == (x%usual == 0))
	}
	if isUsual {
		return b
	}
	b = append(b, "\x1b[3g"...)
	for x, isStop := range t.tabStops[:t.cols] {
		if isStop {
			b = fmt.Appendf(b, "\x1b[%dG\x1bH", x+1)
		}
	}
	return b
}

func (t *Terminal) appendMargins(b []byte) []byte {
	m := t.margins
	if m.top > 0 || m.bottom < t.rows-1 {
		b = fmt.Appendf(b, "\x1b[%d;%dr", m.top+1, m.bottom+1)
	}
	if t.modes.sideMargins {
		b = fmt.Appendf(b, "\x1b[?69h\x1b[%d;%ds", m.left+1, m.right+1)
	}
	return b
}

func (t *Terminal) appendModes(b []byte) []byte {
	for _, mode := range []struct {
		differs  bool
		sequence string
	}{
		{t.modes.insert, "\x1b[4h"},
		{t.modes.Newline, "\x1b[20h"},
		{!t.modes.autowrap, "\x1b[?7l"},
		{t.modes.reverseWrap, "\x1b[?45h"},
		{t.modes.freeReverseWrap, "\x1b[?1045h"},
		{t.modes.exactExtent, "\x1b[2*x"},
		{t.shape != 0, fmt.Sprintf("\x1b[%d q", t.shape)},
		{!t.modes.cursorVisible, "\x1b[?25l"},
	} {
		if mode.differs {
			b = append(b, mode.sequence...)
		}
	}
	return b
}
