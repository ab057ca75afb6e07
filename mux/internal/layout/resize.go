package layout

// The least box that moving an edge leaves on either side of it.
const leastW, leastH = 6, 3

// MoveEdge moves the divider on one side of a pane so that it lies before
// column or row `to`, and reports whether there is one.
func (n *Node) MoveEdge(area Rect, pane string, side Direction, to int) bool {
	if n.First == nil {
		return false
	}
	first, second := divide(area, n.SideBySide, n.Ratio)
	leaf, _ := n.First.find(pane)
	inFirst := leaf != nil
	part, partArea := n.Second, second
	if inFirst {
		part, partArea = n.First, first
	}
	if part.MoveEdge(partArea, pane, side, to) {
		return true
	}
	isOnThatSide := n.SideBySide == side.horizontal() && inFirst != side.backward()
	if !isOnThatSide {
		return false
	}
	start, length, least := area.Y, area.H, leastH
	if n.SideBySide {
		start, length, least = area.X, area.W, leastW
	}
	before, after := least*n.First.span(n.SideBySide), least*n.Second.span(n.SideBySide)
	if before+after <= length {
		n.Ratio = float64(min(max(to-start, before), length-after)) / float64(length)
	}
	return true
}

// Nudged returns the side of a box that moves when it is nudged some cells
// towards d, and how much the box grows. That is its right or lower side, if it shares that.
func (r Rect) Nudged(area Rect, d Direction, cells int) (side Direction, growth int) {
	side, opposite := Down, Up
	if d.horizontal() {
		side, opposite = Right, Left
	}
	if r.Edge(side) == area.Edge(side) {
		side = opposite
	}
	return side, cells * d.Outward() * side.Outward()
}

// span counts the panes that stand in a row, or in a column.
func (n *Node) span(sideBySide bool) int {
	switch {
	case n.First == nil:
		return 1
	case n.SideBySide == sideBySide:
		return n.First.span(sideBySide) + n.Second.span(sideBySide)
	}
	return max(n.First.span(sideBySide), n.Second.span(sideBySide))
}

// Equalize gives the panes of each row and column the same share.
func (n *Node) Equalize() {
	if n.First != nil {
		n.Ratio = float64(n.First.span(n.SideBySide)) / float64(n.span(n.SideBySide))
		n.First.Equalize()
		n.Second.Equalize()
	}
}

// Swap exchanges the places of two panes, if both are here.
func (n *Node) Swap(a, b string) {
	first, _ := n.find(a)
	if second, _ := n.find(b); first != nil && second != nil {
		first.Pane, second.Pane = b, a
	}
}
