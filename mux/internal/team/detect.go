package team

// An agent that a person starts is found by looking at the pane's processes.
// Each function here looks with no lock held but Seat.looking, and takes the team's to record what it found.

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/mux/internal/hookfile"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

// Observe notices an agent that a person started, or its end. It returns the foreground processes.
func (s *Seat) Observe() []pane.Process {
	s.looking.Lock()
	defer s.looking.Unlock()
	tracked, isWorker := s.occupant()
	isAlive := tracked != nil && tracked.process.Alive()
	// Only now: an earlier list could hold an agent that has just ended, which would pass for a new one.
	foreground := s.term.Foreground()
	switch {
	case isWorker:
	case isAlive:
		hasTerminal := slices.ContainsFunc(foreground, func(p pane.Process) bool { return p.PID == tracked.process.PID })
		s.team.locked(func() {
			if tracked.away && hasTerminal {
				s.team.wake() // a notice may be waiting for that
			}
			tracked.away = !hasTerminal
		})
	default:
		if tracked != nil {
			s.whileOpen(s.agentVanished)
		}
		s.adoptAmong(foreground)
	}
	return foreground
}

func (s *Seat) adoptAmong(foreground []pane.Process) {
	spec, process := s.team.detect(foreground)
	if spec == nil {
		return
	}
	a := s.team.agentFor(spec, process)
	s.whileOpen(func() {
		s.agent = a
		if !a.reports {
			s.apply(a, a.Assume())
			s.followTitle()
		}
	})
}

// adoptSender makes sure that the pane has an agent for a report from spec to be about.
// One look serves all the reports in a read of output, which ends at readTo. That is 0 for a hook.
func (s *Seat) adoptSender(spec *agentspec.Spec, readTo int64) {
	s.looking.Lock()
	defer s.looking.Unlock()
	tracked, isWorker := s.occupant()
	hasLooked := readTo != 0 && readTo == s.lookedAfter
	s.lookedAfter = readTo
	// A sender that was gone before we could look has no pid, and ends with the pane's program.
	if isWorker || tracked != nil && (hasLooked || tracked.process.PID == 0 || tracked.process.Alive()) {
		return
	}
	foreground := s.term.Foreground()
	found, process := s.team.detect(foreground)
	if found == nil && len(foreground) > 0 {
		process = foreground[0]
	}
	a := s.team.agentFor(cmp.Or(found, spec), process)
	s.whileOpen(func() {
		s.agentVanished()
		s.agent = a
	})
}

// occupant returns the live agent, if any, and whether the pane is a job's.
func (s *Seat) occupant() (a *agent, isWorker bool) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	return s.liveAgent(), s.job != nil
}

// atShellPrompt reports whether the user's shell has the terminal, and runs nothing.
func (s *Seat) atShellPrompt() bool {
	if _, isWorker := s.occupant(); isWorker {
		return false
	}
	foreground := s.term.Foreground()
	if len(foreground) != 1 {
		return false
	}
	running := strings.TrimPrefix(filepath.Base(foreground[0].Argv[0]), "-") // a login shell has the dash
	// macOS hides the environment of its own shells.
	return running == filepath.Base(cmp.Or(pane.Getenv(foreground[0].Env(), "SHELL"), s.term.Shell()))
}

// detect returns the agent among a pane's foreground processes, if any.
func (t *Team) detect(foreground []pane.Process) (*agentspec.Spec, pane.Process) {
	specs := t.specs.Load()
	for _, process := range foreground {
		if name := pane.Getenv(process.Env(), "MYTTY_AGENT"); names.IsLabel(name) {
			return specs.Named(name), process
		}
		if spec := specs.Detect(process.Argv); spec != nil {
			return spec, process
		}
	}
	return nil, pane.Process{}
}

func (t *Team) agentFor(spec *agentspec.Spec, process pane.Process) *agent {
	env := launch.Without(process.Env(), spec.LauncherOwns)
	a := newAgent(spec, process.Argv, env, t.willReport(spec, env))
	a.process = process
	return a
}

// hookFileLimit keeps a hung disk from stopping a pane's output, or a list, for longer than this.
const hookFileLimit = 2 * time.Second

// willReport reports whether an agent started with env should send status or run global hooks.
func (t *Team) willReport(spec *agentspec.Spec, env []string) bool {
	if spec.Detect.StatusApp != "" {
		return true
	}
	if spec.Hooks.File == "" {
		return false
	}
	installed := make(chan bool, 1)
	t.opts.Guard.Go("reading a hook file", func() { installed <- HookFile(spec, env).Check().Status == hookfile.Installed })
	select {
	case is := <-installed:
		return is
	case <-time.After(hookFileLimit):
		return false
	}
}

// ListsHooks reports whether a provider's global hooks are of interest to a user with env.
func ListsHooks(spec *agentspec.Spec, env []string) bool {
	_, err := os.Stat(homeOf(spec, env))
	return err == nil || !spec.Hooks.Optional
}

// HookFile returns the global hooks that an agent started with env would run.
func HookFile(spec *agentspec.Spec, env []string) hookfile.File {
	return hookfile.File{Spec: spec, Path: filepath.Join(homeOf(spec, env), spec.Hooks.File)}
}

func homeOf(spec *agentspec.Spec, env []string) string {
	return spec.Home(func(name string) string { return pane.Getenv(env, name) })
}
