package tabs

import (
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
)

const (
	// autoCols and autoRows are the least room that a split with no direction leaves inside a pane.
	autoCols, autoRows = 40, 10
	// minBoxW and minBoxH are the least box that any change may be asked for.
	minBoxW, minBoxH = 4, 3
)

// A Spot is where a pane is about to go: beside another, or in a new tab. It holds until the next change.
type Spot struct {
	// Box is the place that the pane will have.
	Box       layout.Rect
	beside    string
	direction layout.Direction
	share     float64
}

// OwnTab returns the spot in a new tab with this area.
func OwnTab(area layout.Rect) Spot { return Spot{Box: area} }

// SpotBeside returns the spot on one side of anchor, with a percentage of its place, or half for 0.
// With no direction, it is beside the largest pane of that tab; and if halving that would
// leave too little to work in, it is in a new tab.
func (s *Set) SpotBeside(anchor string, d layout.Direction, percent int) (Spot, error) {
	share := 0.5
	if percent != 0 {
		share = float64(percent) / 100
	}
	spot, kept := spotAmong(s.tabOf[anchor].Boxes(), anchor, d, share)
	mayOverflow := !d.Valid() && percent == 0
	if mayOverflow && (isCramped(spot.Box) || isCramped(kept)) {
		return OwnTab(UnviewedArea), nil
	}
	return spot, spot.check(kept)
}

// spotAmong also returns what is left for the pane that is split.
func spotAmong(boxes []layout.Box, anchor string, d layout.Direction, share float64) (_ Spot, kept layout.Rect) {
	if !d.Valid() {
		var largest layout.Box
		largest, d = layout.Largest(boxes)
		anchor = largest.Pane
	}
	added, kept := layout.Parts(boxOf(boxes, anchor), d, share)
	return Spot{Box: added, beside: anchor, direction: d, share: share}, kept
}

func (spot Spot) check(kept layout.Rect) error {
	if isTooSmall(spot.Box) || isTooSmall(kept) {
		return ctl.SplitFailed.Errorf("the pane is too small to split %s; use auto or a new tab", spot.direction)
	}
	return nil
}

func isCramped(box layout.Rect) bool  { return box.Inner().W < autoCols || box.Inner().H < autoRows }
func isTooSmall(box layout.Rect) bool { return box.W < minBoxW || box.H < minBoxH }

// Place puts a new pane in its spot, and leaves every focus alone.
func (s *Set) Place(pane string, spot Spot) {
	if spot.beside == "" {
		s.insert(&Tab{id: s.newID(), root: &layout.Node{Pane: pane}, area: spot.Box}, len(s.tabs))
		return
	}
	t := s.tabOf[spot.beside]
	spot.apply(t.root, pane)
	s.tabOf[pane] = t
	s.markResized(t)
}

func (spot Spot) apply(root *layout.Node, pane string) {
	root.Split(spot.beside, spot.direction, pane)
	root.SetShare(pane, spot.share)
}

// Remove takes a pane out of its tab, and removes a tab that this empties.
func (s *Set) Remove(pane string) {
	t := s.tabOf[pane]
	delete(s.tabOf, pane)
	if !t.isSplit() {
		s.delete(t)
		return
	}
	heir := t.root.Remove(pane)
	if t.zoomed == pane || !t.isSplit() {
		t.zoomed = ""
	}
	for _, c := range s.cursors {
		c.paneLeft(t, pane, heir)
	}
	s.markResized(t)
}

// Park moves a pane to the background tab that holds its own tab's finished work.
// Title is that of its own tab. No cursor follows it, and there is always room.
func (s *Set) Park(pane, title string) error {
	source := s.tabOf[pane]
	if source.parks != "" {
		return ctl.AlreadyParked.Errorf("the pane is already in %s", source.name)
	}
	s.Remove(pane)
	if lot := s.first(func(t *Tab) bool { return t.parks == source.id }); lot != nil {
		spot, _ := spotAmong(lot.Boxes(), "", "", 0.5)
		s.Place(pane, spot)
		return nil
	}
	s.Place(pane, OwnTab(UnviewedArea))
	lot := s.tabOf[pane]
	lot.name = "done_" + title + "_" + strings.ToLower(source.id[:min(8, len(source.id))])
	lot.parks = source.id
	return nil
}
