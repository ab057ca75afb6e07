package vt

import (
	"iter"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Widths follow wcwidth, which is what most programs count with, except that
// an emoji sequence is one character of two columns, as terminals draw it.
const (
	zeroWidthJoiner = 0x200d
	emojiSelector   = 0xfe0f
	maxClusterBytes = 64
)

func runeWidth(r rune) int {
	switch {
	case r < 0x300, r >= 0x2500 && r < 0x25a0:
		return 1
	case r >= 0x4e00 && r <= 0x9fff, r >= 0x3041 && r <= 0x3096, r >= 0x30a0 && r <= 0x30ff:
		return 2
	}
	slot := &recentWidths[r%rune(len(recentWidths))]
	if known := slot.Load(); known>>2 == r {
		return int(known & 3)
	}
	width := lookUpWidth(r)
	slot.Store(r<<2 | int32(width))
	return width
}

// recentWidths has a character and its width in each slot, since the tables are slow.
var recentWidths [1024]atomic.Int32

func lookUpWidth(r rune) int {
	switch {
	case r >= 0x1160 && r <= 0x11ff, r >= 0xd7b0 && r <= 0xd7ff: // Hangul vowels and finals join their initial
		return 0
	case isRegionalIndicator(r), r == 0xff9e, r == 0xff9f: // half-width voicing marks take a column
		return 1
	case r >= 0x2630 && r <= 0x2637, r >= 0x268a && r <= 0x268f, r >= 0x1d300 && r <= 0x1d376:
		return 1 // Unicode 16 made these wide, but most C libraries and terminals have not followed
	}
	width := displaywidth.Rune(r)
	if width == 0 && unicode.In(r, unicode.Mc, unicode.Prepended_Concatenation_Mark) {
		return 1
	}
	return width
}

func isRegionalIndicator(r rune) bool { return r >= 0x1f1e6 && r <= 0x1f1ff }

// continuesEmoji reports whether r may be a flag's second letter or a skin tone.
func continuesEmoji(r rune) bool { return isRegionalIndicator(r) || r >= 0x1f3fb && r <= 0x1f3ff }

// isEmoji reports whether r can be drawn as one.
func isEmoji(r rune) bool {
	return r == '©' || r == '®' || r >= 0x203c && r <= 0x3299 && (r < 0x2e80 || !unicode.IsLetter(r)) || r >= 0x1f000 && r < 0x20000
}

func isOneCluster(text []byte) bool {
	it := graphemes.FromBytes(text)
	return it.Next() && len(it.Value()) == len(text)
}

// mayJoin is a cheap test that r must pass, coming after previous, before joins is asked.
func mayJoin(previous, r rune, width int) bool {
	return width == 0 || previous == zeroWidthJoiner || continuesEmoji(r)
}

// joins reports whether the character that ends cluster, and has a width, belongs in one cell with the rest.
func joins(cluster []byte, width int) bool {
	base, _ := utf8.DecodeRune(cluster)
	return len(cluster) <= maxClusterBytes && (width == 0 || isEmoji(base) && isOneCluster(cluster))
}

func clusterWidth(cluster string) int {
	base, size := utf8.DecodeRuneInString(cluster)
	next, _ := utf8.DecodeRuneInString(cluster[size:])
	keycap := base == '#' || base == '*' || base >= '0' && base <= '9'
	if next == emojiSelector && (keycap || isEmoji(base)) || continuesEmoji(next) {
		return 2
	}
	return runeWidth(base)
}

// Characters yields text as the cells it would fill, skipping control characters.
func Characters(text string) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		var c Cell
		var previous rune
		for _, r := range Printable(text) {
			switch width := runeWidth(r); {
			case c.Text != "" && mayJoin(previous, r, width) && joins([]byte(c.Text+string(r)), width):
				c.Text += string(r)
				c.Width = clusterWidth(c.Text)
			case width > 0:
				if c.Text != "" && !yield(c) {
					return
				}
				c = Cell{Text: string(r), Width: width}
			}
			previous = r
		}
		if c.Text != "" {
			yield(c)
		}
	}
}
