package tui

import (
	"cmp"
	"fmt"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// drawChrome returns the borders, the sidebar and the status line.
func (m *model) drawChrome() *layer {
	l := newLayer(layout.Rect{W: m.cols, H: m.rows})
	for _, p := range m.shown {
		if box := m.visibleBox(p); hasBorder(p, box) && !p.Floats {
			m.drawBorder(l, p, box)
		}
	}
	m.drawSidebar(l)
	if m.rows > 1 {
		m.drawStatus(l)
	}
	return l.finish()
}

func hasBorder(p view.Pane, box layout.Rect) bool { return !p.Bare && box.W >= 3 && box.H >= 3 }

// drawFloats returns a layer for each pane of a popup, which hides what is under it.
func (m *model) drawFloats() map[string]*layer {
	floats := map[string]*layer{}
	for _, p := range m.shown {
		if box := m.visibleBox(p); p.Floats && hasBorder(p, box) {
			l := newLayer(box)
			m.drawBorder(l, p, layout.Rect{W: box.W, H: box.H})
			floats[p.ID] = l.finish()
		}
	}
	return floats
}

// visibleBox crops a pane's box, which lags a resize by a frame. A sliver too thin for its border is not shown.
func (m *model) visibleBox(p view.Pane) layout.Rect {
	box := p.Box
	box.W, box.H = min(box.W, m.area.Cols-box.X), min(box.H, m.area.Rows-box.Y)
	if box != p.Box && (box.W < 3 || box.H < 3) {
		return layout.Rect{}
	}
	return box
}

func (m *model) drawBorder(l *layer, p view.Pane, box layout.Rect) {
	border, style := lipgloss.RoundedBorder(), m.theme.quiet
	if p.Focused {
		border, style = lipgloss.ThickBorder(), m.theme.accent
	}
	if m.tabOf(p).Synced {
		style = m.theme.bad
	}
	if p.State.Waiting() {
		style = m.theme.waiting
	}
	label, note := m.paneLabel(p, box.W-6), m.theme.plain.Italic(true).Render(vt.Printable(p.Note))
	if p.Resumes && m.chord("resume") != "" {
		note = m.theme.key.Render(m.chord("resume")) + " resumes"
	}
	if whole := words(label, note); lipgloss.Width(whole) <= box.W-6 {
		label, note = whole, ""
	}
	l.box(box, border, style, segment{text: label, pane: p.ID})
	if work := m.theme.work(p, box.W-6); work != "" {
		note = cmp.Or(fitting(box.W-6, words(work, note)), work)
	}
	if progress := m.theme.progress(p.Progress, box.W-6); progress != "" {
		note = cmp.Or(fitting(box.W-6, words(progress, note)), progress)
	}
	if c := m.copies[p.ID]; c != nil {
		note = m.theme.accent.Reverse(true).Render(c.position())
	}
	if m.tabOf(p).Synced {
		note = words(m.theme.bad.Reverse(true).Render(" sync "), note)
	}
	if whole := words(note, m.theme.quiet.Render(m.sizeNote(p))); lipgloss.Width(whole) <= box.W-6 {
		note = whole
	}
	if ansi.Strip(note) != "" {
		l.label(box, box.Y+box.H-1, segment{text: note})
	}
	const aroundLabels = 10
	if meter := m.theme.meter(p, box.W-aroundLabels-lipgloss.Width(note)); meter != "" {
		width := lipgloss.Width(meter) + 2
		l.row(box.X+box.W-2-width, box.Y+box.H-1, width, segment{text: " " + meter + " "})
	}
}

// sizeNote says why a pane does not fit its box, if it does not.
func (m *model) sizeNote(p view.Pane) string {
	switch inner := p.Inner(); {
	case p.Pinned:
		return fmt.Sprintf("pinned %dx%d", p.Cols, p.Rows)
	case p.Cols != 0 && (p.Cols != inner.W || p.Rows != inner.H):
		return fmt.Sprintf("sized %dx%d", p.Cols, p.Rows)
	}
	return ""
}

// paneLabel fits what matters most into a width: the state outlasts the provider, and the title's end.
func (m *model) paneLabel(p view.Pane, width int) string {
	t := m.theme
	exit := t.ending(p)
	var provider, state, glyph string
	if isAgent(p) {
		state, glyph = words(t.state(p, true), t.quiet.Render(age(p.Since))), t.state(p, false)
		if p.Provider != p.Title {
			provider = t.quiet.Render(vt.Printable(p.Provider))
		}
	}
	const leastTitle = 8
	title, rest := vt.Printable(p.Title), ""
	for i, candidate := range []string{words(provider, state, exit), words(state, exit), words(glyph, exit)} {
		needed := min(lipgloss.Width(title), leastTitle*(3-i))
		if rest = words(candidate, t.unseenMark(p)); needed+1+lipgloss.Width(rest) <= width {
			break
		}
	}
	room := width
	if rest != "" {
		room = max(width-1-lipgloss.Width(rest), 2)
	}
	return words(t.plain.Bold(p.Focused).Render(ansi.Truncate(title, room, "…")), rest)
}
