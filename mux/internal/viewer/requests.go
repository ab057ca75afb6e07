package viewer

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// Requests returns what a person's command in a pane means, as requests that a script could send.
//
// A command is relative to a cursor, as in "the next pane". A request names its
// targets exactly. The TUI cannot turn one into the other itself, since its copy
// of the layout lags behind keys that come in a burst.
func Requests(c view.Command, pane string, cursor *tabs.Cursor) []ctl.Message {
	t := cursor.Set().TabOf(pane)
	switch c.Op {
	case view.Split:
		return []ctl.Message{ctl.SplitRequest{PaneID: pane, Direction: string(c.Direction)}}
	case view.NewTab:
		return []ctl.Message{ctl.NewTabRequest{}}
	case view.ClosePane:
		return []ctl.Message{ctl.ClosePaneRequest{PaneID: pane}}
	case view.CloseTab:
		return []ctl.Message{ctl.CloseTabRequest{TabID: t.ID()}}
	case view.Park:
		return []ctl.Message{ctl.ParkRequest{PaneID: pane}}
	case view.Rename:
		return []ctl.Message{ctl.RenameRequest{PaneID: pane, Name: c.Text, Clear: c.Text == ""}}
	case view.RenameTab:
		return []ctl.Message{ctl.RenameTabRequest{TabID: t.ID(), Name: c.Text}}
	case view.OpenProject:
		return []ctl.Message{ctl.OpenProjectRequest{Show: true}}
	case view.RenameProject:
		return []ctl.Message{ctl.RenameProjectRequest{Project: t.Project().ID(), Name: c.Text}}
	}
	// A person who rearranges a pane ends up in it.
	requests := []ctl.Message{ctl.FocusRequest{PaneID: destination(c, pane, cursor)}}
	if change := rearrangement(c, pane, cursor); change != nil {
		requests = append(requests, change)
	}
	return requests
}

// destination returns the pane that has the focus after a command.
func destination(c view.Command, pane string, cursor *tabs.Cursor) string {
	set := cursor.Set()
	t := set.TabOf(pane)
	switch c.Op {
	case view.FocusToward:
		neighbour, _ := layout.Neighbour(t.Boxes(), pane, c.Direction)
		return cmp.Or(neighbour, pane)
	case view.FocusNext:
		return step(t.Panes(), pane, 1)
	case view.FocusLast:
		return cmp.Or(cursor.LastIn(t), pane)
	case view.SelectTab:
		return cursor.FocusIn(cmp.Or(selectedTab(c, set, t.Project()), t))
	case view.StepTab:
		return cursor.FocusIn(step(set.TabsOf(t.Project()), t, c.N))
	case view.StepProject:
		isEmpty := func(p *tabs.Project) bool { return cursor.TabIn(p) == nil }
		open := slices.DeleteFunc(slices.Clone(set.Projects()), isEmpty)
		return cursor.FocusIn(cursor.TabIn(step(open, t.Project(), c.N)))
	case view.LastTab:
		return cursor.FocusIn(cmp.Or(cursor.Previous(), t))
	}
	return pane
}

// selectedTab returns nil if there is no such tab.
func selectedTab(c view.Command, set *tabs.Set, p *tabs.Project) *tabs.Tab {
	if c.Numbered {
		return set.Numbered(p, c.N)
	}
	if all := set.Tabs(); c.N >= 0 && c.N < len(all) {
		return all[c.N]
	}
	return nil
}

// step returns the item n places on from one, going round.
func step[T comparable](items []T, from T, n int) T {
	i := (slices.Index(items, from) + n) % len(items)
	if i < 0 {
		i += len(items)
	}
	return items[i]
}

// rearrangement returns the request that changes the layout, or nil if there is nothing to change.
func rearrangement(c view.Command, pane string, cursor *tabs.Cursor) ctl.Message {
	set := cursor.Set()
	t := set.TabOf(pane)
	switch c.Op {
	case view.Zoom:
		return ctl.ZoomRequest{PaneID: pane, Off: cursor.IsZoomedIn(t)}
	case view.Nudge:
		side, cells := t.BoxOf(pane).Nudged(t.Area(), c.Direction, c.N)
		return grow(t, pane, side, cells)
	case view.MoveEdge:
		distance := c.N - t.BoxOf(pane).Edge(c.Direction)
		return grow(t, pane, c.Direction, distance*c.Direction.Outward())
	case view.Equalize:
		return ctl.LayoutTabRequest{TabID: t.ID(), Layout: tabs.Equalize}
	case view.Arrange:
		return ctl.LayoutTabRequest{TabID: t.ID(), Layout: cmp.Or(c.Text, t.NextPreset())}
	case view.Rotate:
		return ctl.RotateTabRequest{TabID: t.ID()}
	case view.ShiftTab:
		place := cmp.Or(set.TabOf(c.Other), step(set.TabsOf(t.Project()), t, c.N))
		return ctl.MoveTabRequest{TabID: t.ID(), Number: place.Number()}
	case view.Swap:
		return ctl.SwapRequest{PaneID: pane, OtherPaneID: cmp.Or(c.Other, step(t.Panes(), pane, c.N))}
	case view.MoveToTab:
		if set.TabOf(c.Other) != t {
			return ctl.MoveRequest{PaneID: pane, ToPaneID: c.Other, NewTab: c.Other == ""}
		}
	}
	return nil
}

// grow passes over the tab's own edge, since a push against that is no mistake to report.
func grow(t *tabs.Tab, pane string, side layout.Direction, cells int) ctl.Message {
	if cells == 0 || t.BoxOf(pane).Edge(side) == t.Area().Edge(side) {
		return nil
	}
	return ctl.ResizeRequest{PaneID: pane, Edge: string(side), By: cells}
}
