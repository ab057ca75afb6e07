package tabs

import "github.com/mytty-go/mytty/mux/internal/layout"

// SavedTab is a tab in the workspace's file, at the size it was last viewed.
// What is saved of a pane, P, is the workspace's own affair.
type SavedTab[P any] struct {
	ID     string        `json:"id"`
	Name   string        `json:"name,omitempty"`
	Cols   int           `json:"cols"`
	Rows   int           `json:"rows"`
	Focus  string        `json:"focus"`
	Zoomed bool          `json:"zoomed,omitempty"`
	Parks  string        `json:"parks,omitempty"` // the tab whose finished panes it holds
	Layout *SavedNode[P] `json:"layout"`
}

// SavedNode is a Pane, or a split into First and Second.
type SavedNode[P any] struct {
	Pane       *P            `json:"pane,omitempty"`
	SideBySide bool          `json:"sideBySide,omitempty"`
	Ratio      float64       `json:"ratio,omitempty"`
	First      *SavedNode[P] `json:"first,omitempty"`
	Second     *SavedNode[P] `json:"second,omitempty"`
}

// Save returns the tabs as a cursor sees them, and the id of the active one.
// A pane for which savePane returns nil is left out.
func Save[P any](c *Cursor, savePane func(id string) *P) (saved []SavedTab[P], active string) {
	for _, t := range c.set.tabs {
		root := saveNode(t.root, savePane)
		if root == nil {
			continue
		}
		saved = append(saved, SavedTab[P]{
			ID: t.id, Name: t.name, Cols: t.area.W, Rows: t.area.H, Focus: c.FocusIn(t), Zoomed: t.zoomed != "", Parks: t.parks, Layout: root,
		})
	}
	if c.active != nil {
		active = c.active.id
	}
	return saved, active
}

func saveNode[P any](n *layout.Node, savePane func(id string) *P) *SavedNode[P] {
	if n.First == nil {
		if pane := savePane(n.Pane); pane != nil {
			return &SavedNode[P]{Pane: pane}
		}
		return nil
	}
	first, second := saveNode(n.First, savePane), saveNode(n.Second, savePane)
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return &SavedNode[P]{SideBySide: n.SideBySide, Ratio: n.Ratio, First: first, Second: second}
}

// Restore fills an empty set, whose only cursor is c. It calls restorePane once for each pane, to learn its id.
func Restore[P any](c *Cursor, saved []SavedTab[P], active string, restorePane func(*P) (id string)) {
	s := c.set
	for _, old := range saved {
		t := &Tab{id: old.ID, name: old.Name, root: restoreNode(old.Layout, restorePane), area: layout.Area(old.Cols, old.Rows), parks: old.Parks}
		s.insert(t, len(s.tabs))
		if s.tabOf[old.Focus] == t {
			c.focus[t] = focus{pane: old.Focus}
		}
		if old.Zoomed {
			s.Zoom(c.FocusIn(t))
		}
		if t.id == active {
			c.active = t
		}
	}
}

func restoreNode[P any](n *SavedNode[P], restorePane func(*P) string) *layout.Node {
	if n.Pane != nil {
		return &layout.Node{Pane: restorePane(n.Pane)}
	}
	return &layout.Node{SideBySide: n.SideBySide, Ratio: n.Ratio, First: restoreNode(n.First, restorePane), Second: restoreNode(n.Second, restorePane)}
}

// Recent is where a cursor was before. It passes from one server to the next, but is not worth a write to the disk.
type Recent struct {
	Tab   string
	Panes map[string]string // by tab
}

// Recent returns the tab that was shown before this one, and the pane that had the focus before in each tab.
func (c *Cursor) Recent() Recent {
	recent := Recent{Panes: map[string]string{}}
	if c.previous != nil {
		recent.Tab = c.previous.id
	}
	for _, t := range c.set.tabs {
		if last := c.LastIn(t); last != "" {
			recent.Panes[t.id] = last
		}
	}
	return recent
}

// Recall follows Restore. It leaves out what did not come back.
func (c *Cursor) Recall(recent Recent) {
	for _, t := range c.set.tabs {
		if last := recent.Panes[t.id]; c.set.tabOf[last] == t && last != c.FocusIn(t) {
			c.focus[t] = focus{pane: c.FocusIn(t), last: last}
		}
		if t.id == recent.Tab && t != c.active {
			c.previous = t
		}
	}
}
