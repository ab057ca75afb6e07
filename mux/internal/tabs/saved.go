package tabs

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// Saved is the projects and tabs in the workspace's file. What is saved of a pane, P, is the workspace's own affair.
// A file that names no project has all its tabs in the default one, and they are numbered in order.
type Saved[P any] struct {
	ActiveTab string         `json:"activeTab,omitempty"`
	Projects  []SavedProject `json:"projects,omitempty"`
	Tabs      []SavedTab[P]  `json:"tabs,omitempty"`
}

// SavedProject is a project, and the tab that it last showed.
type SavedProject struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Directory string `json:"directory,omitempty"`
	ActiveTab string `json:"activeTab,omitempty"`
}

// SavedTab is a tab, at the size it was last viewed.
type SavedTab[P any] struct {
	ID      string        `json:"id"`
	Project string        `json:"project,omitempty"` // empty for the default one
	Number  *int          `json:"number,omitempty"`
	Name    string        `json:"name,omitempty"`
	Cols    int           `json:"cols"`
	Rows    int           `json:"rows"`
	Usual   layout.Rect   `json:"usual,omitzero"` // if a smaller client had it
	Bare    bool          `json:"bare,omitempty"`
	Focus   string        `json:"focus"`
	Zoomed  bool          `json:"zoomed,omitempty"`
	Parks   string        `json:"parks,omitempty"` // the tab whose finished panes it holds
	Lead    string        `json:"lead,omitempty"`  // the pane whose workers it holds
	Layout  *SavedNode[P] `json:"layout"`
}

// SavedNode is a Pane, or a split into First and Second.
type SavedNode[P any] struct {
	Pane       *P            `json:"pane,omitempty"`
	SideBySide bool          `json:"sideBySide,omitempty"`
	Ratio      float64       `json:"ratio,omitempty"`
	First      *SavedNode[P] `json:"first,omitempty"`
	Second     *SavedNode[P] `json:"second,omitempty"`
}

// Save returns the set as a cursor sees it. A pane for which savePane returns nil is left out.
func Save[P any](c *Cursor, savePane func(id string) *P) (saved Saved[P]) {
	isSaved := map[*Tab]bool{}
	for _, t := range c.set.tabs {
		if root := saveNode(t.root, savePane); root != nil {
			saved.Tabs = append(saved.Tabs, saveTab(c, t, root))
			isSaved[t] = true
		}
	}
	shownIn := map[*Project]string{}
	for _, t := range c.visited {
		if isSaved[t] {
			saved.ActiveTab = t.id
			shownIn[t.project] = t.id
		}
	}
	if len(c.set.projects) == 1 && c.set.Default().name == defaultName {
		return saved
	}
	for _, p := range c.set.projects {
		saved.Projects = append(saved.Projects, SavedProject{ID: p.id, Name: p.name, Directory: p.directory, ActiveTab: shownIn[p]})
	}
	return saved
}

func saveTab[P any](c *Cursor, t *Tab, root *SavedNode[P]) SavedTab[P] {
	saved := SavedTab[P]{
		ID: t.id, Number: new(t.number), Name: t.name, Cols: t.area.W, Rows: t.area.H, Bare: t.bare,
		Focus: c.FocusIn(t), Zoomed: c.IsZoomedIn(t), Parks: t.parks, Lead: t.lead, Layout: root,
	}
	if !t.project.IsDefault() {
		saved.Project = t.project.id
	}
	if t.usual != t.area {
		saved.Usual = t.usual
	}
	return saved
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
func Restore[P any](c *Cursor, saved Saved[P], restorePane func(*P) (id string)) {
	s := c.set
	projects := s.restoreProjects(saved.Projects)
	for _, old := range saved.Tabs {
		usual := cmp.Or(old.Usual, layout.Rect{W: old.Cols, H: old.Rows})
		t := &Tab{
			id: old.ID, name: old.Name, project: cmp.Or(projects[old.Project], s.Default()), number: *cmp.Or(old.Number, new(unnumbered)),
			root: restoreNode(old.Layout, restorePane), area: layout.Area(old.Cols, old.Rows), usual: layout.Area(usual.W, usual.H),
			bare: old.Bare, parks: old.Parks, lead: old.Lead,
		}
		s.insert(t)
		if s.tabOf[old.Focus] == t {
			c.focus[t] = focus{pane: old.Focus}
		}
		if old.Zoomed {
			c.Zoom(c.FocusIn(t))
		}
	}
	var shown []string
	for _, old := range saved.Projects {
		shown = append(shown, old.ActiveTab)
	}
	c.retrace(append(shown, saved.ActiveTab))
}

// restoreProjects returns all but the default one, by id.
func (s *Set) restoreProjects(saved []SavedProject) map[string]*Project {
	projects := map[string]*Project{}
	for _, old := range saved {
		if old.ID == s.Default().id {
			s.Default().name = old.Name
		} else {
			projects[old.ID] = s.makeProject(old.ID, old.Name, old.Directory)
		}
	}
	return projects
}

func (c *Cursor) visitedIDs() (ids []string) {
	for _, t := range c.visited {
		ids = append(ids, t.id)
	}
	return ids
}

// retrace has the cursor come by these tabs and no others, if any of them is there.
func (c *Cursor) retrace(ids []string) {
	before := c.visited
	c.visited = nil
	for _, id := range ids {
		if t := c.set.Find(id); t != nil {
			c.visit(t)
		}
	}
	if c.visited == nil {
		c.visited = before
	}
}

func restoreNode[P any](n *SavedNode[P], restorePane func(*P) string) *layout.Node {
	if n.Pane != nil {
		return &layout.Node{Pane: restorePane(n.Pane)}
	}
	return &layout.Node{SideBySide: n.SideBySide, Ratio: n.Ratio, First: restoreNode(n.First, restorePane), Second: restoreNode(n.Second, restorePane)}
}

// Recent passes from one server to the next, but not to the disk: it is not worth a write, or would surprise after a reboot.
type Recent struct {
	Tabs   []string          // that the cursor has shown, the latest last
	Panes  map[string]string // by tab, the one that had the focus before
	Popups map[string]string // by tab, the one that it floats over
	Synced []string
}

// Recent returns that, for this cursor.
func (c *Cursor) Recent() Recent {
	recent := Recent{Tabs: c.visitedIDs(), Panes: map[string]string{}, Popups: map[string]string{}}
	for _, t := range c.set.tabs {
		if last := c.LastIn(t); last != "" {
			recent.Panes[t.id] = last
		}
		if t.over != "" {
			recent.Popups[t.id] = t.over
		}
		if t.synced {
			recent.Synced = append(recent.Synced, t.id)
		}
	}
	return recent
}

// Recall follows Restore. It leaves out what did not come back.
func (c *Cursor) Recall(recent Recent) {
	c.retrace(recent.Tabs)
	for _, t := range c.set.tabs {
		if last := recent.Panes[t.id]; c.set.tabOf[last] == t && last != c.FocusIn(t) {
			c.focus[t] = focus{pane: c.FocusIn(t), last: last}
		}
		if over := recent.Popups[t.id]; over != "" && c.set.Find(over) != nil {
			t.over = over
		}
		t.synced = slices.Contains(recent.Synced, t.id)
	}
}
