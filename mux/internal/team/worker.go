package team

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/pane"
)

// launchLimit is how long a worker has to begin its task.
const launchLimit = 30 * time.Second

// A Worker is an agent that is ready to start. Whoever prepared it must hand
// it to a Seat once its program runs, or else call Failed.
type Worker struct {
	// PaneID is the pane that its job has had, and that is still open; or else a new id.
	PaneID  string
	Project string       // that a resumed job was last in, as for Seat.SetProject
	Base    pane.Program // its environment and directory
	Start   ctl.Start
	// ByHand says that a person started it the first time, from a shell that they expect to get back.
	ByHand bool
	// Job is set once it has a seat, and is as of that moment.
	Job ctl.Job

	team    *Team
	job     *job
	agent   *agent
	resumes bool
	release func() // its worktree, if it has one
}

// Release ends a spawn, however it went. Until then, its worktree is not removed.
func (w *Worker) Release() {
	if w.release != nil {
		w.release()
	}
}

// employ makes a worker the seat's agent. Nil is no worker.
func (s *Seat) employ(worker *Worker) {
	if worker == nil {
		return
	}
	j := worker.job
	if !worker.resumes {
		s.team.add(j)
	} else if j.seat != nil {
		j.seat.former = nil // that pane stays with whoever has put it to other work
		j.seat.touch()
	}
	for _, own := range s.team.workersOf(j.paneID) {
		own.setLead(s.paneID) // a resumed lead may have a new pane
		s.team.touchJob(own, true)
	}
	s.agent = worker.agent
	s.job = j
	j.sit(s)
}

// begin starts to watch a worker's launch. Nil is no worker.
func (s *Seat) begin(worker *Worker) {
	if worker == nil {
		return
	}
	if worker.agent.settingUp {
		s.toolNote = "setting up"
	} else {
		s.beginAgent(worker.agent)
	}
	worker.Job = worker.job.wire()
}

func (s *Seat) beginAgent(a *agent) {
	if !a.reports && !a.taskless {
		s.apply(a, a.Assume())
	}
	s.watchLaunch(a)
}

// watchLaunch sees to it that a worker begins its task, if it has one.
func (s *Seat) watchLaunch(a *agent) {
	if a.reports && !a.taskless {
		s.after(launchLimit, s.checkLaunch)
	}
	if a.task != "" {
		s.team.opts.Guard.Go("typing a task", func() { s.typeTask(a) })
	}
}

// typeTask takes the lock. If the task does not arrive, the job's launch fails as for any silent agent.
func (s *Seat) typeTask(a *agent) {
	ctx := context.Background()
	var task string
	s.team.locked(func() {
		s.team.await(ctx, func() bool { return a.gone || a.State == ctl.Idle || a.Run > 0 })
		task = a.task
		a.task = "" // so that no later server types it again
	})
	sub := submission{seat: s, agent: a, text: task, enter: true, isTask: true}
	err := sub.run(ctx)
	if errors.Is(err, ctl.InputNotDelivered) { // it may have been loading the conversation still
		err = sub.run(ctx)
	}
	if err != nil {
		s.team.opts.Guard.Log.Warn("cannot give a resumed agent its task", "pane", s.paneID, "error", err)
	}
}

func (s *Seat) checkLaunch() {
	a := s.agent
	if s.job == nil || a.Run > 0 || a.gone {
		return
	}
	// Time at a dialog is a person's, not the program's.
	quietFor := time.Since(a.changedAt)
	if a.State.Waiting() || quietFor < launchLimit {
		s.after(max(launchLimit-quietFor, launchLimit/6), s.checkLaunch)
		return
	}
	s.job.giveUpOnLaunch()
	s.team.logLaunchFailure(s.job, a)
}

// logLaunchFailure tells a lead that is watching events, not the job.
func (t *Team) logLaunchFailure(j *job, a *agent) {
	t.opts.Events.AddAgent(ctl.Event{
		PaneID: j.paneID, Provider: a.spec.ID, RunID: optional(a.runID), JobID: j.id,
		Kind: string(ctl.Failed), Message: j.message, Synthesized: true,
	})
	t.touch()
	t.notifyLeadOf(j)
}

// Failed records that the worker's pane did not open, and returns what to tell the caller.
// An error with no code is the program's, and for a new job is that job's outcome.
func (w *Worker) Failed(err error) (ctl.Job, error) {
	t := w.team
	t.mu.Lock()
	defer t.mu.Unlock()
	if w.resumes {
		w.job.setResuming(false)
	}
	if failure.HasCode(err) {
		return ctl.Job{}, err
	}
	message := fmt.Sprintf("%v; is %s installed?", err, w.agent.spec.Title)
	if w.resumes {
		return ctl.Job{}, ctl.SpawnFailed.Errorf("%s", message)
	}
	t.add(w.job)
	w.job.failToStart(message)
	t.logLaunchFailure(w.job, w.agent)
	return w.job.wire(), nil
}
