package team

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const defaultResumeTask = "You were interrupted. Go on with your task, or if it is already done, give your final answer again."

// PrepareResume returns the worker that takes up a job's conversation again.
func (t *Team) PrepareResume(r ctl.ResumeAgentRequest, caller Caller) (*Worker, error) {
	task := cmp.Or(r.Task, defaultResumeTask)
	j, err := t.lookUp(r.JobID)
	if err := cmp.Or(err, checkTask(task), launch.CheckEnv(r.Env)); err != nil {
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

	worker := &Worker{Base: base, team: t, job: j, resumes: true}
	session, err := worker.claimJob(spec)
	if err != nil {
		return nil, err
	}
	argv, err := spec.ResumeCommand(j.launch.AccessArgs, hooks.Args, j.launch.Model, session, task)
	if session == "" { // the conversation was cleared, and nothing has been said since
		argv, err = spec.Command(j.launch.AccessArgs, hooks.Args, j.launch.Model, task)
	}
	if err != nil {
		_, err = worker.Failed(ctl.InvalidRequest.Errorf("%v", err))
		return nil, err
	}
	worker.Start = ctl.Start{Argv: argv, Env: slices.Concat(hooks.Env, requested)}
	if session != "" && !spec.ResumeTakesTask() {
		worker.task = task
	}
	worker.agent = t.workerAgent(spec, argv, env, hooks)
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
	if !j.canResume() {
		return "", ctl.InvalidRequest.Errorf("%s never reported a conversation for this job, so there is none to resume; spawn it again", spec.Title)
	}
	j.setResuming(true)
	w.PaneID = j.paneID
	if j.seat == nil {
		w.PaneID = names.NewID()
	}
	return j.session, nil
}
