package tui

// Finding text in every pane.

import (
	"context"
	"fmt"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

func (m *model) openSearch() {
	m.overlay = &prompt{title: "Search all panes", verb: "search", submit: m.search}
}

// searching is shown until the server has answered.
type searching struct{ cancel func() }

func (s *searching) page(m *model, _ int) page {
	p := page{title: "Search all panes", footer: m.buttons(s, "escape", "cancel")}
	p.add(nil, "Searching…")
	return p
}

func (s *searching) key(m *model, name string) {
	if closes(name) {
		s.cancel()
		m.overlay = nil
	}
}

func (m *model) search(term string) {
	if term == "" {
		return
	}
	ctx, cancel := context.WithCancel(m.ctx)
	waiting := &searching{cancel: cancel}
	m.overlay = waiting
	ask(ctx, m, view.SearchRequest{Term: term}, func(found view.Hits, err error) {
		cancel()
		if m.overlay != waiting {
			return
		}
		m.overlay = nil
		switch {
		case err != nil:
			m.complain(err.Error())
		case len(found.Hits) == 0:
			m.inform("not found in any pane: " + term)
		default:
			m.offerHits(term, found)
		}
	})
}

// offerHits lists those of this project first.
func (m *model) offerHits(term string, found view.Hits) {
	var here, elsewhere []choice
	for _, hit := range found.Hits {
		p := m.paneWithID(hit.Pane)
		if p.ID == "" {
			continue
		}
		title := vt.Printable(p.Title)
		c := choice{text: vt.Printable(hit.Excerpt), aside: m.theme.quiet.Render(title), detail: dotted(title, m.whereIs(p)), run: func() { m.goToHit(term, hit) }}
		if m.projectOf(p).Active {
			here = append(here, c)
		} else {
			elsewhere = append(elsewhere, c)
		}
	}
	title := fmt.Sprintf("Found: %s", vt.Printable(term))
	if found.More {
		title += " (the newest in each pane)"
	}
	m.overlay = &picker{title: title, choices: append(here, elsewhere...)}
}

func (m *model) goToHit(term string, hit view.Hit) {
	m.focusLive(hit.Pane)
	m.whenCaughtUp(func() {
		p := m.shownPane(hit.Pane)
		if p.ID == "" {
			return
		}
		c := m.freeze(p, true)
		if c == nil {
			return
		}
		found := c.ShowHit(term, hit.Hash)
		if !found {
			m.inform("that line has changed or gone")
		}
	})
}
