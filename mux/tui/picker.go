package tui

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// A picker is a list that typing narrows: the palette, a pane's menu, the tabs.
type picker struct {
	field
	title         string
	choices       []choice
	selected, top int
}

type choice struct {
	text   string
	aside  string // styled, and not searched
	detail string // shown while it is selected, and searched for whole words of the query
	run    func()
}

// matches returns the choices that fit what is typed, the best first.
func (p *picker) matches() (found []choice) {
	byCost := map[int][]choice{}
	for _, c := range p.choices {
		if cost := c.cost(p.text); cost >= 0 {
			byCost[cost] = append(byCost[cost], c)
		}
	}
	for _, cost := range slices.Sorted(maps.Keys(byCost)) {
		found = append(found, byCost[cost]...)
	}
	return found
}

// cost is -1 for no match. Having each of the query's words somewhere is worse than a run of it in the text, and better than scattered letters.
func (c choice) cost(query string) int {
	cost := fuzzyCost(query, c.text)
	if cost >= 0 && cost < costOfWords {
		return cost
	}
	all := strings.ToLower(c.text + " " + c.detail)
	isMissing := func(word string) bool { return !strings.Contains(all, word) }
	if slices.ContainsFunc(strings.Fields(strings.ToLower(query)), isMissing) {
		return cost
	}
	return costOfWords
}

const costOfWords = 4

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
	cost := costOfWords + 1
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
	const usual, leastForAsides = 56, 28
	needsMore := func(c choice) bool { return lipgloss.Width(c.text)+lipgloss.Width(c.aside)+3 > usual }
	if !slices.ContainsFunc(p.choices, needsMore) {
		width = min(width, usual)
	}
	out := page{title: p.title, field: &p.text, top: &p.top, anchored: true}
	for i, c := range p.matches() {
		c.aside = ansi.Truncate(c.aside, max(width/2, width-3-lipgloss.Width(c.text)), "…")
		if width < leastForAsides {
			c.aside = ""
		}
		out.pick(m.theme, i == p.selected, func() { p.choose(m, c) }, spread(m.theme.plain.Bold(i == p.selected).Render(c.text), c.aside, width-2))
		if i == p.selected && c.detail != "" {
			out.footer = []segment{{text: m.theme.quiet.Render(ansi.Truncate(c.detail, width, "…"))}}
		}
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
