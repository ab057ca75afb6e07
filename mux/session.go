package mux

import (
	"cmp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/excerpt"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/words"
	"github.com/mytty-go/mytty/pane"
)

// SessionExec starts a session, and waits on its first output.
func (w *Workspace) SessionExec(call Call, r ctl.SessionExecRequest) (result ctl.SessionResult, err error) {
	w.forgetClosed(r.Name)
	turn, err := turnFor(r, r.SessionWait)
	if err != nil {
		return result, err
	} else if r.Name == "" || strings.TrimSpace(r.Command) == "" {
		return result, ctl.InvalidRequest.Errorf("a session needs a name, and a command given with -c")
	}
	project, err := w.projectFor(call, r.Project, &r.Directory)
	if err != nil {
		return result, err
	}
	// A pinned size keeps a person's look at the tab from changing how lines wrap.
	lone := tabs.UnviewedArea.Inner()
	start := ctl.Start{Name: r.Name, Directory: r.Directory, Env: r.Env, Cols: cmp.Or(r.Cols, lone.W), Rows: cmp.Or(r.Rows, lone.H)}
	program, err := w.baseProgram(call, start)
	if err != nil {
		return result, err
	}
	if r.PTY && r.Shell == "" && !r.UseShell {
		if start.Argv, err = words.Split(r.Command, r.ForcePTYMode); err != nil {
			return result, ctl.InvalidRequest.Errorf("%v", err)
		}
	} else {
		start.Argv = []string{cmp.Or(r.Shell, pane.Getenv(program.Env, "SHELL"), "/bin/sh"), "-c", r.Command}
	}
	if !r.PTY {
		program.Env = launch.With([]string{"PYTHONUNBUFFERED=1"}, program.Env...)
	}
	program.Pipes = !r.PTY
	program.Encoding = turn.Encoding

	o := w.openingFor(names.NewID(), program, start)
	o.session = r.Command
	o.project = project
	if r.Replace {
		if err := w.endSession(r.Name, o.plan.Program); err != nil {
			return result, err
		}
	}
	s, err := w.open(o)
	if err != nil {
		return result, failure.WithCode(ctl.SpawnFailed, err)
	}
	return w.converse(call, s, turn, r.SessionFormat, true)
}

// endSession makes way for a program, unless that could not start. A pane that is no session keeps its name.
func (w *Workspace) endSession(name string, next pane.Program) error {
	if err := next.Check(); err != nil {
		return failure.WithCode(ctl.SpawnFailed, err)
	}
	var gone <-chan struct{}
	err := w.commit(func() error {
		if s, err := w.find(name); err == nil && s.session && s.name == name {
			gone = w.close(s)
		}
		return nil
	})
	if gone != nil {
		<-gone
	}
	return err
}

// sessionWait waits on a pane's output, and sends nothing.
func (w *Workspace) sessionWait(call Call, r ctl.SessionWaitRequest) (ctl.SessionResult, error) {
	turn, err := turnFor(r, r.SessionWait)
	if err != nil {
		return ctl.SessionResult{}, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.SessionResult{}, err
	}
	return w.converse(call, s, turn, r.SessionFormat, false)
}

// SessionSend sends a line to a pane, and waits on the answer.
func (w *Workspace) SessionSend(call Call, r ctl.SessionSendRequest) (result ctl.SessionResult, err error) {
	turn, err := turnFor(r, r.SessionWait)
	if err != nil {
		return result, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return result, err
	}
	line := strings.ReplaceAll(r.Text, "\r\n", "\n")
	if !s.pane.OnPipes() {
		line = strings.ReplaceAll(line, "\n", "\r") // Return, as typed
	}
	encoded, err := encodeFor(s.pane.Encoding(turn.Encoding), line)
	if err != nil {
		return result, err
	}
	if err := s.pane.Ready(); err != nil {
		return result, s.inputError(err)
	}
	turn.Pasted = !s.pane.OnPipes() && s.pane.Info().Modes.BracketedPaste && (r.Paste || s.wouldChangeLines(r.Text))
	turn.Input, turn.Send = r.Text, func() error {
		_, err := w.Send(call, ctl.SendRequest{PaneID: s.id, Data: encoded, Paste: turn.Pasted, PressEnter: !r.NoEnter})
		return err
	}
	return w.converse(call, s, turn, r.SessionFormat, false)
}

