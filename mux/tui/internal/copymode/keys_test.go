package copymode

import (
	"testing"

	"github.com/mytty-go/mytty/vt"
)

func TestKeysMoveTheCursor(t *testing.T) {
	for _, c := range []struct {
		name, output, keys string
		row, col           int
	}{
		{"starts on the pane's cursor", "a\n$ ", "", 1, 2},
		{"l crosses to the next row", "ab\ncd", "g l right", 1, 0},
		{"h crosses to the row before", "a日\ncd", "0 h", 0, 1},
		{"l steps over a wide character", "日本語", "g l", 0, 2},
		{"j lands on a left half", "abcd\n日本", "g 3l j", 1, 2},
		{"j remembers the column", "abcd\na\nabcd", "g 3l j down", 2, 3},
		{"$ sticks to row ends", "ab\nabcd", "g $ j", 1, 3},
		{"$ follows a soft wrap", "0123456789abc", "g $", 1, 2},
		{"0 follows a soft wrap", "0123456789abc", "0", 0, 0},
		{"^ skips the indent", "  ab", "^", 0, 2},
		{"^ stays in an empty line", "\nab", "g ^", 0, 0},
		{"w stops at punctuation", "ab.cd ef", "g w", 0, 2},
		{"W does not", "ab.cd ef", "g W", 0, 6},
		{"w passes a soft wrap", "0123456789ab c", "g w", 1, 3},
		{"w stops after a full hard row", "0123456789\nab c", "g w", 1, 0},
		{"w ends on the last word", "ab cd", "g 9w", 0, 4},
		{"e finds a word's end", "ab cde f", "g ee", 0, 5},
		{"E passes punctuation", "a.b c", "g E", 0, 2},
		{"b crosses empty rows", "ab cd\n\nef", "bb", 0, 3},
		{"b stops after a full hard row", "0123456789\nab", "b", 1, 0},
		{"B passes punctuation", "a b.c", "B", 0, 2},
		{"scripts make words", "漢字をコーヒーに", "g ww", 0, 6},
		{"a long vowel is katakana", "漢字をコーヒーに", "g www", 1, 4},
		{"f takes a count", "a.b.c.d", "g 2f.", 0, 3},
		{"f takes any character", "ab 日1", "g f日", 0, 3},
		{"f stays in its line", "ab\nc", "g fc", 0, 0},
		{"f follows a soft wrap", "0123456789abc", "g fb", 1, 1},
		{"; gets t past its character", "ab.cd.e", "g t. ;", 0, 4},
		{", reverses", "a.b.c.d", "g 3f. ,", 0, 3},
		{"T stops short", "a.bcd", "T.", 0, 2},
		{"escape abandons f", "abl", "g f escape l", 0, 1},
		{"0 continues a count", numbered(30), "g 10j", 10, 0},
		{"G takes a row number", numbered(30), "12G", 11, 0},
		{"G goes to the last row", numbered(30), "g G", 29, 0},
		{"H is the top", numbered(30), "H", 26, 0},
		{"M is the middle", numbered(30), "M", 27, 0},
		{"L is the bottom", numbered(30), "g L", 3, 0},
		{"} finds the next gap", "a\nb\n\n\nc\n\nd", "g }}", 5, 0},
		{"{ finds the gap before", "a\n\nb\nc", "{", 1, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := open(10, 4, c.output)
			if keys(v, c.keys); v.cursor != (point{c.row, c.col}) {
				t.Errorf("cursor at %v, want {%d %d}", v.cursor, c.row, c.col)
			}
		})
	}
}

func TestKeysScroll(t *testing.T) {
	for typed, want := range map[string]int{
		"": 0, "3k": 0, "4k": 1, "g": 26, "ctrl+y": 1, "5 ctrl+y ctrl+e": 4, "ctrl+u": 2, "ctrl+b ctrl+d": 2,
		"2 pageup": 8, "g pagedown ctrl+f": 18, "99999999999999999999 pageup": 26,
	} {
		v := open(10, 4, numbered(30))
		keys(v, typed)
		if above, total := v.Position(); above != want || total != 26 {
			t.Errorf("%q: at %d of %d, want %d of 26", typed, above, total, want)
		}
	}
}

func TestKeysExit(t *testing.T) {
	for typed, want := range map[string]bool{
		"q": true, "v ctrl+c": true, "enter": true, "escape": true, "v escape escape": true,
		"v escape": false, "3 escape": false, "/ escape": false, "/q": false, "fq": false,
	} {
		if got := keys(open(10, 4, "ab"), typed); got != (Result{Exit: want}) {
			t.Errorf("%q: got %+v, want exit %v", typed, got, want)
		}
	}
}

func TestReleasesAndBareModifiersAreIgnored(t *testing.T) {
	const leftShift = 57441
	v := open(10, 4, "abC")
	keys(v, "g f")
	v.Key(vt.Key{Code: 'f', Action: vt.Release})
	v.Key(vt.Key{Code: leftShift, Mods: vt.Shift})
	if keys(v, "C"); v.cursor.col != 2 {
		t.Errorf("cursor at %v, want it on C", v.cursor)
	}
}
