package view

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

// Inbox returns the agents that wait, oldest first, and then the outcomes that nobody has seen.
func (l *Layout) Inbox() []Pane {
	items := slices.DeleteFunc(slices.Clone(l.Panes), func(p Pane) bool {
		needsNobody := !p.State.Waiting() && p.State != ctl.LaunchFailed && (!p.State.Completed() || !p.Unseen)
		return needsNobody || p.OnlyRelays(l.Panes)
	})
	rank := func(p Pane) int { return map[bool]int{false: 1}[p.State.Waiting()] }
	slices.SortStableFunc(items, func(a, b Pane) int { return cmp.Or(rank(a)-rank(b), a.Since.Compare(b.Since)) })
	return items
}

// OnlyRelays reports whether a lead's request is a teammate's, which says more about it.
func (p Pane) OnlyRelays(all []Pane) bool {
	return p.MayRelay && slices.ContainsFunc(all, func(other Pane) bool { return other.AsksInLead && other.Lead == p.ID })
}
