package layout

import (
	"math"
	"slices"
)

// mainShare is what the main layouts give their first pane.
const mainShare = 0.6

// Presets are the names that Preset takes, in tmux's order.
var Presets = []string{"even-horizontal", "even-vertical", "main-horizontal", "main-vertical", "tiled"}

// Preset returns these panes, in this order, in the layout that tmux knows by that name. An unknown name gives nil.
func Preset(name string, panes []string) *Node {
	leaves := make([]*Node, len(panes))
	for i, pane := range panes {
		leaves[i] = &Node{Pane: pane}
	}
	switch name {
	case "even-horizontal":
		return even(leaves, true)
	case "even-vertical":
		return even(leaves, false)
	case "main-horizontal":
		return withMain(leaves, false)
	case "main-vertical":
		return withMain(leaves, true)
	case "tiled":
		return tiled(leaves)
	}
	return nil
}

// even gives each part the same share. Taking one off at a time keeps their sizes within a cell of each other.
func even(parts []*Node, sideBySide bool) *Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Node{SideBySide: sideBySide, Ratio: 1 / float64(len(parts)), First: parts[0], Second: even(parts[1:], sideBySide)}
}

func withMain(leaves []*Node, mainAtLeft bool) *Node {
	if len(leaves) == 1 {
		return leaves[0]
	}
	return &Node{SideBySide: mainAtLeft, Ratio: mainShare, First: leaves[0], Second: even(leaves[1:], !mainAtLeft)}
}

// tiled makes a grid that is square, or one column wider. The last row may have fewer panes.
func tiled(leaves []*Node) *Node {
	columns := int(math.Ceil(math.Sqrt(float64(len(leaves)))))
	var rows []*Node
	for row := range slices.Chunk(leaves, columns) {
		rows = append(rows, even(row, true))
	}
	return even(rows, false)
}
