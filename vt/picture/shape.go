package picture

import (
	"math"
	"slices"
)

// A shape is polygons filled together, in pixels from a cell's top left.
// They run clockwise, except for holes.
type (
	shape   []polygon
	polygon []point
	point   struct{ x, y float64 }
)

func box(left, top, right, bottom float64) polygon {
	return polygon{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// stroke returns the outline of a line through path, with mitred corners.
func stroke(width float64, path ...point) polygon {
	normal := func(segment int) point {
		segment = min(max(segment, 0), len(path)-2)
		dx, dy := path[segment+1].x-path[segment].x, path[segment+1].y-path[segment].y
		length := math.Hypot(dx, dy)
		return point{dy / length, -dx / length}
	}
	outline := make(polygon, 2*len(path))
	for i, p := range path {
		a, b := normal(i-1), normal(i)
		reach := width / 2 / (1 + a.x*b.x + a.y*b.y)
		dx, dy := (a.x+b.x)*reach, (a.y+b.y)*reach
		outline[i], outline[len(outline)-1-i] = point{p.x + dx, p.y + dy}, point{p.x - dx, p.y - dy}
	}
	return outline
}

// around returns the point at radius from centre, some turns clockwise from the right.
func around(centre point, radius, turns float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return point{centre.x + radius*cos, centre.y + radius*sin}
}

// regular returns a polygon of equal sides whose first corner is at the given turn.
func regular(centre point, radius float64, corners int, turn float64) polygon {
	p := make(polygon, corners)
	for i := range p {
		p[i] = around(centre, radius, turn+float64(i)/float64(corners))
	}
	return p
}

func hole(p polygon) polygon {
	slices.Reverse(p)
	return p
}

// mapped returns a copy of s with every corner moved.
func (s shape) mapped(move func(point) point) shape {
	moved := make(shape, len(s))
	for i, corners := range s {
		moved[i] = make(polygon, len(corners))
		for j, p := range corners {
			moved[i][j] = move(p)
		}
	}
	return moved
}
