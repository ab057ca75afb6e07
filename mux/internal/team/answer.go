package team

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// dialogLimit is how long a reported dialog is given to appear.
const dialogLimit = 3 * time.Second

// An answer is an approval, a denial or an interrupt on its way to an agent.
type answer struct {
	seat    *Seat
	agent   *agent
	action  ctl.AgentAction
	request int // the one that its sender knew of; it is never for another
	shown   *Shown
}

// Answer approves, denies or interrupts a job, and waits to see that work.
func (t *Team) Answer(ctx context.Context, id ctl.ID, action ctl.AgentAction) error {
	_, s, a, err := t.findWorker(id)
	if err != nil {
		return err
	}
	ans := answer{seat: s, agent: a, action: action}
	t.locked(func() { ans.request = a.Request })
	return ans.run(ctx)
}

// run takes the lock.
func (ans answer) run(ctx context.Context) error {
	s := ans.seat
	return s.term.Explain(ans.agent.steering.do(ctx, func() error {
		s.team.mu.Lock()
		defer s.team.mu.Unlock()
		if err := ans.shown.check(ans.agent); err != nil {
			return err
		}
		s.awaitDialog(ctx)
		if ans.action == ctl.Interrupt { // a job's task may be just about to start
			s.team.awaitFor(ctx, launchLimit, func() bool { return s.isPastLaunch(ans.agent) })
		}
		keys, err := ans.keys()
		if err := cmp.Or(err, ctx.Err()); err != nil || keys == nil {
			return err
		}
		return ans.press(ctx, keys)
	}))
}

// keys returns the keys that do the action now, which are none if there is nothing to interrupt.
func (ans answer) keys() ([]string, error) {
	a := ans.agent
	var keys []string
	switch {
	case ans.action == ctl.Interrupt && !a.Active():
		return nil, nil
	case ans.action == ctl.Interrupt && a.State == ctl.WaitingApproval:
		keys = a.spec.Input.Deny
	case ans.action == ctl.Interrupt:
		keys = a.spec.Input.Interrupt
	case a.Startup:
		return nil, ctl.AgentBlocked.Errorf("the agent is at a start-up dialog (%s), which is the user's to answer in its pane", a.Message)
	case a.State == ctl.WaitingInput && ans.action == ctl.Approve:
		return nil, ctl.InvalidRequest.Errorf("the agent is asking a question, not for approval; answer it with send-key")
	case !a.needsAttention():
		return nil, ctl.InvalidRequest.Errorf("the agent is not asking for anything; it is %s", a.State)
	case a.Request != ans.request:
		return nil, ctl.InvalidRequest.Errorf("the agent now asks for something else (%s); look before you answer", a.Message)
	case ans.action == ctl.Approve && a.box.hasDraft():
		return nil, ctl.HumanTyping.Errorf("a person has unsent text in the agent's prompt, where the key could land; leave the request to them, or use send-key")
	case ans.action == ctl.Approve:
		keys = a.spec.Input.Approve
	default:
		keys = a.spec.Input.Deny
	}
	if len(keys) == 0 {
		return nil, ctl.InvalidRequest.Errorf("the file for %s names no key for that; set it under [input], or use send-key", a.spec.Name)
	}
	return keys, nil
}

// press presses the keys, and waits to see them work.
func (ans answer) press(ctx context.Context, keys []string) error {
	s, a := ans.seat, ans.agent
	interrupts := ans.action == ctl.Interrupt
	run := a.Run
	worked := func() bool {
		runIsOver := !a.Active() || a.Run != run
		requestIsOver := !a.State.Waiting() || a.Request != ans.request
		return runIsOver || !interrupts && requestIsOver
	}
	// The next of several requests may follow with no report, so silence is then no failure.
	silenceIsSuccess := !interrupts && a.AsksSeveral()

	presses, patience := 1, takeLimit
	switch {
	case interrupts: // an agent that is just starting a run may drop one, and it is safe to repeat
		presses, patience = int(takeLimit/reportLimit), reportLimit
	case silenceIsSuccess:
		patience = reportLimit
	}
	for range presses {
		var err error
		s.team.unlocked(func() { err = s.term.Press(keys) })
		if err != nil {
			return err
		}
		if a.keyIsTheNews(ans.action == ctl.Approve) && !worked() {
			s.apply(a, a.Answered(ans.action == ctl.Approve))
		}
		reacted := s.team.awaitFor(ctx, patience, worked)
		if !reacted && !interrupts {
			s.outdateShown(a)
		}
		if !reacted && silenceIsSuccess && s.job != nil {
			s.job.renewNews()
			s.touch()
		}
		if reacted || silenceIsSuccess || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return ctl.InputNotDelivered.Errorf("the key was pressed but the agent did not react; read its screen")
}

// awaitDialog waits until a dialog that the agent has reported takes keys,
// and returns when the agent last changed.
func (s *Seat) awaitDialog(ctx context.Context) time.Time {
	a, t := s.liveAgent(), s.team
	if a == nil {
		return time.Time{}
	}
	input, request := a.spec.Input, a.Request
	needsNoWait := func() bool { return !a.State.Waiting() || a.Startup || a.box.isShown(request) }
	if needsNoWait() {
		return a.changedAt
	}
	// The agent's report is what says that there is a dialog. These only say when it is on the screen.
	t.awaitFor(ctx, dialogLimit, func() bool { return needsNoWait() || strings.Contains(s.title, input.DialogTitle) })
	drawing, cancel := context.WithTimeout(ctx, dialogLimit)
	defer cancel()
	isDrawn := func() (drawn bool) {
		t.unlocked(func() { drawn = input.DialogText == nil || s.term.Shows(input.DialogText) })
		return drawn
	}
	// Input that came as the dialog opened may make the agent take it back for a while, so look again after the delay.
	for again := true; again; again = !needsNoWait() && drawing.Err() == nil && !isDrawn() {
		if input.DialogText != nil {
			t.unlocked(func() { s.term.AwaitText(drawing, input.DialogText) })
		}
		t.awaitFor(ctx, time.Duration(input.DialogDelayMS)*time.Millisecond, needsNoWait)
	}
	a.box.dialogShown(request)
	return time.Now()
}
