package team

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// ReportStatus applies an OSC 7501 report from the pane's output.
func (s *Seat) ReportStatus(status vt.Status, at pane.Position) {
	specs := s.team.specs.Load()
	tracked, _ := s.occupant()
	isLeaving := status.State == "clear" && status.ID == ""
	isOutcome := status.State == "done" || status.State == "error"
	// A program's last reports may be read after it has exited, and are still its own.
	mayOutliveSender := isLeaving || tracked != nil && isOutcome
	if !mayOutliveSender {
		s.adoptSender(specs.Named(cmp.Or(status.App, "program")), at.To)
	}
	s.whileOpen(func() {
		s.heard = at
		a := s.liveAgent()
		if a == nil {
			return
		}
		if a.settingUp {
			s.followSetup(a, status)
			return
		}
		s.apply(a, a.Status(status))
		s.readMeterSoon()
		if resting := a.spec.Detect.RestingStatus; resting != nil && status.ID == "" && resting.MatchString(status.Message) {
			s.apply(a, a.Rest())
		}
		// The sender may have been a passing command, whose shell we took for it.
		if isLeaving && s.job == nil && specs.Detect(a.argv) == nil {
			s.agentVanished()
		}
	})
}

// SetTitle records the title that the pane's program gave its terminal. At is zero if it did not come from the output.
func (s *Seat) SetTitle(title string, at pane.Position) {
	s.whileOpen(func() {
		s.heard = cmp.Or(at, s.heard)
		s.title = title
		s.followTitle()
	})
}

// statusGrace is how long after its first hook an agent that should send status is given to do so.
const statusGrace = 5 * time.Second

// maxDetail is far more of a command than anyone would judge, and bounds what a job's message costs.
const maxDetail = 64 << 10

// A Hook is what an agent's hook reported.
type Hook struct {
	spec   *agentspec.Spec
	report agentspec.Report // it has no Moment if there are only figures

	figures *agentspec.Figures
}

// ParseHook reads a hook's input, and reports whether it says anything that we follow.
func (t *Team) ParseHook(provider, payload string) (Hook, bool) {
	spec := t.specs.Load().Named(provider)
	report, ok := spec.ParseHook([]byte(payload))
	if spec.NeedsTranscript(report) {
		report = agentspec.Outcome(report, readTail(report.Transcript))
	}
	report.Tool = names.Brief(report.Tool)
	report.Detail = names.Cut(report.Detail, maxDetail)
	hook := Hook{spec: spec, report: report}
	if figures, hasFigures := spec.FiguresIn([]byte(payload)); hasFigures {
		hook.figures = &figures
		hook.report.Session = spec.SessionIn([]byte(payload))
	}
	return hook, ok || hook.figures != nil
}

// ReportHook applies a hook that ran in the pane.
func (s *Seat) ReportHook(hook Hook) {
	s.meterHook(hook)
	if hook.report.Moment == "" {
		return
	}
	// A hook may outlive its agent, or come from a daemon that was once started here.
	if hook.report.Moment != agentspec.Ended && !s.atShellPrompt() {
		s.adoptSender(hook.spec, 0)
	}
	s.whileOpen(func() {
		a := s.liveAgent()
		// Another provider's hook is from an agent that this one ran for itself.
		if a == nil || a.spec.Name != hook.spec.Name || a.settingUp {
			return
		}
		// This hook runs before the prompt takes input, which the status tells exactly.
		statusShouldFollow := hook.report.Moment == agentspec.Ready && hook.spec.Detect.StatusApp != "" && a.Silent()
		if !statusShouldFollow {
			s.applyHook(a, hook.report)
			return
		}
		s.after(statusGrace, func() {
			if s.liveAgent() == a && a.Silent() {
				s.apply(a, a.Hook(hook.report))
			}
		})
	})
}

// holdLimit is within the time that a hook is given.
const holdLimit = 1500 * time.Millisecond

func (s *Seat) applyHook(a *agent, report agentspec.Report) {
	opensDialog := report.Moment == agentspec.Approval || report.Moment == agentspec.Question
	if opensDialog && a.spec.Hooks.DialogWaits {
		// The dialog cannot open until we reply, so a send that has pasted gets its Return in first.
		s.team.awaitFor(context.Background(), holdLimit, func() bool { return !a.box.isWriting() })
	}
	if report.Moment == agentspec.Done && a.spec.Hooks.QueuesPrompts {
		// Nor can the turn end, so a prompt that is on its way joins the queue behind any other.
		s.team.awaitFor(context.Background(), holdLimit, func() bool { return !a.owesRun() || !a.Active() })
	}
	if a.gone {
		return
	}
	changes := a.Hook(report)
	isTheAgents := report.Session == "" || report.Session == a.Session
	if isTheAgents && report.Moment == agentspec.Prompt {
		a.confirmsPrompts = a.confirmsPrompts || report.Prompt != ""
		a.box.promptHeard(report.Prompt)
	}
	if isTheAgents && report.Moment == agentspec.Done {
		a.turnEndedAt = time.Now()
	}
	switch {
	case a.Active():
		a.box.settleHeard()
	case !a.RunIsComing(): // the hook is late, if a run has come and gone since the prompt was sent
		a.box.settleHeardBefore(a.Run)
	}
	if isTheAgents && report.Mode != "" {
		a.modeHeardAt = time.Now()
	}
	if isTheAgents && report.OwnPrompt && s.job != nil {
		s.job.letGoOfOutcome()
	}
	s.apply(a, changes)
	s.noteToolCall(a, report)
	s.readMeter(a)
}

// noteToolCall shows what a worker is doing, for one that is not asked to say so itself.
func (s *Seat) noteToolCall(a *agent, report agentspec.Report) {
	isWanted := s.job != nil && a.spec.Launch.NoteFromHooks
	if !isWanted || report.Moment != agentspec.Tool || !a.Active() {
		return
	}
	s.toolNote = names.Shorten(strings.TrimSuffix(report.Tool+": "+report.Detail, ": "))
}
