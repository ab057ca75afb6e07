package picture

import (
	"math"
	"unicode"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonobolditalic"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/mytty-go/mytty/vt"
)

// faceAttrs are the attributes that change a letter's outline.
const faceAttrs = vt.Bold | vt.Italic

// character is all that decides the outline of a cell's text.
type character struct {
	text  string
	width int
	face  vt.Attrs
}

func (c *cell) character() character { return character{c.text, c.width, c.attrs & faceAttrs} }

// runes returns the letter to draw, then the marks to put on it. There is no
// shaping, so an emoji sequence is shown by its first.
func (ch character) runes() []rune {
	var runes []rune
	for i, r := range norm.NFC.String(ch.text) {
		if i == 0 || unicode.In(r, unicode.Mn, unicode.Me) && !unicode.Is(unicode.Variation_Selector, r) {
			runes = append(runes, r)
		}
	}
	return runes
}

// typeset passes emit the outline of each character that is not blank.
func typeset(characters []character, folders func() []string, emit func(character, shape)) error {
	faces := map[vt.Attrs]*sfnt.Font{}
	for face, data := range map[vt.Attrs][]byte{0: gomono.TTF, vt.Bold: gomonobold.TTF, vt.Italic: gomonoitalic.TTF, faceAttrs: gomonobolditalic.TTF} {
		var err error
		if faces[face], err = sfnt.Parse(data); err != nil {
			return err
		}
	}
	var buffer sfnt.Buffer
	var foreign []character
	wanted := map[want]bool{}
	for _, ch := range characters {
		runes := ch.runes()
		if len(runes) == 1 && unicode.IsSpace(runes[0]) {
			continue
		}
		if g, ok := loadGlyph(faces[ch.face], &buffer, runes[0]); ok && len(runes) == 1 {
			emit(ch, g.placed(ch.width))
			continue
		}
		foreign = append(foreign, ch)
		for _, r := range runes {
			wanted[want{r, ch.width > cellWidth}] = true
		}
	}
	installed := findGlyphs(wanted, folders)
	for _, ch := range foreign {
		var s shape
		for i, r := range ch.runes() {
			g, found := installed[want{r, ch.width > cellWidth}]
			if own, ok := loadGlyph(faces[ch.face], &buffer, r); ok && i == 0 {
				s = own.placed(ch.width)
			} else if found {
				s = append(s, g.styled(ch.face).fitted(ch.width, i > 0)...)
			} else if i == 0 && !unicode.IsSpace(r) {
				s = standIn(r, ch.width)
			}
		}
		emit(ch, s)
	}
	return nil
}

// placed returns the outline where a monospace font means it to be.
func (g glyph) placed(width int) shape {
	return g.outline.mapped(func(p point) point { return point{p.x + (float64(width)-g.advance)/2, p.y + baseline} })
}

// styled imitates bold and italic, which a fallback font seldom has files for.
func (g glyph) styled(face vt.Attrs) glyph {
	if face&vt.Italic != 0 {
		g.outline = g.outline.mapped(func(p point) point { return point{p.x - (p.y+5)/6, p.y} })
	}
	if face&vt.Bold != 0 {
		nudged := func(dx float64) shape {
			return g.outline.mapped(func(p point) point { return point{p.x + dx, p.y} })
		}
		g.outline = append(nudged(-0.3), nudged(0.3)...)
	}
	return g
}

// fitted returns the outline shrunk and moved as little as keeps it within its
// cell. A mark is centred, since fonts differ on where its origin is.
func (g glyph) fitted(width int, mark bool) shape {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, corners := range g.outline {
		for _, p := range corners {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	w := float64(width)
	scale := min(1, w/(high.x-low.x), cellHeight/(high.y-low.y))
	middle := point{(low.x + high.x) / 2, (low.y + high.y) / 2}
	reach := point{scale * (high.x - low.x) / 2, scale * (high.y - low.y) / 2}
	to := point{middle.x + (w-g.advance)/2, middle.y + baseline}
	if mark {
		to.x = w / 2
	}
	to = point{min(max(to.x, reach.x), w-reach.x), min(max(to.y, reach.y), cellHeight-reach.y)}
	return g.outline.mapped(func(p point) point {
		return point{to.x + scale*(p.x-middle.x), to.y + scale*(p.y-middle.y)}
	})
}
