package tui

import (
	"fmt"
	"slices"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// titleWidths is the most that titles may take. The names that a person gave are the last to be cut.
type titleWidths struct{ automatic, named int }

var (
	givenNamesOnly = titleWidths{0, 24}
	narrowing      = []titleWidths{{24, 24}, {12, 24}, {6, 24}, givenNamesOnly, {0, 12}, {0, 6}, {0, 0}}
)

// tabLabels returns those of the project that is shown.
func (m *model) tabLabels(widths titleWidths) (labels []segment) {
	byTab := make([][]view.Pane, len(m.layout.Tabs))
	for _, p := range m.layout.Panes {
		byTab[p.Tab] = append(byTab[p.Tab], p)
	}
	for i, t := range m.layout.Tabs {
		width := widths.automatic
		if t.Named {
			width = widths.named
		}
		if m.layout.Projects[t.Project].Active {
			labels = append(labels, segment{m.tabLabel(t, byTab[i], width), func() { m.focus(t.Focus) }, t.Focus})
		}
	}
	return labels
}

// tabBar shortens titles until the tabs fit, and then drops tabs from the left to keep the active one in sight.
func (m *model) tabBar(room int) (tabs []segment) {
	for _, widths := range narrowing {
		tabs = m.tabLabels(widths)
		if widthOf(tabs) <= room {
			return tabs
		}
	}
	focused := m.focusedPane().ID
	active := slices.IndexFunc(tabs, func(label segment) bool { return label.pane == focused })
	first, used := active, 1
	for ; first >= 0 && used+lipgloss.Width(tabs[first].text) <= room; first-- {
		used += lipgloss.Width(tabs[first].text)
	}
	return tabs[min(first+1, max(active, 0)):]
}

func hasUnseenFailure(p view.Pane) bool {
	return p.Unseen && (p.State == ctl.Failed || p.State == ctl.LaunchFailed)
}

func isRunning(p view.Pane) bool { return p.State == ctl.Running }

func (m *model) tabLabel(t view.Tab, panes []view.Pane, width int) string {
	text, style := fmt.Sprintf(" %d", t.Number), m.theme.plain
	if t.Active {
		width, style = max(width, 12), m.theme.accent.Reverse(true).Bold(true)
	}
	if width > 0 {
		text += ":" + ansi.Truncate(vt.Printable(t.Title), width, "…")
	}
	if t.Zoomed {
		text += " Z"
	}
	if t.Synced {
		text += " sync"
	}
	has := func(is func(view.Pane) bool) bool { return slices.ContainsFunc(panes, is) }
	failed := slices.IndexFunc(panes, func(p view.Pane) bool { return p.Outcome != nil && *p.Outcome != 0 })
	switch {
	case has(func(p view.Pane) bool { return p.State.Waiting() }):
		text, style = text+" ◆", m.theme.waiting.Reverse(t.Active)
	case has(hasUnseenFailure):
		text, style = text+" ✗", m.theme.bad.Bold(true).Reverse(t.Active)
	case failed >= 0:
		text, style = text+" "+outcomeText(*panes[failed].Outcome), m.theme.bad.Bold(true).Reverse(t.Active)
	case has(func(p view.Pane) bool { return p.Unseen }):
		text, style = text+" •", style.Bold(true)
	case has(func(p view.Pane) bool { return p.Outcome != nil }):
		text, style = text+" "+outcomeText(0), m.theme.good.Bold(true).Reverse(t.Active)
	case has(isRunning):
		text += " ●"
	}
	return style.Render(text + " ")
}
