package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// A Trace is where a pane was, in enough detail to put it back after it is removed.
type Trace struct {
	pane      string
	tab       Tab // without its layout
	joint     layout.Joint
	focus     string
	visited   []string
	wasActive bool
}

// Trace returns where a pane is, as this cursor sees it.
func (c *Cursor) Trace(pane string) Trace {
	t := c.set.tabOf[pane]
	trace := Trace{pane: pane, tab: *t, joint: t.root.JointOf(pane), focus: c.FocusIn(t), visited: c.visitedIDs(), wasActive: c.Active() == t}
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
		s.insert(t)
		_ = s.Renumber(t, trace.tab.number) // a tab that has since taken its number gives way
		if i := slices.Index(trace.visited, t.id); i >= 0 && c.Active() != t {
			c.visited = slices.Insert(c.visited, min(i, len(c.visited)-1), t)
		}
	} else {
		t.root.Rejoin(trace.pane, trace.joint)
		s.tabOf[trace.pane] = t
		s.markResized(t)
	}
	if s.tabOf[trace.focus] == t {
		s.unzoom(t)
		c.focusWithin(t, trace.focus)
	}
	if trace.tab.zoomed == trace.focus && s.tabOf[trace.focus] == t {
		c.Zoom(trace.tab.zoomed)
	}
	if trace.wasActive {
		c.retrace(trace.visited)
	}
}

// Fork returns a cursor in the same place, in a copy of the set. The two share only their projects' names.
func (c *Cursor) Fork() *Cursor {
	s := &Set{newID: c.set.newID, projects: slices.Clone(c.set.projects), lastRank: c.set.lastRank, tabOf: map[string]*Tab{}}
	fork := s.NewCursor()
	for _, t := range c.set.tabs {
		twin := new(*t)
		twin.root = t.root.Clone()
		s.insert(twin)
		fork.focus[twin] = c.focus[t]
	}
	fork.retrace(c.visitedIDs())
	return fork
}
