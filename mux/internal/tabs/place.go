package tabs

import (
	"cmp"
	"slices"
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

	// Of a new tab.
	project    *Project
	lead, over string
}

// OwnTab returns the spot in a project's new tab with this area.
func OwnTab(p *Project, area layout.Rect) Spot { return Spot{Box: area, project: p} }

// PopupOver returns the spot in a new tab that floats over a pane's.
func (s *Set) PopupOver(pane string) Spot {
	t := s.tabOf[pane]
	if t.over != "" {
		t = s.Find(t.over)
	}
	return Spot{Box: popupIn(t.area), project: t.project, over: t.id}
}

// SpotForWorker returns a spot in a project with room to work in: in the lead's own tab,
// or else in one that its other workers have overflowed into, or else in a new such tab.
func (s *Set) SpotForWorker(lead string, p *Project) Spot {
	home := s.tabOf[lead]
	// Room is judged by the screen that it will be looked at on. Even after a phone, four share a tab.
	screen := cmp.Or(s.screen, home.usual)
	shared := layout.Rect{W: max(screen.W, 2*(autoCols+2)), H: max(screen.H, 2*(autoRows+2))}
	if spot, found := home.roomySpotIn(screen); found && home.project == p {
		return spot
	}
	for _, t := range s.TabsOf(p) {
		if t.lead != lead {
			continue
		}
		if spot, found := t.roomySpotIn(shared); found {
			return spot
		}
	}
	return Spot{Box: shared, project: p, lead: lead}
}

// roomySpotIn returns the spot beside the tab's largest pane, unless halving
// that would leave too little to work in, now or when it is shown in area.
func (t *Tab) roomySpotIn(area layout.Rect) (_ Spot, found bool) {
	there, keptThere := spotAmong(t.BoxesIn(area), "", "", 0.5)
	spot, kept := spotAmong(t.Boxes(), there.beside, there.direction, 0.5)
	return spot, !slices.ContainsFunc([]layout.Rect{there.Box, keptThere, spot.Box, kept}, isCramped)
}

// SpotBeside returns the spot on one side of anchor, with a percentage of its place, or half for 0.
// With no direction, it is beside the largest pane of that tab; and if halving that would
// leave too little to work in, it is in a new tab.
func (s *Set) SpotBeside(anchor string, d layout.Direction, percent int) (Spot, error) {
	share := 0.5
	if percent != 0 {
		share = float64(percent) / 100
	}
	t := s.tabOf[anchor]
	spot, kept := spotAmong(t.Boxes(), anchor, d, share)
	mayOverflow := !d.Valid() && percent == 0
	if mayOverflow && (isCramped(spot.Box) || isCramped(kept)) {
		return OwnTab(t.project, UnviewedArea), nil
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
		s.insert(&Tab{
			id: s.newID(), project: spot.project, number: unnumbered, root: &layout.Node{Pane: pane},
			area: spot.Box, usual: spot.Box, lead: spot.lead, over: spot.over,
		})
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

// Park moves a pane to a background tab that holds its own tab's finished work, and opens another when those are full.
// Title is that of its own tab. No cursor follows it.
func (s *Set) Park(pane, title string) error {
	source := s.tabOf[pane]
	if source.parks != "" {
		return ctl.AlreadyParked.Errorf("the pane is already in %s", source.name)
	}
	s.Remove(pane)
	for _, lot := range s.tabs {
		if lot.parks != source.id {
			continue
		}
		if spot, found := lot.roomySpotIn(lot.area); found {
			s.Place(pane, spot)
			return nil
		}
	}
	s.Place(pane, OwnTab(source.project, UnviewedArea))
	lot := s.tabOf[pane]
	lot.name = "done_" + title + "_" + strings.ToLower(source.id[:min(8, len(source.id))])
	lot.parks = source.id
	return nil
}
