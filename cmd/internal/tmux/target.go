package tmux

// A name must be exact, where tmux would also take the start of one or a pattern.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A level is what a command's target is. It decides what a bare word is tried as first.
type level int

const (
	paneLevel level = iota
	windowLevel
	sessionLevel
)

// current returns what no target means: a pane that this call has opened, or the
// caller's own, or else that of the newest session that was made here. It may be nil.
func (w *world) current() *pane {
	if p := w.paneWithID(w.focus); p != nil {
		return p
	}
	if w.own != nil && w.paneWithID(w.own.PaneID) != nil {
		return w.own
	}
	made := w.madeSessions()
	if len(made) == 0 {
		return nil
	}
	return slices.MaxFunc(made, func(a, b *session) int { return cmp.Compare(a.Number, b.Number) }).current().active()
}

func (w *world) madeSessions() []*session {
	return slices.DeleteFunc(slices.Clone(w.sessions), func(one *session) bool { return !one.isMade() })
}

// target returns the pane that a flag's value means. That of a window or a session is its current one.
func (w *world) target(text string, at level) (*pane, error) {
	if len(w.sessions) == 0 {
		return nil, w.noServer()
	}
	sessionName, rest, hasSession := strings.Cut(text, ":")
	if !hasSession {
		sessionName, rest = "", text
	}
	windowName, paneName, hasPane := strings.Cut(rest, ".")
	if !hasSession && !hasPane && text != "" {
		return w.bareTarget(text, at)
	}
	p, err := w.sessionTarget(sessionName)
	if !hasSession && windowName != "" {
		p, err = w.bareTarget(windowName, windowLevel)
	} else if err == nil && windowName != "" {
		p = w.inWindow(p.window.session, windowName)
	}
	switch {
	case err != nil:
		return nil, err
	case p == nil:
		return nil, cannotFind("window", windowName)
	case paneName == "":
		return p, nil
	}
	p = w.paneNamed(p.window, paneName)
	if p == nil {
		return nil, cannotFind("pane", paneName)
	}
	return p, nil
}

func cannotFind(what, name string) error {
	return fmt.Errorf("can't find %s: %s", what, strings.TrimPrefix(name, "="))
}

func (w *world) sessionTarget(name string) (*pane, error) {
	if name == "" && w.current() == nil {
		return nil, fmt.Errorf("no current session; name one with -t")
	}
	if name == "" {
		return w.current(), nil
	}
	one := w.sessionNamed(name)
	if one == nil {
		return nil, cannotFind("session", name)
	}
	return one.current().active(), nil
}

func (w *world) bareTarget(word string, at level) (*pane, error) {
	switch word[0] {
	case '%':
		at = paneLevel
	case '@':
		at = windowLevel
	case '$':
		at = sessionLevel
	}
	here, named := w.current(), w.sessionNamed(word)
	// In a person's project, a tab that happens to have the name must not take what is meant for the session.
	mayBeNear := here != nil && (named == nil || here.window.session.isMade())
	var nearWindow *window
	var nearSession *session
	if mayBeNear {
		nearWindow, nearSession = here.window, here.window.session
	}
	var p *pane
	if at == paneLevel {
		p = w.paneNamed(nearWindow, word)
	}
	if at <= windowLevel {
		p = cmp.Or(p, w.inWindow(nearSession, word))
	}
	if p == nil && named != nil {
		p = named.current().active()
	}
	if p == nil {
		return nil, cannotFind([]string{"pane", "window", "session"}[at], word)
	}
	return p, nil
}

func (w *world) sessionNamed(name string) *session {
	return first(w.sessions, func(one *session) bool { return one.id() == name || one.name() == strings.TrimPrefix(name, "=") })
}

// inWindow returns the active pane of a window: any by its id, or one of a session, which may be nil.
func (w *world) inWindow(one *session, name string) *pane {
	win := first(w.windows(), func(win *window) bool { return win.id() == name })
	if win == nil && one != nil {
		win = one.windowNamed(strings.TrimPrefix(name, "="))
	}
	if win == nil {
		return nil
	}
	return win.active()
}

func (one *session) windowNamed(name string) *window {
	n, now := len(one.windows), slices.Index(one.windows, one.current())
	switch name {
	case "^", "{start}":
		return one.windows[0]
	case "$", "{end}":
		return one.windows[n-1]
	case "+", "{next}":
		return one.windows[(now+1)%n]
	case "-", "{previous}":
		return one.windows[(now+n-1)%n]
	case "!", "{last}":
		return one.last()
	}
	if win := one.windowNumbered(name); win != nil {
		return win
	}
	titled := slices.DeleteFunc(slices.Clone(one.windows), func(win *window) bool { return win.tab.Title != name })
	if len(titled) != 1 {
		return nil
	}
	return titled[0]
}

func (one *session) windowNumbered(number string) *window {
	return first(one.windows, func(win *window) bool { return strconv.Itoa(win.tab.Number) == number })
}

// paneNamed returns any pane by its id, or one of a window, which may be nil.
func (w *world) paneNamed(win *window, name string) *pane {
	return first(panesOf(w.windows()), func(p *pane) bool { return p.id() == name || p.window == win && strconv.Itoa(p.index()) == name })
}

func (one *session) id() string { return "$" + strconv.Itoa(one.Number) }
func (win *window) id() string  { return "@" + strconv.Itoa(win.Number) }
func (p *pane) id() string      { return "%" + strconv.Itoa(p.Number) }

// find is target, for a command that changes nothing in the ledger.
func (s *shim) find(f flags, at level) (*world, *pane, error) {
	w, err := s.look()
	if err != nil {
		return nil, nil, err
	}
	p, err := w.target(f.value('t'), at)
	return w, p, err
}

// withTarget is find for a command that does.
func (s *shim) withTarget(f flags, at level, use func(*world, *pane) error) error {
	return s.withWorld(func(w *world) error {
		p, err := w.target(f.value('t'), at)
		if err != nil {
			return err
		}
		return use(w, p)
	})
}
