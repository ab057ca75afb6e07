package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	sidebarCols = 30
	// The terminal's least width for a sidebar that shows by itself, and for one that was asked for.
	autoSidebarFrom, sidebarFrom = 110, 50
)

func (m *model) sidebarWidth() int {
	auto := m.sidebarMode == "auto" && m.cols >= autoSidebarFrom && slices.ContainsFunc(m.layout.Panes, isAgent)
	if m.rows > 3 && (auto || m.sidebarMode == "on" && m.cols >= sidebarFrom) {
		return sidebarCols
	}
	return 0
}

func (m *model) toggleSidebar() {
	if m.sidebarWidth() > 0 {
		m.sidebarMode = "off"
	} else if m.sidebarMode = "on"; m.sidebarWidth() == 0 {
		m.inform("no room for the sidebar")
	}
}

// A member is an agent, or the pane that spawned one, with the tree lines that lead to it.
type member struct {
	view.Pane
	branch, below string
}

// teams returns the agents of every tab, each worker under its lead.
func teams(panes []view.Pane) (members []member) {
	workers, open := map[string][]view.Pane{}, map[string]bool{}
	for _, p := range panes {
		open[p.ID] = true
	}
	for _, p := range panes {
		if open[p.Lead] {
			workers[p.Lead] = append(workers[p.Lead], p)
		}
	}
	var add func(p view.Pane, branch, indent string)
	add = func(p view.Pane, branch, indent string) {
		team, below := workers[p.ID], indent+"  "
		if len(team) > 0 {
			below = indent + "│ "
		}
		members = append(members, member{p, branch, below})
		for i, worker := range team {
			if i < len(team)-1 {
				add(worker, indent+"├ ", indent+"│ ")
			} else {
				add(worker, indent+"└ ", indent+"  ")
			}
		}
	}
	for _, p := range panes {
		if !open[p.Lead] && (isAgent(p) || workers[p.ID] != nil) {
			add(p, "", "")
		}
	}
	return members
}

func (m *model) drawSidebar(l *layer) {
	box, t := layout.Rect{X: m.area.Cols, W: m.cols - m.area.Cols, H: m.area.Rows}, m.theme
	if box.W < sidebarCols {
		return
	}
	members, inner := teams(m.layout.Panes), box.Inner()
	l.box(box, lipgloss.RoundedBorder(), t.quiet, segment{text: t.bold.Render("Agents"), click: m.toggleSidebar})
	if len(members) == 0 {
		l.row(inner.X+1, inner.Y, inner.W-1, segment{text: t.quiet.Render("none are running")})
	}
	// Those that do not fit are never the ones that wait.
	all := len(members)
	for i := all - 1; i >= 0 && len(members) > inner.H; i-- {
		if !members[i].State.Waiting() {
			members = slices.Delete(members, i, i+1)
		}
	}
	if members = members[:min(len(members), inner.H)]; len(members) < all {
		l.label(box, box.H-1, segment{text: fmt.Sprintf("%d more", all-len(members)), click: m.openPalette})
	}
	y, width := inner.Y, inner.W-2
	put := func(p member, text string) {
		l.row(inner.X+1, y, width, segment{text: text, click: func() { m.focus(p.ID) }})
		y++
	}
	for _, p := range members {
		glyph := t.quiet.Render("·")
		if isAgent(p.Pane) {
			glyph = t.state(p.Pane, false)
		}
		name := t.plain.Bold(p.Unseen || p.State.Waiting()).Underline(p.Focused).Render(vt.Printable(p.Title))
		facts := age(p.Since)
		if !m.layout.Tabs[p.Tab].Active {
			facts = words(fmt.Sprintf("tab %d", p.Tab), facts)
		}
		put(p, spread(t.quiet.Render(p.branch)+glyph+" "+name, words(t.unseenMark(p.Pane), t.quiet.Render(facts)), width))
		if 2*len(members) <= inner.H {
			detail, style := cmp.Or(p.Note, p.Message, stateOf(p.State).words), t.quiet
			if p.State.Waiting() {
				detail, style = cmp.Or(p.Message, stateOf(p.State).words), t.waiting.Bold(false)
			}
			put(p, t.quiet.Render(p.below)+style.Render(strings.TrimSpace(vt.Printable(detail))))
		}
	}
}
