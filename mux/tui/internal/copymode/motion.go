package copymode

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// class is a kind of character. A word is a run of one class.
type class int

const (
	space class = iota
	punctuation
	letter
	han
	hiragana
	katakana
)

// classAt classifies a character. For vi's big words, all that is not space is alike.
func (t *text) classAt(p point, big bool) class {
	switch r, _ := utf8.DecodeRuneInString(t.at(p).Text); {
	case unicode.IsSpace(r):
		return space
	case big:
		return letter
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r), strings.ContainsRune("ーｰﾞﾟ", r): // Unicode gives these marks no script
		return katakana
	case r == '_', unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
		return letter
	}
	return punctuation
}

// runEnd returns the farthest character that has p's class all the way.
func (t *text) runEnd(p point, move step, big bool) point {
	for c := t.classAt(p, big); ; {
		q, ok := move(p)
		if !ok || t.classAt(q, big) != c {
			return p
		}
		p = q
	}
}

// nonSpace returns the first character beyond p that is not a space.
func (t *text) nonSpace(p point, move step) (point, bool) {
	for q, ok := move(p); ok; q, ok = move(q) {
		if t.classAt(q, true) != space {
			return q, true
		}
	}
	return p, false
}

// nextWord is w. From the last word it goes to that word's end.
func (t *text) nextWord(p point, big bool) point {
	if t.classAt(p, big) != space {
		p = t.runEnd(p, t.next, big)
	}
	p, _ = t.nonSpace(p, t.next)
	return p
}

// wordEdge is e going forward, and b going back.
func (t *text) wordEdge(p point, move step, big bool) point {
	if q, ok := t.nonSpace(p, move); ok {
		return t.runEnd(q, move, big)
	}
	return p
}

// indent returns the first character of the line that is not a space.
func (t *text) indent(row int) point {
	p := t.lineStart(row)
	if t.classAt(p, true) == space {
		p, _ = t.nonSpace(p, t.inLine(t.next))
	}
	return p
}

func (t *text) left(p point) point {
	if p.col == 0 && p.row > 0 {
		return t.rowEnd(p.row - 1)
	}
	p, _ = t.previous(p)
	return p
}

func (t *text) right(p point) point {
	if p.before(t.rowEnd(p.row)) {
		return point{p.row, p.col + t.at(p).Width}
	} else if p.row < t.lastRow() {
		return point{p.row + 1, 0}
	}
	return p
}

// paragraph returns the empty row beyond the nearest text in a direction, 1 or -1.
func (t *text) paragraph(row, direction int) point {
	for inText := false; row >= 0 && row <= t.lastRow(); row += direction {
		empty := t.length(row) == 0 && !t.wraps(row-1)
		if empty && inText {
			return point{row, 0}
		}
		inText = !empty
	}
	if direction < 0 {
		return point{}
	}
	return t.rowEnd(t.lastRow())
}

// find is a jump to a character of the line: f, F, t or T.
type find struct {
	character string
	backward  bool
	short     bool // stop just before it
}

// find returns where the count'th jump lands, or p if the line has too few.
// A repeated t passes over the character that it stopped at, or it would never move.
func (t *text) find(p point, f find, count int, repeated bool) point {
	move := t.inLine(t.next)
	if f.backward {
		move = t.inLine(t.previous)
	}
	for last := p; ; {
		q, ok := move(last)
		if !ok {
			return p
		}
		stuck := repeated && f.short && last == p
		if t.at(q).Text == f.character && q.col < t.length(q.row) && !stuck {
			if count--; count == 0 && f.short {
				return last
			} else if count == 0 {
				return q
			}
		}
		last = q
	}
}
