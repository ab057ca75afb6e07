package mux

import (
	"slices"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/query"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// hitsPerPane keeps one noisy log from crowding out the other panes.
const hitsPerPane = 20

// search looks through every pane for a person, and stops if they give up.
func (w *Workspace) search(call Call, r view.SearchRequest) (reply view.Hits, _ error) {
	term := query.New(r.Term)
	for _, s := range w.allSlots() {
		if err := call.Err(); err != nil {
			return reply, err
		}
		hits, more := s.search(term)
		reply.Hits = append(reply.Hits, hits...)
		reply.More = reply.More || more
	}
	return reply, nil
}

// search returns the newest lines that match. Of those that are the same, it gives only the last.
func (s *slot) search(term query.Term) (hits []view.Hit, more bool) {
	history, shown := s.pane.Past()
	for _, line := range slices.Backward(vt.Rows(append(slices.Collect(history), shown.Lines...), true, false)) {
		folded := term.Fold(line)
		matches := term.In(folded)
		if matches == nil {
			continue
		}
		hash := query.Hash(line)
		if slices.ContainsFunc(hits, func(hit view.Hit) bool { return hit.Hash == hash }) {
			continue
		}
		if len(hits) == hitsPerPane {
			return hits, true
		}
		hits = append(hits, view.Hit{Pane: s.id, Hash: hash, Excerpt: excerptAt(line, utf8.RuneCountInString(folded[:matches[0][0]]))})
	}
	return hits, false
}

// excerptAt returns a line from a little before one of its characters.
func excerptAt(line string, index int) string {
	const lead = 12
	if index <= lead {
		return names.Shorten(line)
	}
	return "…" + names.Shorten(string([]rune(line)[index-lead:]))
}
