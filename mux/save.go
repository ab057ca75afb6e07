package mux

import (
	"reflect"
	"sync"
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/saved"
)

const (
	saveDelay = 400 * time.Millisecond
	saveRetry = 2 * time.Second
	// sequenceLead is how many event numbers a save claims in advance.
	sequenceLead = 1000
	// shutdownLag is how long after a shutdown's signal reaches a shell it may reach us.
	shutdownLag = 5 * time.Second
)

// saver keeps the workspace's file up to date.
type saver struct {
	writing sync.Mutex // comes before the workspace's lock
	written saved.Workspace

	// Guarded by the workspace's lock.
	dir     string // empty if nothing is to be saved
	due     bool
	claimed uint64 // the event number in the file
	problem string
	// intact is the workspace before its shells began to die, if nothing else has happened since.
	intact *saved.Workspace
	diedAt time.Time
}

func (w *Workspace) saveSoon(delay time.Duration) {
	if w.saver.dir != "" && !w.saver.due {
		w.saver.due = true
		time.AfterFunc(delay, w.save)
	}
}

// save writes the workspace if it has changed. Call it without the lock.
func (w *Workspace) save() {
	defer w.contain("saving")
	w.saver.writing.Lock()
	defer w.saver.writing.Unlock()
	var dir string
	var now saved.Workspace
	w.locked(func() {
		if dir, w.saver.due = w.saver.dir, false; dir != "" {
			now = w.capture()
		}
	})
	w.store(dir, now)
}

// store writes a capture. Call it with the writing lock, and without the workspace's.
func (w *Workspace) store(dir string, now saved.Workspace) {
	if dir == "" || reflect.DeepEqual(now, w.saver.written) {
		return
	}
	err := saved.Store(dir, now)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.saver.written, w.saver.claimed, w.saver.problem = now, now.Sequence, ""
		return
	}
	if w.saver.written = (saved.Workspace{}); w.saver.problem == "" {
		w.saver.problem = "cannot save the workspace: " + err.Error()
		w.warn(w.saver.problem)
	}
	w.saveSoon(saveRetry)
}

// claimSequence makes sure that no later server hands out this event number again.
func (w *Workspace) claimSequence(sequence uint64) {
	var covered bool
	w.locked(func() { covered = sequence <= w.saver.claimed || w.saver.dir == "" || w.saver.problem != "" })
	if !covered {
		w.save()
	}
}

// beforeDeath notes the layout as a shell dies unbidden, which may be the start of a shutdown.
func (w *Workspace) beforeDeath() {
	if w.saver.dir != "" && (w.saver.intact == nil || time.Since(w.saver.diedAt) > shutdownLag) {
		w.saver.intact = new(w.capture())
	}
	w.saver.diedAt = time.Now()
}

// frozen returns what a shutdown leaves for the next start.
func (w *Workspace) frozen() saved.Workspace {
	now := w.capture()
	if intact := w.saver.intact; intact != nil && time.Since(w.saver.diedAt) <= shutdownLag {
		now.Tabs, now.ActiveTab = intact.Tabs, intact.ActiveTab
	}
	return now
}

func (w *Workspace) capture() saved.Workspace {
	now := saved.Workspace{WindowID: w.windowID, Sequence: w.saver.claimed}
	if latest := w.events.Latest(); latest > now.Sequence {
		now.Sequence = latest + sequenceLead
	}
	for _, t := range w.tabs {
		if root := w.captureLayout(t.root); root != nil {
			now.Tabs = append(now.Tabs, saved.Tab{
				ID: t.id, Name: t.name, Cols: t.area.W, Rows: t.area.H, Focus: t.focus.id, Zoomed: t.zoomed, Parks: t.parks, Layout: root,
			})
		}
	}
	if w.active != nil {
		now.ActiveTab = w.active.id
	}
	for _, j := range w.jobs {
		now.Jobs = append(now.Jobs, saved.Job{
			ID: j.id, PaneID: j.paneID, LeadPane: j.leadPane, Provider: j.provider, Label: j.label, State: j.state, Message: j.message,
			RunID: j.runID, Session: j.session, Answer: j.answer, Worktree: j.tree.Dir, WorktreeBase: j.tree.Base, Launch: j.launch,
		})
	}
	return now
}

// captureLayout leaves out sessions, whose next line a shell would take for a
// command, and panes that were meant to live only so long.
func (w *Workspace) captureLayout(n *layout.Node) *saved.Node {
	if n.First != nil {
		first, second := w.captureLayout(n.First), w.captureLayout(n.Second)
		switch {
		case first == nil:
			return second
		case second == nil:
			return first
		}
		return &saved.Node{SideBySide: n.SideBySide, Ratio: n.Ratio, First: first, Second: second}
	}
	s := w.slots[n.Pane]
	if s.session || s.killTimer != nil {
		return nil
	}
	return &saved.Node{Pane: &saved.Pane{ID: s.id, Name: s.name, Directory: s.dir, User: s.user, Cols: s.pinned.W, Rows: s.pinned.H, Keep: s.keep}}
}
