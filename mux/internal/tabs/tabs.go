// Package tabs owns the tabs, the places of panes in them, and each client's
// cursor. Nothing else changes any of these.
//
// It is pure: no lock, clock or I/O, and a pane is only an id. A change that
// fails leaves everything as it was. After any change, TakeSizes returns the sizes to apply.
//
//	Set ── Tab ── layout.Node ── pane ids
//	 └──── Cursor: the tab that a client shows, and its focus in every tab
package tabs

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
)

// UnviewedArea gives a lone pane 200x50 inside its border.
var UnviewedArea = layout.Rect{W: 202, H: 52}

// Set is the tabs, in order. A pane that a method takes must be in one, unless it is being placed.
type Set struct {
	newID   func() string
	tabs    []*Tab
	tabOf   map[string]*Tab
	cursors []*Cursor
	resized []*Tab // since the last TakeSizes
}

// A Tab is a layout of at least one pane. It keeps the area at which it was last viewed.
type Tab struct {
	id, name string
	root     *layout.Node
	area     layout.Rect
	zoomed   string // the pane that fills it, which every cursor has as its focus there
	parks    string // the id of the tab whose finished panes it holds
}

// New returns a set with no tabs, which takes their ids from newID.
func New(newID func() string) *Set { return &Set{newID: newID, tabOf: map[string]*Tab{}} }

// ID returns the tab's id.
func (t *Tab) ID() string { return t.id }

// Name returns the name that the tab was given, if any.
func (t *Tab) Name() string { return t.name }

// Area returns the tab's room for panes.
func (t *Tab) Area() layout.Rect { return t.area }

// Zoomed returns the pane that fills the tab, if one does.
func (t *Tab) Zoomed() string { return t.zoomed }

// Panes returns the tab's panes, left to right and top to bottom.
func (t *Tab) Panes() []string { return t.root.Panes() }

// Boxes returns the places of the panes, in the same order, with no pane zoomed.
func (t *Tab) Boxes() []layout.Box { return t.root.Boxes(t.area) }

// BoxOf returns one of those.
func (t *Tab) BoxOf(pane string) layout.Rect { return boxOf(t.Boxes(), pane) }

func boxOf(boxes []layout.Box, pane string) layout.Rect {
	return boxes[slices.IndexFunc(boxes, func(b layout.Box) bool { return b.Pane == pane })].Rect
}

func (t *Tab) isSplit() bool { return t.root.First != nil }

// Tabs returns the tabs. A tab's number is its index. The caller must not change the slice.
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

// Renumber moves a tab along the bar.
func (s *Set) Renumber(t *Tab, number int) error {
	if number < 0 || number >= len(s.tabs) {
		return ctl.InvalidRequest.Errorf("there is no place %d; the tabs are numbered 0 to %d", number, len(s.tabs)-1)
	}
	others := slices.DeleteFunc(s.tabs, func(other *Tab) bool { return other == t })
	s.tabs = slices.Insert(others, number, t)
	return nil
}

// insert adds a tab, and its panes, at a number.
func (s *Set) insert(t *Tab, number int) {
	s.tabs = slices.Insert(s.tabs, number, t)
	for _, pane := range t.Panes() {
		s.tabOf[pane] = t
	}
	for _, c := range s.cursors {
		c.tabOpened(t)
	}
	s.markResized(t)
}

func (s *Set) delete(t *Tab) {
	number := slices.Index(s.tabs, t)
	s.tabs = slices.Delete(s.tabs, number, number+1)
	s.resized = slices.DeleteFunc(s.resized, func(other *Tab) bool { return other == t })
	for _, c := range s.cursors {
		c.tabClosed(t, number)
	}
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
			if box.Pane == t.zoomed {
				box.Rect = t.area
			}
			cols, rows := SizeIn(box.Rect)
			sizes = append(sizes, Size{Pane: box.Pane, Cols: cols, Rows: rows})
		}
	}
	s.resized = nil
	return sizes
}
