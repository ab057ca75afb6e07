package tui

// The lists that a picker offers.

import (
	"fmt"
	"slices"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

func (m *model) actionChoices(include func(action) bool) (choices []choice) {
	for _, a := range m.actions {
		if include(a) {
			choices = append(choices, choice{text: a.title, aside: m.theme.quiet.Render(m.chordOf(a)), run: func() { m.do(a) }})
		}
	}
	return choices
}

func (m *model) openPalette() {
	var projects []choice
	if m.usesProjects() {
		projects = m.projectChoices()
	}
	commands := m.actionChoices(func(a action) bool { return a.flags&notListed == 0 })
	m.overlay = &picker{title: "Panes and commands", choices: slices.Concat(projects, m.paneChoices(), m.namedTabChoices(), commands)}
}

func (m *model) paneChoices() (choices []choice) {
	for _, p := range m.layout.Panes {
		where := fmt.Sprintf("pane in tab %d", m.tabOf(p).Number)
		if m.homeOf(p) != "" {
			where = m.whereIs(p)
		}
		aside := m.theme.quiet.Render(where)
		if isAgent(p) {
			aside = m.theme.state(p, m.homeOf(p) == "") + " " + aside
		}
		choices = append(choices, choice{
			text: vt.Printable(words(p.Title, p.Note)), aside: aside, detail: dotted(m.whereIs(p), vt.Printable(p.Directory)),
			run: func() { m.focus(p.ID) },
		})
	}
	return choices
}

func (m *model) namedTabChoices() (choices []choice) {
	for _, t := range m.layout.Tabs {
		if !t.Named {
			continue
		}
		home := m.homeOf(m.paneWithID(t.Focus))
		aside := m.theme.quiet.Render(dotted(home, fmt.Sprintf("tab %d", t.Number)))
		choices = append(choices, choice{text: vt.Printable(t.Title), aside: aside, detail: home, run: func() { m.focus(t.Focus) }})
	}
	return choices
}

func (m *model) projectChoices() (choices []choice) {
	for i, p := range m.layout.Projects {
		choices = append(choices, choice{
			text: vt.Printable(p.Name), aside: words(m.theme.rollUp(m.panesIn(i)), m.theme.quiet.Render("project")),
			detail: dotted(checkoutOf(m.paneWithID(p.Focus)), vt.Printable(p.Directory)),
			run:    func() { m.focus(p.Focus) },
		})
	}
	return choices
}

func (m *model) openProjects() {
	here := m.actionChoices(func(a action) bool { return a.command.Op == view.OpenProject })
	m.overlay = &picker{title: "Projects", choices: append(m.projectChoices(), here...), selected: m.tabOf(m.focusedPane()).Project}
}

func (m *model) openMenu() {
	m.overlay = &picker{title: "Pane", choices: m.actionChoices(func(a action) bool { return a.flags&inMenu != 0 })}
}

// openMove offers this project's tabs first.
func (m *model) openMove() {
	moveTo := func(other string) func() {
		return func() { m.command(view.Command{Op: view.MoveToTab, Other: other}) }
	}
	var here, elsewhere []choice
	for _, t := range m.layout.Tabs {
		c := choice{text: fmt.Sprintf("%d:%s", t.Number, vt.Printable(t.Title)), run: moveTo(t.Focus)}
		switch project := m.layout.Projects[t.Project]; {
		case t.Active:
		case project.Active:
			here = append(here, c)
		default:
			c.text = vt.Printable(project.Name) + " " + c.text
			elsewhere = append(elsewhere, c)
		}
	}
	m.overlay = &picker{title: "Move the pane to", choices: slices.Concat(here, []choice{{text: "a new tab", run: moveTo("")}}, elsewhere)}
}
