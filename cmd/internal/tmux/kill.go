package tmux

// The ledger is not held while programs end, since they may call tmux as they do.

import (
	"errors"
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

// closeAll closes the caller's own pane last, since that ends the caller.
func (w *world) closeAll(panes []*pane) error {
	if i := slices.Index(panes, w.own); i >= 0 {
		panes = slices.Concat(panes[:i], panes[i+1:], []*pane{w.own})
	}
	for _, p := range panes {
		if err := w.client.ClosePane(w.ctx, p.PaneID); err != nil && !errors.Is(err, ctl.PaneNotFound) {
			return err
		}
	}
	return nil
}

// victims returns the target, or with -a all the others.
func victims[T comparable](f flags, target T, all []T) []T {
	if !f.has('a') {
		return []T{target}
	}
	return slices.DeleteFunc(slices.Clone(all), func(other T) bool { return other == target })
}

func (s *shim) killPane(f flags) error {
	w, p, err := s.find(f, paneLevel)
	if err != nil {
		return err
	}
	return w.closeAll(victims(f, p, p.window.panes))
}

func (s *shim) killWindow(f flags) error {
	w, p, err := s.find(f, windowLevel)
	if err != nil {
		return err
	}
	return w.closeAll(panesOf(victims(f, p.window, p.window.session.windows)))
}

// killSession ends a project that a person opened only if it is named.
func (s *shim) killSession(f flags) error {
	w, p, err := s.find(f, sessionLevel)
	if err != nil {
		return err
	}
	one := p.window.session
	if f.value('t') == "" && !f.has('a') && !one.isMade() {
		return errors.New("new-session did not make the session " + one.name() + "; name it with -t to end it")
	}
	return w.closeSessions(victims(f, one, w.madeSessions()))
}

func (w *world) closeSessions(sessions []*session) error {
	var panes []*pane
	for _, one := range sessions {
		panes = append(panes, panesOf(one.windows)...)
	}
	return w.closeAll(panes)
}

// killServer ends only what new-session made.
func (s *shim) killServer(flags) error {
	var last *world
	err := s.withWorld(func(w *world) error {
		last = w
		for _, b := range w.server().Buffers {
			w.dropBuffer(b.Name)
		}
		for _, c := range w.server().Channels {
			w.wake(slices.Concat(c.Waiters, c.Lockers))
		}
		delete(w.ledger.Servers, w.serverName)
		if len(w.sessions) == 0 {
			return w.noServer()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return last.closeSessions(last.madeSessions())
}
