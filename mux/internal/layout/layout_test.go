package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// picture draws each cell as its pane's name, with / between rows.
func picture(n *Node, w, h int) string {
	rows := make([]string, h)
	for y := range rows {
		for x := range w {
			for _, b := range n.Boxes(Rect{W: w, H: h}) {
				if b.Contains(x, y) {
					rows[y] += b.Pane
				}
			}
		}
	}
	return strings.Join(rows, "/")
}

func TestSplit(t *testing.T) {
	for d, want := range map[Direction]string{Left: "ba/ba", Right: "ab/ab", Up: "bb/aa", Down: "aa/bb"} {
		n := &Node{Pane: "a"}
		if n.Split("a", d, "b"); picture(n, 2, 2) != want {
			t.Errorf("%s: got %s, want %s", d, picture(n, 2, 2), want)
		}
	}
}

// threePanes is "ab/ac".
func threePanes() *Node {
	n := &Node{Pane: "a"}
	n.Split("a", Right, "b")
	n.Split("b", Down, "c")
	return n
}

func TestRemoveGivesThePlaceToTheSibling(t *testing.T) {
	for pane, want := range map[string]string{"a": "b bb/cc", "b": "c ac/ac", "c": "b ab/ab", "absent": " ab/ac"} {
		n := threePanes()
		if got := n.Remove(pane) + " " + picture(n, 2, 2); got != want {
			t.Errorf("without %s: got %q, want %q", pane, got, want)
		}
	}
}

func TestNeighbour(t *testing.T) {
	boxes := threePanes().Boxes(Rect{W: 10, H: 5})
	for _, c := range []struct {
		from string
		d    Direction
		want string
	}{{"a", Right, "b"}, {"c", Left, "a"}, {"c", Up, "b"}, {"b", Down, "c"}, {"a", Left, ""}, {"a", Down, ""}} {
		if got, ok := Neighbour(boxes, c.from, c.d); got != c.want || ok != (c.want != "") {
			t.Errorf("%s of %s: got %q, want %q", c.d, c.from, got, c.want)
		}
	}
}

func TestSplittingTheLargestBuildsAGrid(t *testing.T) {
	n := &Node{Pane: "a"}
	for _, pane := range strings.Split("bcdef", "") {
		box, d := Largest(n.Boxes(Rect{W: 202, H: 52}))
		n.Split(box.Pane, d, pane)
	}
	if got, want := picture(n, 4, 2), "aebb/cfdd"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBoxesAlwaysTileTheArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, panes := &Node{Pane: "a"}, []string{"a"}
		for i := range rapid.IntRange(0, 20).Draw(t, "steps") {
			at := rapid.IntRange(0, len(panes)-1).Draw(t, "pane")
			if d := rapid.SampledFrom([]Direction{Left, Right, Up, Down, ""}).Draw(t, "direction"); d.Valid() {
				panes = append(panes, fmt.Sprintf("%c", 'b'+i))
				n.Split(panes[at], d, panes[len(panes)-1])
			} else if n.Remove(panes[at]) != "" {
				panes = slices.Delete(panes, at, at+1)
			}
		}
		w, h := rapid.IntRange(1, 12).Draw(t, "w"), rapid.IntRange(1, 8).Draw(t, "h")
		if got := picture(n, w, h); len(got) != (w+1)*h-1 || len(n.Boxes(Rect{W: w, H: h})) != len(panes) {
			t.Fatalf("%v in %dx%d gave %s", panes, w, h, got)
		}
	})
}
