package team

import (
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

// An agent is the agent program in a pane, whether a job or a person started it.
type agent struct {
	spec      *agentspec.Spec
	argv, env []string     // as it was started
	process   pane.Process // zero for a job's, whose exit the pane reports
	reports   bool         // it should send status or hooks
	taskless  bool         // it is a job's, and was resumed with no prompt
	steering  steering

	// Guarded by the team's lock.
	*agentstate.Tracker
	box             promptBox
	meter           meter
	metering        metering
	settingUp       bool // its job's setup has the pane, and it is yet to start
	gone            bool
	away            bool   // alive, but another program has the terminal
	confirmsPrompts bool   // its hooks have been seen to repeat a prompt that it took
	task            string // to type once it is ready, if its command line could not carry that
	runID           string
	runAt           time.Time // when that run started
	changedAt       time.Time
	goneAt          time.Time
	turnEndedAt     time.Time
	typedAt         time.Time // a person's last key
	// Its permission mode is known if that was heard of after it was last touched.
	modeHeardAt, modeTouchedAt time.Time

	sign        titleSign
	signChanges int
}

func newAgent(spec *agentspec.Spec, argv, env []string, reports bool) *agent {
	return &agent{spec: spec, argv: argv, env: env, reports: reports, steering: newSteering(), Tracker: agentstate.New()}
}

func (s *Seat) liveAgent() *agent {
	if s.agent == nil || s.agent.gone {
		return nil
	}
	return s.agent
}

func (a *agent) atRest() bool {
	isBetweenRuns := a.State == ctl.Idle || a.State.Completed()
	return isBetweenRuns && !a.box.mayStartRun() && !a.owesRun()
}

// owesRun reports whether the agent has been sent a prompt that it may yet take.
func (a *agent) owesRun() bool { return a.confirmsPrompts && a.box.owesAny() && !a.gone }

func (a *agent) needsAttention() bool { return a.State.Waiting() && !a.box.isAnswered(a.Request) }

// reportsKeys reports whether the agent itself will tell of an answer or an interrupt.
func (a *agent) reportsKeys() bool { return a.HasStatus || a.HasHooks && a.spec.Hooks.ReportKeys }

// blind reports whether nothing could tell us that the agent is waiting.
func (a *agent) blind() bool {
	statusTells := a.HasStatus || a.spec.Detect.StatusApp != ""
	hooksTell := (a.reports || a.HasHooks) && a.spec.HooksReport(agentspec.Approval)
	return !statusTells && !hooksTell
}

// endsUnseen reports whether the agent needs global hooks to say that a turn is over, and has none.
// One whose provider has no hooks at all may well end by exiting.
func (a *agent) endsUnseen() bool {
	hasNoSource := a.Silent() && !a.reports && a.spec.Detect.WorkingTitle == ""
	return hasNoSource && a.spec.Hooks.File != ""
}

func (a *agent) endsUnseenError() error {
	return ctl.IntegrationMissing.Errorf("%s tells of a turn's end only through global hooks; run `mytty-ctl integration enable %s` and spawn it again, or wait for text on its screen", a.spec.Title, a.spec.Name)
}

func (a *agent) blindError() error {
	if !a.spec.HooksReport(agentspec.Approval) {
		return ctl.IntegrationMissing.Errorf("%s cannot report that it is waiting; wait for text on its screen instead", a.spec.Title)
	}
	return ctl.IntegrationMissing.Errorf("%s reports attention only through global hooks; run `mytty-ctl integration enable %s` and start it again", a.spec.Title, a.spec.Name)
}

// apply records an agent's changes, and brings its job up to date.
func (s *Seat) apply(a *agent, changes []agentstate.Change) {
	if s.agent != a {
		return // another has the pane by now
	}
	for _, change := range changes {
		// A job stays out of a run that a person, or a send to the pane, has started.
		if s.job != nil && change.Kind == agentstate.KindStarted && a.box.isUntouched() {
			s.job.letGoOfOutcome()
		}
		a.changedAt = time.Now()
		a.box.agentChanged(change)
		switch {
		case change.Kind == agentstate.KindStarted:
			a.runID = names.NewID()
			a.runAt = a.changedAt
			s.clearNotes()
			s.unseen = false
		case change.State.Completed():
			s.clearNotes()
			s.unseen = !s.focused
			s.tidyAfterRun(a)
		}
		e := s.event(change.Kind, change.Message)
		e.Synthesized = change.Synthesized
		e.ToolName = change.Tool
		s.team.opts.Events.AddAgent(e)
	}
	if s.job != nil {
		s.job.follow()
	}
	if slices.ContainsFunc(changes, func(change agentstate.Change) bool { return change.State.Completed() }) {
		s.measureWork()
		s.readMeterAfterRun(a)
	}
	s.touch()
}

// endAgent stops tracking an agent. A run that is still under way gets this outcome.
func (s *Seat) endAgent(a *agent, outcome ctl.State, message string) {
	a.gone = true
	a.goneAt = time.Now()
	a.box.forgetCommand()
	if s.job != nil && a.confirmsPrompts && a.box.owesAny() && a.State.Completed() {
		s.job.loseFollowUp()
	}
	s.apply(a, a.Exit(outcome, message))
	s.readMeter(a) // it may have recorded its cost as it left
}

// agentVanished ends an agent that was not our child, so that nothing says how it went.
func (s *Seat) agentVanished() {
	if a := s.liveAgent(); a != nil {
		s.endAgent(a, ctl.Disconnected, "the agent exited")
	}
}

// agentExited ends the agent of a pane whose own program has ended.
func (s *Seat) agentExited(exit pane.Exit, lastWords string) {
	a := s.liveAgent()
	if a == nil {
		return
	}
	// A code below zero is unknown, and the others are how a wrapper reports those signals.
	wasCutOff := exit.Signal != 0 || exit.Code < 0 || exit.Code == 128+int(syscall.SIGHUP) || exit.Code == 128+int(syscall.SIGTERM)
	message := "the agent " + exit.String()
	switch {
	case a.settingUp:
		s.endAgent(a, ctl.Failed, "the setup "+exit.String()+lastWords)
	case s.job != nil && a.State.Completed():
		// No run ends, but a lead that watches events should know that the worker is gone.
		s.endAgent(a, ctl.Disconnected, message)
		e := s.event("exited", message+"; `agent resume` starts it again")
		e.Synthesized = true
		s.team.opts.Events.AddAgent(e)
	case !wasCutOff && exit.Code != 0:
		s.endAgent(a, ctl.Failed, message+lastWords)
	case !wasCutOff && a.Silent() && a.Active(): // a clean exit is all that it will ever say
		s.endAgent(a, ctl.Succeeded, "")
	case a.Run == 0:
		s.endAgent(a, ctl.Disconnected, message+lastWords)
	default:
		s.endAgent(a, ctl.Disconnected, message)
	}
}

// lastWords returns the end of a screen, to add to the message about a failure.
func lastWords(lines []string) string {
	const most = 5
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if len(lines) == 0 {
		return ""
	}
	return ": " + names.Brief(strings.Join(lines[max(len(lines)-most, 0):], " / "))
}
