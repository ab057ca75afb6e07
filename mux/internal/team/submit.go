package team

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

const (
	// takeLimit is how long an agent has to show that it took a prompt, plus a second for each takeRate bytes.
	takeLimit = 10 * time.Second
	takeRate  = 5000
	// reportLimit is how long an agent has to report the effect of a key or a command.
	reportLimit = 2 * time.Second
	// typingGap separates unbracketed text from its Return, which a prompt would take as part of a paste.
	typingGap = 200 * time.Millisecond
)

var errHumanTyping = ctl.HumanTyping.Errorf("a person has unsent text in the agent's prompt; try again later, or use `agent send --force`")

// A submission is text on its way to an agent's prompt. It is admitted, written and confirmed.
type submission struct {
	seat     *Seat
	agent    *agent
	text     string
	enter    bool
	commands bool // a leading / or ! is meant
	force    bool
	isTask   bool   // it is the job's own task, for which any other waits
	shown    *Shown // the question that it answers, if a person was shown one

	// As of when it was admitted.
	isPrompt    bool // and not a command, or a bare Return
	clearFirst  bool
	wasActive   bool
	prompts     int
	request     int
	endsSession string      // the conversation that this command leaves, if it does
	owed        *owedPrompt // nil unless its text can confirm it
}

// Send puts text in a job's prompt, and with PressEnter makes the job follow the run that it starts.
func (t *Team) Send(ctx context.Context, r ctl.SendAgentRequest) error {
	j, s, a, err := t.findWorker(r.JobID)
	if err != nil {
		return err
	}
	sub := submission{seat: s, agent: a, text: r.Text, enter: r.PressEnter, force: r.Force}
	err = sub.run(ctx)
	if errors.Is(err, ctl.PaneExited) {
		return ctl.PaneExited.Errorf("the worker's program has ended; `agent resume` starts it again, and takes the text as --task")
	}
	if err != nil {
		return err
	}
	if r.PressEnter {
		s.whileOpen(j.followNextRun)
	}
	return nil
}

// Offer is told of text that a caller sends to the pane. If Return would submit
// it to an agent, Offer does that, with all the checks. Otherwise it is the caller's to write.
func (s *Seat) Offer(ctx context.Context, text string, enter bool) (submitted bool, err error) {
	a, err := s.addressee(text, enter)
	if err != nil || a == nil || !enter {
		return false, err
	}
	sub := submission{seat: s, agent: a, text: text, enter: true, commands: true}
	return true, sub.run(ctx)
}

// addressee returns the agent that text sent to the pane would reach, if any. It takes the lock.
func (s *Seat) addressee(text string, enter bool) (*agent, error) {
	takesPastes := s.term.TakesPastes()
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	a := s.liveAgent()
	if a == nil {
		if enter && s.job == nil {
			s.agent = nil // the line may start another, which a wait must not mistake for the last
			s.touchQuietly()
		}
		return nil, nil
	}
	s.touchQuietly()
	// Some program that reports its status, but shows no prompt box.
	hasNoPrompt := a.spec.Program == "" && a.State != ctl.WaitingApproval && !takesPastes
	switch {
	case a.away || hasNoPrompt:
		return nil, nil
	case !enter && a.box.hasDraft():
		return nil, errHumanTyping
	case !enter && !a.State.Waiting():
		a.box.typedInto()
	}
	// A command, or a key written as bytes.
	if strings.HasPrefix(strings.TrimSpace(text), "/") || strings.ContainsAny(text, "\x1b\t") {
		a.modeTouchedAt = time.Now()
	}
	return a, nil
}

// run pastes the text, presses Return once, and waits for the agent to show that it took it.
// It and its steps each take the lock as they need it.
func (sub *submission) run(ctx context.Context) error {
	term := sub.seat.term
	return term.Explain(sub.agent.steering.do(ctx, func() error {
		if err := term.Ready(); err != nil {
			return err
		}
		if err := sub.admit(ctx); err != nil {
			return err
		}
		err := sub.write()
		sub.finishWriting(err)
		if err != nil {
			return err
		}
		return sub.confirm(ctx)
	}))
}

// admit waits until the agent can be told whether it takes text, and notes how it stands.
func (sub *submission) admit(ctx context.Context) error {
	s, a, t := sub.seat, sub.agent, sub.seat.team
	t.mu.Lock()
	defer t.mu.Unlock()
	sub.awaitQuiet(ctx)
	if err := cmp.Or(sub.shown.check(a), s.refusal(a, sub.force), ctx.Err()); err != nil {
		return err
	}
	if a.Active() && a.box.isDirty() && len(a.spec.Input.Clear) > 0 {
		return ctl.AgentBlocked.Errorf("the agent's prompt holds text that was refused, which is cleared when this run ends; send again then")
	}
	isEmpty := strings.TrimSpace(sub.text) == "" && !a.box.holdsText()
	if isEmpty && sub.enter && !sub.commands {
		return ctl.InvalidRequest.Errorf("there is no text to submit")
	}
	isCommand := sub.commands && agentspec.IsCommand(sub.text)
	sub.isPrompt = !isEmpty && !isCommand
	sub.clearFirst = a.box.needsClearing() && !a.Active() && sub.text != ""
	sub.wasActive = a.Active()
	sub.prompts = a.Prompts
	sub.request = a.Request
	a.box.setWriting(true)
	s.touchQuietly()
	if sub.enter && sub.commands {
		a.box.othersSubmitted()
	}
	if pattern := a.spec.Input.NewConversation; isCommand && !a.Active() && pattern != nil && pattern.MatchString(sub.text) {
		sub.endsSession = a.Session
		a.ExpectNoRun()
	}
	if !sub.enter || !sub.isPrompt {
		return nil
	}
	// Both now, since the agent may answer before the write returns.
	if a.spec.Hooks.Fields.Prompt != "" {
		sub.owed = a.box.owe(sub.text, a.Run)
	}
	s.apply(a, a.Assume())
	return nil
}

