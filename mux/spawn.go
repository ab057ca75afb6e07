package mux

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/atomicfile"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/pane"
)

const (
	// maxTask keeps the task and the contract within Linux's 128 KiB for one argument.
	maxTask       = 120 << 10
	launchLimit   = 30 * time.Second
	silentMessage = "it has not started work after 30 s, and may be at a dialog; `agent result` shows its screen"
)

func checkTask(task string) error {
	switch {
	case strings.TrimSpace(task) == "":
		return ctl.InvalidTask.Errorf("the task is empty; give a task with --task or --task-file")
	case strings.Contains(task, "\x00"):
		return ctl.InvalidTask.Errorf("the task holds a NUL byte; save it as UTF-8 text")
	case len(task) > maxTask:
		return ctl.LimitExceeded.Errorf("the task is %d bytes and the limit is %d; put the details in a file that it names", len(task), maxTask)
	}
	return nil
}

func checkSpawn(r ctl.SpawnRequest) error {
	switch {
	case r.Label != "" && !names.IsLabel(r.Label):
		return ctl.InvalidLabel.Errorf("a label is 1 to %d characters with no control character", names.MaxLabel)
	case r.Model != "" && (!names.IsLabel(r.Model) || strings.HasPrefix(r.Model, "-") || strings.Contains(r.Model, " ")):
		return ctl.InvalidModel.Errorf("%q is not a model's name", r.Model)
	}
	return cmp.Or(ctl.CheckChoices(r), launch.CheckEnv(r.Env))
}

// SpawnAgent starts a worker on a task.
func (w *Workspace) SpawnAgent(call Call, r ctl.SpawnRequest) (reply ctl.SpawnReply, err error) {
	spec, err := w.loadSpecs().Find(r.Provider)
	if err != nil {
		return reply, ctl.InvalidRequest.Errorf("%v", err)
	} else if err := cmp.Or(checkTask(r.Task), checkSpawn(r)); err != nil {
		return reply, err
	}
	anchor, _ := w.lookUp(call.PaneID) // outside a pane there is none
	if r.AnchorPaneID != "" {
		if anchor, err = w.lookUp(r.AnchorPaneID); err != nil {
			return reply, err
		} else if r.Directory == "" {
			call.Directory = anchor.pane.Directory()
		}
	}
	lead := w.leadOf(call)
	program := pane.Program{Env: w.workerEnv(call, lead)}
	if program.Dir, err = launch.Directory(r.Directory, call.Directory, program.Env); err != nil {
		return reply, err
	}
	access, err := accessFor(spec, r.Access, lead)
	if err != nil {
		return reply, err
	}
	hooks, err := w.launchHooks(spec, launch.With(program.Env, r.Env...))
	if err != nil {
		return reply, err
	}
	start := ctl.Start{Env: slices.Concat(access.Env, hooks.Env, r.Env)}
	if start.Argv, err = spec.Command(access.Args, hooks.Args, r.Model, r.Task); err != nil {
		return reply, ctl.InvalidModel.Errorf("%v", err)
	}
	j := &job{id: names.NewID(), paneID: names.NewID(), provider: spec.Name, label: r.Label, leadPane: strings.ToUpper(call.PaneID), state: ctl.Launching}
	j.screen.PaneID = j.paneID
	if r.WorktreeBranch != "" {
		if j.tree, err = w.worktrees.Ensure(program.Dir, r.WorktreeBranch, program.Env); err != nil {
			return reply, err
		}
		program.Dir = j.tree.Dir
	}
	a := newWorker(spec, start.Argv, launch.With(program.Env, r.Env...), hooks)
	j.env, j.launch = r.Env, saved.Launch{Directory: program.Dir, Model: r.Model, AccessArgs: access.Args, Env: slices.Clip(access.Env)}
	if name := spec.Environment.HomeVariable; pane.Getenv(a.env, name) != "" {
		j.launch.Env = append(j.launch.Env, name+"="+pane.Getenv(a.env, name))
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	s := &slot{id: j.paneID, agent: a, job: j}
	if err = w.open(s, program, start, anchor, r.Direction); errors.As(err, new(*ctl.Error)) {
		return reply, err
	}
	w.addJob(j)
	if err != nil {
		j.state, j.message = ctl.LaunchFailed, fmt.Sprintf("%v; is %s installed?", err, spec.Title)
		w.logLaunchFailure(s)
	} else {
		j.slot = s
		w.watchLaunch(s)
	}
	return ctl.SpawnReply{Job: j.wire()}, nil
}

// workerEnv returns the environment that the lead was started with, or with no lead the caller's.
func (w *Workspace) workerEnv(call Call, l *lead) []string {
	if l != nil && len(l.env) > 0 {
		return l.env
	}
	return w.callerEnv(call)
}

func newWorker(spec *agentspec.Spec, argv, env []string, hooks agentspec.LaunchHooks) *agent {
	return &agent{Tracker: agentstate.New(), spec: spec, argv: argv, env: env, reports: len(hooks.Args)+len(hooks.Env) > 0 || willReport(spec, env)}
}

func (w *Workspace) watchLaunch(s *slot) {
	a, j := s.agent, s.job
	if !a.reports {
		w.apply(s, a.Assume())
		return
	}
	var check func()
	check = func() {
		switch {
		case a.Run > 0 || a.gone:
		case a.State.Waiting() || time.Since(a.changedAt) < launchLimit:
			// Time at a dialog is a person's, not the program's.
			w.after(max(launchLimit-time.Since(a.changedAt), launchLimit/6), check)
		default:
			j.silent = true
			j.follow()
			w.logLaunchFailure(s)
		}
	}
	w.after(launchLimit, check)
}

// logLaunchFailure tells a lead that is watching events, not the job.
func (w *Workspace) logLaunchFailure(s *slot) {
	e := s.event(string(ctl.Failed), s.job.message)
	e.Synthesized = true
	w.events.AddAgent(e)
	w.touch()
}

// launchHooks writes the files that give one launch our hooks. A variable that the user has set is theirs.
func (w *Workspace) launchHooks(spec *agentspec.Spec, env []string) (agentspec.LaunchHooks, error) {
	dir := filepath.Join(w.opts.DataDir, "hooks", spec.Name)
	hooks := spec.LaunchHooks(dir)
	hooks.Env = slices.DeleteFunc(hooks.Env, func(entry string) bool {
		return pane.Getenv(env, launch.VariableName(entry)) != "" && !slices.Contains(env, entry)
	})
	for name, text := range hooks.Files {
		path := filepath.Join(dir, name)
		if old, _ := os.ReadFile(path); string(old) != text {
			if err := atomicfile.Write(path, []byte(text)); err != nil {
				return hooks, ctl.SpawnFailed.Errorf("cannot write the hooks: %v", err)
			}
		}
	}
	return hooks, nil
}
