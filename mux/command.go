package mux

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// command does what a person asked for in the TUI.
func (v *Viewer) command(c view.Command) (err error) {
	w := v.w
	if v.client.Use() {
		w.followViewers()
	}
	var s *slot
	var closing []*slot
	w.locked(func() {
		s = w.slots[cmp.Or(c.Pane, v.cursor.Focused())]
		closing = []*slot{s}
		if s != nil && c.Op == view.CloseTab {
			closing = w.slotsOf(w.tabs.TabOf(s.id).Panes())
		}
	})
	if s == nil {
		return failure.PaneNotFound(c.Pane)
	}
	switch c.Op {
	case view.Split, view.NewTab:
		return v.open(c, s)
	case view.Resume:
		job := s.seat.Describe().StoppedJob
		if job == "" {
			return ctl.InvalidRequest.Errorf("there is no stopped worker in this pane")
		}
		_, err = w.ResumeAgent(v.call, ctl.ResumeAgentRequest{JobID: ctl.ID(job)})
	case view.ClosePane, view.CloseTab:
		if !c.Confirmed && slices.ContainsFunc(closing, (*slot).runsSomething) {
			return ctl.InvalidRequest.Errorf("a program has just started there; ask again to confirm")
		}
		for _, s := range closing {
			_, err = w.ClosePane(v.call, ctl.ClosePaneRequest{PaneID: s.id})
		}
	case view.Park:
		_, err = w.Park(v.call, ctl.ParkRequest{PaneID: s.id})
	case view.Dismiss:
		s.seat.Dismiss()
	case view.Approve, view.Deny:
		action := map[view.Op]ctl.AgentAction{view.Approve: ctl.Approve, view.Deny: ctl.Deny}[c.Op]
		w.guard.Go("an answer", func() { v.complain(s.seat.AnswerShown(v.call, action, c.N, c.Since)) })
	case view.Accept, view.Decline:
		w.viewers.Answer(c.N, c.Op == view.Accept)
	default:
		_, err = w.commitTo(s.id, func(s *slot) error { return v.rearrange(c, s) })
	}
	return err
}

// open opens a shell where s is, and gives it the focus.
func (v *Viewer) open(c view.Command, s *slot) (err error) {
	w, call := v.w, v.call
	call.Directory = s.pane.Directory()
	var opened ctl.NewPane
	if c.Op == view.Split {
		opened, err = w.Split(call, ctl.SplitRequest{PaneID: s.id, Direction: string(c.Direction)})
	} else {
		opened, err = w.NewTab(call, ctl.NewTabRequest{})
	}
	if err == nil {
		_, err = w.Focus(call, ctl.FocusRequest{PaneID: opened.PaneID})
	}
	return err
}

func (v *Viewer) rearrange(c view.Command, s *slot) (err error) {
	set, id := v.w.tabs, s.id
	t := set.TabOf(id)
	switch c.Op {
	case view.Rename:
		if c.Text == "" {
			s.name = ""
			return nil
		}
		return v.w.setName(s, c.Text)
	case view.RenameTab:
		return set.Rename(t, c.Text)
	case view.Zoom:
		if t.Zoomed() != "" {
			set.Unzoom(id)
		} else {
			set.Zoom(id)
		}
	case view.Nudge:
		sides := []layout.Direction{layout.Right, layout.Left}
		if c.Direction == layout.Up || c.Direction == layout.Down {
			sides = []layout.Direction{layout.Down, layout.Up}
		}
		if cells := c.N * c.Direction.Outward(); set.Grow(id, sides[0], cells) != nil {
			_ = set.Grow(id, sides[1], -cells)
		}
	case view.MoveEdge:
		_ = set.Grow(id, c.Direction, (c.N-t.BoxOf(id).Edge(c.Direction))*c.Direction.Outward())
	case view.Equalize:
		set.Equalize(t)
	case view.Swap:
		if other := cmp.Or(c.Other, step(t.Panes(), id, c.N)); set.TabOf(other) != nil {
			set.Swap(id, other)
		}
	case view.MoveToTab:
		if other := set.TabOf(c.Other); other == nil {
			set.MoveToOwnTab(id)
		} else if other != t {
			err = set.Move(id, c.Other, "")
		}
	case view.FocusToward:
		next, _ := layout.Neighbour(t.Boxes(), id, c.Direction)
		id = cmp.Or(next, id)
	case view.FocusNext:
		id = step(t.Panes(), id, 1)
	case view.FocusLast:
		id = cmp.Or(v.cursor.LastIn(t), id)
	case view.SelectTab:
		if c.N >= 0 && c.N < len(set.Tabs()) {
			id = v.cursor.FocusIn(set.Tabs()[c.N])
		}
	case view.StepTab:
		id = v.cursor.FocusIn(step(set.Tabs(), t, c.N))
	case view.LastTab:
		id = v.cursor.FocusIn(cmp.Or(v.cursor.Previous(), t))
	}
	v.cursor.Focus(id)
	return err
}

// step returns the item n places on from one, going round.
func step[T comparable](items []T, from T, n int) T {
	return items[((slices.Index(items, from)+n)%len(items)+len(items))%len(items)]
}
