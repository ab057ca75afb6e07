package screen

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Sieve tells whether much text has a match. A pattern reads some 20 MB a second, so it
// first looks for fixed words of which every match has one. It is not safe for concurrent use.
type Sieve struct {
	pattern *regexp.Regexp
	words   []word // nil if the pattern has none
	// SpansLines says that a match can have a line break in it.
	SpansLines bool
	folded     []byte
}

type word struct {
	text    []byte
	anyCase bool // then text is folded
}

// mostWords keeps the search for each from costing more than the pattern's own.
const mostWords = 32

// NewSieve takes nil as a pattern that matches nothing.
func NewSieve(pattern *regexp.Regexp) *Sieve {
	s := &Sieve{pattern: pattern}
	if pattern != nil {
		tree, _ := syntax.Parse(pattern.String(), syntax.Perl) // it has compiled
		s.words, s.SpansLines = wordsOf(tree), matchesBreak(tree)
	}
	return s
}

// MayMatch is true if the text matches. Only a pattern with \A or \z can make it true otherwise.
func (s *Sieve) MayMatch(text []byte) bool {
	if s.words == nil {
		return s.pattern != nil && s.pattern.Match(text)
	}
	if slices.ContainsFunc(s.words, func(w word) bool { return w.anyCase }) {
		s.folded = appendFolded(s.folded[:0], text)
	}
	for _, w := range s.words {
		searched := text
		if w.anyCase {
			searched = s.folded
		}
		if s.SpansLines && bytes.Contains(searched, w.text) {
			return s.pattern.Match(text)
		}
		if !s.SpansLines && s.matchesLineWith(w.text, searched, text) {
			return true
		}
	}
	return false
}

// matchesLineWith tries each line of text that has the word in searched.
func (s *Sieve) matchesLineWith(word, searched, text []byte) bool {
	for from := 0; ; {
		at := bytes.Index(searched[from:], word)
		if at < 0 {
			return false
		}
		from += bytes.LastIndexByte(text[from:from+at], '\n') + 1
		line, _, hasMore := bytes.Cut(text[from:], []byte{'\n'})
		if matches := s.pattern.Match(line); matches || !hasMore {
			return matches
		}
		from += len(line) + 1
	}
}

// appendFolded sets the bit by which ASCII's two cases differ in every byte, which keeps each in its place.
func appendFolded(folded, text []byte) []byte {
	folded = append(folded, text...)
	rest := folded[len(folded)-len(text):]
	for ; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, binary.LittleEndian.Uint64(rest)|0x2020202020202020)
	}
	for i := range rest {
		rest[i] |= 0x20
	}
	return folded
}

// wordsOf returns words of which every match has one, or nil.
func wordsOf(tree *syntax.Regexp) (words []word) {
	switch tree.Op {
	case syntax.OpLiteral:
		return wordOfLiteral(string(tree.Rune), tree.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		return wordsOfClass(tree.Rune)
	case syntax.OpCapture, syntax.OpPlus:
		return wordsOf(tree.Sub[0])
	case syntax.OpRepeat:
		if tree.Min > 0 {
			return wordsOf(tree.Sub[0])
		}
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if other := wordsOf(part); slices.Compare(rarity(other), rarity(words)) > 0 {
				words = other
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			other := wordsOf(choice)
			if words = append(words, other...); other == nil || len(words) > mostWords {
				return nil
			}
		}
	}
	return words
}

// rarity ranks sets of words to search for. Long ones are rare, but each is one more pass, so past longEnough it prefers few.
func rarity(words []word) []int {
	const longEnough = 5
	if words == nil {
		return nil
	}
	shortest := slices.MinFunc(words, func(a, b word) int { return len(a.text) - len(b.text) })
	length := len(bytes.TrimSpace(shortest.text))
	return []int{min(length, longEnough), -len(words), length}
}

// wordOfLiteral returns the longest piece that bytes alone can find.
func wordOfLiteral(literal string, anyCase bool) []word {
	pieces := strings.FieldsFunc(literal, func(r rune) bool { return r == utf8.RuneError || anyCase && hasCaseBeyondASCII(r) })
	if len(pieces) == 0 {
		return nil
	}
	longest := []byte(slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) }))
	if anyCase {
		longest = appendFolded(nil, longest)
	}
	return []word{{longest, anyCase}}
}

// hasCaseBeyondASCII is also true of k and s, which match the Kelvin sign and the long s.
func hasCaseBeyondASCII(r rune) bool {
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		if max(r, other) >= utf8.RuneSelf {
			return true
		}
	}
	return false
}

func wordsOfClass(ranges []rune) (words []word) {
	for pair := range slices.Chunk(ranges, 2) {
		for r := pair[0]; r <= pair[1]; r++ {
			if len(words) == mostWords || r == utf8.RuneError {
				return nil
			}
			words = append(words, word{text: []byte(string(r))})
		}
	}
	return words
}

func matchesBreak(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpAnyChar:
		return true
	case syntax.OpLiteral:
		return slices.Contains(tree.Rune, '\n')
	case syntax.OpCharClass:
		for pair := range slices.Chunk(tree.Rune, 2) {
			if pair[0] <= '\n' && '\n' <= pair[1] {
				return true
			}
		}
	}
	return slices.ContainsFunc(tree.Sub, matchesBreak)
}
