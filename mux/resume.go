package mux

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const defaultResumeTask = "You were interrupted. Go on with your task, or if it is already done, give your final answer again."

// ResumeAgent starts a job's agent again in its old conversation, and has the job follow the new run.
func (w *Workspace) ResumeAgent(call Call, r ctl.ResumeAgentRequest) (reply ctl.SpawnReply, err error) {
	task := cmp.Or(r.Task, defaultResumeTask)
	j, _, err := w.openJob(r.JobID)
	if j == nil {
		return reply, err
	} else if err := cmp.Or(checkTask(task), launch.CheckEnv(r.Env)); err != nil {
		return reply, err
	}
	spec, err := w.loadSpecs().Find(j.provider)
	if err != nil {
		return reply, ctl.InvalidRequest.Errorf("%v", err)
	}
	program := pane.Program{Env: w.workerEnv(call, w.leadOf(call))}
	if program.Dir, err = launch.Directory(j.launch.Directory, "", program.Env); err != nil {
		return reply, err
	}
	requested := slices.Concat(j.launch.Env, j.env, r.Env)
	hooks, err := w.launchHooks(spec, launch.With(program.Env, requested...))
	if err != nil {
		return reply, err
	}
	anchor, _ := w.lookUp(call.PaneID) // outside a pane there is none

	w.mu.Lock()
	defer w.mu.Unlock()
	if j.slot != nil && !j.slot.agent.gone {
		return reply, ctl.InvalidRequest.Errorf("the job's agent is still running; use `agent send`")
	} else if j.session == "" {
		return reply, ctl.InvalidRequest.Errorf("%s never reported a conversation for this job, so there is none to resume; spawn it again", spec.Title)
	}
	start := ctl.Start{Env: slices.Concat(hooks.Env, requested)}
	if start.Argv, err = spec.ResumeCommand(j.launch.AccessArgs, hooks.Args, j.launch.Model, j.session, task); err != nil {
		return reply, ctl.InvalidRequest.Errorf("%v", err)
	}
	s := &slot{id: j.paneID, agent: newWorker(spec, start.Argv, launch.With(program.Env, requested...), hooks), job: j}
	old := w.slots[j.paneID]
	// A shell that has been put to other work is left to it.
	if old != nil && (!old.pane.Info().HadInput || !old.runsSomething()) {
		err = w.replace(old, s, program, start)
	} else {
		s.id = names.NewID()
		err = w.open(s, program, start, cmp.Or(old, anchor), "")
	}
	if errors.As(err, new(*ctl.Error)) {
		return reply, err
	} else if err != nil {
		return reply, ctl.SpawnFailed.Errorf("%v; is %s installed?", err, spec.Title)
	}
	if old != nil {
		old.former = nil
	}
	j.slot, j.paneID, j.finished, j.silent = s, s.id, false, false
	j.follow()
	w.watchLaunch(s)
	return ctl.SpawnReply{Job: j.wire()}, nil
}

// replace starts a program in s, which takes over the id, name and place of old.
func (w *Workspace) replace(old, s *slot, program pane.Program, start ctl.Start) error {
	start.Name, start.Cols, start.Rows = old.name, old.pinned.W, old.pinned.H
	t := old.tab
	if err := w.start(s, program, start, t.boxOf(old)); err != nil {
		return err
	}
	w.slots[s.id], s.tab, old.tab = s, t, nil
	for _, holder := range []**slot{&t.focus, &t.last} {
		if *holder == old {
			*holder = s
		}
	}
	w.closers.Go(func() { w.closePanes(old.pane) })
	w.arrange(t)
	return nil
}

// stoppedJob returns the job that a person could resume in this pane, if any.
func (s *slot) stoppedJob() *job {
	if s.job != nil && s.agent.gone {
		return s.job
	}
	return s.former
}
