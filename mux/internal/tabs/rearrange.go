package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
)

// Zoom has a pane fill its tab, and gives it the focus there. No cursor changes tab, and
// another that is at work in that tab keeps its focus. A lone pane has nothing to zoom over.
func (c *Cursor) Zoom(pane string) {
	s := c.set
	t := s.tabOf[pane]
	if !t.isSplit() {
		return
	}
	for _, other := range s.cursors {
		if other == c || other.watches || other.Active() != t {
			other.focusWithin(t, pane)
		}
	}
	t.zoomed = pane
	s.markResized(t)
}

// Unzoom shows all the panes of a pane's tab.
func (s *Set) Unzoom(pane string) { s.unzoom(s.tabOf[pane]) }

func (s *Set) unzoom(t *Tab) {
	if t.zoomed != "" {
		s.rearranged(t)
	}
}

// rearranged follows a change to a layout, which is there to be seen.
func (s *Set) rearranged(t *Tab) {
	t.zoomed = ""
	s.markResized(t)
}

// keepingFocus runs a change, after which each cursor has the keyboard in the
// same pane, even if that has gone to another tab. So typing never lands in the wrong program.
func (s *Set) keepingFocus(change func()) {
	focused := make([]string, len(s.cursors))
	for i, c := range s.cursors {
		focused[i] = c.Focused()
	}
	change()
	for i, c := range s.cursors {
		c.Focus(focused[i])
	}
}

// Swap exchanges the places of two panes, in one tab or two.
func (s *Set) Swap(a, b string) {
	tabA, tabB := s.tabOf[a], s.tabOf[b]
	s.rearranged(tabA)
	s.rearranged(tabB)
	if tabA == tabB {
		tabA.root.Swap(a, b)
		return
	}
	s.keepingFocus(func() {
		s.replace(tabA, a, b)
		s.replace(tabB, b, a)
	})
}

func (s *Set) replace(t *Tab, old, pane string) {
	t.root.Replace(old, pane)
	s.tabOf[pane] = t
	for _, c := range s.cursors {
		c.paneLeft(t, old, pane)
	}
}

// Move puts a pane on one side of another, or with no direction beside the largest in that one's tab.
func (s *Set) Move(pane, to string, d layout.Direction) error {
	if pane == to {
		return ctl.InvalidRequest.Errorf("a pane cannot move beside itself; name another")
	}
	t := s.tabOf[to]
	without := t.root.Clone()
	without.Remove(pane)
	spot, kept := spotAmong(without.Boxes(t.area), to, d, 0.5)
	if err := spot.check(kept); err != nil {
		return err
	}
	if s.tabOf[pane] == t {
		spot.apply(without, pane)
		t.root = without
		s.rearranged(t)
		return nil
	}
	s.keepingFocus(func() {
		s.Remove(pane)
		s.Place(pane, spot)
	})
	return nil
}

// MoveToOwnTab gives a pane a new tab, unless it has one to itself.
func (s *Set) MoveToOwnTab(pane string) {
	t := s.tabOf[pane]
	if !t.isSplit() {
		return
	}
	s.keepingFocus(func() {
		s.Remove(pane)
		s.Place(pane, OwnTab(t.project, t.usual))
	})
}

// Rotate gives each pane of a tab the place of the one before it, and the first that of the last.
func (s *Set) Rotate(t *Tab) {
	panes := t.Panes()
	for _, next := range panes[1:] {
		t.root.Swap(panes[0], next)
	}
	s.rearranged(t)
}

// NextPreset returns the preset that follows the one that the tab has. Of those that look the same, only the first counts.
func (t *Tab) NextPreset() string {
	var distinct []string
	var looks [][]layout.Box
	indexOf := func(boxes []layout.Box) int {
		samePlace := func(a, b layout.Box) bool { return a.Rect == b.Rect }
		return slices.IndexFunc(looks, func(look []layout.Box) bool { return slices.EqualFunc(look, boxes, samePlace) })
	}
	for _, name := range layout.Presets {
		if look := layout.Preset(name, t.Panes()).Boxes(t.area); indexOf(look) < 0 {
			distinct = append(distinct, name)
			looks = append(looks, look)
		}
	}
	return distinct[(indexOf(t.Boxes())+1)%len(distinct)]
}

// SetShare gives a pane a percentage of its split.
func (s *Set) SetShare(pane string, percent int) error {
	t := s.tabOf[pane]
	root := t.root.Clone()
	if !root.SetShare(pane, float64(percent)/100) {
		return ctl.InvalidRequest.Errorf("the pane is alone in its tab, so it has all of it; COLSxROWS pins a size")
	}
	return s.adopt(t, root)
}

// Grow moves one side of a pane outward by some cells, or inward if that is negative, as far as there is room.
func (s *Set) Grow(pane string, side layout.Direction, cells int) error {
	t := s.tabOf[pane]
	cells = min(max(cells, -layout.MaxSide), layout.MaxSide)
	to := t.BoxOf(pane).Edge(side) + cells*side.Outward()
	if !t.root.MoveEdge(t.area, pane, side, to) {
		return ctl.InvalidRequest.Errorf("that side of the pane is the edge of its tab; name one that it shares")
	}
	s.rearranged(t)
	return nil
}

// Equalize is the arrangement that keeps a tab's splits, and gives the panes of each row and column the same share.
const Equalize = "equalize"

// Arrange lays a tab out anew, as Equalize or as one of layout's presets.
func (s *Set) Arrange(t *Tab, name string) error {
	if name != Equalize {
		return s.adopt(t, layout.Preset(name, t.Panes()))
	}
	t.root.Equalize()
	s.rearranged(t)
	return nil
}

// adopt gives a tab another layout of the same panes, unless that squeezes some out.
func (s *Set) adopt(t *Tab, root *layout.Node) error {
	countTooSmall := func(root *layout.Node) (n int) {
		for _, box := range root.Boxes(t.area) {
			if isTooSmall(box.Rect) {
				n++
			}
		}
		return n
	}
	if countTooSmall(root) > countTooSmall(t.root) {
		return ctl.InvalidRequest.Errorf("that would leave a pane no room in a tab of %dx%d", t.area.W, t.area.H)
	}
	t.root = root
	s.rearranged(t)
	return nil
}
