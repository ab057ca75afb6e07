package team

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// When an agent can take text, and why not.

// awaitQuiet waits out each moment in which it cannot be told whether the agent takes text. The lock is held.
func (sub *submission) awaitQuiet(ctx context.Context) {
	s, a, t := sub.seat, sub.agent, sub.seat.team
	// Before its first prompt an agent drops Return, and a job's own task comes first.
	t.awaitFor(ctx, launchLimit, func() bool { return sub.isTask || s.isPastLaunch(a) })
	s.awaitFirstPrompt(ctx, a)
	// A key just sent to a dialog may be about to close it.
	t.await(ctx, func() bool { return !a.State.Waiting() || a.needsAttention() })
	// Between turns, a prompt would overtake one that is queued. The next turn's first hook
	// ends this wait; if that is slow to come, the turn has long since begun.
	for a.IsBetweenTurns() && ctx.Err() == nil && time.Since(a.turnEndedAt) < reportLimit {
		t.awaitFor(ctx, reportLimit-time.Since(a.turnEndedAt), func() bool { return !a.IsBetweenTurns() })
	}
	// A dialog that is about to open is as good as open.
	t.awaitFor(ctx, reportLimit, func() bool { return !a.DialogIsComing() })
	// Its screen may lag behind its report of an interrupt.
	promptIsBack := a.changedAt.Add(time.Duration(a.spec.Input.ClearDelayMS) * time.Millisecond)
	t.awaitFor(ctx, time.Until(promptIsBack), func() bool { return a.State != ctl.Disconnected })
}

// awaitFirstPrompt waits until an agent that has only just said that it is ready takes text.
func (s *Seat) awaitFirstPrompt(ctx context.Context, a *agent) {
	input := a.spec.Input
	hasMovedOn := func() bool { return a.gone || a.State != ctl.Idle }
	if input.ReadyText != nil && !hasMovedOn() {
		drawing, cancel := context.WithTimeout(ctx, takeLimit)
		defer cancel()
		s.team.unlocked(func() { s.term.AwaitText(drawing, input.ReadyText) })
	}
	readyAt := a.changedAt.Add(time.Duration(input.ReadyDelayMS) * time.Millisecond)
	s.team.awaitFor(ctx, time.Until(readyAt), hasMovedOn)
}

// isPastLaunch reports whether an agent has shown its prompt and begun any task that it was given, or never will.
func (s *Seat) isPastLaunch(a *agent) bool {
	if a.gone || a.State.Waiting() || s.job != nil && s.job.silent {
		return true
	}
	taskIsToCome := s.job != nil && a.Run == 0 && !a.taskless
	return a.State != ctl.Launching && !taskIsToCome
}

// refusal returns why text cannot go to the agent now, if it cannot.
func (s *Seat) refusal(a *agent, force bool) error {
	input := a.spec.Input
	titleTellsOfDialog := a.Silent() && input.DialogTitle != "" && strings.Contains(s.title, input.DialogTitle)
	switch {
	case s.closed:
		return pane.ErrClosed
	case a.gone:
		return pane.ErrEnded
	case a.settingUp:
		return ctl.AgentBlocked.Errorf("the job's setup is still running; wait until the job is running")
	case a.State == ctl.Launching:
		return ctl.AgentBlocked.Errorf("the agent has not shown its prompt and may be at a dialog; read its screen and answer with send-key")
	case a.Startup:
		return ctl.AgentBlocked.Errorf("the agent is at a start-up dialog (%s), which is the user's to answer", a.Message)
	case a.State == ctl.WaitingApproval:
		return ctl.AgentBlocked.Errorf("the agent is waiting for approval (%s), and Return would give it; use agent approve, agent deny or send-key", cmp.Or(a.Message, "see its screen"))
	case a.State == ctl.WaitingInput && input.QuestionMenu:
		return ctl.AgentBlocked.Errorf("the agent is showing a menu (%s), where Return would pick an entry; use agent answer or send-key", cmp.Or(a.Message, "see its screen"))
	case titleTellsOfDialog:
		return ctl.AgentBlocked.Errorf("the agent's title says that it shows a dialog, which Return would answer; read its screen and use send-key")
	case a.box.hasDraft() && !force:
		return errHumanTyping
	}
	return nil
}
