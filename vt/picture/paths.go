package picture

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
)

// maxPathBytes keeps an attribute far below the size at which XML parsers give up.
const maxPathBytes = 1 << 20

// paths gathers shapes into one SVG path for each colour. Shapes that touch
// show a seam when scaled, unless they are filled together.
type paths struct {
	all  []*path // in order of first use, since a map's order would vary
	open map[color.RGBA]*path
}

type path struct {
	ink  color.RGBA
	data []byte
	// The last shape is held back, since the next may only repeat it.
	last       shape
	x, y, cols int
}

func (ps *paths) add(s shape, x, y int, ink color.RGBA) {
	if len(s) == 0 {
		return
	}
	p := ps.open[ink]
	if p == nil || len(p.data) > maxPathBytes {
		if ps.open == nil {
			ps.open = map[color.RGBA]*path{}
		}
		p = &path{ink: ink}
		ps.all, ps.open[ink] = append(ps.all, p), p
	}
	if p.last != nil && &p.last[0] == &s[0] && y == p.y && x == p.x+p.cols*cellWidth && stretches(s) {
		p.cols++
		return
	}
	p.flush()
	p.last, p.x, p.y, p.cols = s, x, y, 1
}

// stretches reports whether s is only bands from one side of its cell to the other.
func stretches(s shape) bool {
	for _, p := range s {
		if len(p) != 4 || p[0].x != 0 || p[1] != (point{cellWidth, p[0].y}) || p[2].x != cellWidth || p[3] != (point{0, p[2].y}) {
			return false
		}
	}
	return true
}

func (p *path) flush() {
	number := func(before byte, n float64) {
		p.data = strconv.AppendFloat(append(p.data, before), math.Round(n*100)/100, 'f', -1, 64)
	}
	for _, corners := range p.last {
		for i, corner := range corners {
			x, y := float64(p.x)+corner.x*float64(p.cols), float64(p.y)+corner.y
			switch {
			case i == 0:
				number('M', x)
				number(' ', y)
			case corner.y == corners[i-1].y:
				number('H', x)
			case corner.x == corners[i-1].x:
				number('V', y)
			default:
				number('L', x)
				number(' ', y)
			}
		}
		p.data = append(p.data, 'Z')
	}
	p.last = nil
}

func (ps *paths) appendTo(b []byte) []byte {
	for _, p := range ps.all {
		p.flush()
		b = fmt.Appendf(b, `<path fill="%s" d="%s"/>`+"\n", hex(p.ink), p.data)
	}
	return b
}
