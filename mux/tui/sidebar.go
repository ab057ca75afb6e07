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

// sidebar is how this client has its list of agents.
type sidebar struct {
	mode   string          // auto, on or off
	folded map[string]bool // by project
}

func (s sidebar) toggleFold(project string) { s.folded[project] = !s.folded[project] }

func (m *model) foldActive() {
	if m.sidebarWidth() == 0 || !m.usesProjects() {
		m.inform("folding is for projects in the sidebar")
		return
	}
	m.sidebar.toggleFold(m.projectOf(m.focusedPane()).Name)
}

func (m *model) sidebarWidth() int {
	auto := m.sidebar.mode == "auto" && m.cols >= autoSidebarFrom && slices.ContainsFunc(m.layout.Panes, isAgent)
	if m.rows > 3 && (auto || m.sidebar.mode == "on" && m.cols >= sidebarFrom) {
		return sidebarCols
	}
	return 0
}

func (m *model) toggleSidebar() {
	if m.sidebarWidth() > 0 {
		m.sidebar.mode = "off"
		return
	}
	m.sidebar.mode = "on"
	if m.sidebarWidth() == 0 {
		m.inform("no room for the sidebar")
	}
}

// A member is an agent, or the pane that spawned one, with the tree lines that lead to it.
type member struct {
	view.Pane
	branch, below string
}

// teams returns the agents among some panes, each worker under its lead.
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

// A group is one project's part of the sidebar.
type group struct {
	view.Project
	panes    []view.Pane
	members  []member // that are listed
	checkout string   // which a member's need not repeat
}

func (m *model) groups() (groups []*group) {
	for i, project := range m.layout.Projects {
		g := &group{Project: project, panes: m.panesIn(i)}
		if m.usesProjects() {
			atHome := firstThat(g.panes, func(p view.Pane) bool { return p.Directory == project.Directory })
			g.checkout = checkoutOf(atHome)
		}
		if !m.sidebar.folded[project.Name] || !m.usesProjects() {
			g.members = teams(g.panes)
		}
		groups = append(groups, g)
	}
	return groups
}

// How much the sidebar says, where there is room.
const (
	namesOnly     = iota
	withCheckouts // of the projects
	withRequests  // and all about the agents that wait
	withDetails
	withAll // the checkout of each agent that has another, and a gap between projects
	withMeters
)

// A sidebarRow is rendered only if it is drawn, since most are made just to be counted.
type sidebarRow func() []segment

// sidebarRows returns the rows for a width.
func (m *model) sidebarRows(groups []*group, level, width int) (rows []sidebarRow) {
	t := m.theme
	add := func(click func(), text func() string) {
		rows = append(rows, func() []segment { return []segment{{text: text(), click: click}} })
	}
	for _, g := range groups {
		if level >= withAll && rows != nil {
			add(nil, func() string { return "" })
		}
		if m.usesProjects() {
			rows = append(rows, func() []segment { return m.groupHeading(g, width) })
		}
		if level >= withCheckouts && g.checkout != "" && !m.sidebar.folded[g.Name] {
			add(func() { m.focus(g.Focus) }, func() string { return t.quiet.Render("  " + g.checkout) })
		}
		for _, p := range g.members {
			goThere := func() { m.focusLive(p.ID) }
			saysAll := level >= withAll || level >= withRequests && p.State.Waiting()
			add(goThere, func() string { return m.memberHeading(p, width, !saysAll) })
			if saysAll || level >= withDetails {
				add(goThere, func() string { return t.quiet.Render(p.below) + m.memberDetail(p.Pane) })
			}
			room := width - lipgloss.Width(p.below)
			if checkout := checkoutOf(p.Pane); saysAll && p.Work.Measured {
				add(func() { m.openReview(p.Pane) }, func() string { return t.quiet.Render(p.below) + t.work(p.Pane, room) })
			} else if saysAll && checkout != "" && checkout != g.checkout {
				add(goThere, func() string { return t.quiet.Render(p.below + checkout) })
			}
			if level >= withMeters && p.Usage != nil {
				add(goThere, func() string { return t.quiet.Render(p.below) + t.meter(p.Pane, room) })
			}
		}
	}
	return rows
}

