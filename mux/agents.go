package mux

// Requests about workers. Package team does the work; here they get a caller and a pane.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// callerOf returns who a call is from, after a fresh look for an agent in its pane.
func (w *Workspace) callerOf(call Call) team.Caller {
	caller := team.Caller{Caller: call.Caller}
	if caller.Env == nil {
		caller.Env = w.opts.Env
	}
	if s := w.callerPane(call); s != nil {
		w.observe(s)
		caller.Seat = s.seat
	}
	return caller
}

// identify returns the id of the job that a caller means by an id or a label.
func (w *Workspace) identify(call Call, name ctl.ID) (ctl.ID, error) {
	return w.team.Identify(name, call.PaneID, jobProject(w.callerProject(call)))
}

func (w *Workspace) identifyAll(call Call, named []ctl.ID) (ids []ctl.ID, _ error) {
	for _, name := range named {
		id, err := w.identify(call, name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (w *Workspace) seatOf(paneID string) *team.Seat {
	s, err := w.lookUp(paneID)
	if err != nil {
		return nil
	}
	return s.seat
}

// SpawnAgent starts a worker on a task.
func (w *Workspace) SpawnAgent(call Call, r ctl.SpawnRequest) (reply ctl.SpawnReply, err error) {
	anchor := w.callerPane(call)
	var project *tabs.Project
	if r.AnchorPaneID == "" {
		project, err = w.projectFor(call, r.Project, &r.Directory)
	} else {
		anchor, project, err = w.anchorFor(r)
	}
	if err != nil {
		return reply, err
	}
	if r.AnchorPaneID != "" && r.Directory == "" {
		call.Directory = anchor.directory()
	}
	caller := w.callerOf(call)
	caller.Project = jobProject(project)
	worker, err := w.team.PrepareSpawn(r, caller)
	if err != nil {
		return reply, err
	}
	defer worker.Release()
	worker.Base = w.asChildOf(call, worker.Base)
	defer w.saver.Flush() // a job that its lead was told of, and its worktree, outlast even a power cut
	o := w.openingForWorker(worker.PaneID, worker)
	o.project = project
	o.anchor = anchor
	o.direction = r.Direction
	_, err = w.open(o)
	return spawnReply(worker, err)
}

// anchorFor returns the pane that a request names as its anchor, and that pane's project.
func (w *Workspace) anchorFor(r ctl.SpawnRequest) (*slot, *tabs.Project, error) {
	anchor, err := w.lookUp(r.AnchorPaneID)
	if err != nil {
		return nil, nil, err
	}
	return anchor, w.projectOf(anchor), w.checkIsIn(anchor, r.Project)
}

// ResumeAgent starts a job's agent again in its old conversation, and has the job follow the new run.
func (w *Workspace) ResumeAgent(call Call, r ctl.ResumeAgentRequest) (ctl.SpawnReply, error) {
	var err error
	r.JobID, err = w.identify(call, r.JobID)
	if err != nil {
		return ctl.SpawnReply{}, err
	}
	worker, err := w.team.PrepareResume(r, w.callerOf(call))
	if err != nil {
		return ctl.SpawnReply{}, err
	}
	worker.Base = w.asChildOf(call, worker.Base)
	return w.reseat(worker, w.callerPane(call))
}

// reopen resumes a job's agent with no prompt.
func (w *Workspace) reopen(job ctl.ID) error {
	worker, err := w.team.PrepareReopen(job, w.callerOf(Call{}))
	if err == nil {
		worker.Base = w.asChildOf(Call{}, worker.Base)
		_, err = w.reseat(worker, nil)
	}
	return err
}

// reseat starts a resumed worker in its old pane if it can, or else beside that or anchor.
func (w *Workspace) reseat(worker *team.Worker, anchor *slot) (ctl.SpawnReply, error) {
	var err error
	old, _ := w.lookUp(worker.PaneID)
	switch {
	case old == nil:
		err = w.openResumed(worker, anchor)
	case old.pane.Info().HadInput && old.runsSomething(): // a shell that has been put to other work is left to it
		err = w.openResumed(worker, old)
	default:
		err = w.replaceByWorker(old, worker)
	}
	return spawnReply(worker, err)
}

func (w *Workspace) openingForWorker(id string, worker *team.Worker) opening {
	o := w.openingFor(id, worker.Base, worker.Start)
	o.worker = worker
	if worker.ByHand {
		o.plan = w.launcher.ThenShell(id, o.plan, worker.Base)
	}
	return o
}

// openResumed gives a worker a new pane, in its old project if that is still there.
func (w *Workspace) openResumed(worker *team.Worker, anchor *slot) error {
	o := w.openingForWorker(names.NewID(), worker)
	o.anchor = anchor
	w.locked(func() { o.project = w.tabs.FindProject(worker.Project) })
	_, err := w.open(o)
	return err
}

// replaceByWorker ends old's program only once the worker has started.
func (w *Workspace) replaceByWorker(old *slot, worker *team.Worker) error {
	o := w.openingForWorker(old.id, worker)
	release, err := w.claimPlace(old, &o)
	if err != nil {
		return err
	}
	defer release()
	_, err = w.open(o)
	return err
}

// spawnReply tells how opening a worker's pane went.
func spawnReply(worker *team.Worker, openErr error) (ctl.SpawnReply, error) {
	if openErr == nil {
		return ctl.SpawnReply{Job: worker.Job}, nil
	}
	job, err := worker.Failed(openErr)
	return ctl.SpawnReply{Job: job}, err
}

// WaitAgent blocks until all of the jobs, or any, meet a condition.
func (w *Workspace) WaitAgent(call Call, r ctl.WaitAgentRequest) (ctl.AgentWaitResult, error) {
	limit, err := timeout(r.TimeoutSeconds, defaultTimeout)
	if err := cmp.Or(ctl.CheckChoices(r), err); err != nil {
		return ctl.AgentWaitResult{}, err
	}
	named := r.JobIDs
	if r.JobID != "" || len(named) == 0 {
		named = slices.Concat([]ctl.ID{r.JobID}, named)
	}
	r.JobIDs, err = w.identifyAll(call, named)
	if err != nil {
		return ctl.AgentWaitResult{}, err
	}
	ctx, cancel := context.WithTimeout(call, limit)
	defer cancel()
	return w.team.Wait(ctx, r)
}

func (w *Workspace) nextAgent(call Call, r ctl.NextAgentRequest) (ctl.AgentNext, error) {
	limit, err := timeout(r.TimeoutSeconds, defaultTimeout)
	if err != nil {
		return ctl.AgentNext{}, err
	}
	reply, err := w.team.Next(call, call.PaneID, r.Key, limit)
	if reply.Job != nil {
		w.saver.Flush() // so that not even a power cut has it given again
	}
	return reply, err
}

// AgentResult returns a job's screen and answer.
func (w *Workspace) AgentResult(call Call, r ctl.AgentResultRequest) (_ ctl.AgentResult, err error) {
	r.JobID, err = w.identify(call, r.JobID)
	if err := cmp.Or(ctl.CheckChoices(r), err); err != nil {
		return ctl.AgentResult{}, err
	}
	return w.team.Result(call, r)
}

// ListAgents returns the jobs, oldest first.
func (w *Workspace) ListAgents(call Call, r ctl.ListAgentsRequest) (ctl.Jobs, error) {
	only, err := w.projectFilter(r.Project)
	if err != nil {
		return ctl.Jobs{}, err
	}
	var project *string
	if only != nil {
		project = new(jobProject(only))
	}
	if !r.Mine {
		return ctl.Jobs{Jobs: w.team.List("", project)}, nil
	}
	if call.PaneID == "" {
		return ctl.Jobs{}, ctl.InvalidRequest.Errorf("--mine needs to run in a pane")
	}
	return ctl.Jobs{Jobs: w.team.List(call.PaneID, project)}, nil
}

// SendAgent puts text in a job's prompt, and with PressEnter makes the job follow the run that it starts.
func (w *Workspace) SendAgent(call Call, r ctl.SendAgentRequest) (ctl.OK, error) {
	var err error
	r.JobID, err = w.identify(call, r.JobID)
	if err != nil {
		return ctl.OK{}, err
	}
	return ctl.OK{}, w.team.Send(call, r)
}

func (w *Workspace) answerAgent(call Call, r ctl.AnswerAgentRequest) (ctl.OK, error) {
	var err error
	r.JobID, err = w.identify(call, r.JobID)
	if err != nil {
		return ctl.OK{}, err
	}
	return ctl.OK{}, w.team.AnswerQuestion(call, r)
}

// ActOnAgent approves, denies, interrupts, focuses, parks or closes a job.
func (w *Workspace) ActOnAgent(call Call, r ctl.AgentActionRequest) (ctl.OK, error) {
	id, err := w.identify(call, r.JobID)
	if err != nil {
		return ctl.OK{}, err
	}
	if r.Action == ctl.CloseAgent {
		_, err := w.closeAgents(call, ctl.CloseAgentsRequest{JobIDs: []ctl.ID{id}})
		return ctl.OK{}, err
	}
	if r.Action != ctl.FocusAgent && r.Action != ctl.ParkAgent {
		return ctl.OK{}, w.team.Answer(call, id, r.Action)
	}
	paneID, err := w.team.PaneOf(id)
	switch {
	case err != nil:
		return ctl.OK{}, err
	case r.Action == ctl.FocusAgent:
		return w.Focus(call, ctl.FocusRequest{PaneID: paneID})
	}
	return w.Park(call, ctl.ParkRequest{PaneID: paneID})
}

func (w *Workspace) closeAgents(call Call, r ctl.CloseAgentsRequest) (reply ctl.AgentsClosed, err error) {
	r.JobIDs, err = w.identifyAll(call, r.JobIDs)
	if err != nil {
		return reply, err
	}
	if !r.Finished && (len(r.JobIDs) == 0 || r.Mine) {
		return reply, ctl.InvalidRequest.Errorf("name the jobs to close, or give --finished, with any --mine")
	}
	reply.Closed = []ctl.ID{}
	var slots []*slot
	for _, job := range w.team.ToClose(r, call.PaneID) {
		s, err := w.lookUp(job.PaneID)
		if err != nil || r.Finished && s.isPutToOtherWork() {
			continue
		}
		slots = append(slots, s)
		reply.Closed = append(reply.Closed, job.ID)
	}
	_, err = w.closeFor(call, func() ([]*slot, error) {
		return slices.DeleteFunc(slots, func(s *slot) bool { return s.closed }), nil
	})
	return reply, err
}

// isPutToOtherWork is for a job's pane, which after a reboot has a shell.
func (s *slot) isPutToOtherWork() bool {
	return s.restored && s.pane.Info().HadInput && s.runsSomething()
}

func (w *Workspace) teamsCommand(call Call, r ctl.TeamsCommandRequest) (ctl.TeamsCommand, error) {
	return w.team.TeamsCommand(r.Args, w.callerOf(call))
}

// Hook applies what an agent's hook reported from the caller's pane.
func (w *Workspace) Hook(call Call, r ctl.HookRequest) (ctl.OK, error) {
	hook, isNews := w.team.ParseHook(r.Provider, r.Payload)
	if !isNews {
		return ctl.OK{}, nil
	}
	s, err := w.lookUp(call.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	// The keeper may have been slow to read what came just before the hook. An agent that waits for its hook prints no report that soon after.
	const readingLag = 500 * time.Millisecond
	s.pane.TellMissed(cmp.Or(r.SentAt, time.Now()).Add(readingLag))
	s.pane.CatchUp()
	s.seat.ReportHook(hook)
	return ctl.OK{}, nil
}
