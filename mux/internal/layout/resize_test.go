package layout

import (
	"fmt"
	"strings"
	"testing"
)

var area = Rect{W: 40, H: 12}

func sizes(n *Node) string {
	var words []string
	for _, b := range n.Boxes(area) {
		words = append(words, fmt.Sprintf("%s%dx%d", b.Pane, b.W, b.H))
	}
	return strings.Join(words, " ")
}

func nudge(n *Node, pane string, d Direction, cells int) {
	for _, b := range n.Boxes(area) {
		if b.Pane == pane {
			side, growth := b.Nudged(area, d, cells)
			n.MoveEdge(area, pane, side, b.Edge(side)+growth*side.Outward())
		}
	}
}

func TestRearranging(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Node)
		want   string
	}{
		"an edge moves for both sides":  {func(n *Node) { n.MoveEdge(area, "a", Right, 30) }, "a30x12 b10x6 c10x6"},
		"from a nested pane too":        {func(n *Node) { n.MoveEdge(area, "c", Left, 10) }, "a10x12 b30x6 c30x6"},
		"it stops at the least width":   {func(n *Node) { n.MoveEdge(area, "a", Right, 99) }, "a34x12 b6x6 c6x6"},
		"and at the least height":       {func(n *Node) { n.MoveEdge(area, "c", Up, -5) }, "a20x12 b20x3 c20x9"},
		"the outer edge stays":          {func(n *Node) { n.MoveEdge(area, "a", Left, 5) }, "a20x12 b20x6 c20x6"},
		"a nudge moves the right edge":  {func(n *Node) { nudge(n, "a", Left, 2) }, "a18x12 b22x6 c22x6"},
		"or the left if there is none":  {func(n *Node) { nudge(n, "b", Right, 2) }, "a22x12 b18x6 c18x6"},
		"a swap keeps the boxes":        {func(n *Node) { n.Swap("a", "c") }, "c20x12 b20x6 a20x6"},
		"and needs both panes":          {func(n *Node) { n.Swap("a", "elsewhere") }, "a20x12 b20x6 c20x6"},
		"equalize counts along the row": {func(n *Node) { n.Split("a", Right, "d"); n.Equalize() }, "a14x12 d13x12 b13x6 c13x6"},
	} {
		n := threePanes()
		if c.change(n); sizes(n) != c.want {
			t.Errorf("%s: got %s, want %s", name, sizes(n), c.want)
		}
	}
}
