package mux

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/hookfile"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// An agent is the agent program in a pane, whether a job or a person started it.
type agent struct {
	*agentstate.Tracker
	spec      *agentspec.Spec
	argv, env []string      // as it was started
	process   *pane.Process // nil for a job's, whose exit the pane reports
	reports   bool          // it should send status or hooks
	gone      bool
	away      bool // alive, but another program has the terminal
	runID     string
	runAt     time.Time // when that run started
	changedAt time.Time

	steering sync.Mutex // one send or answer at a time
	draft    draft
	staged   bool // the prompt box holds text that a send left unsubmitted
	stale    bool // it may hold an interrupted prompt, or one that the agent did not take
	shown    int  // the last Request whose dialog is known to take keys
	answered int  // the Request that keys were just sent to
	pending  bool // a command was just submitted, and may start a run
}

func (s *slot) agentState() *ctl.State {
	if s.agent == nil {
		return nil
	}
	return new(s.agent.State)
}

func (s *slot) liveAgent() *agent {
	if s.agent == nil || s.agent.gone {
		return nil
	}
	return s.agent
}

func (a *agent) atRest() bool { return (a.State == ctl.Idle || a.State.Completed()) && !a.pending }

func (a *agent) needsAttention() bool { return a.State.Waiting() && a.answered != a.Request }

// blind reports whether nothing could tell us that the agent is waiting.
func (a *agent) blind() bool {
	hooksTell := (a.reports || a.HasHooks) && a.spec.HooksReport(agentspec.Approval)
	return !a.HasStatus && a.spec.Detect.StatusApp == "" && !hooksTell
}

func (a *agent) blindError() error {
	if !a.spec.HooksReport(agentspec.Approval) {
		return ctl.IntegrationMissing.Errorf("%s cannot report that it is waiting; wait for text on its screen instead", a.spec.Title)
	}
	return ctl.IntegrationMissing.Errorf("%s reports attention only through global hooks; run `mytty-ctl integration enable %s` and start it again", a.spec.Title, a.spec.Name)
}

// willReport reports whether an agent started with env should send status or run global hooks.
func willReport(spec *agentspec.Spec, env []string) bool {
	return spec.Detect.StatusApp != "" || spec.Hooks.File != "" && hookFile(spec, env).Check().Status == hookfile.Installed
}

// adopt starts tracking an agent that was not spawned as a job.
func (w *Workspace) adopt(s *slot, spec *agentspec.Spec, process pane.Process) *agent {
	env := process.Env()
	s.agent = &agent{Tracker: agentstate.New(), spec: spec, argv: process.Argv, env: env, process: &process, reports: willReport(spec, env)}
	w.touch()
	return s.agent
}

// detect returns the agent among a pane's foreground processes, if any.
func (w *Workspace) detect(foreground []pane.Process) (*agentspec.Spec, pane.Process) {
	for _, process := range foreground {
		if name := pane.Getenv(process.Env(), "MYTTY_AGENT"); names.IsLabel(name) {
			return w.specs.Named(name), process
		}
		if spec := w.specs.Detect(process.Argv); spec != nil {
			return spec, process
		}
	}
	return nil, pane.Process{}
}

// observeAgent notices an agent that a person started, or its end.
func (w *Workspace) observeAgent(s *slot, foreground []pane.Process) {
	if s.job != nil {
		return
	}
	if a := s.liveAgent(); a != nil {
		if a.process.Alive() {
			a.away = !slices.ContainsFunc(foreground, func(p pane.Process) bool { return p.PID == a.process.PID })
			return
		}
		w.agentExited(s, nil)
	}
	if spec, process := w.detect(foreground); spec != nil {
		if a := w.adopt(s, spec, process); !a.reports {
			w.apply(s, a.Assume())
			w.onTitle(s)
		}
	}
}

// reporter returns the agent that a report from spec is about, adopting the sender if it is new.
func (w *Workspace) reporter(s *slot, spec *agentspec.Spec) *agent {
	// A sender that was gone before we could look has no pid, and ends with the pane's program.
	if a := s.liveAgent(); s.job != nil || a != nil && (a.process.PID == 0 || a.process.Alive()) {
		return a
	}
	w.agentExited(s, nil)
	foreground := s.pane.Foreground()
	found, process := w.detect(foreground)
	if found == nil && len(foreground) > 0 {
		process = foreground[0]
	}
	return w.adopt(s, cmp.Or(found, spec), process)
}

