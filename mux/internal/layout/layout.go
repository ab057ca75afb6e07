// Package layout divides a rectangle among panes. It is pure geometry.
//
// A layout is a binary tree. A leaf is a pane; any other node splits its
// rectangle between two children at a ratio, so a resize keeps proportions.
package layout

import "math"

// Rect is an area in cells.
type Rect struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

// MaxSide is the most columns or rows of a tab or a pane.
const MaxSide = 1000

// Area returns a tab's room for panes, brought within the limits.
func Area(cols, rows int) Rect {
	return Rect{W: min(max(cols, 1), MaxSide), H: min(max(rows, 1), MaxSide)}
}

// Contains reports whether the cell is in r.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inner returns what a border leaves of r. A box too small for one has none.
func (r Rect) Inner() Rect {
	if r.W < 3 || r.H < 3 {
		return r
	}
	return Rect{r.X + 1, r.Y + 1, r.W - 2, r.H - 2}
}

// Direction is a side of a pane.
type Direction string

// The directions.
const (
	Left  Direction = "left"
	Right Direction = "right"
	Up    Direction = "up"
	Down  Direction = "down"
)

// Valid reports whether d is one of the four.
func (d Direction) Valid() bool { return d.horizontal() || d == Up || d == Down }

func (d Direction) horizontal() bool { return d == Left || d == Right }
func (d Direction) backward() bool   { return d == Left || d == Up }

// Node is a pane, or a split into First (left or top) and Second.
type Node struct {
	Pane          string
	SideBySide    bool
	Ratio         float64 // First's share
	First, Second *Node
}

// Box is where a pane is, its border included.
type Box struct {
	Pane string
	Rect
	share float64 // of the whole area, free of rounding
}

// Boxes returns each pane's place within area, left to right and top to bottom.
func (n *Node) Boxes(area Rect) []Box { return n.appendBoxes(nil, area, 1) }

func (n *Node) appendBoxes(boxes []Box, area Rect, share float64) []Box {
	if n.First == nil {
		return append(boxes, Box{n.Pane, area, share})
	}
	first, second := divide(area, n.SideBySide, n.Ratio)
	return n.Second.appendBoxes(n.First.appendBoxes(boxes, first, share*n.Ratio), second, share*(1-n.Ratio))
}

func divide(area Rect, sideBySide bool, ratio float64) (first, second Rect) {
	first, second = area, area
	if sideBySide {
		first.W = int(math.Round(float64(area.W) * ratio))
		second.X, second.W = area.X+first.W, area.W-first.W
	} else {
		first.H = int(math.Round(float64(area.H) * ratio))
		second.Y, second.H = area.Y+first.H, area.H-first.H
	}
	return first, second
}

// find returns the pane's leaf, and its parent if it has one.
func (n *Node) find(pane string) (leaf, parent *Node) {
	if n.First == nil {
		if n.Pane == pane {
			return n, nil
		}
		return nil, nil
	}
	if leaf, parent = n.First.find(pane); leaf == nil {
		leaf, parent = n.Second.find(pane)
	}
	if leaf != nil && parent == nil {
		parent = n
	}
	return leaf, parent
}

// Split gives half of target's place, on side d, to pane.
func (n *Node) Split(target string, d Direction, pane string) {
	leaf, _ := n.find(target)
	first, second := &Node{Pane: target}, &Node{Pane: pane}
	if d.backward() {
		first, second = second, first
	}
	*leaf = Node{SideBySide: d.horizontal(), Ratio: 0.5, First: first, Second: second}
}

// Remove gives the pane's place to its sibling, and returns a pane that got
// some of it. The last pane stays, and the result is empty.
func (n *Node) Remove(pane string) (heir string) {
	leaf, parent := n.find(pane)
	if parent == nil {
		return ""
	}
	if leaf == parent.First {
		*parent = *parent.Second
	} else {
		*parent = *parent.First
	}
	for parent.First != nil {
		parent = parent.First
	}
	return parent.Pane
}

// Largest returns the box to split next, and the direction along its visually
// longer side. Ties go to the leftmost and then the topmost, which builds a grid.
func Largest(boxes []Box) (Box, Direction) {
	best := boxes[0]
	for _, b := range boxes[1:] {
		tie := math.Abs(b.share-best.share) < 1e-9
		if !tie && b.share > best.share || tie && (b.X < best.X || b.X == best.X && b.Y < best.Y) {
			best = b
		}
	}
	if best.W >= 2*best.H { // a cell is twice as tall as it is wide
		return best, Right
	}
	return best, Down
}

// Neighbour returns the pane that shares most of from's side d, if any does.
func Neighbour(boxes []Box, from string, d Direction) (pane string, ok bool) {
	var a Rect
	for _, b := range boxes {
		if b.Pane == from {
			a = b.Rect
		}
	}
	most := 0
	for _, b := range boxes {
		touches := map[Direction]bool{Left: b.X+b.W == a.X, Right: a.X+a.W == b.X, Up: b.Y+b.H == a.Y, Down: a.Y+a.H == b.Y}[d]
		shared := min(a.X+a.W, b.X+b.W) - max(a.X, b.X)
		if d.horizontal() {
			shared = min(a.Y+a.H, b.Y+b.H) - max(a.Y, b.Y)
		}
		if touches && shared > most && b.Pane != from {
			pane, most = b.Pane, shared
		}
	}
	return pane, most > 0
}
