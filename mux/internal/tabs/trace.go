package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// A Trace is where a pane was, in enough detail to put it back after it is removed.
type Trace struct {
	pane      string
	tab       Tab // without its layout
	number    int
	joint     layout.Joint
	focus     string
	wasActive bool
}

// Trace returns where a pane is, as this cursor sees it.
func (c *Cursor) Trace(pane string) Trace {
	t := c.set.tabOf[pane]
	trace := Trace{
		pane: pane, tab: *t, number: slices.Index(c.set.tabs, t), joint: t.root.JointOf(pane),
		focus: c.FocusIn(t), wasActive: c.active == t,
	}
	trace.tab.root = nil
	return trace
}

// Reinstate puts a removed pane back. Done for the latest first, it undoes a run
// of removals exactly. Other changes made meanwhile stay as well.
func (c *Cursor) Reinstate(trace Trace) {
	s := c.set
	t := s.Find(trace.tab.id)
	if t == nil {
		t = new(trace.tab)
		t.root = &layout.Node{Pane: trace.pane}
		t.zoomed = ""
		s.insert(t, min(trace.number, len(s.tabs)))
	} else {
		t.root.Rejoin(trace.pane, trace.joint)
		s.tabOf[trace.pane] = t
		s.markResized(t)
	}
	if s.tabOf[trace.focus] == t {
		s.unzoom(t)
		c.focusWithin(t, trace.focus)
	}
	if s.tabOf[trace.tab.zoomed] == t {
		s.Zoom(trace.tab.zoomed)
	}
	if trace.wasActive {
		c.Focus(c.FocusIn(t))
	}
}

// Fork returns a cursor in the same place, in a copy of the set that shares nothing with it.
func (c *Cursor) Fork() *Cursor {
	fork := New(c.set.newID).NewCursor()
	for _, t := range c.set.tabs {
		twin := new(*t)
		twin.root = t.root.Clone()
		fork.set.insert(twin, len(fork.set.tabs))
		fork.focus[twin] = c.focus[t]
		if t == c.active {
			fork.active = twin
		}
	}
	return fork
}