func (w *Workspace) onStatusReport(s *slot, status vt.Status) {
	a := s.liveAgent()
	leaving := status.State == "clear" && status.ID == ""
	// A program's last reports may be read after it has exited, and are still its own.
	last := leaving || a != nil && (status.State == "done" || status.State == "error")
	if !last {
		a = w.reporter(s, w.specs.Named(cmp.Or(status.App, "program")))
	}
	if a == nil {
		return
	}
	w.apply(s, a.Status(status))
	// The sender may have been a passing command, whose shell we took for it.
	if leaving && s.job == nil && w.specs.Detect(a.argv) == nil {
		w.agentExited(s, nil)
	}
}

// onTitle follows an agent that has no better way to say when it works.
func (w *Workspace) onTitle(s *slot) {
	a := s.liveAgent()
	if a == nil || a.reports || a.spec.Detect.WorkingTitle == "" {
		return
	}
	if working := strings.Contains(s.title, a.spec.Detect.WorkingTitle); working || strings.Contains(s.title, a.spec.Detect.IdleTitle) {
		w.apply(s, a.Title(working, s.job != nil))
	}
}

// statusGrace is how long after its first hook an agent that should send status is given to do so.
const statusGrace = 5 * time.Second

// Hook applies what an agent's hook reported from the caller's pane.
func (w *Workspace) Hook(call Call, r ctl.HookRequest) (ctl.OK, error) {
	w.mu.Lock()
	spec := w.specs.Named(r.Provider)
	w.mu.Unlock()
	report, ok := spec.ParseHook([]byte(r.Payload))
	if !ok {
		return ctl.OK{}, nil
	}
	report.Tool, report.Detail = names.Brief(report.Tool), names.Brief(report.Detail)
	return w.change(call.PaneID, func(s *slot) error {
		a := s.liveAgent()
		// A hook may outlive its agent, or come from a daemon that was once started here.
		if report.Moment != agentspec.Ended && !atShellPrompt(s) {
			a = w.reporter(s, spec)
		}
		switch {
		case a == nil || a.spec.Name != spec.Name: // another provider's is an agent that this one ran for itself
		case report.Moment == agentspec.Ready && spec.Detect.StatusApp != "" && a.Silent():
			// The hook runs before the prompt takes input, which the status tells exactly.
			w.after(statusGrace, func() {
				if s.liveAgent() == a && a.Silent() {
					w.apply(s, a.Hook(report))
				}
			})
		default:
			w.apply(s, a.Hook(report))
		}
		return nil
	})
}

// atShellPrompt reports whether the user's shell has the terminal, and runs nothing.
func atShellPrompt(s *slot) bool {
	if s.job != nil {
		return false
	}
	foreground := s.pane.Foreground()
	return len(foreground) == 1 && commandName(foreground[0].Argv) == filepath.Base(pane.Getenv(foreground[0].Env(), "SHELL"))
}

// agentExited ends the tracking of a pane's agent. Exit is nil if it was not our child.
func (w *Workspace) agentExited(s *slot, exit *pane.Exit) {
	a := s.liveAgent()
	if a == nil {
		return
	}
	outcome, message := ctl.Disconnected, "the agent exited"
	if exit != nil {
		message = "the agent " + exit.String()
	}
	switch {
	case exit == nil || exit.Signal != 0 || exit.Code == 128+int(syscall.SIGHUP) || exit.Code == 128+int(syscall.SIGTERM):
	case exit.Code != 0:
		outcome = ctl.Failed
	case a.Silent() && a.Active(): // a clean exit is all that it will ever say
		outcome, message = ctl.Succeeded, ""
	}
	if s.job != nil && (a.Run == 0 || outcome == ctl.Failed) {
		message += lastWords(s)
	}
	a.gone, a.pending = true, false
	w.apply(s, a.Exit(outcome, message))
}

// agentRemoved settles the agent and job of a pane that is being closed.
func (w *Workspace) agentRemoved(s *slot) {
	if s.job != nil {
		s.job.orphan()
	}
	if a := s.liveAgent(); a != nil {
		a.gone = true
		w.apply(s, a.Exit(ctl.Disconnected, "its pane was closed"))
	}
}

// apply records an agent's changes, and brings its job up to date.
func (w *Workspace) apply(s *slot, changes []agentstate.Change) {
	a := s.agent
	for _, c := range changes {
		a.changedAt, a.stale = time.Now(), c.State == ctl.Disconnected || a.stale && c.Kind != agentstate.KindStarted
		if c.Kind == agentstate.KindStarted {
			a.runID, a.pending, a.staged, s.note, s.unseen = names.NewID(), false, false, "", false
			a.runAt = a.changedAt
		} else if c.State.Completed() {
			s.note, s.unseen = "", s != w.attended
		}
		e := s.event(c.Kind, c.Message)
		e.Synthesized, e.ToolName = c.Synthesized, c.Tool
		w.events.AddAgent(e)
	}
	if s.job != nil {
		s.job.follow()
	}
	w.touch()
}
