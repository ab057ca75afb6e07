package tui

import (
	"fmt"
	"image/color"
	"iter"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/tui/internal/outer"
	"github.com/mytty-go/mytty/vt"
)

// A row has one Cell for each column. The right half of a wide one is the zero Cell.
type row []vt.Cell

var blank = vt.Cell{Text: " ", Width: 1}

// draw fills width columns from x with cells, cropped or padded.
func (r row) draw(x, width int, cells iter.Seq[vt.Cell]) {
	end := min(x+width, len(r))
	for _, edge := range []int{x, end} {
		if edge < len(r) && edge > 0 && r[edge].Width == 0 {
			r[edge-1], r[edge] = blank, blank
		}
	}
	for c := range cells {
		if x+c.Width > end {
			break
		}
		r[x] = c
		if x += c.Width; c.Width == 2 {
			r[x-1] = vt.Cell{}
		}
	}
	for ; x < end; x++ {
		r[x] = blank
	}
}

// painter knows what the terminal shows, and writes only the difference.
type painter struct {
	profile colorprofile.Profile
	kind    outer.Terminal
	shown   []row
	dirty   []bool
	next    row
	cleared bool
	cursor  vt.Cursor
	title   string
	buf     []byte
}

// reset forgets what is shown, as after a resize.
func (p *painter) reset(cols, rows int) {
	p.shown, p.dirty, p.next, p.cleared = make([]row, rows), make([]bool, rows), make(row, cols), false
	for y := range p.shown {
		p.shown[y] = slices.Repeat(row{blank}, cols)
	}
}

func (p *painter) touch(y int) {
	if y < len(p.dirty) {
		p.dirty[y] = true
	}
}

func (p *painter) touchAll() {
	for y := range p.dirty {
		p.dirty[y] = true
	}
}

// smallUpdate is the most bytes that a terminal can be counted on to show at once.
const smallUpdate = 64

// paint returns the bytes that show the touched rows as compose now draws them.
func (p *painter) paint(compose func(r row, y int), cursor vt.Cursor, title string) []byte {
	b := p.buf[:0]
	if !p.cleared {
		b, p.cleared = append(b, "\x1b[m\x1b[H\x1b[2J"...), true
	}
	for y, dirty := range p.dirty {
		if dirty {
			compose(p.next, y)
			b = p.appendRow(b, y)
			p.shown[y], p.next, p.dirty[y] = p.next, p.shown[y], false
		}
	}
	large := len(b) > smallUpdate
	if large {
		b, p.cursor.Visible = slices.Insert(b, 0, []byte("\x1b[?2026h\x1b[?25l")...), false
	}
	if len(b) > 0 || cursor != p.cursor {
		b = appendMove(b, cursor.Col, cursor.Row)
	}
	if cursor.Visible && !p.cursor.Visible {
		b = append(b, "\x1b[?25h"...)
	} else if !cursor.Visible && p.cursor.Visible {
		b = append(b, "\x1b[?25l"...)
	}
	if large {
		b = append(b, "\x1b[?2026l"...)
	}
	if title != p.title && p.kind.Has(outer.Window) {
		b = append(b, "\x1b]2;"+title+"\a"...)
	}
	p.cursor, p.title, p.buf = cursor, title, b
	return b
}

func appendMove(b []byte, x, y int) []byte {
	b = strconv.AppendInt(append(b, "\x1b["...), int64(y+1), 10)
	b = strconv.AppendInt(append(b, ';'), int64(x+1), 10)
	return append(b, 'H')
}

// appendRow appends what turns row y as shown into p.next.
func (p *painter) appendRow(b []byte, y int) []byte {
	old, now := p.shown[y], p.next
	var style vt.Style
	at, forced := -1, false
	for x, c := range now {
		// Writing one unchanged cell again is shorter than moving over it.
		bridges := at == x && x+1 < len(now) && now[x+1] != old[x+1]
		if c.Width == 0 || c == old[x] && !forced && !bridges {
			continue
		}
		if at != x {
			b = appendMove(b, x, y)
		}
		c = p.kind.Fit(c)
		drawn := p.reduce(c.Style)
		b, style, at = outer.AppendStyle(b, drawn, style), drawn, x+c.Width
		if widthIsDisputed(c.Text) {
			// The terminal may use fewer columns than we do, or more: blank
			// ours first, then find the cursor again and redraw what follows.
			b = fmt.Appendf(b, "\x1b[%dX", c.Width)
			at, forced = -1, true
		}
		b = append(b, c.Text...)
	}
	return vt.Style{}.AppendChange(b, style)
}

// agreedWidths has the common characters whose width has been the same for as long as terminals have had them.
var agreedWidths = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x20, Hi: 0xac, Stride: 1}, {Lo: 0xae, Hi: 0x52f, Stride: 1}, // Latin, Greek and Cyrillic
	{Lo: 0x2010, Hi: 0x2027, Stride: 1}, {Lo: 0x2190, Hi: 0x22ff, Stride: 1}, // punctuation, arrows and mathematics
	{Lo: 0x2500, Hi: 0x25fc, Stride: 1}, {Lo: 0x2800, Hi: 0x28ff, Stride: 1}, // boxes, shapes and braille
	{Lo: 0x3000, Hi: 0x30ff, Stride: 1}, {Lo: 0x4e00, Hi: 0x9fff, Stride: 1}, // kana and ideographs
	{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, {Lo: 0xff01, Hi: 0xff9d, Stride: 1}, // Hangul, and full and half widths
}}

// widthIsDisputed reports whether terminals may differ on a character, as they do on clusters, emoji and whatever is new.
func widthIsDisputed(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size < len(text) || size > 1 && !unicode.Is(agreedWidths, r)
}

// reduce fits a style's colours to what the terminal has.
func (p *painter) reduce(s vt.Style) vt.Style {
	if p.profile == colorprofile.TrueColor {
		return s
	}
	if p.profile == colorprofile.ASCII || p.profile == colorprofile.NoTTY {
		s.FG, s.BG, s.UnderlineColor = 0, 0, 0
	}
	for _, c := range []*vt.Color{&s.FG, &s.BG, &s.UnderlineColor} {
		if r, g, b, direct := c.RGB(); direct {
			*c = vt.Indexed(uint8(ansi.Convert256(color.RGBA{r, g, b, 0xff})))
		}
		if i, _ := c.Index(); *c != 0 && i >= 16 && p.profile < colorprofile.ANSI256 {
			*c = vt.Indexed(uint8(ansi.Convert16(ansi.IndexedColor(i))))
		}
	}
	return s
}
