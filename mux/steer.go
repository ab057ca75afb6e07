package mux

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// ActOnAgent approves, denies, interrupts, focuses, parks or closes a job.
func (w *Workspace) ActOnAgent(call Call, r ctl.AgentActionRequest) (ctl.OK, error) {
	j, s, err := w.openJob(r.JobID)
	if j != nil && s == nil && slices.Contains([]ctl.AgentAction{ctl.FocusAgent, ctl.ParkAgent, ctl.CloseAgent}, r.Action) {
		w.locked(func() { // a restored job has a pane, though no agent
			if s = w.slots[j.paneID]; s != nil {
				err = nil
			}
		})
	}
	switch {
	case j != nil && s == nil && r.Action == ctl.CloseAgent:
		return ctl.OK{}, nil
	case err != nil:
		return ctl.OK{}, err
	case r.Action == ctl.FocusAgent:
		return w.Focus(call, ctl.FocusRequest{PaneID: s.id})
	case r.Action == ctl.ParkAgent:
		return w.Park(call, ctl.ParkRequest{PaneID: s.id})
	case r.Action == ctl.CloseAgent:
		return w.ClosePane(call, ctl.ClosePaneRequest{PaneID: s.id})
	}
	var request int
	w.locked(func() { request = s.agent.Request })
	return ctl.OK{}, w.answer(call, s, s.agent, r.Action, request)
}

// keysFor returns the keys that do action now, which are none if there is nothing to interrupt.
// An approval or denial is only ever for the request that its sender knew of.
func (a *agent) keysFor(action ctl.AgentAction, request int) ([]string, error) {
	keys := a.spec.Input.Interrupt
	switch {
	case action == ctl.Interrupt && !a.Active():
		return nil, nil
	case action == ctl.Interrupt && a.State == ctl.WaitingApproval:
		keys = a.spec.Input.Deny
	case action == ctl.Interrupt:
	case a.Startup:
		return nil, ctl.AgentBlocked.Errorf("the agent is at a start-up dialog (%s), which is the user's to answer in its pane", a.Message)
	case a.State == ctl.WaitingInput && action == ctl.Approve:
		return nil, ctl.InvalidRequest.Errorf("the agent is asking a question, not for approval; answer it with send-key")
	case !a.needsAttention():
		return nil, ctl.InvalidRequest.Errorf("the agent is not asking for anything; it is %s", a.State)
	case a.Request != request:
		return nil, ctl.InvalidRequest.Errorf("the agent now asks for something else (%s); look before you answer", a.Message)
	case action == ctl.Approve && a.draft > 0:
		return nil, ctl.HumanTyping.Errorf("a person has unsent text in the agent's prompt, where the key could land; leave the request to them, or use send-key")
	case action == ctl.Approve:
		keys = a.spec.Input.Approve
	default:
		keys = a.spec.Input.Deny
	}
	if len(keys) == 0 {
		return nil, ctl.InvalidRequest.Errorf("the file for %s names no key for that; set it under [input], or use send-key", a.spec.Name)
	}
	return keys, nil
}

// answer presses the key for an action, and waits to see it work.
func (w *Workspace) answer(ctx context.Context, s *slot, a *agent, action ctl.AgentAction, request int) error {
	a.steering.Lock()
	defer a.steering.Unlock()
	w.awaitDialog(ctx, s)
	w.mu.Lock()
	defer w.mu.Unlock()
	if action == ctl.Interrupt { // a job's task may be just about to start
		w.awaitFor(ctx, launchLimit, func() bool { return a.Run > 0 || a.gone || a.State.Waiting() || s.job.silent })
	}
	keys, err := a.keysFor(action, request)
	run, several := a.Run, a.AsksSeveral()
	if err = cmp.Or(err, ctx.Err()); err != nil || keys == nil {
		return err
	}
	worked := func() bool {
		answered := !a.State.Waiting() || a.Request != request
		return !a.Active() || a.Run != run || action != ctl.Interrupt && answered
	}
	// An agent that is just starting a run may drop an interrupt, which is safe to repeat. An answer is not.
	presses, patience := 1, takeLimit
	if action == ctl.Interrupt {
		presses, patience = int(takeLimit/reportLimit), reportLimit
	} else if several {
		patience = reportLimit
	}
	for range presses {
		if w.unlocked(func() { err = s.pressNamed(keys) }); err != nil {
			return err
		}
		if !a.HasStatus && !worked() {
			w.apply(s, a.Answered(action == ctl.Approve))
		}
		if w.awaitFor(ctx, patience, worked) || several && action != ctl.Interrupt || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return ctl.InputNotDelivered.Errorf("the key was pressed but the agent did not react; read its screen")
}

// dialogLimit is how long a reported dialog is given to appear.
const dialogLimit = 3 * time.Second

// awaitDialog waits until a dialog that the agent has reported takes keys,
// and returns when the agent last changed.
func (w *Workspace) awaitDialog(ctx context.Context, s *slot) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	a := s.liveAgent()
	if a == nil {
		return time.Time{}
	}
	in, request := a.spec.Input, a.Request
	settled := func() bool { return !a.State.Waiting() || a.Startup || a.shown == request }
	if settled() {
		return a.changedAt
	}
	// The agent's report is what says that there is a dialog. These only say when it is on the screen.
	w.awaitFor(ctx, dialogLimit, func() bool { return settled() || strings.Contains(s.title, in.DialogTitle) })
	if in.DialogText != nil {
		drawing, cancel := context.WithTimeout(ctx, dialogLimit)
		defer cancel()
		w.unlocked(func() {
			_, _ = s.pane.WaitScreen(drawing, func(screen vt.Snapshot) bool { return shows(screen, in.DialogText) })
		})
	}
	w.awaitFor(ctx, time.Duration(in.DialogDelayMS)*time.Millisecond, settled)
	a.shown = request
	return time.Now()
}

// beforeKeys holds keys until a reported dialog takes them, and then has
// attention waits pass over that request while the agent reacts.
func (w *Workspace) beforeKeys(ctx context.Context, s *slot, keys []vt.Key) {
	w.awaitDialog(ctx, s)
	w.whileOpen(s, func() {
		if a := s.liveAgent(); a != nil {
			w.noteKeys(s, a, keys)
		}
	})
}

// noteKeys records keys that a person or a caller sent to an agent.
func (w *Workspace) noteKeys(s *slot, a *agent, keys []vt.Key) {
	names, waiting := make([]string, len(keys)), a.State.Waiting()
	for i, key := range keys {
		if names[i] = key.String(); clearsDraft(names[i], waiting) {
			a.draft, a.staged = 0, false
		}
	}
	if request := a.Request; waiting && a.answered != request {
		a.answered = request
		w.after(reportLimit, func() {
			if a.answered == request {
				a.answered = 0
			}
		})
	}
	// Hooks say nothing of an answer or an interrupt, so for such an agent the key is the news.
	switch in := a.spec.Input; {
	case a.HasStatus || !a.HasHooks || len(names) == 0:
	case waiting && (slices.Equal(names, in.Approve) || slices.Equal(names, []string{"enter"})):
		w.apply(s, a.Answered(true))
	case waiting && slices.Equal(names, in.Deny), !waiting && slices.Equal(names, in.Interrupt):
		w.apply(s, a.Answered(false))
	}
}
