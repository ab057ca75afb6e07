package tmux

import (
	"cmp"
	"strings"
)

const (
	sessionFormat = "#{session_name}: #{session_windows} windows#{?session_created, (created #{session_created_string}),}"
	windowFormat  = "#{window_index}: #{window_name}#{window_flags} (#{window_panes} panes) [#{window_width}x#{window_height}] #{window_id}#{?window_active, (active),}"
	paneFormat    = "#{pane_index}: [#{pane_width}x#{pane_height}] #{pane_id}#{?pane_active, (active),}#{?pane_dead, (dead),}"
)

// printEach prints a line for each scope that -f lets through, in the format of -F or else usual.
func (s *shim) printEach(scopes []scope, f flags, usual string) error {
	for _, in := range scopes {
		passes, filterErr := in.expand(cmp.Or(f.value('f'), "1"))
		line, err := in.expand(cmp.Or(f.value('F'), usual))
		if err := cmp.Or(filterErr, err); err != nil {
			return err
		}
		if !isTrue(passes) {
			continue
		}
		if err := s.println(line); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) printPanes(panes []*pane, f flags, usual string) error {
	if len(panes) == 0 {
		return w.noServer()
	}
	var scopes []scope
	for _, p := range panes {
		scopes = append(scopes, w.scopeOf(p))
	}
	return w.printEach(scopes, f, usual)
}

func (s *shim) hasSession(f flags) error {
	_, _, err := s.find(f, sessionLevel)
	return err
}

func (s *shim) listSessions(f flags) error {
	w, err := s.look()
	if err != nil {
		return err
	}
	var panes []*pane
	for _, one := range w.sessions {
		panes = append(panes, one.current().active())
	}
	return w.printPanes(panes, f, sessionFormat)
}

// windowsFor returns all of them with -a, or else the target's: those of its session, or its own.
func (s *shim) windowsFor(f flags, at level) (*world, []*window, error) {
	w, err := s.look()
	if err != nil {
		return nil, nil, err
	}
	if f.has('a') {
		return w, w.windows(), nil
	}
	p, err := w.target(f.value('t'), at)
	switch {
	case err != nil:
		return nil, nil, err
	case at == sessionLevel:
		return w, p.window.session.windows, nil
	}
	return w, []*window{p.window}, nil
}

func (s *shim) listWindows(f flags) error {
	w, windows, err := s.windowsFor(f, sessionLevel)
	if err != nil {
		return err
	}
	var panes []*pane
	for _, win := range windows {
		panes = append(panes, win.active())
	}
	if f.has('a') {
		return w.printPanes(panes, f, "#{session_name}:"+windowFormat)
	}
	return w.printPanes(panes, f, windowFormat)
}

func (s *shim) listPanes(f flags) error {
	at, format := windowLevel, paneFormat
	if f.has('s') || f.has('a') {
		at, format = sessionLevel, "#{window_index}."+format
	}
	if f.has('a') {
		format = "#{session_name}:" + format
	}
	w, windows, err := s.windowsFor(f, at)
	if err != nil {
		return err
	}
	return w.printPanes(panesOf(windows), f, format)
}

func (s *shim) displayMessage(f flags) error {
	if !f.has('p') {
		return lacks("display-message without -p")
	}
	w, p, err := s.find(f, paneLevel)
	if err != nil {
		return err
	}
	const usual = "[#{session_name}] #{window_index}:#{window_name}, current pane #{pane_index}"
	return w.printPanes([]*pane{p}, f, cmp.Or(strings.Join(f.args, ""), usual))
}
