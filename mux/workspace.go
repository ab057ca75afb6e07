// Package mux is the workspace: tabs of panes, the agents in them, their jobs,
// the event log and the people watching. Each request is one method.
//
// One lock guards the workspace. It may be held while calling into a pane, and
// never while waiting on one: sends, waits and closes run outside it.
package mux

import (
	"context"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/mux/internal/worktree"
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
	worktrees    worktree.Maker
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
	jobs             []*job
	specs            *agentspec.Set
	host             vt.Host
	stopping         bool
	intact           *saved.Workspace
	diedAt           time.Time
	restoreProblem   string

	changed chan struct{} // closed at the next one; nil if nobody waits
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
	w.events = &events.Log{}
	w.saver = &saved.Saver{Guard: w.guard, Warn: w.warn, Capture: func() saved.Workspace {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.capture()
	}}
	w.loadSpecs()
	if opts.StateDir != "" {
		w.restore(opts.StateDir)
	}
	return w
}

// loadSpecs reads the providers again, so that an edit needs no restart.
func (w *Workspace) loadSpecs() *agentspec.Set {
	specs := agentspec.Load(os.DirFS(filepath.Join(w.opts.ConfigDir, "agents")))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.specs = specs
	return specs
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

// touch wakes everything that waits on the workspace.
func (w *Workspace) touch() {
	w.saver.Changed()
	if w.changed != nil {
		close(w.changed)
		w.changed = nil
	}
	w.viewers.Refresh()
}

// await sleeps until done is true, and reports whether it became so in time.
// Call it with the lock held; done runs, and it returns, with the lock held.
func (w *Workspace) await(ctx context.Context, done func() bool) bool {
	for !done() {
		if ctx.Err() != nil {
			return false
		}
		if w.changed == nil {
			w.changed = make(chan struct{})
		}
		changed := w.changed
		w.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		w.mu.Lock()
	}
	return true
}

// awaitFor is await with a time limit of its own.
func (w *Workspace) awaitFor(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return w.await(ctx, done)
}

// after runs f under the lock, later, and counts that as a change.
func (w *Workspace) after(d time.Duration, f func()) *time.Timer {
	return time.AfterFunc(d, func() {
		defer w.guard.Contain("a timer")
		w.mu.Lock()
		defer w.mu.Unlock()
		f()
		w.touch()
	})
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
