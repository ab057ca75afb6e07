package vt

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRowNumber leaves the numbers of history rows room to grow.
const maxRowNumber = math.MaxInt / 2

func within(n, least, most int) bool { return n >= least && n <= most }

func (tr *Transcript) validate() error {
	if !within(tr.whole, 0, len(tr.settled)) {
		return damaged("settled text")
	}
	return tr.term.validate()
}

// validate checks what the rest of the package takes for granted of a terminal that was read in.
func (t *Terminal) validate() error {
	switch {
	case t.primary == nil:
		return damaged("size")
	case !t.parser.valid():
		return damaged("parser state")
	case !t.cur.valid() || !t.onScreen(t.cur.x, t.cur.y) || !validShape(t.shape):
		return damaged("cursor")
	case !t.primary.saved.valid() || !t.screen.saved.valid() || !t.alternateSaved.valid():
		return damaged("saved cursor")
	case !validSpan(t.margins.top, t.margins.bottom, t.rows) || !validSpan(t.margins.left, t.margins.right, t.cols):
		return damaged("margins")
	case len(t.tabStops) < t.cols:
		return damaged("tab stops")
	case !t.modes.valid() || !validKeyboard(t.primary.keyboard) || !validKeyboard(t.screen.keyboard):
		return damaged("modes")
	case t.shellModes != nil && !t.shellModes.valid():
		return damaged("shell's modes")
	case !within(int(t.progress.State), 0, int(ProgressPaused)) || !within(t.progress.Percent, 0, 100):
		return damaged("progress")
	case t.lastRune != 0 && (!utf8.ValidRune(t.lastRune) || unicode.IsControl(t.lastRune)):
		return damaged("last character")
	case hasControl(t.title) || slices.ContainsFunc(t.titles, hasControl) || hasControl(t.directory):
		return damaged("title or directory")
	case t.history.limit < 0 || !within(t.history.start, 0, maxRowNumber):
		return damaged("history")
	case t.frames > maxRowNumber, t.held != nil && !t.validHeldFrame():
		return damaged("held frame")
	}
	return nil
}

func (t *Terminal) onScreen(x, y int) bool { return within(x, 0, t.cols-1) && within(y, 0, t.rows-1) }

func (t *Terminal) validHeldFrame() bool {
	s := t.held
	sameSize := s.Cols == t.cols && len(s.Lines) == t.rows
	cursorFits := t.onScreen(s.Cursor.Col, s.Cursor.Row) && validShape(s.Cursor.Shape)
	historyFits := within(s.HistoryStart, 0, s.HistoryEnd) && s.HistoryEnd <= t.history.end
	return t.frames != 0 && sameSize && cursorFits && historyFits
}

func (p *parser) valid() bool {
	badValue := func(v int32) bool { return !within(int(v), -1, maxParam) }
	midCharacter := p.state == inGround && !utf8.FullRune(p.partial)
	return p.state <= inPrinter && (len(p.partial) == 0 || midCharacter) &&
		len(p.text) <= maxString && !slices.ContainsFunc(p.values[:p.count], badValue)
}

// valid allows a cursor past the edge, as a saved one is after a resize.
func (c *cursor) valid() bool {
	knownCharsets := slices.Max(c.charsets[:]) <= britishSet && int(max(c.charset, c.singleShift)) < len(c.charsets)
	return c.x >= 0 && c.y >= 0 && knownCharsets && !hasControl(c.pen.Link)
}

func (m InputModes) valid() bool {
	return slices.Contains([]int{0, MouseX10, MouseClicks, MouseDrags, MouseMotion}, m.Mouse) &&
		slices.Contains([]int{0, mouseUTF8, mouseSGR, mouseURXVT, mousePixels}, m.MouseFormat) &&
		within(m.ModifyOtherKeys, 0, 2)
}

func (m *shellModes) valid() bool {
	return m.input.valid() && validKeyboard(m.keyboard) && validShape(m.shape)
}

// validSpan checks a pair of margins. They are two apart wherever there is room, so a wide character fits.
func validSpan(first, last, size int) bool {
	return first >= 0 && last < size && (first < last || first == last && size == 1)
}

func validShape(shape int) bool { return within(shape, 0, 6) }

func validKeyboard(stack []int) bool {
	return !slices.ContainsFunc(stack, func(flags int) bool { return !within(flags, 0, 31) })
}

func hasControl(s string) bool { return strings.ContainsFunc(s, unicode.IsControl) }

// fitsRow reports whether cells are safe to edit and to hand to vt10x, which would act on a control.
func fitsRow(cells []cell, cols int) bool {
	previous := spacer
	for _, c := range cells {
		strayHalf := c.r == spacer && previous == spacer
		if strayHalf || unicode.IsControl(c.r) {
			return false
		}
		previous = c.r
	}
	return len(cells) <= cols
}