// finishWriting records how the write went.
func (sub *submission) finishWriting(err error) {
	s, a := sub.seat, sub.agent
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	a.box.setWriting(false)
	switch {
	case err == nil:
		a.box.written(sub.enter)
	case errors.Is(err, ctl.AgentBlocked):
		a.box.writeOff(sub.owed)
		a.box.abandoned()
	default:
		a.box.writeOff(sub.owed)
		a.box.leftBehind()
	}
	s.apply(a, nil)
}

// write writes the text, and any Return, the way the provider takes them.
func (sub *submission) write() error {
	s, spec := sub.seat, sub.agent.spec
	if sub.clearFirst {
		if err := s.clearBox(sub.agent); err != nil {
			return err
		}
	}
	takesPastes := s.term.TakesPastes()
	if !takesPastes && strings.ContainsAny(sub.text, "\r\n") {
		return ctl.InputNotDelivered.Errorf("the agent takes no pastes, so each line would be submitted by itself; send one line")
	}
	var pastes []string
	if sub.text != "" {
		pastes = spec.Pastes(sub.text, sub.commands)
	}
	gap := time.Duration(spec.Input.SubmitDelayMS) * time.Millisecond
	// A dialog that opens as we write would take Return as a yes, so leave time to hear of one.
	dialogMayOpen := sub.wasActive && !spec.Input.PasteLeavesDialog
	if !takesPastes || dialogMayOpen {
		gap = max(gap, typingGap)
	}
	if !sub.enter || gap == 0 {
		return s.term.Paste(pastes, sub.enter)
	}

	if err := s.term.Paste(pastes, false); err != nil {
		return err
	}
	time.Sleep(gap) // nothing shows when a program has finished with a paste
	var refusal error
	s.team.locked(func() { refusal = s.refusal(sub.agent, true) })
	if errors.Is(refusal, ctl.AgentBlocked) {
		return ctl.AgentBlocked.Errorf("a dialog opened as the text was written, so Return was not pressed; answer it, and then send again")
	}
	return s.term.Paste(nil, true)
}

// confirm waits for the agent to show that it took what was written.
func (sub *submission) confirm(ctx context.Context) error {
	a, t := sub.agent, sub.seat.team
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case !sub.enter:
		return nil
	case a.Silent():
		return nil // it could not tell us
	case !sub.isPrompt:
		sub.followCommand()
		return nil
	}
	isDecided := func() bool { return sub.isTaken() || a.gone }
	if sub.wasActive {
		t.awaitFor(ctx, reportLimit, isDecided)
		// An agent at work may keep a prompt for its next step, and say nothing until then.
		if !isDecided() && a.Active() {
			return nil
		}
	}
	if a.spec.Input.RepeatReturn && !sub.wasActive {
		reacted := t.awaitFor(ctx, reportLimit, isDecided)
		if !reacted && !a.box.hasDraft() {
			t.unlocked(func() { _ = sub.seat.term.Paste(nil, true) }) // if that fails, the text is not taken
		}
	}
	t.awaitFor(ctx, takeLimit+time.Duration(len(sub.text)/takeRate)*time.Second, isDecided)
	if sub.isTaken() {
		return nil
	}
	a.box.writeOff(sub.owed)
	a.box.leftBehind()
	sub.seat.apply(a, nil)
	return ctl.InputNotDelivered.Errorf("the text was written but the agent did not start on it; read its screen before sending again")
}

// followCommand notes what a command, or a bare Return, may have done.
func (sub *submission) followCommand() {
	s, a := sub.seat, sub.agent
	if !sub.isTaken() {
		a.box.expectRun()
		s.touchQuietly()
		s.after(reportLimit, a.box.forgetCommand)
	}
	// A hook may already have named the new one.
	if sub.endsSession == "" || sub.endsSession != a.Session {
		return
	}
	a.ForgetSession()
	if s.job != nil {
		s.job.forgetSession()
	}
	s.touch()
}

func (sub *submission) isTaken() bool {
	a := sub.agent
	if sub.owed != nil && a.confirmsPrompts {
		return !a.box.owes(sub.owed) && !a.box.isDirty()
	}
	// Without hooks, an agent at work never says that it has queued a prompt.
	queuesUnseen := sub.wasActive && a.State == ctl.Running && !a.HasHooks
	return a.Prompts != sub.prompts || a.Request != sub.request || queuesUnseen
}
