package copymode

import (
	"slices"
	"strings"
)

// search is the prompt and what was last entered there.
type search struct {
	editing  bool
	leader   string // the prompt's "/" or "?"
	draft    string
	term     string
	backward bool
}

// fold returns the text as it is compared: case matters only if the term has a capital.
func (s *search) fold(text string) string {
	if s.term == strings.ToLower(s.term) {
		return strings.ToLower(text)
	}
	return text
}

// matchesFrom returns the matches that start in row, in order. It reads past a
// soft wrap only as far as one could reach, because a line may be of any length.
func (v *View) matchesFrom(row int) []span {
	term := v.search.term
	text := v.search.fold(v.lines[row].Text())
	own, last := len(text), row
	for ; v.wraps(last) && len(text) < own+len(term)-1; last++ {
		text += v.search.fold(v.lines[last+1].Text())
	}
	if !strings.Contains(text, term) {
		return nil
	}
	var owners []point // the cell of each byte of text
	for r := row; r <= last; r++ {
		for col, c := range v.cells(r) {
			for range len(v.search.fold(c.Text)) {
				owners = append(owners, point{r, col})
			}
		}
	}
	var matches []span
	for i := 0; i < own && i+len(term) <= len(owners); i++ {
		if strings.HasPrefix(text[i:], term) {
			matches = append(matches, span{owners[i], owners[i+len(term)-1]})
		}
	}
	return matches
}

// matchesTouching returns, in order, the matches that may cover some of row.
func (v *View) matchesTouching(row int) []span {
	if v.search.term == "" {
		return nil
	}
	first := row
	for reach := len(v.search.term) - 1; reach > 0 && v.wraps(first-1); first-- {
		reach -= len(v.search.fold(v.lines[first-1].Text()))
	}
	var matches []span
	for r := first; r <= row; r++ {
		matches = append(matches, v.matchesFrom(r)...)
	}
	return matches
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

// jumpToMatch moves to the count'th match, centring one that was out of sight to show its context.
func (v *View) jumpToMatch(backward bool, count int) {
	if v.search.term == "" {
		return
	}
	first, found := v.nextMatch(v.cursor, backward)
	if !found {
		v.message = "not found: " + v.search.term
		return
	}
	p := first
	for i := 1; i < count; i++ {
		if p, _ = v.nextMatch(p, backward); p == first {
			count = i + 1 + (count-1-i)%i // skip whole laps
		}
	}
	if p.row < v.top || p.row > v.bottom() {
		v.top = clamp(p.row-v.page()/2, 0, v.lastTop())
	}
	v.moveTo(p)
}
