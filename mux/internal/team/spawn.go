package team

// Preparing a worker reads and writes files and may run git, so nothing here holds the lock.

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/atomicfile"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/words"
	"github.com/mytty-go/mytty/mux/internal/worktree"
	"github.com/mytty-go/mytty/pane"
)

// maxTask keeps the task and the contract within Linux's 128 KiB for one argument.
const maxTask = 120 << 10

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
	isOneArgument := names.IsLabel(r.Model) && !strings.HasPrefix(r.Model, "-") && !strings.Contains(r.Model, " ")
	switch {
	case r.Label != "" && !names.IsLabel(r.Label):
		return ctl.InvalidLabel.Errorf("a label is 1 to %d characters with no control character", names.MaxLabel)
	case r.Model != "" && !isOneArgument:
		return ctl.InvalidModel.Errorf("%q is not a model's name", r.Model)
	}
	return cmp.Or(ctl.CheckChoices(r), launch.CheckEnv(r.Env))
}

func (t *Team) provider(name string) (*agentspec.Spec, error) {
	spec, err := t.LoadSpecs().Find(name)
	if err != nil {
		return nil, ctl.InvalidRequest.Errorf("%v", err)
	}
	return spec, nil
}

// CheckProvider refuses early what PrepareSpawn or the agent's start would, and changes nothing. The task may be empty.
// It returns the shell text that starts the agent by hand.
func (t *Team) CheckProvider(r ctl.SpawnRequest, caller Caller) (command string, err error) {
	spec, err := t.provider(r.Provider)
	if err != nil {
		return "", err
	}
	command = words.Quote(spec.Program)
	if r.Task == "" {
		return command, nil // a shell may find it where we would not
	}
	program := pane.Program{Argv: []string{spec.Program}, Dir: r.Directory, Env: launch.With(t.workerEnv(caller), r.Env...)}
	_, accessErr := accessFor(spec, r.Access, caller.lead())
	return command, cmp.Or(checkTask(r.Task), checkSpawn(r), accessErr, failure.WithCode(ctl.SpawnFailed, program.Check()))
}

// PrepareSpawn returns the worker for a new job.
func (t *Team) PrepareSpawn(r ctl.SpawnRequest, caller Caller) (*Worker, error) {
	spec, err := t.provider(r.Provider)
	if err := cmp.Or(err, checkTask(r.Task), checkSpawn(r)); err != nil {
		return nil, err
	}
	base := pane.Program{Env: t.workerEnv(caller)}
	base.Dir, err = launch.Directory(r.Directory, caller.Directory, base.Env)
	if err != nil {
		return nil, err
	}
	access, err := accessFor(spec, r.Access, caller.lead())
	if err != nil {
		return nil, err
	}
	env := launch.With(base.Env, r.Env...)
	hooks, err := t.launchHooks(spec, env)
	if err != nil {
		return nil, err
	}
	argv, err := spec.Command(access.Args, hooks.Args, r.Model, r.Task)
	if err != nil {
		return nil, ctl.InvalidModel.Errorf("%v", err)
	}
	var tree worktree.Tree
	if r.WorktreeBranch != "" {
		tree, err = t.worktrees.Ensure(base.Dir, r.WorktreeBranch, base.Env)
		if err != nil {
			return nil, err
		}
		base.Dir = tree.Dir
	}

	how := SavedLaunch{Directory: base.Dir, Model: r.Model, AccessArgs: access.Args, Env: slices.Concat(access.Env, homeEntries(spec, env)), AccessNote: access.note}
	paneID := names.NewID()
	return &Worker{
		PaneID: paneID,
		Base:   base,
		Start:  ctl.Start{Argv: argv, Env: slices.Concat(access.Env, hooks.Env, r.Env)},
		team:   t,
		agent:  t.workerAgent(spec, argv, env, hooks),
		job: &job{
			id: names.NewID(), provider: spec.Name, label: r.Label, leadPane: strings.ToUpper(caller.PaneID),
			tree: tree, launch: how, env: r.Env,
			project: caller.Project, paneID: paneID, state: ctl.Launching, screen: ctl.Content{PaneID: paneID},
		},
	}, nil
}

func (t *Team) workerAgent(spec *agentspec.Spec, argv, env []string, hooks agentspec.LaunchHooks) *agent {
	getsHooks := len(hooks.Args)+len(hooks.Env) > 0
	return newAgent(spec, argv, env, getsHooks || t.willReport(spec, env))
}

// launchHooks writes the files that give one launch our hooks.
func (t *Team) launchHooks(spec *agentspec.Spec, env []string) (agentspec.LaunchHooks, error) {
	dir := filepath.Join(t.opts.DataDir, "hooks", spec.Name)
	hooks := spec.LaunchHooks(dir)
	isTheUsers := func(entry string) bool {
		return pane.Getenv(env, launch.VariableName(entry)) != "" && !slices.Contains(env, entry)
	}
	if spec.Hooks.LaunchEnvNeedsFirst && len(hooks.Env) > 0 && isTheUsers(hooks.Env[0]) {
		hooks.Env = nil
	}
	hooks.Env = slices.DeleteFunc(hooks.Env, isTheUsers)
	exists := func(path string) bool {
		_, err := os.Stat(os.Expand(path, func(name string) string { return pane.Getenv(env, name) }))
		return err == nil
	}
	if slices.ContainsFunc(spec.Hooks.LaunchEnvHides, exists) {
		hooks.Env = nil
	}
	for name, text := range hooks.Files {
		path := filepath.Join(dir, name)
		if old, _ := os.ReadFile(path); string(old) == text {
			continue
		}
		if err := atomicfile.Write(path, []byte(text)); err != nil {
			return hooks, ctl.SpawnFailed.Errorf("cannot write the hooks: %v", err)
		}
	}
	return hooks, nil
}
