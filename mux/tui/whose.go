package tui

// Saying whose a pane is: its project, repository, branch and tab.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// usesProjects is false for someone who has never made one, and sees no sign of them.
func (m *model) usesProjects() bool {
	return slices.ContainsFunc(m.layout.Projects, func(p view.Project) bool { return !p.IsDefault || p.Name != "default" })
}

func (m *model) tabOf(p view.Pane) view.Tab { return m.layout.Tabs[p.Tab] }

func (m *model) projectOf(p view.Pane) view.Project { return m.layout.Projects[m.tabOf(p).Project] }

// panesIn takes an index into the layout's projects.
func (m *model) panesIn(project int) []view.Pane {
	return slices.DeleteFunc(slices.Clone(m.layout.Panes), func(p view.Pane) bool { return m.tabOf(p).Project != project })
}

// checkoutOf returns a pane's repository and branch, as shop@main.
func checkoutOf(p view.Pane) string {
	return strings.TrimSuffix(vt.Printable(p.Repository+"@"+p.Branch), "@")
}

// homeOf returns a pane's project and checkout, where there are any. A project that is named after its repository is said once.
func (m *model) homeOf(p view.Pane) string {
	project := vt.Printable(m.projectOf(p).Name)
	if !m.usesProjects() || project == p.Repository {
		project = ""
	}
	return dotted(project, checkoutOf(p))
}

// whereIs adds the tab, unless there is nothing else to tell it from.
func (m *model) whereIs(p view.Pane) string {
	if len(m.layout.Tabs) == 1 {
		return m.homeOf(p)
	}
	t := m.tabOf(p)
	tab := fmt.Sprintf("tab %d", t.Number)
	if t.Named {
		tab += ":" + vt.Printable(t.Title)
	}
	return dotted(m.homeOf(p), tab)
}

// rollUp counts some panes' agents by what they mean to a person, the most urgent first.
func (t theme) rollUp(panes []view.Pane) string {
	var waiting, failed, finished, running int
	for _, p := range panes {
		switch {
		case p.State.Waiting():
			waiting++
		case hasUnseenFailure(p):
			failed++
		case p.State.Completed() && p.Unseen:
			finished++
		case isRunning(p):
			running++
		}
	}
	count := func(glyph string, n int) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprint(glyph, n)
	}
	return words(t.waiting.Render(count("◆", waiting)), t.bad.Render(count("✗", failed)), t.bold.Render(count("•", finished)), t.busy.Render(count("●", running)))
}
