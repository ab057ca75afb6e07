package mux

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// A slot is a pane's place in the workspace, and what the workspace knows of it.
type slot struct {
	id   string
	pane *pane.Pane
	tab  *tab // nil once closed

	seat *team.Seat

	name        string
	shell       string      // its interactive shell, if it has or will have one; set before it starts
	command     string      // the foreground program
	idle        bool        // a shell waits at its prompt, as of the last look
	dir         string      // where it was at the last look
	observedTo  int64       // how much it had printed by then
	user        string      // whom it runs as, if not us
	pinned      layout.Rect // its size, if that is fixed
	keep        bool
	closeOnExit bool
	exit        *pane.Exit // set once nothing runs in it
	killTimer   *time.Timer

	session  bool // started by session exec
	activity *activity.Record
}

func (s *slot) displayTitle() string { return cmp.Or(s.name, s.seat.Describe().Title, s.command) }

// find returns the pane that target names exactly.
func (w *Workspace) find(target string) (*slot, error) {
	if s := w.slots[strings.ToUpper(target)]; s != nil {
		return s, nil
	}
	if target == "" {
		return nil, ctl.InvalidRequest.Errorf("name a pane by its id, its name or pid:N; `mytty-ctl list` shows them")
	}
	var found *slot
	number, byPID := strings.CutPrefix(target, "pid:")
	pid, _ := strconv.Atoi(number)
	for _, s := range w.slots {
		if s.name == target {
			return s, nil
		}
		// An ended program's pid may since have gone to a newer pane's.
		if byPID && s.hasPID(pid) && (found == nil || s.exit == nil) {
			found = s
		}
	}
	if found == nil {
		return nil, failure.PaneNotFound(target)
	}
	return found, nil
}

func (s *slot) hasPID(pid int) bool {
	info := s.pane.Info()
	return info.PID == pid || info.FirstPID == pid
}

// lookUp is find for callers that do not hold the lock.
func (w *Workspace) lookUp(target string) (*slot, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.find(target)
}

// callerPane returns the pane that a call comes from, or nil.
func (w *Workspace) callerPane(call Call) *slot {
	if call.PaneID == "" {
		return nil
	}
	s, _ := w.lookUp(call.PaneID) // it may be another server's
	return s
}

// change runs f on a pane under the lock, and tells waiters and viewers.
func (w *Workspace) change(target string, f func(*slot) error) (ctl.OK, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s, err := w.find(target)
	if err == nil {
		err, w.intact = f(s), nil
		w.touch()
	}
	return ctl.OK{}, err
}

// whileOpen runs a pane's callback under the lock, unless the pane has been closed.
func (w *Workspace) whileOpen(s *slot, f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if s.tab != nil {
		f()
	}
}

// onPaneEvent passes on what a pane's program has asked of its terminal.
func (w *Workspace) onPaneEvent(s *slot, e vt.Event) {
	switch e.Kind {
	case vt.TitleChanged:
		s.seat.SetTitle(s.pane.Info().Title)
	case vt.StatusReport:
		s.seat.ReportStatus(e.Status)
	case vt.Bell:
		if s.seat.Rang() {
			w.viewers.NotifyAll(view.Notice{Kind: view.Bell})
		}
	case vt.Notification:
		s.seat.Notified(strings.TrimPrefix(e.Title+": "+e.Text, ": "))
		w.whileOpen(s, func() {
			w.viewers.NotifyAll(view.Notice{Kind: view.Notification, Title: cmp.Or(e.Title, s.displayTitle()), Text: e.Text})
		})
	case vt.Clipboard:
		w.whileOpen(s, func() { w.viewers.NotifyDriver(view.Notice{Kind: view.Clipboard, Text: e.Text}) })
	}
}

// observe looks at what runs in a pane. Output prompts it, so an idle pane costs nothing.
func (w *Workspace) observe(s *slot) {
	w.mu.Lock()
	p := s.pane // set under the lock, perhaps after the first output
	w.mu.Unlock()
	if s.session {
		s.activity.Look()
	}
	printed, foreground := p.Info().Printed, p.Foreground()
	idle := len(foreground) == 1 && !s.runsSomething()
	dir := p.Directory()
	s.seat.Observe(foreground)
	w.whileOpen(s, func() {
		if len(foreground) > 0 {
			if command := commandName(foreground[0].Argv); command != s.command || idle != s.idle || dir != s.dir {
				s.command, s.idle, s.dir = command, idle, dir
				w.touch()
			}
		}
		s.observedTo = printed
	})
}

// runsSomething reports whether closing the pane would end more than a shell at its prompt.
func (s *slot) runsSomething() bool {
	if s.shell == "" {
		return !s.pane.Info().Ended
	}
	running := s.pane.Processes()
	return len(running) > 1 || len(running) == 1 && !slices.Equal(running[0].Argv, []string{s.shell})
}

func commandName(argv []string) string {
	return vt.Printable(strings.TrimPrefix(filepath.Base(argv[0]), "-"))
}
