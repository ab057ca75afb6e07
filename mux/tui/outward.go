package tui

import (
	"encoding/base64"
	"os"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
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
		isNews := p.State.Waiting() && !onlyRelays(p, now) || p.State.Completed() && m.config.Notifications.Completions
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

func (m *model) ring() {
	if m.config.Notifications.Bell {
		m.outward = append(m.outward, '\a')
	}
}

func (m *model) notifyDesktop(title, text string) {
	if !m.config.Notifications.Desktop {
		return
	}
	// With no semicolon in the title, neither form can be read as another command.
	title, text = strings.ReplaceAll(vt.Printable(title), ";", ","), vt.Printable(text)
	if term := os.Getenv("TERM"); strings.HasPrefix(term, "rxvt") || os.Getenv("VTE_VERSION") != "" {
		m.outward = append(m.outward, "\x1b]777;notify;"+title+";"+text+"\a"...)
	} else {
		m.outward = append(m.outward, "\x1b]9;"+strings.TrimSuffix(title+": "+text, ": ")+"\a"...)
	}
}

// copy puts text on the terminal's clipboard, and keeps it for the paste key.
func (m *model) copy(text string) {
	m.copied = text
	m.outward = append(m.outward, "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(text))+"\a"...)
}
