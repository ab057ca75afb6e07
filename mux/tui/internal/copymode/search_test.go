package copymode

import (
	"testing"

	"github.com/mytty-go/mytty/vt"
)

func TestSearchFindsAndMarks(t *testing.T) {
	for _, c := range []struct {
		name, output, keys, shown string
		row, col                  int
	}{
		{"forward", "ab\nb ab", "g /ab enter", "[<ab>]|b [<ab>]|", 1, 2},
		{"backward", "ab ab", "?ab enter", "[<ab>] [<ab>]||", 0, 3},
		{"round the end", "x\nab", "/x enter", "[<x>]|ab|", 0, 0},
		{"round the start", "a\nx x", "g ?x enter", "a|[<x>] [<x>]|", 1, 2},
		{"n keeps the direction", "x\nx\nx", "?x enter n", "[<x>]|[<x>]|[<x>]", 1, 0},
		{"N reverses it", "x\nx\nx", "?x enter N", "[<x>]|[<x>]|[<x>]", 0, 0},
		{"a count goes round", "x\nx\nx", "/x enter 3000002n", "[<x>]|[<x>]|[<x>]", 2, 0},
		{"an empty search repeats", "x\nx", "/x enter / enter", "[<x>]|[<x>]|", 1, 0},
		{"lower case matches either", "İ Éa", "/éa enter", "İ [<Éa>]||", 0, 2},
		{"a capital is exact", "ab Ab", "/Ab enter", "ab [<Ab>]||", 0, 3},
		{"a term is an expression", "ab a1", `/a\d enter`, "ab [<a1>]||", 0, 3},
		{"and also literal", "a+b", "/a+b enter", "[<a+b>]||", 0, 0},
		{"only literal if it is no expression", "a f(", "/f( enter", "a [<f(>]||", 0, 2},
		{"an escape is no capital", "AB", `/a\S enter`, "[<AB>]||", 0, 0},
		{"anchors are a line's, not a row's", "abcdefa\nb a", "/a$ enter", "abcdef|[<a>]|b [<a>]", 1, 0},
		{"an empty match is none", "ab", "/x* enter", "ab||", 0, 2},
		{"across soft wraps", "abcdefghijklmn", "/fghijklm enter", "abcde[<f>]|[<ghijkl>]|[<m>]n", 0, 5},
		{"across an early wrap", "abcde日本", "/e日 enter", "abcd[<e>]|[<日>]本|", 0, 4},
		{"not across hard ends", "ab\ncd", "/bc enter", "ab|cd|", 1, 2},
		{"across styles", "日\x1b[31m本語", "/日本 enter", "[<日本>]語||", 0, 0},
		{"a distant match is centred", numbered(30), "?r9 enter", "r8|[<r9>]|r10", 9, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := open(6, 3, c.output)
			if keys(v, c.keys); picture(v) != c.shown || v.cursor != (point{c.row, c.col}) {
				t.Errorf("shows %q at %v, want %q at {%d %d}", picture(v), v.cursor, c.shown, c.row, c.col)
			}
		})
	}
}

func TestPromptShowsTheDraftOrAMessage(t *testing.T) {
	for _, c := range []struct {
		keys, paste, want string
		editing           bool
	}{
		{"/a space B", "", "/a B", true},
		{"?日本語 backspace", "", "?日本", true},
		{"/a up f1 alt+x ctrl+x tab", "", "/a", true},
		{"/a space bc ctrl+w", "", "/a ", true},
		{"/abc ctrl+u", "", "/", true},
		{"/a", "日\x1b本", "/a日本", true},
		{"", "x", "", false},
		{"/ backspace", "", "", false},
		{"/zz enter", "", "not found: zz", false},
		{"/zz enter k", "", "", false},
	} {
		v := open(6, 3, "ab")
		keys(v, c.keys)
		v.Paste(c.paste)
		if got, editing := v.Prompt(); got != c.want || editing != c.editing {
			t.Errorf("%q: prompt %q, %v, want %q, %v", c.keys, got, editing, c.want, c.editing)
		}
	}
}

func TestPromptTakesTextFromAnInputMethod(t *testing.T) {
	v := open(6, 3, "")
	keys(v, "/")
	v.Key(vt.Key{Text: "日本語"})
	if got, _ := v.Prompt(); got != "/日本語" {
		t.Errorf("prompt %q", got)
	}
}
