package team

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const bellInterval = 100 * time.Millisecond

// A Seat is one pane as the team knows it: who works there, and what it has to tell a person.
// Once it is closed, news of its pane is ignored.
type Seat struct {
	team   *Team
	key    string // unlike paneID, no other seat has had it
	paneID string
	term   Terminal
	// looking is held from a look at the pane's processes until its outcome is recorded.
	looking     sync.Mutex
	lookedAfter int64 // the offset in the output of the last look for a report's sender

	// Guarded by the team's lock.
	agent  *agent
	job    *job // the agent's, if it was spawned
	former *job // the job that ran here under an earlier server

	title, note string // the program's own title, and the one from `status`
	toolNote    string // stands in for that note
	focused     bool   // it has the keyboard of a terminal that a person is looking at
	unseen      bool   // it finished or called since it was last focused
	outcome     *int   // the exit code of a long command that has finished since then
	rangAt      time.Time
	meterPace   meterPace
	ended       bool // nothing runs in the pane
	closed      bool

	// What it has acted on of its pane's news, so that the next server does none of it twice.
	heard              pane.Position
	exits, exitsToSkip int
}

// NewSeat returns the seat of a pane that is about to open.
func (t *Team) NewSeat(paneID string, term Terminal) *Seat {
	return &Seat{team: t, key: names.NewID(), paneID: paneID, term: term}
}

// whileOpen runs f under the lock and counts that as a change, unless the seat is closed.
func (s *Seat) whileOpen(f func()) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	if !s.closed {
		f()
		s.touch()
	}
}

// after runs f under the lock, later, and counts that as a change.
func (s *Seat) after(delay time.Duration, f func()) {
	s.team.opts.Guard.After(delay, "an agent's timer", func() {
		s.team.mu.Lock()
		defer s.team.mu.Unlock()
		f()
		s.touch()
	})
}

func (s *Seat) event(kind, message string) ctl.Event {
	e := ctl.Event{PaneID: s.paneID, Kind: kind, Message: message}
	if s.agent != nil {
		e.Provider = s.agent.spec.ID
		e.RunID = optional(s.agent.runID)
	}
	if s.job != nil {
		e.JobID = s.job.id
	}
	return e
}

func (s *Seat) logPane(kind, message string) { s.team.opts.Events.AddPane(s.event(kind, message)) }

// Open records that the pane has opened, with a worker in it unless that is nil.
func (s *Seat) Open(worker *Worker) {
	s.whileOpen(func() {
		s.employ(worker)
		s.logPane("pane-opened", "")
		s.begin(worker)
	})
}

// Succeed is Open for a program that takes over the pane of another seat, which it closes.
func (s *Seat) Succeed(old *Seat, worker *Worker) {
	s.whileOpen(func() {
		old.settle(respawned)
		old.closed = true
		old.touch()
		s.employ(worker)
		s.logPane("pane-respawned", "")
		s.begin(worker)
	})
}

const respawned = "its pane was given to another program"

// Vacate ends the agent and the job of a pane that is about to be respawned. Call KeepScreen next.
func (s *Seat) Vacate() {
	s.whileOpen(func() {
		if j := s.anyJob(); j != nil {
			j.markEvicted()
		}
		s.settle(respawned)
	})
}

// Close records that the pane has closed. Call KeepScreen next.
func (s *Seat) Close() {
	s.whileOpen(func() {
		s.settle("its pane was closed")
		s.logPane("pane-closed", "")
		s.closed = true
	})
}

// settle parts a job from this pane, and ends the tracking of its agent.
func (s *Seat) settle(reason string) {
	if j := s.anyJob(); j != nil && j.seat == s {
		j.losePane(reason)
	}
	if a := s.liveAgent(); a != nil {
		s.endAgent(a, ctl.Disconnected, reason)
	}
}

// KeepScreen copies the screen for a job that has lost this pane, so that the pane can be let go.
// It is a step of its own because a copy may wait on a busy pane, and Close must not.
func (s *Seat) KeepScreen() {
	var j *job
	s.team.locked(func() { j = s.job })
	if j == nil {
		return
	}
	screen := s.term.Content()
	s.team.locked(func() {
		j.keepScreen(s.term, screen)
		s.touch()
	})
}

