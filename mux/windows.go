package mux

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane/gui"
)

// A windowWatch is one request's view of a pane's X11 windows. With no display there are none.
type windowWatch struct {
	*gui.Display
	slot *slot
	open []ctl.Window // as of the last look
}

func (s *slot) watchWindows() *windowWatch {
	return &windowWatch{Display: gui.Open(s.pane.Env()), slot: s}
}

// changes signals when a window may have opened. With already, one may have before the display was reached.
func (ww *windowWatch) changes(already bool) <-chan struct{} {
	if already && len(ww.own()) > 0 {
		now := make(chan struct{}, 1)
		now <- struct{}{}
		return now
	}
	return ww.Changed()
}

func (ww *windowWatch) own() []ctl.Window {
	windows := []ctl.Window{}
	for _, window := range ww.Windows() {
		if ww.slot.pane.Owns(window.PID) {
			windows = append(windows, ctl.Window{Handle: window.Handle, PID: window.PID, Title: window.Title, Class: window.Class})
		}
	}
	return windows
}

// look records the pane's windows, and reports whether any is new.
func (ww *windowWatch) look() (opened bool) {
	ww.open = ww.own()
	a := &ww.slot.activity
	a.mu.Lock()
	defer a.mu.Unlock()
	known := a.windows
	a.windows = map[uint32]bool{}
	for _, window := range ww.open {
		if a.windows[window.Handle] = true; !known[window.Handle] {
			a.add(ctl.SessionEvent{Type: "gui_window", PID: window.PID, Info: window.Title, Handle: window.Handle})
			opened = true
		}
	}
	return opened
}

// CloseWindow closes a window, if it is the pane's own.
func (w *Workspace) CloseWindow(_ Call, r ctl.CloseWindowRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	windows := s.watchWindows()
	defer windows.Close()
	if !slices.ContainsFunc(windows.own(), func(window ctl.Window) bool { return window.Handle == r.Handle }) {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("%s has no window %d (0x%[2]x); `session read` lists its windows", r.PaneID, r.Handle)
	}
	return ctl.OK{}, windows.CloseWindow(r.Handle)
}
