package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
)

// respawn ends a pane's program before it starts the next, which may want the same port or file.
// So it first checks all that it can: a mistake in the request must not cost the old one.
func (w *Workspace) respawn(call Call, r ctl.RespawnRequest) (ctl.NewPane, error) {
	old, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.NewPane{}, err
	}
	start := r.Start
	start.User = cmp.Or(start.User, old.user)
	if start.Directory == "" && start.User == old.user {
		start.Directory = old.directory()
	}
	o, err := w.prepare(call, old.id, start)
	if err != nil {
		return ctl.NewPane{}, err
	}
	if err := o.plan.Program.Check(); err != nil {
		return ctl.NewPane{}, failure.WithCode(ctl.SpawnFailed, err)
	}
	release, err := w.claimPlace(old, &o)
	if err != nil {
		return ctl.NewPane{}, err
	}
	defer release()
	if err := w.vacate(old, r.Name); err != nil {
		return ctl.NewPane{}, err
	}
	return w.openAndReply(o, ctl.SpawnFailed)
}

// vacate returns once a pane's program is gone, and leaves the pane open.
// It takes any new name first, so that this cannot be refused afterwards.
func (w *Workspace) vacate(s *slot, newName string) error {
	var gone <-chan struct{}
	err := w.commit(func() error {
		if s.closed {
			return failure.PaneNotFound(s.id)
		}
		if newName != "" {
			if err := w.setName(s, newName); err != nil {
				return err
			}
		}
		s.closeOnExit = false
		s.cancelTimeLimit()
		s.vacated.Store(true)
		s.seat.Vacate()
		gone = w.endPrograms(s)
		return nil
	})
	if err == nil {
		<-gone
	}
	return err
}

// claimPlace makes o the one program that may take over from old, with old's
// name and pin unless it has its own. The caller must call release when o has opened or failed.
func (w *Workspace) claimPlace(old *slot, o *opening) (release func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case old.closed:
		return nil, failure.PaneNotFound(old.id)
	case old.replacing:
		return nil, ctl.InvalidRequest.Errorf("another program is already being started in that pane; try again when it has")
	}
	o.replaces = old
	o.origin = old.origin
	o.start.LeadPaneID = cmp.Or(o.start.LeadPaneID, old.lead)
	o.start.Name = cmp.Or(o.start.Name, old.name)
	if o.start.Cols == 0 {
		o.start.Cols, o.start.Rows = old.pinned.cols, old.pinned.rows
	}
	old.replacing = true
	return func() { w.locked(func() { old.replacing = false }) }, nil
}