// groupHeading has an arrow that folds, and a name that switches.
func (m *model) groupHeading(g *group, width int) []segment {
	arrow, style := "▾ ", m.theme.bold
	if m.sidebar.folded[g.Name] {
		arrow = "▸ "
	}
	if g.Active {
		style = m.theme.key.Underline(true)
	}
	return []segment{
		{text: arrow, click: func() { m.sidebar.toggleFold(g.Name) }},
		{text: spread(style.Render(vt.Printable(g.Name)), m.theme.rollUp(g.panes), width-2), click: func() { m.focus(g.Focus) }},
	}
}

// memberHeading has, with withWork, what a worker has changed in place of its age.
func (m *model) memberHeading(p member, width int, withWork bool) string {
	t := m.theme
	glyph := t.quiet.Render("·")
	if isAgent(p.Pane) {
		glyph = t.state(p.Pane, false)
	}
	name := t.plain.Bold(p.Unseen || p.State.Waiting()).Underline(p.Focused).Render(vt.Printable(p.Title))
	facts := t.quiet.Render(age(p.Since))
	if tab := m.tabOf(p.Pane); !tab.Active {
		facts = t.quiet.Render(words(fmt.Sprintf("tab %d", tab.Number), age(p.Since)))
	}
	if withWork && p.Work.Measured {
		facts = t.workBriefly(p.Pane)
	}
	return spread(t.quiet.Render(p.branch)+glyph+" "+name, words(t.unseenMark(p.Pane), facts), width)
}

func (m *model) memberDetail(p view.Pane) string {
	detail, style := cmp.Or(p.Note, p.Message, stateOf(p.State).words), m.theme.quiet
	if p.State.Waiting() {
		detail, style = cmp.Or(p.Message, stateOf(p.State).words), m.theme.waiting.Bold(false)
	}
	return style.Render(strings.TrimSpace(vt.Printable(detail)))
}

// leaveOut drops up to n members, from the end and from other projects first, but never one that waits.
func leaveOut(groups []*group, n int) (dropped int) {
	for _, fromActive := range []bool{false, true} {
		for _, g := range slices.Backward(groups) {
			for i := len(g.members) - 1; i >= 0 && dropped < n && g.Active == fromActive; i-- {
				if !g.members[i].State.Waiting() {
					g.members = slices.Delete(g.members, i, i+1)
					dropped++
				}
			}
		}
	}
	return dropped
}

func (m *model) drawSidebar(l *layer) {
	box, t := layout.Rect{X: m.area.Cols, W: m.cols - m.area.Cols, H: m.area.Rows}, m.theme
	if box.W < sidebarCols {
		return
	}
	l.box(box, lipgloss.RoundedBorder(), t.quiet, segment{text: t.bold.Render("Agents"), click: m.toggleSidebar})
	groups, inner := m.groups(), box.Inner()
	width := inner.W - 2
	hidden := leaveOut(groups, len(m.sidebarRows(groups, namesOnly, width))-inner.H)
	rows := m.sidebarRows(groups, namesOnly, width)
	for level := withCheckouts; level <= withMeters && len(rows) < inner.H; level++ {
		if fuller := m.sidebarRows(groups, level, width); len(fuller) <= inner.H {
			rows = fuller
		}
	}
	if len(rows) == 0 {
		l.row(inner.X+1, inner.Y, width, segment{text: t.quiet.Render("none are running")})
	}
	hidden += max(len(rows)-inner.H, 0)
	if hidden > 0 {
		l.label(box, box.H-1, segment{text: fmt.Sprintf("%d more", hidden), click: m.openPalette})
	}
	for i, row := range rows[:min(len(rows), inner.H)] {
		l.row(inner.X+1, inner.Y+i, width, row()...)
	}
}
