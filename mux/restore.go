package mux

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// restore brings back what the last server on this socket saved, with a shell in each pane.
func (w *Workspace) restore(dir string, old saved.Workspace, err error) {
	env := w.team.UserEnv(w.callerOf(Call{}))
	w.mu.Lock()
	defer w.mu.Unlock()
	var failures []error
	for _, t := range old.Tabs {
		failures = append(failures, w.restoreTab(t, env, t.ID == old.ActiveTab)...)
	}
	seats := map[string]*team.Seat{}
	for id, s := range w.slots {
		seats[id] = s.seat
	}
	w.team.Restore(old.Jobs, seats)
	if len(failures) > 0 {
		err = saved.SetAside(dir, fmt.Errorf("%d saved panes could not start (%w)", len(failures), failures[0]))
	}
	if err != nil {
		w.restoreProblem = err.Error()
	}
	if !errors.Is(err, saved.ErrLeftAlone) {
		w.saver.Begin(dir, old.Sequence)
	}
}

func (w *Workspace) restoreTab(old saved.Tab, env []string, active bool) (failures []error) {
	panes := map[string]*saved.Pane{}
	var rebuild func(*saved.Node) *layout.Node
	rebuild = func(n *saved.Node) *layout.Node {
		if n.Pane != nil {
			panes[n.Pane.ID] = n.Pane
			return &layout.Node{Pane: n.Pane.ID}
		}
		return &layout.Node{SideBySide: n.SideBySide, Ratio: n.Ratio, First: rebuild(n.First), Second: rebuild(n.Second)}
	}
	t := &tab{id: old.ID, name: old.Name, root: rebuild(old.Layout), area: layout.Area(old.Cols, old.Rows), parks: old.Parks}
	for _, box := range t.root.Boxes(t.area) {
		s := &slot{id: box.Pane, tab: t}
		if err := w.restorePane(s, panes[s.id], box.Rect, env); err != nil {
			failures = append(failures, err)
			t.root.Remove(s.id)
		} else if w.slots[s.id] = s; t.focus == nil || s.id == old.Focus {
			t.focus = s
		}
	}
	if t.focus != nil {
		if w.tabs, t.zoomed = append(w.tabs, t), old.Zoomed && t.root.First != nil; active || w.active == nil {
			w.active = t
		}
		w.arrange(t)
	}
	return failures
}

func (w *Workspace) restorePane(s *slot, old *saved.Pane, box layout.Rect, env []string) error {
	start := ctl.Start{Name: old.Name, User: old.User, Cols: old.Cols, Rows: old.Rows, Keep: old.Keep}
	program, err := launch.Base(start, env, old.Directory) // home, if that is gone
	if err != nil {
		return err
	}
	return w.start(s, program, start, box)
}

// warning returns what is wrong with saving or restoring, if anything.
func (w *Workspace) warning() string { return cmp.Or(w.saver.Problem(), w.restoreProblem) }

// warn tells the log and whoever is attached.
func (w *Workspace) warn(text string) {
	w.opts.Log.Warn(text)
	w.viewers.NotifyAll(view.Notice{Kind: view.Problem, Text: text})
}