func (s *Seat) anyJob() *job {
	if s.job != nil {
		return s.job
	}
	return s.former
}

// Exited records the end of the pane's own program. Ended means that no other follows it.
func (s *Seat) Exited(exit pane.Exit, ended bool) {
	var isWorker bool
	s.team.locked(func() { isWorker = s.job != nil })
	var words string
	if isWorker {
		words = lastWords(s.term.Lines())
	}
	s.whileOpen(func() {
		s.ended = ended
		if s.exitsToSkip > 0 {
			s.exitsToSkip--
			return
		}
		s.exits++
		s.logPane("pane-exited", exit.String())
		s.agentExited(exit, words)
		if s.job != nil && !ended { // the pane is a person's shell again
			s.job.leaveToShell()
			s.team.touchJob(s.job, true)
			s.job = nil
		}
	})
}

func (s *Seat) shownNote() string { return cmp.Or(s.note, s.toolNote) }

func (s *Seat) clearNotes() {
	s.note = ""
	s.toolNote = ""
}

// SetNote sets the note on the pane's border, or clears it.
func (s *Seat) SetNote(note string) {
	s.whileOpen(func() {
		s.note = note
		s.logPane("status", note)
	})
}

// SetProject says which project the pane is in: its id, or "" for the default one.
func (s *Seat) SetProject(project string) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	if j := s.anyJob(); j != nil && j.seat == s && j.project != project {
		j.moveTo(project)
		s.touch()
	}
}

// SetFocused says whether a person is looking at the pane, and could type there.
func (s *Seat) SetFocused(focused bool) {
	s.whileOpen(func() {
		s.focused = focused
		if focused {
			s.markSeen()
		}
	})
}

// Dismiss counts the pane as seen.
func (s *Seat) Dismiss() { s.whileOpen(s.markSeen) }

func (s *Seat) markSeen() {
	s.unseen = false
	s.outcome = nil
}

// longCommand is how long a command runs before a person is likely to have turned to something else.
const longCommand = 5 * time.Second

// CommandFinished records the end of a shell's command. A later one's takes the place of an outcome that nobody saw.
func (s *Seat) CommandFinished(c pane.Command, at pane.Position) {
	s.whileOpen(func() {
		s.heard = at
		e := s.event("command-finished", names.Brief(c.Text))
		e.CommandID, e.ExitCode = c.ID, c.ExitCode
		s.team.opts.Events.AddPane(e)
		s.outcome = nil
		if c.Duration >= longCommand && !s.focused {
			s.outcome = c.ExitCode
		}
	})
}

// Progressed records a program's report, or with nil its end.
func (s *Seat) Progressed(progress *ctl.Progress) {
	s.whileOpen(func() {
		e := s.event("progress", "")
		e.Progress = progress
		s.team.opts.Events.AddPane(e)
	})
}

// Rang records a bell, and reports whether to pass it on. One right after another is dropped.
func (s *Seat) Rang(at pane.Position) bool {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	s.heard = at
	if s.closed || time.Since(s.rangAt) < bellInterval {
		return false
	}
	s.rangAt = time.Now()
	s.callForAttention("bell", "")
	s.touch()
	return true
}

// Notified records a desktop notification.
func (s *Seat) Notified(message string, at pane.Position) {
	s.whileOpen(func() {
		s.heard = at
		s.callForAttention("notification", message)
	})
}

func (s *Seat) callForAttention(kind, message string) {
	s.logPane(kind, message)
	s.unseen = !s.focused
}

// AwaitAgent waits until the pane's agent is at rest, or with attention until it needs an answer.
// The agent may be yet to start. It fails with pane.ErrClosed or pane.ErrEnded once none can.
func (s *Seat) AwaitAgent(ctx context.Context, attention bool) (*ctl.State, error) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	var err error
	over := s.team.await(ctx, func() bool {
		switch a := s.agent; {
		case s.closed:
			err = pane.ErrClosed
		case a != nil && attention && a.blind():
			err = a.blindError()
		case a != nil && attention && a.needsAttention():
		case a != nil && !attention && a.atRest():
		case s.ended:
			err = pane.ErrEnded
		default:
			return false
		}
		return true
	})
	if !over {
		err = ctx.Err()
	}
	return s.agentState(), err
}
