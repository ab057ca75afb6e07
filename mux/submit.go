package mux

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/pane"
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

// A submission is text for an agent's prompt.
type submission struct {
	text     string
	enter    bool
	commands bool // a leading / or ! is meant
	force    bool
}

// SendAgent puts text in a job's prompt, and with PressEnter makes the job follow the run that it starts.
func (w *Workspace) SendAgent(call Call, r ctl.SendAgentRequest) (ctl.OK, error) {
	j, s, err := w.openJob(r.JobID)
	if err != nil {
		return ctl.OK{}, err
	}
	if err := w.submit(call, s, s.agent, submission{text: r.Text, enter: r.PressEnter, force: r.Force}); err != nil {
		return ctl.OK{}, err
	}
	if r.PressEnter {
		w.whileOpen(s, func() {
			j.finished = false
			w.apply(s, nil)
		})
	}
	return ctl.OK{}, nil
}

// addressee returns the agent that text sent to a pane would reach, if any.
func (w *Workspace) addressee(s *slot, enter bool) (*agent, error) {
	if enter {
		w.observe(s)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	a := s.liveAgent()
	switch {
	case a == nil && s.job == nil && enter:
		s.agent = nil // the line may start another, which a wait must not mistake for the last
	case a != nil && a.away:
		return nil, nil
	case a != nil && a.spec.Program == "" && a.State != ctl.WaitingApproval && !s.pane.Info().Modes.BracketedPaste:
		return nil, nil // some program that reports its status, but has no prompt box
	case a != nil && !enter && a.draft > 0:
		return nil, errHumanTyping
	case a != nil && !enter && !a.State.Waiting():
		a.staged = true
	}
	return a, nil
}

var errHumanTyping = ctl.HumanTyping.Errorf("a person has unsent text in the agent's prompt; try again later, or use `agent send --force`")

// refusal returns why text cannot go to the agent now, if it cannot.
func (a *agent) refusal(s *slot, force bool) error {
	switch {
	case s.tab == nil:
		return failure.PaneNotFound(s.id)
	case a.gone:
		return s.inputError(pane.ErrEnded)
	case a.State == ctl.Launching:
		return ctl.AgentBlocked.Errorf("the agent has not shown its prompt and may be at a dialog; read its screen and answer with send-key")
	case a.Startup:
		return ctl.AgentBlocked.Errorf("the agent is at a start-up dialog (%s), which is the user's to answer", a.Message)
	case a.State == ctl.WaitingApproval:
		return ctl.AgentBlocked.Errorf("the agent is waiting for approval (%s), and Return would give it; use agent approve, agent deny or send-key", cmp.Or(a.Message, "see its screen"))
	case a.State == ctl.WaitingInput && a.spec.Input.QuestionMenu:
		return ctl.AgentBlocked.Errorf("the agent is showing a menu (%s), where Return would pick an entry; answer with send-key", cmp.Or(a.Message, "see its screen"))
	case a.Silent() && a.spec.Input.DialogTitle != "" && strings.Contains(s.title, a.spec.Input.DialogTitle):
		return ctl.AgentBlocked.Errorf("the agent's title says that it shows a dialog, which Return would answer; read its screen and use send-key")
	case a.draft > 0 && !force:
		return errHumanTyping
	}
	return nil
}

// submit pastes text, presses Return once, and waits for the agent to show that it took it.
func (w *Workspace) submit(ctx context.Context, s *slot, a *agent, sub submission) error {
	a.steering.Lock()
	defer a.steering.Unlock()
	if err := s.pane.Send(pane.Text("")); err != nil {
		return s.inputError(err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	// Before its first prompt an agent drops Return, and a job's own task comes first.
	w.awaitFor(ctx, launchLimit, func() bool {
		return a.gone || a.State.Waiting() || a.State != ctl.Launching && (s.job == nil || a.Run > 0) || s.job != nil && s.job.silent
	})
	// A key just sent to a dialog may be about to close it.
	w.await(ctx, func() bool { return !a.State.Waiting() || a.needsAttention() })
	err := cmp.Or(a.refusal(s, sub.force), ctx.Err())
	prompts, request, wasActive := a.Prompts, a.Request, a.Active()
	stale := a.stale && !a.Active() && !a.staged && a.draft == 0 && sub.text != ""
	empty := strings.TrimSpace(sub.text) == "" && !a.staged && a.draft == 0
	isPrompt := !empty && (!sub.commands || !agentspec.IsCommand(sub.text))
	if err == nil && sub.enter && isPrompt {
		w.apply(s, a.Assume()) // first, since a silent agent may finish before the write returns
	}
	if err != nil {
		return err
	} else if empty && sub.enter && !sub.commands {
		return ctl.InvalidRequest.Errorf("there is no text to submit")
	}
	if stale {
		if w.unlocked(func() { err = s.pressNamed(a.spec.Input.Clear) }); err != nil {
			return err
		}
	}
	w.unlocked(func() { err = w.deliver(s, a, sub, wasActive) })
	if a.stale, a.staged = err != nil, err == nil && !sub.enter; err != nil || !sub.enter {
		return err
	}
	a.draft = 0
	taken := func() bool {
		return a.Prompts != prompts || a.Request != request || a.State == ctl.Running && wasActive && !a.HasHooks
	}
	switch {
	case a.Silent():
		return nil // it could not tell us
	case !isPrompt:
		if a.pending = !taken(); a.pending {
			w.after(reportLimit, func() { a.pending = false })
		}
		return nil
	}
	settled := func() bool { return taken() || a.gone }
	// An agent at work may keep a prompt for its next step, and say nothing until then.
	if wasActive && !w.awaitFor(ctx, reportLimit, settled) && a.State == ctl.Running {
		return nil
	}
	if w.awaitFor(ctx, takeLimit+time.Duration(len(sub.text)/takeRate)*time.Second, settled); taken() {
		return nil
	}
	a.stale = true
	return ctl.InputNotDelivered.Errorf("the text was written but the agent did not start on it; read its screen before sending again")
}

// deliver writes a submission the way the provider takes one.
func (w *Workspace) deliver(s *slot, a *agent, sub submission, atWork bool) error {
	var parts []pane.Encoder
	if sub.text != "" {
		for _, text := range a.spec.Pastes(sub.text, sub.commands) {
			parts = append(parts, pasted(text))
		}
	}
	gap := time.Duration(a.spec.Input.SubmitDelayMS) * time.Millisecond
	bracketed := s.pane.Info().Modes.BracketedPaste
	if !bracketed && strings.ContainsAny(sub.text, "\r\n") {
		return ctl.InputNotDelivered.Errorf("the agent takes no pastes, so each line would be submitted by itself; send one line")
	}
	// A dialog that opens as we write would take Return as a yes, so leave time to hear of one.
	if !bracketed || atWork && !a.spec.Input.PasteLeavesDialog {
		gap = max(gap, typingGap)
	}
	if sub.enter && gap == 0 {
		parts = append(parts, enterKey)
	}
	if err := s.pane.Send(together(parts...)); err != nil || !sub.enter || gap == 0 {
		return s.inputError(err)
	}
	time.Sleep(gap) // nothing shows when a program has finished with a paste
	var blocked bool
	w.locked(func() { blocked = errors.Is(a.refusal(s, true), ctl.AgentBlocked) })
	if blocked {
		return ctl.AgentBlocked.Errorf("a dialog opened as the text was written, so Return was not pressed; answer it, and read the screen before sending again")
	}
	return s.inputError(s.pane.Send(enterKey))
}

// pressNamed presses keys from a provider's file.
func (s *slot) pressNamed(names []string) error {
	keys, err := parseKeys(names, nil)
	if err != nil {
		return err
	}
	return s.press(keys)
}
