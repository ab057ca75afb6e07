package picture

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// curveSteps is how many straight lines stand for a curve of a few pixels.
const curveSteps = 4

// glyph is a letter at fontSize, with its origin on the baseline.
type glyph struct {
	outline shape
	advance float64
}

// loadGlyph reports false if the font lacks r, or has only a bitmap for it as colour emoji fonts do.
func loadGlyph(f *sfnt.Font, buffer *sfnt.Buffer, r rune) (glyph, bool) {
	index, err := f.GlyphIndex(buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	// At this size, coordinates come back in the font's own units, unrounded.
	em := fixed.Int26_6(f.UnitsPerEm())
	scale := fontSize / float64(em)
	advance, err := f.GlyphAdvance(buffer, index, em, font.HintingNone)
	if err != nil {
		return glyph{}, false
	}
	segments, err := f.LoadGlyph(buffer, index, em, nil)
	if err != nil {
		return glyph{}, false
	}
	var outline shape
	for _, segment := range segments {
		var args [3]point
		for i, p := range segment.Args {
			args[i] = point{float64(p.X) * scale, float64(p.Y) * scale}
		}
		switch last := len(outline) - 1; {
		case segment.Op == sfnt.SegmentOpMoveTo || last < 0:
			outline = append(outline, polygon{args[0]})
		case segment.Op == sfnt.SegmentOpLineTo:
			outline[last] = append(outline[last], args[0])
		case segment.Op == sfnt.SegmentOpQuadTo:
			outline[last] = outline[last].curve(args[:2])
		default:
			outline[last] = outline[last].curve(args[:])
		}
	}
	return glyph{outline, float64(advance) * scale}, len(outline) > 0
}

// curve extends p along a Bézier curve, by de Casteljau's method.
func (p polygon) curve(controls []point) polygon {
	start := p[len(p)-1]
	for step := 1; step <= curveSteps; step++ {
		t, at := float64(step)/curveSteps, [4]point{start}
		for n := copy(at[1:], controls); n > 0; n-- {
			for i := range n {
				at[i] = point{at[i].x + t*(at[i+1].x-at[i].x), at[i].y + t*(at[i+1].y-at[i].y)}
			}
		}
		p = append(p, at[0])
	}
	return p
}
