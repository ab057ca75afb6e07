package copymode

import (
	"slices"

	"github.com/mytty-go/mytty/mux/internal/query"
)

// search is the prompt and what was last entered there.
type search struct {
	editing  bool
	leader   string // the prompt's "/" or "?"
	draft    string
	term     query.Term
	backward bool
}

// rowsNear returns the ends of row's line, or of as much of that as a match may need, since a line may be of any length.
func (v *View) rowsNear(row int) (first, last int) {
	const forExpressions = 8
	reach := forExpressions + len(v.search.term.String())/max(v.cols-1, 1)
	return v.rowsOfLine(row, reach)
}

// matchesIn returns, in order, the matches in some rows of one line.
func (v *View) matchesIn(first, last int) (matches []span) {
	term := v.search.term
	found := term.In(term.Fold(v.joined(first, last)))
	if found == nil {
		return nil
	}
	var owners []point // the cell of each byte
	for r := first; r <= last; r++ {
		for col, c := range v.cells(r) {
			for range len(term.Fold(c.Text)) {
				owners = append(owners, point{r, col})
			}
		}
	}
	for _, match := range found {
		matches = append(matches, span{owners[match[0]], owners[match[1]-1]})
	}
	return matches
}

// matchesTouching returns, in order, the matches that cover some of row.
func (v *View) matchesTouching(row int) []span {
	if v.search.term.String() == "" {
		return nil
	}
	return slices.DeleteFunc(v.matchesIn(v.rowsNear(row)), func(m span) bool { return m.last.row < row || m.first.row > row })
}

// matchesFrom returns those that start in it.
func (v *View) matchesFrom(row int) []span {
	return slices.DeleteFunc(v.matchesTouching(row), func(m span) bool { return m.first.row != row })
}

// ShowHit searches for term, and goes to its first match in the last line that has this hash. It reports whether there is one.
func (v *View) ShowHit(term string, hash uint64) bool {
	v.search.term = query.New(term)
	v.search.backward = true
	for row := v.lastRow(); row >= 0; {
		first, last := v.rowsOfLine(row, len(v.lines))
		if query.Hash(v.joined(first, last)) == hash {
			matches := v.matchesIn(first, last)
			if matches != nil {
				v.showMatch(matches[0].first)
			}
			return matches != nil
		}
		row = first - 1
	}
	return false
}

// nextMatch returns the nearest match beyond p, going round the ends of the text.
func (v *View) nextMatch(p point, backward bool) (point, bool) {
	rows, direction := len(v.lines), 1
	if backward {
		direction = -1
	}
	// p's own row comes up twice: for what is beyond p, and at last for the rest.
	for i := range rows + 1 {
		matches := v.matchesFrom((p.row + i*direction + rows) % rows)
		if backward {
			slices.Reverse(matches)
		}
		for _, m := range matches {
			if i > 0 || m.first != p && m.first.before(p) == backward {
				return m.first, true
			}
		}
	}
	return p, false
}

// jumpToMatch moves to the count'th match.
func (v *View) jumpToMatch(backward bool, count int) {
	if v.search.term.String() == "" {
		return
	}
	first, found := v.nextMatch(v.cursor, backward)
	if !found {
		v.message = "not found: " + v.search.term.String()
		return
	}
	p := first
	for i := 1; i < count; i++ {
		if p, _ = v.nextMatch(p, backward); p == first {
			count = i + 1 + (count-1-i)%i // skip whole laps
		}
	}
	v.showMatch(p)
}

// showMatch centres one that was out of sight, to show its context.
func (v *View) showMatch(p point) {
	if p.row < v.top || p.row > v.bottom() {
		v.top = clamp(p.row-v.page()/2, 0, v.lastTop())
	}
	v.moveTo(p)
}
