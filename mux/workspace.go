// Package mux is the workspace: tabs of panes, the agents in them, their jobs,
// the event log and the people watching. Each request is one method.
//
// One lock guards the workspace. It may be held while calling into a pane, and
// never while waiting on one: sends, waits and closes run outside it.
package mux

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"os"
	"sync"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/vt"
)

// Options is what a workspace needs from its host.
type Options struct {
	Socket    string
	CtlBin    string // absolute path of mytty-ctl; may be empty
	ConfigDir string
	DataDir   string
	StateDir  string   // where the workspace is saved and restored from; if empty, it is neither
	Env       []string // for requests that bring none
	Log       *slog.Logger
}

// Workspace is safe for concurrent use.
type Workspace struct {
	opts         Options
	windowID     string
	team         *team.Team
	closers      sync.WaitGroup
	guard        guard.Guard
	events       *events.Log
	saver        *saved.Saver
	viewers      viewer.Group
	openingFirst sync.Mutex
	launcher     *launch.Launcher

	mu               sync.Mutex
	tabs             []*tab
	active, previous *tab
	slots            map[string]*slot
	attended         *slot    // has the keyboard of a focused terminal
	departed         []*final // panes that closed by themselves, newest last
	host             vt.Host
	stopping         bool
	intact           *saved.Workspace
	diedAt           time.Time
	restoreProblem   string
}

// Call is one request's lifetime and origin.
type Call struct {
	context.Context
	ctl.Caller
}

// New returns the saved workspace, or an empty one.
func New(opts Options) *Workspace {
	w := &Workspace{opts: opts, windowID: names.NewID(), slots: map[string]*slot{}, host: vt.DefaultHost()}
	w.host.Version = ctl.Version
	w.guard = guard.Guard{Log: opts.Log}
	w.launcher = &launch.Launcher{Socket: opts.Socket, CtlBin: opts.CtlBin, ConfigDir: opts.ConfigDir}
	var old saved.Workspace
	var loadErr error
	if opts.StateDir != "" {
		old, loadErr = saved.Load(opts.StateDir)
	}
	w.windowID = cmp.Or(old.WindowID, w.windowID)
	w.events = events.From(old.Sequence)
	w.saver = &saved.Saver{Guard: w.guard, Warn: w.warn, Capture: func() saved.Workspace {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.capture()
	}}
	w.team = team.New(team.Options{ConfigDir: opts.ConfigDir, DataDir: opts.DataDir, Events: w.events, Guard: w.guard, Changed: w.touch})
	if opts.StateDir != "" {
		w.restore(opts.StateDir, old, loadErr)
	}
	return w
}

// ServerStatus describes the server.
func (w *Workspace) ServerStatus(Call, ctl.ServerStatusRequest) (ctl.ServerStatus, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return ctl.ServerStatus{
		PID: os.Getpid(), Version: ctl.Version, Protocol: ctl.Protocol, Socket: w.opts.Socket,
		Panes: len(w.slots), Clients: w.viewers.Count(), Warning: w.warning(),
	}, nil
}

func (w *Workspace) paneCount() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.slots)
}

func (w *Workspace) currentHost() vt.Host {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.host
}

// touch has a change shown and saved. It may be called under any lock.
func (w *Workspace) touch() {
	w.saver.Changed()
	w.viewers.Refresh()
}

// locked runs f under the lock, which a panic then cannot leave held.
func (w *Workspace) locked(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

// unlocked is the reverse, for a wait in the middle of locked work.
func (w *Workspace) unlocked(f func()) {
	w.mu.Unlock()
	defer w.mu.Lock()
	f()
}

const defaultTimeout = 120 // seconds

func duration(seconds float64) time.Duration {
	return time.Duration(min(seconds, math.MaxInt32) * float64(time.Second))
}

// timeout returns a request's time limit.
func timeout(seconds *float64, fallback float64) (time.Duration, error) {
	if seconds == nil {
		return duration(fallback), nil
	}
	if *seconds < 0 {
		return 0, ctl.InvalidRequest.Errorf("a timeout cannot be negative")
	}
	return duration(*seconds), nil
}
