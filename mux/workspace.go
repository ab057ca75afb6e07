// Package mux is the workspace: projects, their tabs of panes, the agents in them, their jobs,
// the event log and the people watching. Each request is one method, which
// finds its target, calls the package that owns that state, and commits.
//
// The workspace's lock guards which panes exist and where they are. Under it,
// nothing reads a file, forks, looks at processes or calls a pane: a request
// prepares without the lock, and changes things inside commit.
package mux

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"os"
	"sync"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/alert"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/pane"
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

	// Keeper, if set, is the parent of the programs. New takes over any workspace that it has from an earlier server.
	Keeper *pane.Keeper
	// BeforeResume, if set, is then called to apply the hooks that have been waiting, before any exit is.
	BeforeResume func(*Workspace)
	// Warning is something wrong with the host, for people to be told.
	Warning string
}

// Workspace is safe for concurrent use.
type Workspace struct {
	opts           Options
	restoreProblem string
	guard          guard.Guard

	// Owners that guard their own state.
	team     *team.Team
	viewers  *viewer.Group
	events   *events.Log
	saver    *saved.Saver
	screens  *saved.Screens
	keeping  *keeping
	launcher *launch.Launcher
	alerts   *alert.Alerter

	stopAlerts func()

	unsettled   sync.WaitGroup // programs being started or ended, which Stop waits for
	openingOnce sync.Mutex     // keeps callers that ask at once for a first shell, or for a project, from each opening it

	mu          sync.Mutex
	tabs        *tabs.Set
	cursor      *tabs.Cursor     // that of the client last used, even if that has left
	lastUsed    string           // which client that is
	left        leftOff          // both, as the last server left them
	slots       map[string]*slot // the panes in the tabs, by id
	starting    map[string]*slot // those whose programs are being started
	recovered   map[string]*slot // those taken over from the last server, open or not, for lingerTime
	focused     []*slot          // each has the keyboard of a terminal that a person is looking at
	host        *vt.Host         // what panes are told of the terminal last used
	unfitted    []*slot          // those whose panes the current commit has yet to tell of a change
	logins      launch.Logins
	closedPanes closedPanes
	casualties  casualties
	stopping    bool
}

// Call is one request's lifetime and origin.
type Call struct {
	context.Context
	ctl.Caller
	PID int // the caller's, or 0 if that is not known
}

// New returns the workspace that the keeper has, or else the saved one, or else an empty one.
func New(opts Options) *Workspace {
	w := blank(opts)
	var onDisk saved.Workspace
	var loadErr, restoreErr error
	if opts.StateDir != "" {
		onDisk, loadErr = saved.Load(opts.StateDir)
	}
	var records kept.Records
	if opts.Keeper != nil {
		records = opts.Keeper.Read(kept.Prefix)
	}
	last, isKept := w.keeping.workspace.Load(records)[""]
	w.tabs = tabs.New(cmp.Or(last.WindowID, onDisk.WindowID, names.NewID()), names.NewID)
	w.cursor = w.tabs.NewCursor()
	w.events = events.From(onDisk.Sequence)
	if isKept {
		w.events = events.Recover(records)
	}
	w.alerts = w.newAlerter(records)
	w.team = team.New(team.Options{
		ConfigDir: opts.ConfigDir, DataDir: opts.DataDir, Socket: opts.Socket, Events: w.events, Guard: w.guard,
		Changed: w.touch, SeatOf: w.seatOf, Keeps: opts.Keeper != nil,
	})

	if isKept {
		w.recover(last, records)
	}
	if opts.Keeper != nil {
		w.closeUnclaimed()
		w.guard.Go("watching the keeper", w.watchKeeper)
	}
	if isKept {
		w.resume()
	} else if opts.StateDir != "" {
		restoreErr = w.restore(onDisk)
	}

	w.locked(func() { w.restoreProblem = cmp.Or(describeProblems(loadErr, restoreErr), w.restoreProblem) })
	if opts.StateDir != "" && !errors.Is(errors.Join(loadErr, restoreErr), saved.ErrLeftAlone) {
		w.saver.Begin(opts.StateDir, onDisk)
	}
	w.markUnkept()
	w.keep()
	w.screens.Changed()
	w.stopAlerts = w.startAlerts(isKept)
	return w
}

// blank returns a workspace that has no tabs, events or team yet.
func blank(opts Options) *Workspace {
	host := vt.DefaultHost()
	host.Version = ctl.Version
	w := &Workspace{
		opts:     opts,
		guard:    guard.Guard{Log: opts.Log},
		viewers:  &viewer.Group{},
		keeping:  newKeeping(),
		launcher: &launch.Launcher{Socket: opts.Socket, CtlBin: opts.CtlBin, ConfigDir: opts.ConfigDir, DataDir: opts.DataDir},
		slots:    map[string]*slot{},
		starting: map[string]*slot{},
		host:     &host,
		logins:   launch.Logins{}.After(opts.Env),
	}
	w.saver = &saved.Saver{Guard: w.guard, Capture: w.capture, Warn: w.warn}
	w.screens = &saved.Screens{StateDir: opts.StateDir, Guard: w.guard, IsWanted: w.savesScreens, Panes: w.panesToRestore}
	return w
}

// ServerStatus describes the server.
func (w *Workspace) ServerStatus(Call, ctl.ServerStatusRequest) (ctl.ServerStatus, error) {
	return ctl.ServerStatus{
		PID: os.Getpid(), KeeperPID: w.opts.Keeper.PID(), Version: ctl.Version, Protocol: ctl.Protocol, Socket: w.opts.Socket,
		Panes: w.paneCount(), Clients: w.viewers.Count(), Warning: w.warning(),
	}, nil
}

func (w *Workspace) paneCount() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.slots)
}

// locked runs f under the lock, which a panic then cannot leave held.
func (w *Workspace) locked(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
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
