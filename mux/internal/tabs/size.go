package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// A Client is a terminal whose size the tab that it shows may take.
type Client struct {
	Cursor *Cursor
	Area   layout.Rect
	// Bare says that it draws no border around a pane that fills its tab.
	Bare bool
}

// Fit gives each tab that is shown the area of the last of these clients that shows it.
// A client that is smaller than another only borrows a tab, which gets its usual area back afterwards.
func (s *Set) Fit(clients []Client) {
	if len(clients) > 0 {
		s.screen = slices.MaxFunc(clients, func(a, b Client) int { return cellsIn(a.Area) - cellsIn(b.Area) }).Area
	}
	wasLent := s.lent
	s.lent = nil
	var fitted []*Tab
	for _, c := range slices.Backward(clients) {
		for _, t := range c.Cursor.Shown() {
			if slices.Contains(fitted, t) {
				continue
			}
			fitted = append(fitted, t)
			s.reshape(t, t.AreaIn(c.Area), c.Bare && t.over == "")
			if cellsIn(c.Area) < cellsIn(s.screen) {
				s.lent = append(s.lent, t)
			} else {
				t.usual = t.area
			}
		}
	}
	for _, t := range wasLent {
		if !slices.Contains(fitted, t) {
			s.reshape(t, t.usual, t.bare)
		}
	}
}

func cellsIn(area layout.Rect) int { return area.W * area.H }

func (s *Set) reshape(t *Tab, area layout.Rect, bare bool) {
	if t.area != area || t.bare != bare {
		t.area = area
		t.bare = bare
		s.markResized(t)
	}
}

// AreaIn returns the room that the tab has in a client's area: all of it, unless it is a popup.
func (t *Tab) AreaIn(client layout.Rect) layout.Rect {
	if t.over == "" {
		return client
	}
	return popupIn(client)
}

// popupIn leaves a margin only as far as the program still gets a common size.
func popupIn(client layout.Rect) layout.Rect {
	const leastW, leastH = 72, 20
	return layout.Rect{W: min(max(client.W*4/5, leastW), client.W), H: min(max(client.H*4/5, leastH), client.H)}
}

func (s *Set) markResized(t *Tab) {
	if !slices.Contains(s.resized, t) {
		s.resized = append(s.resized, t)
	}
}

// Size is the room that a pane has inside its border.
type Size struct {
	Pane       string
	Cols, Rows int
}

// SizeIn returns the room inside a box.
func SizeIn(box layout.Rect) (cols, rows int) {
	inner := box.Inner()
	return max(inner.W, 1), max(inner.H, 1)
}

// TakeSizes returns the size of every pane in the tabs that have changed since its last call.
func (s *Set) TakeSizes() (sizes []Size) {
	for _, t := range s.resized {
		for _, box := range t.Boxes() {
			sizes = append(sizes, t.sizeOf(box))
		}
	}
	s.resized = nil
	return sizes
}

func (t *Tab) sizeOf(box layout.Box) Size {
	size := Size{Pane: box.Pane}
	switch fills := box.Pane == t.zoomed || !t.isSplit(); {
	case fills && t.bare:
		size.Cols, size.Rows = t.area.W, t.area.H
	case fills:
		size.Cols, size.Rows = SizeIn(t.area)
	default:
		size.Cols, size.Rows = SizeIn(box.Rect)
	}
	if t.parks != "" { // finished work is there to be read later, so a look at it must not squeeze its output
		size.Cols, size.Rows = max(size.Cols, autoCols), max(size.Rows, autoRows)
	}
	return size
}
