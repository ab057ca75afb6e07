package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A picker is a list that typing narrows: the palette, a pane's menu, the tabs.
type picker struct {
	field
	title         string
	choices       []choice
	selected, top int
}

type choice struct {
	text, aside string // only text is searched
	run         func()
}

func (m *model) actionChoices(include func(action) bool) (choices []choice) {
	for _, a := range m.actions {
		if include(a) {
			choices = append(choices, choice{a.title, m.theme.quiet.Render(m.chord(a.name)), func() { m.do(a) }})
		}
	}
	return choices
}

func (m *model) openPalette() {
	var panes []choice
	for _, p := range m.layout.Panes {
		aside := m.theme.quiet.Render(fmt.Sprintf("pane in tab %d", p.Tab))
		if isAgent(p) {
			aside = m.theme.state(p, true) + " " + aside
		}
		panes = append(panes, choice{vt.Printable(words(p.Title, p.Note)), aside, func() { m.focus(p.ID) }})
	}
	m.overlay = &picker{title: "Panes and commands", choices: append(panes, m.actionChoices(func(a action) bool { return a.flags&notListed == 0 })...)}
}

func (m *model) openMenu() {
	m.overlay = &picker{title: "Pane", choices: m.actionChoices(func(a action) bool { return a.flags&inMenu != 0 })}
}

func (m *model) openMove() {
	moveTo := func(other string) func() {
		return func() { m.command(view.Command{Op: view.MoveToTab, Other: other}) }
	}
	var choices []choice
	for n, t := range m.layout.Tabs {
		if !t.Active {
			choices = append(choices, choice{text: fmt.Sprintf("%d:%s", n, vt.Printable(t.Title)), run: moveTo(t.Focus)})
		}
	}
	m.overlay = &picker{title: "Move the pane to", choices: append(choices, choice{text: "a new tab", run: moveTo("")})}
}

// matches returns the choices that fit what is typed, the best first.
func (p *picker) matches() []choice {
	found := slices.DeleteFunc(slices.Clone(p.choices), func(c choice) bool { return fuzzyCost(p.text, c.text) < 0 })
	slices.SortStableFunc(found, func(a, b choice) int { return cmp.Compare(fuzzyCost(p.text, a.text), fuzzyCost(p.text, b.text)) })
	return found
}

// fuzzyCost is -1 unless the query's letters are in text, in order. Otherwise it
// is lowest for the text itself, then its start, a word's start, any run, and scattered letters.
func fuzzyCost(query, text string) int {
	query, text = strings.ToLower(strings.TrimSpace(query)), strings.ToLower(text)
	switch {
	case query == "" || query == text:
		return 0
	case strings.HasPrefix(text, query):
		return 1
	case strings.Contains(text, " "+query):
		return 2
	case strings.Contains(text, query):
		return 3
	}
	cost := 4
	for _, r := range query {
		i := strings.IndexRune(text, r)
		switch {
		case unicode.IsSpace(r):
			continue
		case i < 0:
			return -1
		case i > 0 && text[i-1] != ' ':
			cost += 2
		}
		text = text[i+len(string(r)):]
	}
	return cost
}

func (p *picker) page(m *model, width int) page {
	const widest = 56
	width = min(width, widest)
	out := page{title: p.title, field: &p.text, top: &p.top, anchored: true}
	for i, c := range p.matches() {
		if width < widest/2 {
			c.aside = ""
		}
		out.pick(m.theme, i == p.selected, func() { p.choose(m, c) }, spread(m.theme.plain.Bold(i == p.selected).Render(c.text), c.aside, width-2))
	}
	if out.rows == nil {
		out.add(nil, spread(m.theme.quiet.Render("  nothing matches"), "", width))
	}
	return out
}

func (p *picker) choose(m *model, c choice) {
	m.overlay = nil
	c.run()
}

func (p *picker) insert(text string) {
	p.field.insert(text)
	p.selected = 0
}

func (p *picker) key(m *model, name string) {
	switch found := p.matches(); {
	case closes(name):
		m.overlay = nil
	case name == "enter" && len(found) > 0:
		p.choose(m, found[p.selected])
	case movement(name) != 0:
		p.selected = max(min(p.selected+movement(name), len(found)-1), 0)
	default:
		p.edit(name)
		p.selected = 0
	}
}
