package mux

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/viewer"
)

// command does what a person asked for in the TUI. Apart from what
// only a person may do, it becomes ordinary requests and takes their routes.
func (v *Viewer) command(c view.Command) error {
	w := v.w
	look := v.client.Look()
	movesOnlyItself := look.Cursor != nil && c.Op.OnlyLooks()
	if look.ReadOnly && !movesOnlyItself {
		return errOnlyWatches
	}
	if v.client.Use() {
		w.followViewers()
	}
	s, requests := v.translate(c)
	if s == nil {
		return failure.PaneNotFound(c.Pane)
	}
	if c.Unless != nil && !look.ReadOnly && s.hasInFront(c.Unless.Programs) {
		return v.typeText(c.Unless.Keys, nil)
	}
	switch c.Op {
	case view.RunScript:
		return v.runScript(s, c.Script)
	case view.SyncTyping:
		return v.toggleSync(s)
	case view.Accept, view.Decline:
		w.viewers.Answer(c.N, c.Op == view.Accept)
		return nil
	case view.Approve:
		v.answer(s, ctl.Approve, c)
		return nil
	case view.Deny:
		v.answer(s, ctl.Deny, c)
		return nil
	case view.Dismiss:
		s.seat.Dismiss()
		return nil
	case view.Resume:
		return v.resume(s)
	case view.ClosePane, view.CloseTab:
		if !c.Confirmed && slices.ContainsFunc(v.closedBy(c, s), (*slot).runsSomething) {
			return ctl.InvalidRequest.Errorf("a program has just started there; ask again to confirm")
		}
	}
	return v.do(s, requests...)
}

// translate returns the pane that a command is about, and the requests that it stands for.
func (v *Viewer) translate(c view.Command) (*slot, []ctl.Message) {
	v.w.mu.Lock()
	defer v.w.mu.Unlock()
	s := v.w.slots[cmp.Or(c.Pane, v.place().Focused())]
	if s == nil {
		return nil, nil
	}
	return s, viewer.Requests(c, s.id, v.place())
}

// do carries out requests in turn. A pane that one opens starts where from is, and gets the focus.
func (v *Viewer) do(from *slot, requests ...ctl.Message) error {
	for _, request := range requests {
		call := v.call
		switch request.(type) {
		case ctl.NewTabRequest, ctl.OpenProjectRequest:
			call.Directory = from.directory()
		}
		reply, err := v.w.Do(call, request)
		if opened, ok := reply.(ctl.NewPane); ok && err == nil {
			_, err = v.w.Do(call, ctl.FocusRequest{PaneID: opened.PaneID})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// closedBy returns the panes that a command to close s, or its tab, would end.
func (v *Viewer) closedBy(c view.Command, s *slot) (slots []*slot) {
	v.w.whileOpen(s, func() {
		slots = []*slot{s}
		if c.Op == view.CloseTab {
			slots = v.w.slotsOf(v.w.tabs.TabOf(s.id).Panes())
		}
	})
	return slots
}

func (v *Viewer) toggleSync(s *slot) error {
	_, err := v.w.commitToTab(s.id, func(t *tabs.Tab) error {
		v.w.tabs.Sync(t, !t.IsSynced())
		return nil
	})
	return err
}

func (v *Viewer) resume(s *slot) error {
	job := s.seat.Describe().StoppedJob
	if job == "" {
		return ctl.InvalidRequest.Errorf("there is no stopped worker in this pane")
	}
	return v.do(s, ctl.ResumeAgentRequest{JobID: ctl.ID(job)})
}

// answer works in the background. The dialog may take a second to be ready, and the person's typing must not wait for it.
func (v *Viewer) answer(s *slot, action ctl.AgentAction, c view.Command) {
	shown := team.Shown{Request: c.N, Since: c.Since}
	v.w.guard.Go("an answer", func() { v.complain(s.seat.AnswerShown(v.call, action, shown, v.w.seatOf(s.lead))) })
}
