package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
)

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
	o.start.Name = cmp.Or(o.start.Name, old.name)
	if o.start.Cols == 0 {
		o.start.Cols, o.start.Rows = old.pinned.cols, old.pinned.rows
	}
	old.replacing = true
	return func() { w.locked(func() { old.replacing = false }) }, nil
}
