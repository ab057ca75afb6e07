package viewer

import (
	"cmp"

	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// Describe returns everything that a viewer at this cursor draws around the screens.
// Of each pane, describePane gives all but its place.
func Describe(cursor *tabs.Cursor, describePane func(id string) view.Pane) *view.Layout {
	l := &view.Layout{}
	for number, t := range cursor.Set().Tabs() {
		tab := view.Tab{Focus: cursor.FocusIn(t), Active: t == cursor.Active(), Zoomed: t.Zoomed() != ""}
		for _, box := range t.Boxes() {
			p := describePane(box.Pane)
			p.Tab = number
			p.Focused = tab.Active && p.ID == tab.Focus
			p.Shown = tab.Active && (!tab.Zoomed || p.Focused)
			switch {
			case p.Shown && tab.Zoomed:
				p.Box = t.Area()
			case p.Shown:
				p.Box = box.Rect
			}
			if p.ID == tab.Focus {
				tab.Title = cmp.Or(t.Name(), p.Title)
			}
			l.Panes = append(l.Panes, p)
		}
		l.Tabs = append(l.Tabs, tab)
	}
	return l
}
