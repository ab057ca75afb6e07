// Package query matches what a person types into a search: as it is, and also as a regular expression if it is one.
// Letter case counts only if the term has a capital.
package query

import (
	"hash/fnv"
	"regexp"
	"strings"
)

// A Term is ready to be looked for.
type Term struct {
	text       string
	ignoreCase bool
	pattern    *regexp.Regexp
}

// escapes such as \S and \p{Han} have capitals that are not the text's.
var escapes = regexp.MustCompile(`\\[pP]\{\w*\}|\\.`)

// New never fails. Text that is no expression is only literal.
func New(text string) Term {
	plain := escapes.ReplaceAllString(text, "")
	t := Term{text: text, ignoreCase: plain == strings.ToLower(plain)}
	if text == regexp.QuoteMeta(text) {
		return t
	}
	if _, err := regexp.Compile(text); err != nil {
		return t
	}
	flags := ""
	if t.ignoreCase {
		flags = "(?i)"
	}
	t.pattern, _ = regexp.Compile(flags + regexp.QuoteMeta(text) + "|(?:" + text + ")")
	return t
}

// String returns what was typed.
func (t Term) String() string { return t.text }

// Fold returns text as it is compared.
func (t Term) Fold(text string) string {
	if t.ignoreCase {
		return strings.ToLower(text)
	}
	return text
}

// In returns the start and end of each match in a line that has been folded. None is empty.
func (t Term) In(folded string) (matches [][]int) {
	if t.pattern != nil {
		for _, match := range t.pattern.FindAllStringIndex(folded, -1) {
			if match[0] < match[1] {
				matches = append(matches, match)
			}
		}
		return matches
	}
	literal := t.Fold(t.text)
	for from := 0; literal != ""; {
		i := strings.Index(folded[from:], literal)
		if i < 0 {
			break
		}
		from += i + len(literal)
		matches = append(matches, []int{from - len(literal), from})
	}
	return matches
}

// Hash identifies a line, as vt.Rows joins it.
func Hash(line string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(line))
	return h.Sum64()
}
