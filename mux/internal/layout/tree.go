package layout

import "slices"

// Panes returns the panes in the order of Boxes.
func (n *Node) Panes() (panes []string) {
	var visit func(*Node)
	visit = func(n *Node) {
		if n.First == nil {
			panes = append(panes, n.Pane)
			return
		}
		visit(n.First)
		visit(n.Second)
	}
	visit(n)
	return panes
}

// Clone returns a copy that shares nothing.
func (n *Node) Clone() *Node {
	clone := *n
	if n.First != nil {
		clone.First = n.First.Clone()
		clone.Second = n.Second.Clone()
	}
	return &clone
}

// Replace gives one pane's place to another.
func (n *Node) Replace(old, pane string) {
	leaf, _ := n.find(old)
	leaf.Pane = pane
}

// A Joint is how a pane was joined to the panes that get its place when it is removed.
type Joint struct {
	others     []string
	sideBySide bool
	ratio      float64
	wasFirst   bool
}

// JointOf returns a pane's joint. A lone pane's is an even split beside anything.
func (n *Node) JointOf(pane string) Joint {
	leaf, parent := n.find(pane)
	if parent == nil {
		return Joint{sideBySide: true, ratio: 0.5}
	}
	joint := Joint{sideBySide: parent.SideBySide, ratio: parent.Ratio, wasFirst: leaf == parent.First}
	if joint.wasFirst {
		joint.others = parent.Second.Panes()
	} else {
		joint.others = parent.First.Panes()
	}
	return joint
}

// Rejoin undoes Remove, as nearly as later changes allow.
func (n *Node) Rejoin(pane string, joint Joint) {
	around := n.smallestWith(joint.others)
	rest := *around
	first, second := &rest, &Node{Pane: pane}
	if joint.wasFirst {
		first, second = second, first
	}
	*around = Node{SideBySide: joint.sideBySide, Ratio: joint.ratio, First: first, Second: second}
}

// smallestWith returns the smallest part that holds all of these panes that are here, or n if none is.
func (n *Node) smallestWith(panes []string) *Node {
	holdsAny := func(part *Node) bool {
		return slices.ContainsFunc(part.Panes(), func(pane string) bool { return slices.Contains(panes, pane) })
	}
	for n.First != nil {
		inFirst, inSecond := holdsAny(n.First), holdsAny(n.Second)
		switch {
		case inFirst == inSecond:
			return n
		case inFirst:
			n = n.First
		default:
			n = n.Second
		}
	}
	return n
}
