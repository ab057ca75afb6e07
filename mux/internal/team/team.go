// Package team owns the agents in panes and their jobs. Nothing else changes either.
//
// A Seat is one pane as the team knows it. An agent is the program that sits
// there, whether it was spawned or started by hand. A job follows a spawned
// agent, and outlives it. Only job.go writes a job, and only prompt.go what is
// known of an agent's prompt box.
//
// One lock guards all of it. A Terminal is never called under that lock, and
// no file is read. Exported methods take the lock; the others expect it held,
// unless they say otherwise.
package team

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/mux/internal/worktree"
	"github.com/mytty-go/mytty/pane"
)

// Terminal is all that the team needs of a pane. Its input fails with package pane's errors.
type Terminal interface {
	// Ready waits until the program takes input, and earlier input is written.
	Ready() error
	// Paste writes each text as a paste, and then Return if enter is set, all in one write.
	Paste(texts []string, enter bool) error
	// Press presses keys, named as for send-key.
	Press(keys []string) error
	// Explain gives an error about input its failure code, if it has none.
	Explain(err error) error
	// TakesPastes reports whether the program tells a paste from typing.
	TakesPastes() bool

	Content() ctl.Content
	// Lines returns the screen's text, with wrapped rows joined.
	Lines() []string
	Shows(pattern *regexp.Regexp) bool
	// AwaitText returns once the screen matches, or never will.
	AwaitText(ctx context.Context, pattern *regexp.Regexp)
	// AwaitOutputAfter gives the program a moment to draw.
	AwaitOutputAfter(ctx context.Context, moment time.Time)
	// Redrawn runs write, and returns once the screen has changed and stood still, or has had its time.
	Redrawn(ctx context.Context, write func() error) error
	Foreground() []pane.Process
	// Shell is the SHELL that the pane was started with.
	Shell() string
}

// Options is what a team needs from its workspace.
type Options struct {
	ConfigDir, DataDir string
	Socket             string
	Events             *events.Log
	Guard              guard.Guard
	// Changed is told of anything that viewers or the saved file may show. It is called under the team's lock.
	Changed func()
	// SeatOf returns an open pane's seat, or nil. It is called without the team's lock.
	SeatOf func(paneID string) *Seat
	// Keeps says that Keep will be called.
	Keeps bool
}

// Team is safe for concurrent use.
type Team struct {
	opts      Options
	specs     atomic.Pointer[agentspec.Set]
	worktrees worktree.Maker

	mu      sync.Mutex
	jobs    []*job        // oldest first
	changed chan struct{} // closed at the next change; nil if nobody waits

	couriers map[string]bool // by pane, the leads that a notice is on its way to

	lastNumber  int
	unkeptSeats map[*Seat]bool
	unkeptJobs  map[*job]bool // false for one that has left the roster
}

// New returns a team with no jobs.
func New(opts Options) *Team {
	t := &Team{opts: opts, unkeptSeats: map[*Seat]bool{}, unkeptJobs: map[*job]bool{}, couriers: map[string]bool{}}
	t.worktrees.Socket = opts.Socket
	t.LoadSpecs()
	return t
}

// LoadSpecs reads the providers again, so that an edit needs no restart.
func (t *Team) LoadSpecs() *agentspec.Set {
	specs := agentspec.Load(os.DirFS(filepath.Join(t.opts.ConfigDir, "agents")))
	t.specs.Store(specs)
	return specs
}

// touch has a change shown and saved, and tells whoever waits.
func (t *Team) touch() {
	t.wake()
	t.opts.Changed()
}

func (t *Team) wake() {
	if t.changed != nil {
		close(t.changed)
		t.changed = nil
	}
}

// await sleeps until done is true, and reports whether it became so in time.
// It lets go of the lock only while it sleeps.
func (t *Team) await(ctx context.Context, done func() bool) bool {
	for !done() {
		if ctx.Err() != nil {
			return false
		}
		if t.changed == nil {
			t.changed = make(chan struct{})
		}
		changed := t.changed
		t.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		t.mu.Lock()
	}
	return true
}

// awaitFor is await with a time limit of its own.
func (t *Team) awaitFor(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return t.await(ctx, done)
}

// locked runs f under the lock, which a panic then cannot leave held.
func (t *Team) locked(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f()
}

// unlocked is the reverse, for a call to a Terminal in the middle of locked work.
func (t *Team) unlocked(f func()) {
	t.mu.Unlock()
	defer t.mu.Lock()
	f()
}

func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
