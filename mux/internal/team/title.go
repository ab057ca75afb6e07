package team

import (
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
)

// titleGrace is how long a title must stand before it outweighs hooks. It may
// flicker between steps, and a hook that tells more may be on its way.
const titleGrace = 1500 * time.Millisecond

// A titleSign is what an agent's title says of it.
type titleSign int

const (
	saysNothing titleSign = iota
	saysIdle
	saysWorking
	saysDialog
)

// readTitle returns the sign in a title that follows one with the sign before.
func readTitle(spec *agentspec.Spec, title string, before titleSign) titleSign {
	holds := func(part string) bool { return part != "" && strings.Contains(title, part) }
	switch {
	case holds(spec.Detect.WorkingTitle):
		return saysWorking
	case holds(spec.Input.DialogTitle):
		return saysDialog
	case strings.Contains(title, spec.Detect.IdleTitle), spec.Detect.UnmarkedIsIdle && before != saysNothing:
		return saysIdle
	}
	return saysNothing
}

// followTitle follows an agent that has no better way to say when it works, or when it stops.
func (s *Seat) followTitle() {
	a := s.liveAgent()
	if a == nil || a.spec.Detect.WorkingTitle == "" {
		return
	}
	before := a.sign
	a.sign = readTitle(a.spec, s.title, before)
	if !a.reports && (a.sign == saysWorking || a.sign == saysIdle) {
		s.apply(a, a.Title(a.sign == saysWorking, s.job != nil && !a.taskless))
	}
	if a.sign != before {
		a.signChanges++
		s.makeUpForHooks(a)
	}
}

// makeUpForHooks lets a title that stands tell what hooks leave out: that
// a run was cut off, or that a dialog was answered, by whichever key.
func (s *Seat) makeUpForHooks(a *agent) {
	changes, run, request := a.signChanges, a.Run, a.Request
	s.after(titleGrace, func() {
		stands := a.signChanges == changes && a.Run == run && a.Request == request
		hasOnlyHooks := a.HasHooks && !a.HasStatus
		if stands && hasOnlyHooks && (a.sign == saysIdle || a.sign == saysWorking) {
			s.apply(a, a.Seen(a.sign == saysWorking))
		}
	})
}

// keyIsTheNews reports whether an answer or an interrupt must be taken to have worked once it is pressed.
// A title tells better of a run's end, and until that has really come the agent loses text.
func (a *agent) keyIsTheNews(approves bool) bool {
	titleWillTell := a.HasHooks && (a.sign == saysWorking || a.sign == saysDialog)
	return !a.reportsKeys() && (approves || !titleWillTell)
}
