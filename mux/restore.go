package mux

import (
	"errors"
	"fmt"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// restore brings back what the last server on this socket saved, with a shell in each pane, and
// starts saving. Problem is why old is not all that was saved. Nothing else has the workspace yet.
func (w *Workspace) restore(old saved.Workspace, problem error) {
	panes := map[string]*saved.Pane{}
	tabs.Restore(w.cursor, old.Tabs, old.ActiveTab, func(p *saved.Pane) string {
		panes[p.ID] = p
		return p.ID
	})
	env := w.team.UserEnv(w.callerOf(Call{}))
	var started []*slot
	var failures []error
	for _, size := range w.tabs.TakeSizes() {
		s, err := w.restorePane(panes[size.Pane], dimensions{size.Cols, size.Rows}, env)
		if err != nil {
			failures = append(failures, err)
			w.tabs.Remove(size.Pane)
			continue
		}
		defer w.settle(s)
		started = append(started, s)
	}
	_ = w.commit(func() error {
		seats := map[string]*team.Seat{}
		for _, s := range started {
			w.admit(s, ctl.Start{})
			seats[s.id] = s.seat
		}
		w.team.Restore(old.Jobs, seats)
		return nil
	})

	if len(failures) > 0 {
		problem = saved.SetAside(w.opts.StateDir, fmt.Errorf("%d saved panes could not start (%w)", len(failures), failures[0]))
	}
	if problem != nil {
		w.restoreProblem = problem.Error()
	}
	if !errors.Is(problem, saved.ErrLeftAlone) {
		w.saver.Begin(w.opts.StateDir, old.Sequence)
	}
}

// restorePane starts a shell where a pane was, or at home if that folder is gone. The caller must settle it.
func (w *Workspace) restorePane(old *saved.Pane, room dimensions, env []string) (*slot, error) {
	start := ctl.Start{Name: old.Name, User: old.User, Cols: old.Cols, Rows: old.Rows, Keep: old.Keep}
	base, err := launch.Base(start, env, old.Directory)
	if err != nil {
		return nil, err
	}
	o := w.openingFor(old.ID, base, start)
	s := w.newSlot(o)
	s.room = room
	w.locked(func() { w.beginStart(s) })
	if err := w.start(s, o); err != nil {
		w.settle(s)
		return nil, err
	}
	return s, nil
}
