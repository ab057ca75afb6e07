package team

// After a run, a prompt that it did not take must either start the next or be withdrawn, and the box be left clean.

import (
	"context"

	"github.com/mytty-go/mytty/ctl"
)

// tidyAfterRun is called as a run ends.
func (s *Seat) tidyAfterRun(a *agent) {
	if a.box.isDirty() {
		s.clearSoon(a)
	}
	if !a.confirmsPrompts {
		a.box.forgetOwed()
	}
	if !a.owesRun() {
		return
	}
	// An agent that was stopped keeps its queue back, so there is less reason to wait.
	patience := takeLimit
	if a.State != ctl.Succeeded {
		patience = reportLimit
	}
	run := a.Run
	s.after(patience, func() { s.withdrawOwed(a, run) })
}

// withdrawOwed gives up on the prompts that are still owed after a run, if no other has started.
func (s *Seat) withdrawOwed(a *agent, run int) {
	if a.Run != run || !a.owesRun() {
		return
	}
	s.team.opts.Guard.Go("withdrawing a prompt", func() {
		// A send that is under way settles its own prompt first.
		_ = a.steering.do(context.Background(), func() error {
			s.whileOpen(func() {
				if a.Run != run || !a.owesRun() {
					return
				}
				a.box.writeOffAll()
				if s.job != nil {
					s.job.loseFollowUp()
				}
				s.clearSoon(a)
			})
			return nil
		})
	})
}

// clearSoon empties a dirty box in the background, so that a person does not find our text there.
func (s *Seat) clearSoon(a *agent) {
	if len(a.spec.Input.Clear) == 0 {
		return
	}
	s.team.opts.Guard.Go("clearing a prompt", func() {
		// If this fails, the next send tries again.
		_ = a.steering.do(context.Background(), func() error {
			var isSafe bool
			s.team.locked(func() { isSafe = a.box.isDirty() && a.atRest() && !a.gone })
			if !isSafe {
				return nil
			}
			if err := s.clearBox(a); err != nil {
				return err
			}
			s.whileOpen(a.box.cleared)
			return nil
		})
	})
}

// clearBox presses the provider's keys for that. The lock is not held, and the steering is.
func (s *Seat) clearBox(a *agent) error {
	if filler := a.spec.Input.ClearFiller; filler != "" {
		if err := s.term.Paste([]string{filler}, false); err != nil {
			return err
		}
	}
	return s.term.Press(a.spec.Input.Clear)
}
