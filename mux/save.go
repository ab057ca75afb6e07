package mux

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
)

// capture returns the workspace as it is saved. It takes the lock.
func (w *Workspace) capture() saved.Workspace {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.captureWith(w.cursor, nil, 0)
}

// captureWith takes the tabs from cursor, whose panes are open or else among dead. An agent that ended within grace counts as running.
func (w *Workspace) captureWith(cursor *tabs.Cursor, dead map[string]*saved.Pane, grace time.Duration) saved.Workspace {
	now := saved.Workspace{WindowID: w.tabs.Default().ID(), Sequence: w.events.Latest(), Jobs: w.team.Save()}
	now.Saved = tabs.Save(cursor, func(id string) *saved.Pane {
		if s := w.slots[id]; s != nil {
			return s.save(grace)
		}
		return dead[id]
	})
	return now
}

// isRestored is false for a session, whose next line a shell would take for a
// command, and for a pane that is meant to live only so long.
func (s *slot) isRestored() bool { return !s.session && !s.isPopup && s.deadline.IsZero() }

func (s *slot) save(grace time.Duration) *saved.Pane {
	if !s.isRestored() {
		return nil
	}
	return &saved.Pane{
		ID: s.id, Name: s.name, Directory: s.seen.dir, User: s.user, Cols: s.pinned.cols, Rows: s.pinned.rows, Keep: s.keep, Origin: s.origin,
		Agent: s.seat.SaveAgent(s.seen.dir, grace),
	}
}

func (w *Workspace) savesScreens() bool { return w.launcher.Settings().Restore.Screens }

// panesToRestore returns those whose screens are worth saving, and nil for each that a shutdown would bring back.
func (w *Workspace) panesToRestore() map[string]*pane.Pane {
	w.mu.Lock()
	defer w.mu.Unlock()
	panes := map[string]*pane.Pane{}
	for _, c := range w.casualties.current() {
		if c.pane != nil {
			panes[c.pane.ID] = nil
		}
	}
	for id, s := range w.slots {
		if s.isRestored() {
			panes[id] = s.pane
		}
	}
	return panes
}

// shutdownLag is how long after a shutdown's signal reaches a shell it may reach us.
const shutdownLag = 5 * time.Second

// A casualty is a shell that died unbidden, which may have been the start of a shutdown.
type casualty struct {
	pane   *saved.Pane
	trace  tabs.Trace
	diedAt time.Time
}

// casualties are a run of those, oldest first, each within shutdownLag of the one before.
// Nothing that happens meanwhile takes one back: hooks and exit traps run during a shutdown too.
type casualties []casualty

func (c casualty) isOld() bool { return time.Since(c.diedAt) > shutdownLag }

// current returns the run, unless it is over.
func (all casualties) current() casualties {
	if len(all) == 0 || all[len(all)-1].isOld() {
		return nil
	}
	return all
}

// dropOld is for when a pane opens, so that shells which keep opening and failing make no endless run.
func (all *casualties) dropOld() { *all = slices.DeleteFunc(*all, casualty.isOld) }

// noteCasualty runs in a commit, before the pane is removed.
func (w *Workspace) noteCasualty(s *slot) {
	w.casualties = append(w.casualties.current(), casualty{pane: s.save(shutdownLag), trace: w.cursor.Trace(s.id), diedAt: time.Now()})
}

// captureAtShutdown returns the workspace with its casualties back in their places. The lock is held.
func (w *Workspace) captureAtShutdown() saved.Workspace {
	taken := map[string]bool{}
	for _, s := range w.slots {
		taken[s.name] = true
	}
	cursor, dead := w.cursor.Fork(), map[string]*saved.Pane{}
	for _, c := range slices.Backward(w.casualties.current()) {
		cursor.Reinstate(c.trace)
		if c.pane == nil {
			continue
		}
		if taken[c.pane.Name] {
			c.pane.Name = "" // it belongs to the later pane
		}
		taken[c.pane.Name] = true
		dead[c.pane.ID] = c.pane
	}
	return w.captureWith(cursor, dead, shutdownLag)
}

// warning returns what is wrong with keeping, saving or restoring, if anything.
func (w *Workspace) warning() string {
	problems := []string{w.opts.Warning, w.keeperProblem(), cmp.Or(w.saver.Problem(), w.restoreProblem), w.alerts.Problem()}
	return strings.Join(slices.DeleteFunc(problems, func(problem string) bool { return problem == "" }), "; ")
}

// warn tells the log and whoever is attached.
func (w *Workspace) warn(text string) {
	w.opts.Log.Warn(text)
	w.viewers.NotifyAll(view.Notice{Kind: view.Problem, Text: text})
}
