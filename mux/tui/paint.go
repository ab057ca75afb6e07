package tui

import (
	"fmt"
	"image/color"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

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
	if title != p.title {
		b = append(b, "\x1b]2;"+title+"\a"...)
	}
	p.cursor, p.title, p.buf = cursor, title, b
	return b
}

func appendMove(b []byte, x, y int) []byte { return fmt.Appendf(b, "\x1b[%d;%dH", y+1, x+1) }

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
		drawn := p.reduce(c.Style)
		b, style, at = drawn.AppendChange(b, style), drawn, x+c.Width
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

// widthIsDisputed reports whether terminals differ on a character: clusters, emoji and symbols.
func widthIsDisputed(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size < len(text) || r >= 0x2300 && r < 0x2500 || r >= 0x2600 && r < 0x2800 || r >= 0x2b00 && r < 0x2c00 || r >= 0x1f000 && r < 0x20000
}

// reduce fits a style's colours to what the terminal has.
func (p *painter) reduce(s vt.Style) vt.Style {
	if p.profile == colorprofile.TrueColor {
		return s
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
