package mux

// Requests that arrange panes. Package tabs does the work.

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
)

// Focus shows a pane and gives it the keyboard.
func (w *Workspace) Focus(call Call, r ctl.FocusRequest) (ctl.OK, error) {
	return w.commitTo(r.PaneID, func(s *slot) error {
		w.cursorOf(call).Focus(s.id)
		return nil
	})
}

// Park moves a pane to the background tab that holds its own tab's finished work.
func (w *Workspace) Park(_ Call, r ctl.ParkRequest) (ctl.OK, error) {
	return w.commitTo(r.PaneID, func(s *slot) error { return w.tabs.Park(s.id, w.titleOf(w.tabs.TabOf(s.id))) })
}

// Resize pins a pane's size.
func (w *Workspace) Resize(_ Call, r ctl.ResizeRequest) (ctl.OK, error) {
	if err := launch.CheckSize(r.Cols, r.Rows); err != nil {
		return ctl.OK{}, err
	}
	return w.commitTo(r.PaneID, func(s *slot) error {
		s.pinned = dimensions{r.Cols, r.Rows}
		w.refit(s)
		return nil
	})
}
