package team

// A teammate is an agent that another has opened through tmux. It reports its own requests, but their dialogs are in its lead's pane.

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// teammateName is "" for any other agent.
func (a *agent) teammateName() string { return a.spec.TeammateName(a.argv) }

func (a *agent) asksInLead() bool { return a.State.Waiting() && !a.Startup && a.teammateName() != "" }

// mayRelay reports whether its dialog could be a teammate's.
func (a *agent) mayRelay() bool {
	relayed := a.spec.Teams.RelayedStatus
	return a.State.Waiting() && relayed != nil && relayed.MatchString(a.Message)
}

// runInLead presses the key only while the lead's dialog names this teammate, since several may be in line there. It takes the lock.
func (ans answer) runInLead(ctx context.Context, lead *Seat) error {
	t, a := ans.seat.team, ans.agent
	errElsewhere := ctl.AgentBlocked.Errorf("that is asked in its lead's pane, which shows something else now; go there to answer")
	var leader *agent
	if lead != nil {
		t.locked(func() { leader = lead.liveAgent() })
	}
	if leader == nil {
		return errElsewhere
	}
	return lead.term.Explain(leader.steering.do(ctx, func() error {
		isShown := lead.awaitSteadyText(ctx, a.spec.TeammateDialog(a.teammateName()), time.Duration(a.spec.Input.DialogDelayMS)*time.Millisecond)
		t.mu.Lock()
		defer t.mu.Unlock()
		t.awaitFor(ctx, reportLimit, leader.mayRelay)
		keys, err := ans.keys()
		err = cmp.Or(ans.shown.check(a), err)
		switch {
		case err != nil:
			return err
		case !isShown || !leader.mayRelay():
			return errElsewhere
		case leader.box.hasDraft() && ans.action == ctl.Approve:
			return errHumanTyping
		}
		t.unlocked(func() { err = lead.term.Press(keys) })
		isOver := func() bool { return !a.State.Waiting() || a.Request != ans.request }
		if err == nil && !t.awaitFor(ctx, takeLimit, isOver) {
			ans.seat.outdateShown(a)
			return ctl.InputNotDelivered.Errorf("the key was pressed in its lead's pane, but it did not react; look there")
		}
		return err
	}))
}

// awaitSteadyText reports whether a pattern comes on the screen, and is still there after a delay. The lock is not held.
func (s *Seat) awaitSteadyText(ctx context.Context, pattern *regexp.Regexp, delay time.Duration) bool {
	if pattern == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, dialogLimit)
	defer cancel()
	s.term.AwaitText(ctx, pattern)
	time.Sleep(delay) // nothing shows when a dialog starts to take keys
	return ctx.Err() == nil && s.term.Shows(pattern)
}
