package tabs

import (
	"cmp"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// A Cursor is where a client is. Clients that share one see the same thing.
// While there is a tab, it always has an active one, and a focus in each.
type Cursor struct {
	set              *Set
	active, previous *Tab
	focus            map[*Tab]focus
}

// focus is the pane that has a tab's keyboard, and the one that had it before, if that is still there.
type focus struct{ pane, last string }

// NewCursor returns a cursor on the first tab, which the set keeps valid from then on.
func (s *Set) NewCursor() *Cursor {
	c := &Cursor{set: s, focus: map[*Tab]focus{}}
	for _, t := range s.tabs {
		c.tabOpened(t)
	}
	s.cursors = append(s.cursors, c)
	return c
}

// Set returns the tabs that the cursor is in.
func (c *Cursor) Set() *Set { return c.set }

// Active returns the tab that is shown, or nil if there is none.
func (c *Cursor) Active() *Tab { return c.active }

// Previous returns the tab that was shown before, or nil.
func (c *Cursor) Previous() *Tab { return c.previous }

// Focused returns the pane that has the keyboard, or "" if there is none.
func (c *Cursor) Focused() string { return c.FocusIn(c.active) }

// FocusIn returns the pane that has the keyboard when a tab is shown.
func (c *Cursor) FocusIn(t *Tab) string { return c.focus[t].pane }

// LastIn returns the pane that had it before, or "".
func (c *Cursor) LastIn(t *Tab) string { return c.focus[t].last }

// Focus shows a pane's tab, and gives the pane the keyboard.
func (c *Cursor) Focus(pane string) {
	t := c.set.tabOf[pane]
	if t.zoomed != pane {
		c.set.unzoom(t)
	}
	c.focusWithin(t, pane)
	if c.active != t {
		c.previous = c.active
		c.active = t
	}
}

func (c *Cursor) focusWithin(t *Tab, pane string) {
	if old := c.focus[t].pane; old != pane {
		c.focus[t] = focus{pane: pane, last: old}
	}
}

// Fit gives the tab that is shown a client's area.
func (c *Cursor) Fit(area layout.Rect) {
	if c.active != nil && c.active.area != area {
		c.active.area = area
		c.set.markResized(c.active)
	}
}

func (c *Cursor) tabOpened(t *Tab) {
	c.focus[t] = focus{pane: cmp.Or(t.zoomed, t.Panes()[0])}
	if c.active == nil {
		c.active = t
	}
}

// tabClosed goes back to the tab that was shown before, or else to the one on the left.
func (c *Cursor) tabClosed(t *Tab, number int) {
	delete(c.focus, t)
	if c.previous == t {
		c.previous = nil
	}
	if c.active != t {
		return
	}
	c.active = c.previous
	c.previous = nil
	if c.active == nil && len(c.set.tabs) > 0 {
		c.active = c.set.tabs[max(number-1, 0)]
	}
}

// paneLeft gives the keyboard to the pane that had it before, or else to heir.
func (c *Cursor) paneLeft(t *Tab, pane, heir string) {
	switch old := c.focus[t]; pane {
	case old.pane:
		c.focus[t] = focus{pane: cmp.Or(old.last, heir)}
	case old.last:
		c.focus[t] = focus{pane: old.pane}
	}
}
