// Package tabs owns the projects, their tabs, the places of panes in them, and each client's
// cursor. Nothing else changes any of these.
//
// It is pure: no lock, clock or I/O, and a pane is only an id. A change that
// fails leaves everything as it was. After any change, TakeSizes returns the sizes to apply.
//
//	Set ── Project ── Tab ── layout.Node ── pane ids
//	 └──── Cursor: the tabs that a client has shown, and its focus in every tab
package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
)

// UnviewedArea gives a lone pane 200x50 inside its border.
var UnviewedArea = layout.Rect{W: 202, H: 52}

// Set is the projects and their tabs. A pane that a method takes must be in one, unless it is being placed.
type Set struct {
	newID    func() string
	projects []*Project
	lastRank int
	tabs     []*Tab // by project, and then by number
	tabOf    map[string]*Tab
	cursors  []*Cursor
	resized  []*Tab      // since the last TakeSizes
	lent     []*Tab      // to a smaller client, as of the last Fit
	screen   layout.Rect // the area of the largest client, as of the last Fit that had one
}

// A Tab is a layout of at least one pane.
type Tab struct {
	id, name string
	project  *Project
	number   int
	root     *layout.Node
	area     layout.Rect
	usual    layout.Rect // the area that it has when nobody shows it
	bare     bool        // a pane that fills it has no border
	zoomed   string      // the pane that fills it
	synced   bool        // a person's typing goes to all its panes
	parks    string      // the id of the tab whose finished panes it holds
	lead     string      // the pane whose workers it holds
	over     string      // the id of the tab that it floats over, as a popup
}

// New returns a set with a default project and no tabs. It takes further ids from newID.
func New(defaultID string, newID func() string) *Set {
	return &Set{newID: newID, projects: []*Project{{id: defaultID, name: defaultName}}, tabOf: map[string]*Tab{}}
}

// ID returns the tab's id.
func (t *Tab) ID() string { return t.id }

// Name returns the name that the tab was given, if any.
func (t *Tab) Name() string { return t.name }

// Project returns the tab's project.
func (t *Tab) Project() *Project { return t.project }

// Number returns the tab's number within its project.
func (t *Tab) Number() int { return t.number }

// Lead returns the pane whose workers overflowed into the tab, if any did.
func (t *Tab) Lead() string { return t.lead }

// IsPopup reports whether the tab is drawn over another.
func (t *Tab) IsPopup() bool { return t.over != "" }

// IsSynced reports whether a person's typing goes to all its panes.
func (t *Tab) IsSynced() bool { return t.synced }

// Area returns the tab's room for panes.
func (t *Tab) Area() layout.Rect { return t.area }

// Zoomed returns the pane that fills the tab, if one does.
func (t *Tab) Zoomed() string { return t.zoomed }

// Panes returns the tab's panes, left to right and top to bottom.
func (t *Tab) Panes() []string { return t.root.Panes() }

// Boxes returns the places of the panes, in the same order, with no pane zoomed.
func (t *Tab) Boxes() []layout.Box { return t.root.Boxes(t.area) }

// BoxesIn returns those places in another area.
func (t *Tab) BoxesIn(area layout.Rect) []layout.Box { return t.root.Boxes(area) }

// BoxOf returns one of Boxes.
func (t *Tab) BoxOf(pane string) layout.Rect { return boxOf(t.Boxes(), pane) }

func boxOf(boxes []layout.Box, pane string) layout.Rect {
	return boxes[slices.IndexFunc(boxes, func(b layout.Box) bool { return b.Pane == pane })].Rect
}

func (t *Tab) isSplit() bool { return t.root.First != nil }

// Tabs returns the tabs, by project and then by number. The caller must not change the slice.
func (s *Set) Tabs() []*Tab { return s.tabs }

// TabOf returns a pane's tab.
func (s *Set) TabOf(pane string) *Tab { return s.tabOf[pane] }

// Find returns the tab with this id, or nil.
func (s *Set) Find(id string) *Tab { return s.first(func(t *Tab) bool { return t.id == id }) }

func (s *Set) first(fits func(*Tab) bool) *Tab {
	if i := slices.IndexFunc(s.tabs, fits); i >= 0 {
		return s.tabs[i]
	}
	return nil
}

// Rename names a tab. With no name it takes its title from its focused pane again.
func (s *Set) Rename(t *Tab, name string) error {
	if name != "" && !names.IsLabel(name) {
		return ctl.InvalidRequest.Errorf("a name is 1 to %d characters on one line", names.MaxLabel)
	}
	t.name = name
	return nil
}

// Sync has a person's typing go to all of a tab's panes, or to one again.
func (s *Set) Sync(t *Tab, synced bool) { t.synced = synced }

// insert adds a tab and its panes. It keeps its number if that is free.
func (s *Set) insert(t *Tab) {
	t.project = s.join(t.project)
	if t.number < 0 || s.Numbered(t.project, t.number) != nil {
		t.number = s.firstFreeNumber(t.project)
	}
	if t.over != "" && s.Find(t.over) == nil {
		t.over = ""
	}
	place, _ := slices.BinarySearchFunc(s.tabs, t, inBarOrder)
	s.tabs = slices.Insert(s.tabs, place, t)
	for _, pane := range t.Panes() {
		s.tabOf[pane] = t
	}
	for _, c := range s.cursors {
		c.tabOpened(t)
	}
	s.markResized(t)
}

// delete leaves a popup that was over the tab as an ordinary one.
func (s *Set) delete(t *Tab) {
	s.tabs = without(s.tabs, t)
	s.resized = without(s.resized, t)
	s.lent = without(s.lent, t)
	s.dropIfEmpty(t.project)
	for _, other := range s.tabs {
		if other.over == t.id {
			other.over = ""
		}
	}
	for _, c := range s.cursors {
		c.tabClosed(t)
	}
}

func without(all []*Tab, t *Tab) []*Tab {
	return slices.DeleteFunc(all, func(other *Tab) bool { return other == t })
}
