package picture

import (
	"image/color"
	"iter"
	"math"
	"unicode/utf8"

	"github.com/mytty-go/mytty/vt"
)

// A figure names a shape one column wide, so that a format can keep what it
// makes of it. It is a character, or one of the lines below.
type figure rune

const (
	singleUnderline figure = -1 - iota // in the order of vt.Attrs.Underline
	doubleUnderline
	curlyUnderline
	dottedUnderline
	dashedUnderline
	strikeLine
	overline
)

// shape returns nil for a character that is left to fonts.
func (f figure) shape() shape {
	switch r := rune(f); {
	case r < 0:
		return decoration(f)
	case r >= 0x2500 && r < 0x2580:
		return boxDrawing(r)
	case r >= 0x2580 && r < 0x25a0:
		return block(r)
	case r >= 0x2800 && r < 0x2900:
		return braille(r)
	default:
		return symbol(r)
	}
}

// figure returns the character of a cell that may be drawn as a shape, or 0.
func (c *cell) figure() figure {
	r, size := utf8.DecodeRuneInString(c.text)
	if r < utf8.RuneSelf || c.width != cellWidth || size < len(c.text) && c.text[size:] != "\ufe0e" {
		return 0
	}
	return figure(r)
}

// ink returns the colour of the cell's character. Shades are flat tints, since
// a pattern of dots shimmers when the picture is scaled.
func (c *cell) ink() color.RGBA {
	quarters := int(c.figure()-'░') + 1
	if quarters < 1 || quarters > 3 {
		return c.fg
	}
	mix := func(fg, bg uint8) uint8 { return uint8((quarters*int(fg) + (4-quarters)*int(bg)) / 4) }
	return color.RGBA{mix(c.fg.R, c.bg.R), mix(c.fg.G, c.bg.G), mix(c.fg.B, c.bg.B), 0xff}
}

// decorations yields the lines that cross each column of the cell.
func (c *cell) decorations() iter.Seq2[figure, color.RGBA] {
	return func(yield func(figure, color.RGBA) bool) {
		if style := c.attrs.Underline(); style > 0 && !yield(max(figure(-style), dashedUnderline), c.underline) {
			return
		}
		if c.attrs&vt.Strike != 0 && !yield(strikeLine, c.fg) {
			return
		}
		if c.attrs&vt.Overline != 0 {
			yield(overline, c.fg)
		}
	}
}

func decoration(f figure) shape {
	const under = baseline + 2
	rule := func(y float64) polygon { return box(0, y, cellWidth, y+1) }
	switch f {
	case doubleUnderline:
		return shape{rule(under - 1), rule(under + 1)}
	case curlyUnderline:
		wave := make(polygon, 2*(cellWidth+1))
		for x := range cellWidth + 1 {
			y := under + 0.5 + 1.5*math.Sin(2*math.Pi*float64(x)/cellWidth)
			wave[x], wave[len(wave)-1-x] = point{float64(x), y - 0.7}, point{float64(x), y + 0.7}
		}
		return shape{wave}
	case dottedUnderline:
		return shape{box(1, under, 3, under+2), box(6, under, 8, under+2)}
	case dashedUnderline:
		return shape{box(2, under, 8, under+1)}
	case strikeLine:
		return shape{rule(baseline - 5)}
	case overline:
		return shape{rule(0)}
	}
	return shape{rule(under)}
}