// wouldChangeLines reports whether a line editor might indent or complete typed text. A shell's does so only
// at a tab. Its lines are otherwise typed, since a later one may be meant for the command that an earlier one starts.
func (s *slot) wouldChangeLines(text string) bool {
	return strings.Contains(text, "\n") && (strings.Contains(text, "\t") || s.pane.Activity() != pane.AtPrompt)
}

// turnFor checks a request, and returns the wait that it asks for.
func turnFor(request ctl.Message, r ctl.SessionWait) (pane.Turn, error) {
	trigger, triggerErr := screen.Compile(r.Trigger)
	limit, limitErr := timeout(r.TimeoutSeconds, defaultTimeout)
	turn := pane.Turn{
		Format: formatFor(r.SessionFormat), Trigger: trigger, NeedNewline: r.Newline,
		Timeout: limit, Idle: duration(r.IdleTimeoutSeconds), IdleAfter: r.IdleAfterFirstOutput, UntilInput: r.Until == "input",
	}
	return turn, cmp.Or(ctl.CheckChoices(request), triggerErr, limitErr, checkMaxBytes(r.MaxBytes))
}

func (w *Workspace) converse(call Call, s *slot, turn pane.Turn, format ctl.SessionFormat, isNew bool) (ctl.SessionResult, error) {
	windows := s.activity.WatchWindows()
	defer windows.Close()
	if !isNew {
		windows.Look() // one that is already open is not this input's doing
	}
	turn.Wake, turn.Interrupt = windows.Changes(isNew), windows.Look
	reason, err := s.pane.Converse(call, turn)
	if err := cmp.Or(err, call.Err()); err != nil { // output stays for a caller who is there to take it
		return ctl.SessionResult{}, s.inputError(err)
	}
	if reason == pane.Interrupted {
		reason = "gui_detected"
	}
	return w.sessionResult(s, reason, format, windows, func() pane.Passage {
		if format.Full {
			return s.pane.Recall(0, turn.Format)
		}
		return s.pane.TakeNew(turn.Format)
	}), nil
}

// SessionRead returns a pane's new output, or a part of its log.
func (w *Workspace) SessionRead(call Call, r ctl.SessionReadRequest) (result ctl.SessionResult, err error) {
	sel, selErr := screen.ParseSelection(r.Grep, r.Lines)
	format := formatFor(r.SessionFormat)
	s, err := w.lookUp(r.PaneID)
	if err = cmp.Or(selErr, ctl.CheckChoices(r), checkMaxBytes(r.MaxBytes), err); err != nil {
		return result, err
	}
	offset := *cmp.Or(r.Offset, new(int64))
	if offset < 0 {
		return result, ctl.InvalidRequest.Errorf("an offset cannot be negative")
	}
	s.pane.AwaitAnswer(call)
	windows := s.activity.WatchWindows()
	defer windows.Close()
	return w.sessionResult(s, "ok", r.SessionFormat, windows, func() pane.Passage {
		selects := r.Grep+r.Lines != ""
		if !selects && !r.Full && r.Offset == nil {
			return s.pane.TakeNew(format)
		}
		passage := s.pane.Recall(offset, format)
		if selects {
			rows := strings.Split(strings.TrimSuffix(passage.Text, "\n"), "\n")
			passage.Text = sel.Apply(rows)
		}
		return passage
	}), nil
}

func (w *Workspace) sessionResult(s *slot, reason pane.Reason, format ctl.SessionFormat, windows *activity.WindowWatch, output func() pane.Passage) ctl.SessionResult {
	// The program is looked at first, so that a result which says it has ended holds its last output.
	result := ctl.SessionResult{SessionID: w.sessionID(s), PaneID: s.id, Program: s.activity.Program()}
	passage := output()
	result.Output, result.OutputOffset, result.DroppedBytes = passage.Text, passage.End, passage.Dropped
	if format.MaxBytes > 0 {
		result.Output, result.OmittedBytes = excerpt.Of(passage.Text, format.MaxBytes)
	}
	result.Trigger.Matched, result.Trigger.Reason = reason == pane.Matched, string(reason)
	if !format.NoDebug {
		processes := s.activity.Look()
		windows.Look()
		result.Debug = &ctl.Debug{Processes: processes, GUIWindows: windows.Open, PendingEvents: s.activity.TakePending()}
	}
	return result
}
