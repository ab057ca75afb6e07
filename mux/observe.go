package mux

// What the workspace learns from its panes: events in their output, and what runs in them.

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// onPaneEvent passes on what a pane's program has asked of its terminal.
func (w *Workspace) onPaneEvent(s *slot, e vt.Event, at pane.Position) {
	switch e.Kind {
	case vt.TitleChanged:
		s.seat.SetTitle(e.Title, at)
	case vt.StatusReport:
		s.seat.ReportStatus(e.Status, at)
	case vt.Bell:
		if s.seat.Rang(at) {
			w.viewers.NotifyAll(view.Notice{Kind: view.Bell})
		}
	case vt.Notification:
		s.seat.Notified(strings.TrimPrefix(e.Title+": "+e.Text, ": "), at)
		w.whileOpen(s, func() {
			w.viewers.NotifyAll(view.Notice{Kind: view.Notification, Pane: s.id, Title: cmp.Or(e.Title, s.title()), Text: e.Text})
		})
	case vt.Clipboard:
		w.whileOpen(s, func() { w.viewers.NotifyDriver(view.Notice{Kind: view.Clipboard, Text: e.Text, Primary: e.Primary}) })
	}
}

// whileOpen runs f under the lock, unless the pane has been closed.
func (w *Workspace) whileOpen(s *slot, f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !s.closed {
		f()
	}
}

// A sighting is what ran in a pane at the last look.
type sighting struct {
	command  string        // the foreground program
	dir      string        // where that was
	checkout repo.Checkout // that that is in
	idle     bool          // it was a shell at its prompt
	printed  int64         // how much the pane had printed by then
}

func (w *Workspace) onActivity(s *slot) {
	w.screens.Changed()
	w.noteProgress(s)
	w.observe(s)
}

// observe looks at what runs in a pane. Output prompts it, so an idle pane costs nothing.
func (w *Workspace) observe(s *slot) {
	if s.session {
		s.activity.Look()
	}
	now := sighting{printed: s.pane.Info().Printed}
	foreground := s.seat.Observe()
	if len(foreground) == 0 {
		return
	}
	now.command = commandName(foreground[0].Argv)
	now.dir = s.pane.Directory()
	now.checkout = repo.Of(now.dir)
	now.idle = len(foreground) == 1 && !s.runsSomething()
	w.whileOpen(s, func() {
		before := s.seen
		before.printed = now.printed // which nobody is shown
		s.seen = now
		if now.checkout != before.checkout {
			w.noteCheckout(now.checkout)
		}
		if now != before {
			w.markUnkept()
			w.touch()
		}
	})
}

// noteCheckout tells the quiet panes in a checkout of a branch that was seen from another. The lock is held.
func (w *Workspace) noteCheckout(checkout repo.Checkout) {
	for _, s := range w.slots {
		if s.seen.checkout.Root == checkout.Root {
			s.seen.checkout = checkout
		}
	}
}

// runsSomething reports whether closing the pane would end more than a shell at its prompt.
func (s *slot) runsSomething() bool {
	if s.shell == nil {
		return !s.pane.Info().Ended
	}
	running := s.pane.Processes()
	isOnlyTheShell := len(running) == 1 && slices.Equal(running[0].Argv, s.shell)
	return len(running) > 0 && !isOnlyTheShell
}

func commandName(argv []string) string {
	return vt.Printable(strings.TrimPrefix(filepath.Base(argv[0]), "-"))
}
