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
	case m.numbering:
		l.row(0, y, m.cols, segment{text: " Press a pane's number to go there"})
	case m.copying() != nil:
		m.drawCopyStatus(l, y)
	default:
		left := m.projectLabel()
		right := m.statusRight(m.cols - widthOf(left))
		room := m.cols - widthOf(right)
		l.row(0, y, room-1, append(left, m.tabBar(room-1-widthOf(left))...)...)
		l.row(room, y, m.cols, right...)
	}
}

func (m *model) drawCopyStatus(l *layer, y int) {
	t, c := m.theme, m.copying()
	text, editing := c.Prompt()
	text = " " + vt.Printable(text)
	if editing {
		l.cursor = vt.Cursor{Col: min(lipgloss.Width(text), m.cols-1), Row: y, Visible: true}
	} else if text == " " {
		text += t.keyHelp("q", "leave", "v", "select", "y", "copy", "/ ?", "search", "[ ]", "prompts", "Y", "copy output", "hjkl", "move")
	}
	if m.focusedPane().Bare && !editing {
		text = t.accent.Reverse(true).Render(c.position()) + text
	}
	l.row(0, y, m.cols, segment{text: text})
}

// projectLabel is what comes before the tabs.
func (m *model) projectLabel() []segment {
	if !m.usesProjects() {
		return nil
	}
	name := ansi.Truncate(vt.Printable(m.projectOf(m.focusedPane()).Name), max(m.cols/6, 4), "…")
	return []segment{{text: m.theme.bold.Render(" "+name) + m.theme.quiet.Render(" │"), click: m.openProjects}}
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

// statusRight returns what follows the tabs: the fullest form that leaves them their share of a width.
func (m *model) statusRight(width int) []segment {
	const leastForTabs, leastForOneTab, mostBesideCount = 30, 12, 56
	facts, tabs := m.statusFacts(), m.tabLabels(givenNamesOnly)
	count, shortCount := m.inboxCount()
	help := []segment{{text: m.theme.quiet.Render(words(m.chord("help"), "help ")), click: m.openPalette}}
	// The tabs' names are worth more than the pointer to help, unless that is all there is.
	roomBesideHelp := leastForTabs
	if len(facts)+len(count) > 0 {
		roomBesideHelp = max(leastForTabs, 11*len(tabs), widthOf(tabs)+1)
	}
	forms := []struct {
		right   []segment
		forTabs int
	}{
		{slices.Concat(facts, count, help), roomBesideHelp},
		{slices.Concat(facts, count), max(leastForTabs, min(widthOf(tabs)+1, mostBesideCount))},
		{slices.Concat(facts, shortCount), leastForOneTab},
		{shortCount, leastForOneTab},
	}
	for _, form := range forms {
		if form.forTabs+widthOf(form.right) <= width {
			return form.right
		}
	}
	return nil
}

// statusFacts returns what is unusual about this client, and what the focused pane's border would say if it had one.
func (m *model) statusFacts() (facts []segment) {
	t, p := m.theme, m.focusedPane()
	if m.client.Host != "" {
		facts = append(facts, segment{text: t.bold.Render(vt.Printable(m.client.Host)) + "  "})
	}
	if m.readOnly {
		facts = append(facts, segment{text: t.plain.Reverse(true).Render(" read-only ") + " "})
	}
	if p.ID != "" && m.tabOf(p).Synced {
		facts = append(facts, segment{text: t.bad.Reverse(true).Bold(true).Render(" typing in all panes ") + " "})
	}
	const longestNote = 30
	note := t.plain.Italic(true).Render(ansi.Truncate(vt.Printable(p.Note), longestNote, "…"))
	if text := words(note, t.ending(p), t.quiet.Render(m.sizeNote(p))); p.Bare && text != "" {
		facts = append(facts, segment{text: text + "  "})
	}
	return facts
}

// inboxCount returns what the inbox holds, in full and in short.
func (m *model) inboxCount() (full, short []segment) {
	t, items := m.theme, m.layout.Inbox()
	button := func(text string) []segment { return []segment{{text: text, click: m.openInbox}} }
	switch waiting := countWaiting(items); {
	case waiting > 0:
		loud := func(text string) []segment { return button(t.waiting.Reverse(true).Render(" "+text+" ") + " ") }
		return loud(words(fmt.Sprintf("◆ %d waiting", waiting), m.chord("inbox"))), loud(fmt.Sprintf("◆ %d", waiting))
	case len(items) > 0:
		return button(t.bold.Render(words("• "+countOutcomes(items), m.chord("inbox"))) + "  "), button(t.bold.Render(fmt.Sprintf("• %d", len(items))) + " ")
	}
	return nil, nil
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
