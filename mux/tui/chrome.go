package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A sheet turns Lip Gloss output into Lines, by printing it on a terminal of our own.
type sheet struct{ *vt.Terminal }

func newSheet(cols, rows int) sheet {
	s := sheet{vt.New(cols, rows, 0)}
	s.put(0, 0, "\x1b[?7l")
	return s
}

func (s sheet) put(x, y int, text string) { _, _ = fmt.Fprintf(s, "\x1b[%d;%dH%s", y+1, x+1, text) }

// box draws a border with a label in its top edge.
func (s sheet) box(r layout.Rect, border lipgloss.Border, style lipgloss.Style, label string) {
	s.put(r.X, r.Y, style.Render(border.TopLeft+strings.Repeat(border.Top, r.W-2)+border.TopRight))
	side := style.Render(border.Left)
	for y := r.Y + 1; y < r.Y+r.H-1; y++ {
		s.put(r.X, y, side)
		s.put(r.X+r.W-1, y, side)
	}
	s.put(r.X, r.Y+r.H-1, style.Render(border.BottomLeft+strings.Repeat(border.Bottom, r.W-2)+border.BottomRight))
	if room := r.W - 6; room > 0 && label != "" {
		s.put(r.X+2, r.Y, " "+ansi.Truncate(label, room, "…")+" ")
	}
}

// drawChrome returns the borders and the status line.
func (m *model) drawChrome() []vt.Line {
	s := newSheet(m.cols, m.rows)
	for _, p := range m.layout.Panes {
		// After a resize the layout lags by a frame, and may not fit.
		if p.Box.Inner() == p.Box || p.Box.X+p.Box.W > m.cols || p.Box.Y+p.Box.H > m.rows {
			continue
		}
		border, style := lipgloss.RoundedBorder(), m.theme.quiet
		if p.Focused {
			border, style = lipgloss.ThickBorder(), m.theme.accent
		}
		if p.State.Waiting() {
			style = m.theme.waiting
		}
		s.box(p.Box, border, style, m.paneLabel(p))
	}
	if m.rows > 1 {
		s.put(0, m.rows-1, m.statusLine())
	}
	return s.Snapshot().Lines
}

// paneLabel shortens the title before the state, which is what a person looks for.
func (m *model) paneLabel(p view.Pane) string {
	state := m.theme.state(p.State)
	if p.ExitCode != nil {
		state = strings.TrimPrefix(state+" "+m.theme.bad.Render(fmt.Sprintf("exited %d", *p.ExitCode)), " ")
	}
	const leastTitle = 8
	title := ansi.Truncate(vt.Printable(p.Title), max(p.Box.W-7-lipgloss.Width(state), leastTitle), "…")
	parts := []string{m.theme.plain.Bold(p.Focused).Render(title), state}
	if p.Note != "" {
		parts = append(parts, m.theme.plain.Italic(true).Render(vt.Printable(p.Note)))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func (m *model) statusLine() string {
	if m.problem != "" {
		return m.theme.bad.Reverse(true).Render(ansi.Truncate(" "+vt.Printable(m.problem)+" ", m.cols, "…"))
	}
	hint := m.theme.quiet.Render(prefixLabel + " ? help ")
	if m.prefixed {
		hint = m.theme.accent.Reverse(true).Render(" "+prefixLabel+" ") + " "
	}
	const leastForTabs = 30
	if m.cols < leastForTabs+lipgloss.Width(hint) {
		hint = ""
	}
	room := m.cols - lipgloss.Width(hint)
	return lipgloss.PlaceHorizontal(room, lipgloss.Left, m.tabBar(room-1)) + hint
}

// tabBar shortens titles until the tabs fit, and then drops tabs from the left to keep the active one in sight.
func (m *model) tabBar(room int) string {
	var labels []string
	for _, width := range []int{24, 12, 6, 0} {
		labels = labels[:0]
		for i, t := range m.layout.Tabs {
			labels = append(labels, m.tabLabel(i, t, width))
		}
		if lipgloss.Width(strings.Join(labels, "")) <= room {
			break
		}
	}
	active := slices.IndexFunc(m.layout.Tabs, func(t view.Tab) bool { return t.Active })
	first, used := active, 1
	for ; first >= 0 && used+lipgloss.Width(labels[first]) <= room; first-- {
		used += lipgloss.Width(labels[first])
	}
	return ansi.Truncate(strings.Join(labels[min(first+1, max(active, 0)):], ""), room, "…")
}

func (m *model) tabLabel(n int, t view.Tab, width int) string {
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
	switch {
	case t.Waiting:
		text, style = text+" ◆", m.theme.waiting.Reverse(t.Active)
	case t.Unseen:
		text, style = text+" •", style.Bold(true)
	}
	return style.Render(text + " ")
}

// An overlay is a box drawn over the panes.
type overlay struct {
	layout.Rect
	lines []vt.Line
}

func (m *model) drawOverlay() *overlay {
	d := m.dialog
	if q := m.layout.Question; d == nil && q != nil {
		d = &dialog{title: "Confirm (y/n)", body: m.theme.question(q.Text, m.cols)}
	}
	if d == nil || m.cols < 5 || m.rows < 3 {
		return nil
	}
	w, h := min(lipgloss.Width(d.body)+4, m.cols), min(lipgloss.Height(d.body)+2, m.rows)
	s := newSheet(w, h)
	for y, row := range strings.Split(d.body, "\n")[:h-2] {
		s.put(2, y+1, ansi.Truncate(row, w-4, "…"))
	}
	s.box(layout.Rect{W: w, H: h}, lipgloss.DoubleBorder(), m.theme.accent, m.theme.plain.Bold(true).Render(d.title))
	return &overlay{layout.Rect{X: (m.cols - w) / 2, Y: (m.rows - h) / 2, W: w, H: h}, s.Snapshot().Lines}
}
