package mux

// Requests about a pane's processes and windows, which package activity records.

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

// SessionEvents returns what a pane's processes have done.
func (w *Workspace) SessionEvents(_ Call, r ctl.SessionEventsRequest) (ctl.SessionEvents, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.SessionEvents{}, err
	}
	if r.Last < 0 {
		return ctl.SessionEvents{}, ctl.InvalidRequest.Errorf("--last cannot be negative")
	}
	s.activity.Look()
	windows := s.activity.WatchWindows()
	defer windows.Close()
	windows.Look()

	events := slices.DeleteFunc(s.activity.Events(), func(e ctl.SessionEvent) bool {
		isTooLate := !r.Until.IsZero() && e.Time.After(r.Until)
		return e.Time.Before(r.Since) || isTooLate
	})
	if r.Last > 0 {
		events = events[max(len(events)-r.Last, 0):]
	}
	return ctl.SessionEvents{SessionID: w.sessionID(s), Events: events}, nil
}

// CloseWindow closes a window, if it is the pane's own.
func (w *Workspace) CloseWindow(_ Call, r ctl.CloseWindowRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	windows := s.activity.WatchWindows()
	defer windows.Close()
	if !slices.ContainsFunc(windows.Own(), func(window ctl.Window) bool { return window.Handle == r.Handle }) {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("%s has no window %d (0x%[2]x); `session read` lists its windows", r.PaneID, r.Handle)
	}
	return ctl.OK{}, windows.CloseWindow(r.Handle)
}
