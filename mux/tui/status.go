package tui

import (
	"cmp"
	"fmt"
	"slices"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

func (m *model) drawStatus(l *layer) {
	y, t := m.rows-1, m.theme
	switch {
	case m.prefixed:
		l.row(0, y, m.cols, m.hints()...)
	case m.offline:
		l.row(0, y, m.cols, segment{text: t.bad.Reverse(true).Render(" reconnecting to "+cmp.Or(vt.Printable(m.client.Host), "the server")+"; typing is not sent ") + " " + words(m.chord("detach"), "quits")})
	case m.notice != "":
		l.row(0, y, m.cols, segment{text: m.notice})
	case m.copying != nil:
		text, editing := m.copying.Prompt()
		if text = " " + vt.Printable(text); editing {
			l.cursor = vt.Cursor{Col: min(lipgloss.Width(text), m.cols-1), Row: y, Visible: true}
		} else if text == " " {
			text += t.keyHelp("q", "leave", "v", "select", "y", "copy", "/ ?", "search", "[ ]", "prompts", "Y", "copy output", "hjkl", "move")
		}
		l.row(0, y, m.cols, segment{text: text})
	default:
		const leastForTabs = 30
		right := m.statusRight()
		for len(right) > 0 && m.cols < leastForTabs+widthOf(right) {
			right = right[:len(right)-1]
		}
		// The tabs' names are worth more than the pointer to help.
		if n := len(right); n > 1 && m.cols < 11*len(m.layout.Tabs)+widthOf(right) {
			right = right[:n-1]
		}
		room := m.cols - widthOf(right)
		l.row(0, y, room-1, m.tabBar(room-1)...)
		l.row(room, y, m.cols, right...)
	}
}

// keyHelp renders pairs of a key and what it does.
func (t theme) keyHelp(pairs ...string) (text string) {
	for pair := range slices.Chunk(pairs, 2) {
		text += t.key.Render(pair[0]) + " " + pair[1] + "  "
	}
	return text
}

// hints offers as many of the common keys as fit.
func (m *model) hints() []segment {
	hints := []segment{{text: m.theme.accent.Reverse(true).Render(" "+keyLabel(m.config.Prefix.Name)+" ") + " "}}
	for _, a := range m.actions {
		if a.hint != "" && len(a.keys) > 0 {
			hint := segment{text: m.theme.keyHelp(keyLabel(a.keys[0]), a.hint), click: func() { m.do(a) }}
			if widthOf(hints)+lipgloss.Width(hint.text) <= m.cols {
				hints = append(hints, hint)
			}
		}
	}
	return hints
}

// statusRight returns what follows the tabs, the most important first.
func (m *model) statusRight() (right []segment) {
	t := m.theme
	if m.client.Host != "" {
		right = append(right, segment{text: t.bold.Render(vt.Printable(m.client.Host)) + "  "})
	}
	if m.readOnly {
		right = append(right, segment{text: t.plain.Reverse(true).Render(" read-only ") + " "})
	}
	items := m.inboxItems()
	if waiting := countWaiting(items); waiting > 0 {
		right = append(right, segment{text: t.waiting.Reverse(true).Render(" "+words(fmt.Sprintf("◆ %d waiting", waiting), m.chord("inbox"))+" ") + " ", click: m.openInbox})
	} else if len(items) > 0 {
		right = append(right, segment{text: t.bold.Render(words("• "+countOutcomes(items), m.chord("inbox"))) + "  ", click: m.openInbox})
	}
	return append(right, segment{text: t.quiet.Render(words(m.chord("help"), "help ")), click: m.openPalette})
}

// countOutcomes keeps agents that were cut off apart from those that got to the end.
func countOutcomes(items []view.Pane) string {
	stopped := 0
	for _, p := range items {
		if p.State == ctl.Disconnected {
			stopped++
		}
	}
	switch finished := len(items) - stopped; {
	case stopped == 0:
		return fmt.Sprintf("%d finished", finished)
	case finished == 0:
		return fmt.Sprintf("%d stopped", stopped)
	default:
		return fmt.Sprintf("%d finished, %d stopped", finished, stopped)
	}
}

// tabBar shortens titles until the tabs fit, and then drops tabs from the left to keep the active one in sight.
func (m *model) tabBar(room int) (tabs []segment) {
	byTab := make([][]view.Pane, len(m.layout.Tabs))
	for _, p := range m.layout.Panes {
		byTab[p.Tab] = append(byTab[p.Tab], p)
	}
	for _, width := range []int{24, 12, 6, 0} {
		tabs = tabs[:0]
		for n, t := range m.layout.Tabs {
			tabs = append(tabs, segment{m.tabLabel(n, t, byTab[n], width), func() { m.focus(t.Focus) }, t.Focus})
		}
		if widthOf(tabs) <= room {
			break
		}
	}
	active := slices.IndexFunc(m.layout.Tabs, func(t view.Tab) bool { return t.Active })
	first, used := active, 1
	for ; first >= 0 && used+lipgloss.Width(tabs[first].text) <= room; first-- {
		used += lipgloss.Width(tabs[first].text)
	}
	return tabs[min(first+1, max(active, 0)):]
}

func (m *model) tabLabel(n int, t view.Tab, panes []view.Pane, width int) string {
	text, style := fmt.Sprintf(" %d", n), m.theme.plain
	if t.Active {
		width, style = max(width, 12), m.theme.accent.Reverse(true).Bold(true)
	}
	if width > 0 {
		text += ":" + ansi.Truncate(vt.Printable(t.Title), width, "…")
	}
	if t.Zoomed {
		text += " Z"
	}
	has := func(is func(view.Pane) bool) bool { return slices.ContainsFunc(panes, is) }
	failed := slices.IndexFunc(panes, func(p view.Pane) bool { return p.Outcome != nil && *p.Outcome != 0 })
	switch {
	case has(func(p view.Pane) bool { return p.State.Waiting() }):
		text, style = text+" ◆", m.theme.waiting.Reverse(t.Active)
	case has(func(p view.Pane) bool { return p.Unseen && (p.State == ctl.Failed || p.State == ctl.LaunchFailed) }):
		text, style = text+" ✗", m.theme.bad.Bold(true).Reverse(t.Active)
	case failed >= 0:
		text, style = text+" "+outcomeText(*panes[failed].Outcome), m.theme.bad.Bold(true).Reverse(t.Active)
	case has(func(p view.Pane) bool { return p.Unseen }):
		text, style = text+" •", style.Bold(true)
	case has(func(p view.Pane) bool { return p.Outcome != nil }):
		text, style = text+" "+outcomeText(0), m.theme.good.Bold(true).Reverse(t.Active)
	case has(func(p view.Pane) bool { return p.State == ctl.Running }):
		text += " ●"
	}
	return style.Render(text + " ")
}
