package tui

import (
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/outer"
)

// announce calls for the person when an agent that they are not looking at starts to wait, or finishes.
func (m *model) announce(before, now []view.Pane) {
	old := map[string]view.Agent{}
	for _, p := range before {
		old[p.ID] = p.Agent
	}
	for _, p := range now {
		was := old[p.ID]
		changed := p.State != was.State || !p.Since.Equal(was.Since)
		isNews := p.State.Waiting() && !p.OnlyRelays(now) || p.State.Completed() && m.config.Notifications.Completions
		if changed && isNews && !p.Attended {
			if p.State.Waiting() {
				m.ring()
			}
			m.notifyDesktop(m.withHome(p.Title+" "+stateOf(p.State).words, p), names.Brief(p.Message))
		}
	}
}

// withHome adds to a notification's title where its pane is, if that is in a project or a repository.
func (m *model) withHome(title string, p view.Pane) string {
	if p.ID == "" || m.homeOf(p) == "" {
		return title
	}
	return title + " (" + m.whereIs(p) + ")"
}

// ring rings once, however many reasons one update has.
func (m *model) ring() {
	if m.config.Notifications.Bell && !m.hasRung {
		m.outward = append(m.outward, '\a')
		m.hasRung = true
	}
}

// notifyDesktop rings too, in a terminal that may show no notification.
func (m *model) notifyDesktop(title, text string) {
	if !m.config.Notifications.Desktop {
		return
	}
	if !m.term.kind.Has(outer.Notifications) {
		m.ring()
	}
	m.outward = append(m.outward, m.term.kind.Notification(title, text)...)
}
