package team

// Preparing a worker reads and writes files and may run git, so nothing here holds the lock.

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

// keptOfTask is how much of it a job repeats in every reply.
const keptOfTask = 1000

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
	case r.Base != "" && r.WorktreeBranch == "":
		return ctl.InvalidRequest.Errorf("--base goes with --worktree")
	case strings.Contains(r.Setup, "\x00") || len(r.Setup) > maxTask:
		return ctl.InvalidRequest.Errorf("--setup is shell text, of at most %d bytes", maxTask)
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
	lead := caller.lead()
	if r.Notify && (lead == nil || lead.spec.Program == "") {
		return nil, ctl.InvalidRequest.Errorf("--notify prompts the agent in the caller's pane, and none runs there; use `agent next`")
	}
	access, err := accessFor(spec, r.Access, lead)
	if err != nil {
		return nil, err
	}
	env := launch.With(base.Env, r.Env...)
	hooks, err := t.launchHooks(spec, env)
	if err != nil {
		return nil, err
	}
	if _, err := spec.Command(nil, nil, r.Model, r.Task); err != nil {
		return nil, ctl.InvalidModel.Errorf("%v", err)
	}
	worker := &Worker{PaneID: names.NewID(), Base: base, team: t}
	var tree worktree.Tree
	if r.WorktreeBranch != "" {
		tree, worker.release, err = t.worktrees.Ensure(base.Dir, r.WorktreeBranch, r.Base, base.Env)
		if err != nil {
			return nil, err
		}
		worker.Base.Dir = tree.Dir
	}

	statusLine := statusLineArgs(spec, access.Args, env, worker.Base.Dir)
	argv, _ := spec.Command(access.Args, slices.Concat(hooks.Args, statusLine), r.Model, r.Task) // as was just checked
	worker.Start = ctl.Start{Argv: afterSetup(r.Setup, argv), Env: slices.Concat(access.Env, hooks.Env, r.Env)}
	worker.agent = t.workerAgent(spec, argv, env, hooks)
	worker.agent.settingUp = r.Setup != ""
	worker.job = &job{
		id: names.NewID(), provider: spec.Name, label: r.Label, task: names.Cut(r.Task, keptOfTask), startedAt: time.Now(),
		leadPane: strings.ToUpper(caller.PaneID), notifies: r.Notify, tree: tree, env: r.Env,
		launch: SavedLaunch{
			Directory: worker.Base.Dir, Model: r.Model, AccessArgs: access.Args, AccessNote: access.note,
			Env: slices.Concat(access.Env, homeEntries(spec, env)),
		},
		project: caller.Project, paneID: worker.PaneID, state: ctl.Launching, screen: ctl.Content{PaneID: worker.PaneID},
	}
	return worker, nil
}

// TeamsCommand returns what starts the agent whose teammates open through tmux, with our hooks for it and for them.
func (t *Team) TeamsCommand(args []string, caller Caller) (ctl.TeamsCommand, error) {
	specs := t.LoadSpecs().Specs
	i := slices.IndexFunc(specs, func(spec *agentspec.Spec) bool { return len(spec.Teams.Args)+len(spec.Teams.Env) > 0 })
	if i < 0 {
		return ctl.TeamsCommand{}, ctl.InvalidRequest.Errorf("no provider's file has a [teams] table")
	}
	spec := specs[i]
	if err := (pane.Program{Argv: []string{spec.Program}, Dir: caller.Directory, Env: caller.Env}).Check(); err != nil {
		return ctl.TeamsCommand{}, ctl.SpawnFailed.Errorf("%v; is %s installed?", err, spec.Title)
	}
	hooks, err := t.launchHooks(spec, caller.Env)
	statusLine := statusLineArgs(spec, args, caller.Env, caller.Directory)
	return ctl.TeamsCommand{
		Argv: slices.Concat([]string{spec.Program}, spec.Launch.Args, spec.Teams.Args, hooks.Args, statusLine, args),
		Env:  slices.Concat(spec.Teams.Env, hooks.Env),
	}, err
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
