// Package picture draws a terminal's screen as PNG or SVG, and several as a GIF.
//
// All formats start from the same rows of cells, with colours resolved, and
// the same shapes for what is geometry: lines, blocks, underlines, the cursor.
// A cell is 10 by 20 pixels whatever the host's are, and there is no margin,
// so the pixel at x, y is in column x/10 of row y/20.
package picture

import (
	"image/color"
	"iter"

	"github.com/mytty-go/mytty/vt"
)

const (
	cellWidth  = 10
	cellHeight = 20
	baseline   = 15
	fontSize   = 16.6 // most monospace fonts advance by 0.6 of their size
)

// cell is a character ready to draw.
type cell struct {
	text              string // a space if there is nothing to see
	x, width          int    // in pixels
	attrs             vt.Attrs
	fg, bg, underline color.RGBA
	cursor            shape // unless it is a block, which is in the colours
	cursorInk         color.RGBA
}

// rows yields the top and the cells of each row. The slice is reused.
func rows(screen vt.Snapshot, host vt.Host) iter.Seq2[int, []cell] {
	return func(yield func(int, []cell) bool) {
		var cells []cell
		for row, line := range screen.Lines {
			cells = cells[:0]
			col := 0
			add := func(c vt.Cell) {
				c.Style = screen.Colors.Apply(c.Style, host)
				resolved := resolve(c, col, host)
				if at := screen.Cursor; at.Visible && at.Row == row && at.Col >= col && at.Col < col+c.Width {
					resolved.showCursor(at.Shape, screen.Colors, host)
				}
				cells, col = append(cells, resolved), col+c.Width
			}
			for c := range line.Cells() {
				if col+c.Width > screen.Cols {
					break
				}
				add(c)
			}
			// The page has the host's background, which the program may have changed.
			for col < screen.Cols && (screen.Colors != nil || row == screen.Cursor.Row && col <= screen.Cursor.Col) {
				add(vt.Cell{Text: " ", Width: 1})
			}
			if !yield(row*cellHeight, cells) {
				return
			}
		}
	}
}

func resolve(from vt.Cell, col int, host vt.Host) cell {
	style := from.Style
	if style.FG == vt.Indexed(0) && style.BG == 0 && style.Attrs&vt.Bold != 0 && host.Dark() {
		style.FG = vt.Indexed(8) // how programs for eight colours ask for grey
	}
	c := cell{
		text: from.Text, x: col * cellWidth, width: from.Width * cellWidth, attrs: style.Attrs,
		fg: rgba(host.Resolve(style.FG, host.FG)), bg: rgba(host.Resolve(style.BG, host.BG)),
	}
	if c.attrs&vt.Reverse != 0 {
		c.fg, c.bg = c.bg, c.fg
	}
	if c.attrs&vt.Dim != 0 {
		fade := func(fg, bg uint8) uint8 { return uint8((3*int(fg) + 2*int(bg)) / 5) }
		c.fg = color.RGBA{fade(c.fg.R, c.bg.R), fade(c.fg.G, c.bg.G), fade(c.fg.B, c.bg.B), 0xff}
	}
	if c.attrs&vt.Hidden != 0 {
		c.text, c.attrs = " ", 0
	}
	if c.underline = c.fg; style.UnderlineColor != 0 {
		c.underline = rgba(host.Resolve(style.UnderlineColor, 0))
	}
	return c
}

// showCursor puts the cursor on c. The style is DECSCUSR's parameter.
func (c *cell) showCursor(style int, colors *vt.Colors, host vt.Host) {
	if c.fg == c.bg { // it would not be seen
		c.fg = rgba(host.FG)
	}
	c.cursorInk = c.fg
	if colors != nil && colors.Cursor != 0 {
		c.cursorInk = rgba(colors.Cursor)
	}
	switch style {
	case 3, 4:
		c.cursor = shape{box(0, cellHeight-2, float64(c.width), cellHeight)}
	case 5, 6:
		c.cursor = shape{box(0, 0, 2, cellHeight)}
	default:
		c.fg, c.bg, c.underline = c.bg, c.cursorInk, c.bg
	}
}

func rgba(c vt.Color) color.RGBA {
	r, g, b, _ := c.RGB()
	return color.RGBA{r, g, b, 0xff}
}

// size returns the picture's size in pixels. Neither format can be empty.
func size(screen vt.Snapshot) (width, height int) {
	return max(screen.Cols, 1) * cellWidth, max(len(screen.Lines), 1) * cellHeight
}
