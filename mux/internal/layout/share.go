package layout

// Parts returns what a split of r towards d gives a new pane with this share, and what it leaves.
func Parts(r Rect, d Direction, share float64) (added, kept Rect) {
	if d.backward() {
		return divide(r, d.horizontal(), share)
	}
	kept, added = divide(r, d.horizontal(), 1-share)
	return added, kept
}

// SetShare gives a pane this share of its split, and reports whether it is in one.
func (n *Node) SetShare(pane string, share float64) bool {
	leaf, parent := n.find(pane)
	if parent == nil {
		return false
	}
	parent.Ratio = share
	if leaf == parent.Second {
		parent.Ratio = 1 - share
	}
	return true
}

// Edge returns the column or row that one side of r lies before.
func (r Rect) Edge(side Direction) int {
	switch side {
	case Left:
		return r.X
	case Right:
		return r.X + r.W
	case Up:
		return r.Y
	}
	return r.Y + r.H
}

// Outward returns 1 if a box grows as this side moves right or down, and otherwise -1.
func (d Direction) Outward() int {
	if d.backward() {
		return -1
	}
	return 1
}
