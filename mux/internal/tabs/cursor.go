package tabs

import (
	"cmp"
	"maps"
	"slices"
)

// A Cursor is where a client is. Clients that share one see the same thing.
// While there is a tab, it always has an active one, and a focus in each.
type Cursor struct {
	set     *Set
	visited []*Tab // each once; the active one comes last
	focus   map[*Tab]focus
	watches bool // its moves change nothing for others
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

// Clone returns another cursor in the same place, or at a pane if that is open. One that only watches ends no zoom.
func (c *Cursor) Clone(pane string, watches bool) *Cursor {
	clone := &Cursor{set: c.set, visited: slices.Clone(c.visited), focus: maps.Clone(c.focus), watches: watches}
	c.set.cursors = append(c.set.cursors, clone)
	if t := c.set.tabOf[pane]; t != nil {
		clone.focusWithin(t, pane)
		clone.visit(t)
	}
	return clone
}

// KeepOnly drops every other cursor, which must not be used again, and ends the zooms that only those had.
func (s *Set) KeepOnly(cursors []*Cursor) {
	before := len(s.cursors)
	s.cursors = slices.DeleteFunc(s.cursors, func(c *Cursor) bool { return !slices.Contains(cursors, c) })
	if len(s.cursors) == before {
		return
	}
	for _, t := range s.tabs {
		if !slices.ContainsFunc(s.cursors, func(c *Cursor) bool { return !c.watches && c.IsZoomedIn(t) }) {
			s.unzoom(t)
		}
	}
}

// Set returns the tabs that the cursor is in.
func (c *Cursor) Set() *Set { return c.set }

// Active returns the tab that has the keyboard, or nil if there is none.
func (c *Cursor) Active() *Tab {
	return c.latest(func(*Tab) bool { return true })
}

// Shown returns the active tab, after the one that it floats over if it is a popup.
func (c *Cursor) Shown() []*Tab {
	switch active := c.Active(); {
	case active == nil:
		return nil
	case active.over != "":
		return []*Tab{c.set.Find(active.over), active}
	default:
		return []*Tab{active}
	}
}

// Project returns that of the active tab, or with none the default one.
func (c *Cursor) Project() *Project {
	if active := c.Active(); active != nil {
		return active.project
	}
	return c.set.Default()
}

// Previous returns the tab of this project that was shown before, or nil.
func (c *Cursor) Previous() *Tab {
	active := c.Active()
	return c.latest(func(t *Tab) bool { return t != active && t.project == active.project })
}

// TabIn returns the tab that is shown on going to a project, or nil if that has none.
func (c *Cursor) TabIn(p *Project) *Tab {
	if t := c.latest(func(t *Tab) bool { return t.project == p }); t != nil {
		return t
	}
	if own := c.set.TabsOf(p); len(own) > 0 {
		return own[0]
	}
	return nil
}

func (c *Cursor) latest(fits func(*Tab) bool) *Tab {
	for _, t := range slices.Backward(c.visited) {
		if fits(t) {
			return t
		}
	}
	return nil
}

// Focused returns the pane that has the keyboard, or "" if there is none.
func (c *Cursor) Focused() string { return c.FocusIn(c.Active()) }

// FocusIn returns the pane that has the keyboard when a tab is shown.
func (c *Cursor) FocusIn(t *Tab) string { return c.focus[t].pane }

// LastIn returns the pane that had it before, or "".
func (c *Cursor) LastIn(t *Tab) string { return c.focus[t].last }

// IsZoomedIn reports whether one pane fills a tab, as this cursor sees it. A zoom shows only where its pane has the focus.
func (c *Cursor) IsZoomedIn(t *Tab) bool { return t.zoomed == c.FocusIn(t) }

// Visible returns the panes of a tab that are not hidden by a zoom.
func (c *Cursor) Visible(t *Tab) []string {
	if c.IsZoomedIn(t) {
		return []string{t.zoomed}
	}
	return t.Panes()
}

// Focus shows a pane's tab, and gives the pane the keyboard.
func (c *Cursor) Focus(pane string) {
	t := c.set.tabOf[pane]
	leavesZoom := c.IsZoomedIn(t) && t.zoomed != pane
	if leavesZoom && !c.watches {
		c.set.unzoom(t)
	}
	c.focusWithin(t, pane)
	c.visit(t)
}

func (c *Cursor) visit(t *Tab) { c.visited = append(without(c.visited, t), t) }

func (c *Cursor) focusWithin(t *Tab, pane string) {
	if old := c.focus[t].pane; old != pane {
		c.focus[t] = focus{pane: pane, last: old}
	}
}

func (c *Cursor) tabOpened(t *Tab) {
	c.focus[t] = focus{pane: cmp.Or(t.zoomed, t.Panes()[0])}
	if len(c.visited) == 0 {
		c.visit(t)
	}
}

// tabClosed goes back to a tab of the same project if there is one: the last shown, or else the one on the left.
func (c *Cursor) tabClosed(t *Tab) {
	wasActive := c.Active() == t
	delete(c.focus, t)
	c.visited = without(c.visited, t)
	if !wasActive || len(c.set.tabs) == 0 {
		return
	}
	var neighbour *Tab
	for _, other := range c.set.TabsOf(t.project) {
		if neighbour == nil || other.number < t.number {
			neighbour = other
		}
	}
	lastShown := c.latest(func(other *Tab) bool { return other.project == t.project })
	c.visit(cmp.Or(lastShown, neighbour, c.Active(), c.set.tabs[0]))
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
