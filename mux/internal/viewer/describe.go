package viewer

import (
	"slices"

	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// Describe returns everything that a client draws around the screens, laid out in its own area.
// Of each pane, describePane gives all but its place.
func Describe(client tabs.Client, describePane func(id string) view.Pane, titleOf func(*tabs.Tab) string) *view.Layout {
	cursor := client.Cursor
	set, shown := cursor.Set(), cursor.Shown()
	l := &view.Layout{}
	for _, p := range set.Projects() {
		own := set.TabsOf(p)
		if len(own) == 0 {
			continue
		}
		for _, t := range own {
			panes := describePanes(t, len(l.Tabs), describePane)
			if slices.Contains(shown, t) {
				place(panes, t, client)
			}
			l.Panes = append(l.Panes, panes...)
			l.Tabs = append(l.Tabs, view.Tab{
				Title: titleOf(t), Named: t.Name() != "", Number: t.Number(), Project: len(l.Projects),
				Focus: cursor.FocusIn(t), Active: t == cursor.Active(), Zoomed: cursor.IsZoomedIn(t), Synced: t.IsSynced(),
			})
		}
		l.Projects = append(l.Projects, view.Project{
			Name: p.Name(), Directory: p.Directory(), IsDefault: p.IsDefault(), Focus: cursor.FocusIn(cursor.TabIn(p)), Active: p == cursor.Project(),
		})
	}
	return l
}

func describePanes(t *tabs.Tab, index int, describePane func(id string) view.Pane) (panes []view.Pane) {
	for _, id := range t.Panes() {
		p := describePane(id)
		p.Tab = index
		panes = append(panes, p)
	}
	return panes
}

// place gives the panes of a tab that is shown their boxes. A popup is in the middle.
func place(panes []view.Pane, t *tabs.Tab, client tabs.Client) {
	area := t.AreaIn(client.Area)
	area.X = (client.Area.W - area.W) / 2
	area.Y = (client.Area.H - area.H) / 2
	visible := client.Cursor.Visible(t)
	for i, box := range t.BoxesIn(area) {
		p := &panes[i]
		p.Shown = slices.Contains(visible, p.ID)
		if !p.Shown {
			continue
		}
		p.Focused = p.ID == client.Cursor.Focused()
		p.Floats = t.IsPopup()
		p.Box = box.Rect
		if len(visible) == 1 {
			p.Box = area
			p.Bare = client.Bare && !p.Floats
		}
	}
}
