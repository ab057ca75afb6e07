package team

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const defaultResumeTask = "You were interrupted. Go on with your task, or if it is already done, give your final answer again."

// PrepareResume returns the worker that takes up a job's conversation again.
// With no task it is told to go on, unless a person started it.
func (t *Team) PrepareResume(r ctl.ResumeAgentRequest, caller Caller) (*Worker, error) {
	j, err := t.lookUp(r.JobID)
	if err != nil {
		return nil, err
	}
	if r.Task == "" && j.byHand {
		return t.prepareResume(j, r, caller)
	}
	r.Task = cmp.Or(r.Task, defaultResumeTask)
	if err := checkTask(r.Task); err != nil {
		return nil, err
	}
	return t.prepareResume(j, r, caller)
}

// PrepareReopen is PrepareResume with no prompt.
func (t *Team) PrepareReopen(id ctl.ID, caller Caller) (*Worker, error) {
	j, err := t.lookUp(id)
	if err != nil {
		return nil, err
	}
	return t.prepareResume(j, ctl.ResumeAgentRequest{}, caller)
}

func (t *Team) prepareResume(j *job, r ctl.ResumeAgentRequest, caller Caller) (*Worker, error) {
	if err := launch.CheckEnv(r.Env); err != nil {
		return nil, err
	}
	spec, err := t.provider(j.provider)
	if err != nil {
		return nil, err
	}
	base := pane.Program{Env: t.workerEnv(caller)}
	base.Dir, err = launch.Directory(j.launch.Directory, "", base.Env)
	if err != nil {
		return nil, err
	}
	requested := slices.Concat(j.launch.Env, j.env, r.Env)
	env := launch.With(base.Env, requested...)
	hooks, err := t.launchHooks(spec, env)
	if err != nil {
		return nil, err
	}

	worker := &Worker{Base: base, ByHand: j.byHand, team: t, job: j, resumes: true}
	session, err := worker.claimJob(spec)
	if err != nil {
		return nil, err
	}
	reporting := slices.Concat(hooks.Args, statusLineArgs(spec, j.launch.AccessArgs, env, base.Dir))
	argv, err := spec.ResumeCommand(j.launch.AccessArgs, reporting, j.launch.Model, session, r.Task)
	switch isCleared := session == ""; { // and nothing has been said since
	case isCleared && r.Task == "":
		err = errors.New("its conversation was cleared, so it can only be resumed with a task")
	case isCleared:
		argv, err = spec.Command(j.launch.AccessArgs, reporting, j.launch.Model, r.Task)
	}
	if err != nil {
		_, err = worker.Failed(ctl.InvalidRequest.Errorf("%v", err))
		return nil, err
	}
	worker.Start = ctl.Start{Argv: argv, Env: slices.Concat(hooks.Env, requested)}
	worker.agent = t.workerAgent(spec, argv, env, hooks)
	worker.agent.taskless = r.Task == ""
	if session != "" && !spec.ResumeTakesTask() {
		worker.agent.task = r.Task
	}
	return worker, nil
}

// claimJob keeps a second resume from starting the agent twice, and returns the conversation. It takes the lock.
func (w *Worker) claimJob(spec *agentspec.Spec) (session string, err error) {
	w.team.mu.Lock()
	defer w.team.mu.Unlock()
	j := w.job
	isRunning := j.agent() != nil && !j.agent().gone
	if isRunning || j.resuming {
		return "", ctl.InvalidRequest.Errorf("the job's agent is still running; use `agent send`")
	}
	if j.finishing {
		return "", errFinishing
	}
	if j.landing.Removed {
		return "", ctl.InvalidRequest.Errorf("the job has been finished, and its worktree removed; spawn another")
	}
	if !j.canResume() {
		return "", ctl.InvalidRequest.Errorf("%s never reported a conversation for this job, so there is none to resume; spawn it again", spec.Title)
	}
	j.setResuming(true)
	w.Project = j.project
	w.PaneID = j.paneID
	if j.seat == nil {
		w.PaneID = names.NewID()
	}
	return j.session, nil
}
