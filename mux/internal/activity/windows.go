package activity

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane/gui"
)

// A WindowWatch is one request's view of a pane's X11 windows. With no display there are none.
type WindowWatch struct {
	*gui.Display
	// Open is the pane's windows as of the last Look.
	Open   []ctl.Window
	record *Record
}

// WatchWindows connects to the pane's display. The caller must Close the watch.
func (r *Record) WatchWindows() *WindowWatch {
	return &WindowWatch{Display: gui.Open(r.pane.Env()), record: r}
}

// Changes signals when a window may have opened. With already, one may have before the display was reached.
func (watch *WindowWatch) Changes(already bool) <-chan struct{} {
	if already && len(watch.Own()) > 0 {
		now := make(chan struct{}, 1)
		now <- struct{}{}
		return now
	}
	return watch.Changed()
}

// Own returns the windows that belong to the pane's processes.
func (watch *WindowWatch) Own() []ctl.Window {
	windows := []ctl.Window{}
	for _, window := range watch.Windows() {
		if watch.record.pane.Owns(window.PID) {
			windows = append(windows, ctl.Window{Handle: window.Handle, PID: window.PID, Title: window.Title, Class: window.Class})
		}
	}
	return windows
}

// Look records the pane's windows, and reports whether any is new.
func (watch *WindowWatch) Look() (opened bool) {
	watch.Open = watch.Own()
	r := watch.record
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.windows
	r.windows = map[uint32]bool{}
	for _, window := range watch.Open {
		r.windows[window.Handle] = true
		if !known[window.Handle] {
			r.add(ctl.SessionEvent{Type: "gui_window", PID: window.PID, Info: window.Title, Handle: window.Handle})
			opened = true
		}
	}
	if opened {
		r.keep()
	}
	return opened
}
