package mux

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// command does what a person asked for in the TUI. Unlike a request, it may move the focus.
func (v *Viewer) command(c view.Command) (err error) {
	w := v.w
	if v.client.Use() {
		w.followViewers()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	s := cmp.Or(w.slots[c.Pane], w.focused())
	if s == nil || c.Pane != "" && s.id != c.Pane {
		return failure.PaneNotFound(c.Pane)
	}
	defer w.touch()
	switch j := s.seat.Describe().StoppedJob; {
	case c.Op == view.Split || c.Op == view.NewTab:
		w.unlocked(func() { err = v.open(c, s) })
	case c.Op != view.Resume:
		err = v.run(c, s)
	case j == "":
		err = ctl.InvalidRequest.Errorf("there is no stopped worker in this pane")
	default:
		w.unlocked(func() { _, err = w.ResumeAgent(v.call, ctl.ResumeAgentRequest{JobID: ctl.ID(j)}) })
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

// run does a command that opens nothing.
func (v *Viewer) run(c view.Command, s *slot) error {
	w := v.w
	switch c.Op {
	case view.ClosePane, view.CloseTab:
		slots := []*slot{s}
		if c.Op == view.CloseTab {
			slots = w.slotsOf(s.tab)
		}
		if !c.Confirmed && slices.ContainsFunc(slots, (*slot).runsSomething) {
			return ctl.InvalidRequest.Errorf("a program has just started there; ask again to confirm")
		}
		w.close(slots...)
	case view.Park:
		return w.park(s)
	case view.Rename:
		if c.Text != "" {
			if err := w.checkName(c.Text, s); err != nil {
				return err
			}
		}
		s.name = c.Text
	case view.RenameTab:
		if c.Text != "" && !names.IsLabel(c.Text) {
			return ctl.InvalidRequest.Errorf("a name is %d characters at most", names.MaxLabel)
		}
		s.tab.name = c.Text
	case view.Dismiss:
		s.seat.Dismiss()
	case view.Approve, view.Deny:
		return v.answer(c, s)
	case view.Accept, view.Decline:
		w.viewers.Answer(c.N, c.Op == view.Accept)
	default:
		w.rearrange(c, s)
		w.focus(w.destination(c, s))
	}
	return nil
}

// answer approves or denies the request that the person was shown, and no other.
func (v *Viewer) answer(c view.Command, s *slot) error {
	action := map[view.Op]ctl.AgentAction{view.Approve: ctl.Approve, view.Deny: ctl.Deny}[c.Op]
	// The dialog may take a second to be ready, and the person's typing must not wait for it.
	go func() {
		defer v.w.guard.Contain("an answer")
		v.complain(s.seat.AnswerShown(v.call, action, c.N, c.Since))
	}()
	return nil
}

// rearrange does a command that changes a layout.
func (w *Workspace) rearrange(c view.Command, s *slot) {
	t := s.tab
	switch c.Op {
	case view.Zoom:
		zoomed := !t.zoomed && t.root.First != nil
		w.focus(s)
		t.zoomed = zoomed
		return
	case view.Nudge:
		t.root.Nudge(t.area, s.id, c.Direction, c.N)
	case view.MoveEdge:
		t.root.MoveEdge(t.area, s.id, c.Direction, c.N)
	case view.Equalize:
		t.root.Equalize()
	case view.Swap:
		t.root.Swap(s.id, cmp.Or(c.Other, step(w.slotsOf(t), s, c.N).id))
	case view.MoveToTab:
		if other := w.slots[c.Other]; other == nil && t.root.First != nil {
			w.unplace(s)
			w.place(s, spot{box: t.area})
		} else if other != nil && other.tab != t {
			w.moveInto(other.tab, s)
		}
	default:
		return
	}
	s.tab.zoomed = false
}

// destination returns the pane that has the focus after a command.
func (w *Workspace) destination(c view.Command, s *slot) *slot {
	switch t := s.tab; c.Op {
	case view.FocusToward:
		id, _ := layout.Neighbour(t.root.Boxes(t.area), s.id, c.Direction)
		return cmp.Or(w.slots[id], s)
	case view.FocusNext:
		return step(w.slotsOf(t), s, 1)
	case view.FocusLast:
		return cmp.Or(t.last, s)
	case view.SelectTab:
		if c.N >= 0 && c.N < len(w.tabs) {
			return w.tabs[c.N].focus
		}
	case view.StepTab:
		return step(w.tabs, t, c.N).focus
	case view.LastTab:
		return cmp.Or(w.previous, t).focus
	}
	return s
}

// step returns the item n places on from one, going round.
func step[T comparable](items []T, from T, n int) T {
	return items[((slices.Index(items, from)+n)%len(items)+len(items))%len(items)]
}

// Scrollback returns a pane's history and screen, for a TUI's copy mode.
func (w *Workspace) Scrollback(_ Call, r view.ScrollbackRequest) (view.Scrollback, error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return view.Scrollback{}, err
	}
	history, screen := s.pane.Scrollback()
	if screen.Alternate { // the history is not what came before this screen
		history = nil
	}
	reply := view.Scrollback{Cols: screen.Cols, Rows: len(screen.Lines), Cursor: screen.Cursor}
	for _, line := range append(history, screen.Lines...) {
		reply.Lines = append(reply.Lines, []byte(line))
	}
	return reply, nil
}
