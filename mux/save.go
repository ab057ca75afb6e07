package mux

import (
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/saved"
)

// shutdownLag is how long after a shutdown's signal reaches a shell it may reach us.
const shutdownLag = 5 * time.Second

// beforeDeath notes the layout as a shell dies unbidden, which may be the start of a shutdown.
func (w *Workspace) beforeDeath() {
	if w.opts.StateDir != "" && (w.intact == nil || time.Since(w.diedAt) > shutdownLag) {
		w.intact = new(w.capture())
	}
	w.diedAt = time.Now()
}

// frozen returns what a shutdown leaves for the next start.
func (w *Workspace) frozen() saved.Workspace {
	now := w.capture()
	if intact := w.intact; intact != nil && time.Since(w.diedAt) <= shutdownLag {
		now.Tabs, now.ActiveTab = intact.Tabs, intact.ActiveTab
	}
	return now
}

func (w *Workspace) capture() saved.Workspace {
	now := saved.Workspace{WindowID: w.windowID, Sequence: w.events.Latest()}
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
	now.Jobs = w.team.Save()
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
