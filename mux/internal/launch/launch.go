// Package launch works out what a new pane runs: its program, environment,
// directory and user. That reads files, so it is done with no lock held.
package launch

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/pane"
)

// Launcher is what all of a server's panes have in common. It is safe for concurrent use.
type Launcher struct {
	Socket    string
	CtlBin    string // may be empty
	ConfigDir string
	DataDir   string // may be empty

	lastGood atomic.Pointer[config.Config]
	lacksTic atomic.Bool
}

// Plan is a pane that is ready to start.
type Plan struct {
	Program  pane.Program
	Then     *pane.Program // the shell that takes over from a command
	Shell    []string      // its interactive shell's arguments, if it has or will have one
	History  int
	MarksDir string // empty if shells are to load no marks
}

// Check refuses a Start that contradicts itself or is past a limit.
func Check(start ctl.Start) error {
	switch {
	case start.Command != "" && len(start.Argv) > 0:
		return ctl.InvalidRequest.Errorf("give --command or a program after --, not both")
	case start.KillAfterSeconds < 0:
		return ctl.InvalidRequest.Errorf("--kill-after cannot be negative")
	case start.Cols != 0 || start.Rows != 0:
		return cmp.Or(CheckSize(start.Cols, start.Rows), CheckEnv(start.Env))
	}
	return CheckEnv(start.Env)
}

// CheckSize refuses a size that no pane can have.
func CheckSize(cols, rows int) error {
	if cols < 1 || rows < 1 {
		return ctl.InvalidRequest.Errorf("a size is at least 1x1, as COLSxROWS")
	}
	if cols > layout.MaxSide || rows > layout.MaxSide {
		return ctl.LimitExceeded.Errorf("a pane is %dx%d at most", layout.MaxSide, layout.MaxSide)
	}
	return nil
}

// Base checks start, and returns a program with only the user, environment and
// directory that it asks for. Env and dir are its caller's.
func Base(start ctl.Start, env []string, dir string) (base pane.Program, err error) {
	if err := Check(start); err != nil {
		return base, err
	}
	base.Env = env
	if start.User != "" {
		base.User, base.Env, err = login(start.User)
		if err != nil {
			return base, err
		}
	}
	base.Dir, err = Directory(start.Directory, dir, base.Env)
	return base, err
}

// Plan completes base with what start runs, for the pane with this id.
func (l *Launcher) Plan(paneID string, base pane.Program, start ctl.Start) Plan {
	settings := l.Settings()
	if start.User == "" { // another could not read it
		base.Env = l.withTerminfo(base.Env)
	}
	base.Env = l.paneEnv(base.Env, paneID, base.Dir, start.Env)
	plan := Plan{Program: base, History: settings.History.N}
	if settings.ShellIntegration && l.DataDir != "" {
		plan.MarksDir = filepath.Join(l.DataDir, "shell")
	}
	if len(start.Argv) > 0 {
		plan.Program.Argv = slices.Clone(start.Argv)
		return plan
	}
	shell := shellFor(base, settings)
	plan.Shell = shell.Argv
	plan.Program = shell
	if start.Command != "" {
		plan.Program = pane.ShellCommand(shell, start.Command)
		plan.Program.Argv = slices.Insert(plan.Program.Argv, 1, loginFlags(shell.Argv)...)
		plan.Then = &shell
	}
	return plan
}

// LastShell is for a user who has none, or one that does not start.
const LastShell = "/bin/sh"

func shellFor(base pane.Program, settings config.Config) pane.Program {
	base.Argv = slices.Clone(settings.Shell.Argv)
	switch preferred := pane.Getenv(base.Env, "SHELL"); {
	case len(base.Argv) > 0:
	case preferred != "":
		base.Argv = []string{preferred}
	default:
		base.Argv = []string{ownShell()}
	}
	// A shell that was given arguments is started with just those.
	if settings.LoginShell && len(base.Argv) == 1 {
		base.Argv = append(base.Argv, "-l")
	}
	base.Prompts = true
	return base
}

// loginFlags returns what a command's shell needs so as to find the programs that the interactive one will.
func loginFlags(argv []string) []string {
	isLogin := slices.Contains(argv, "-l") || slices.Contains(argv, "--login")
	takesOnlyThat := strings.HasSuffix(argv[0], "csh")
	if !isLogin || takesOnlyThat {
		return nil
	}
	return []string{"-l"}
}

// Only returns a command's plan with no shell to take over from it.
func (p Plan) Only(command string) Plan {
	shell := *p.Then
	shell.Argv = slices.Concat(shell.Argv[:1], loginFlags(shell.Argv), []string{"-c", command})
	shell.Prompts = false
	return Plan{Program: shell, History: p.History, MarksDir: p.MarksDir}
}

// WithLastShell returns a shell's plan with LastShell in that one's place.
func (p Plan) WithLastShell() Plan {
	p.Shell = []string{LastShell}
	p.Program.Argv = p.Shell
	return p
}

// ThenShell returns a program's plan with a shell to take over from it. The shell gets base's environment.
func (l *Launcher) ThenShell(paneID string, plan Plan, base pane.Program) Plan {
	shell := l.Plan(paneID, base, ctl.Start{})
	plan.Then = &shell.Program
	plan.Shell = shell.Shell
	return plan
}

// Settings reads config.toml, which is how it is reloaded. While the file is
// broken the last good one stands, and a TUI shows the person what is wrong.
func (l *Launcher) Settings() config.Config {
	if settings, _, err := config.Load(l.ConfigDir); err == nil {
		l.lastGood.Store(&settings)
		return settings
	}
	if settings := l.lastGood.Load(); settings != nil {
		return *settings
	}
	return config.Default()
}
