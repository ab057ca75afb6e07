package vt

import "testing"

func TestCursorMovement(t *testing.T) {
	runScreens(t, []screenCase{
		{"CUP", "4x3", "\x1b[2;3H", "|  ^"},
		{"HVP", "4x3", "\x1b[3;2f", "|| ^"},
		{"CUP defaults to home", "4x3", "\na\x1b[H", "^|a"},
		{"CUP with only a column", "4x3", "\n\x1b[;3H", "  ^"},
		{"CUP takes 0 as 1", "4x3", "\n \x1b[0;0H", "^"},
		{"CUP stops at the corner", "4x3", "\x1b[99;99H", "||   ^"},
		{"CUD and CUF", "4x3", "\x1b[2B\x1b[C", "|| ^"},
		{"CUU and CUB", "4x3", "\x1b[3;4H\x1b[A\x1b[2D", "| ^"},
		{"CUU and CUB stop at the edges", "4x3", "\x1b[2;2H\x1b[9A\x1b[9D", "^"},
		{"CUD does not scroll", "4x2", "a\x1b[9B", "a| ^"},
		{"CNL", "4x3", "ab\x1b[2E", "ab||^"},
		{"CPL", "4x3", "\x1b[3;3H\x1b[F", "|^"},
		{"CHA and VPA", "4x3", "\x1b[3G\x1b[2d", "|  ^"},
		{"HPA, HPR and VPR", "5x3", "\x1b[2`\x1b[2a\x1b[e", "|   ^"},
		{"LF, VT and FF keep the column", "5x4", "a\nb\vc\fd", "a| b|  c|   d^"},
		{"LF returns in newline mode", "4x2", "\x1b[20ha\nb", "a|b^"},
		{"IND and NEL", "4x3", "a\x1bDb\x1bEc", "a| b|c^"},
		{"RI moves up", "4x2", "\na\x1bMb", " b^|a"},
		{"RI at the top scrolls down", "4x2", "a\r\nb\x1b[H\x1bM", "^|a"},
		{"BS stops at the left edge", "3x2", "abcd\b\b", "abc↩^d"},
		{"BS from a pending wrap leaves the last column", "3x2", "abc\bX", "aX^c"},
		{"reverse wrap crosses a soft wrap", "3x2", "\x1b[?45habcd\b\b", "ab^c↩d"},
		{"reverse wrap stops at a line break", "3x2", "\x1b[?45ha\r\n\b", "a|^"},
		{"CUF ends a pending wrap", "3x2", "abc\x1b[CX", "abX^"},
		{"LF ends a pending wrap", "3x2", "abc\nX", "abc|  X^"},
	})
}

func TestTabs(t *testing.T) {
	runScreens(t, []screenCase{
		{"stops are at every eighth column", "20x1", "a\tb\tc", "a       b       c^"},
		{"a tab erases nothing", "12x1", "abcdefghij\r\t", "abcdefgh^ij"},
		{"a tab stops at the last column", "5x2", "\t\ta", "    a^"},
		{"a tab leaves a wrap pending", "3x2", "abc\td", "abc↩d^"},
		{"HTS sets a stop", "12x1", "\x1b[3G\x1bH\r\t", "  ^"},
		{"TBC clears one", "20x1", "\t\x1b[g\r\t", "                ^"},
		{"TBC 3 clears all", "12x1", "\x1b[3g\t", "           ^"},
		{"CHT", "20x1", "\x1b[2I", "                ^"},
		{"CBT", "20x1", "\x1b[20G\x1b[2Z", "        ^"},
		{"CBT stops at the first column", "20x1", "\t\x1b[9Z", "^"},
		{"a tab stops at the right margin", "12x1", "\x1b[?69h\x1b[1;4s\t", "   ^"},
	})
}

func TestOriginMode(t *testing.T) {
	runScreens(t, []screenCase{
		{"setting it homes to the region", "4x4", "\x1b[2;3r\x1b[?6h", "|^"},
		{"resetting it homes to the screen", "4x4", "\x1b[2;3r\x1b[?6h\x1b[?6l", "^"},
		{"DECSTBM homes to the new region", "4x4", "\x1b[?6h\x1b[3;4r", "||^"},
		{"CUP counts from the margins", "5x4", "\x1b[?69h\x1b[2;4s\x1b[2;4r\x1b[?6h\x1b[2;2H", "||  ^"},
		{"CUP cannot leave the region", "5x4", "\x1b[?69h\x1b[2;3s\x1b[2;3r\x1b[?6h\x1b[9;9H", "||  ^"},
		{"CHA keeps the row", "4x4", "\x1b[2;4r\x1b[?6h\n\x1b[3G", "||  ^"},
		{"VPA counts from the top margin", "4x4", "\x1b[2;4r\x1b[?6h\x1b[2d", "||^"},
	})
}

func TestSaveAndRestore(t *testing.T) {
	runScreens(t, []screenCase{
		{"DECRC returns to DECSC", "4x2", "a\x1b7\r\nb\x1b8c", "ac^|b"},
		{"SCORC returns to SCOSC", "4x2", "a\x1b[s\r\nb\x1b[uc", "ac^|b"},
		{"mode 1048", "4x2", "a\x1b[?1048h\r\nb\x1b[?1048lc", "ac^|b"},
		{"with nothing saved it goes home", "4x2", "\nab\x1b8", "^|ab"},
		{"it can be restored twice", "4x1", "a\x1b7b\x1b8cd\x1b8", "a^cd"},
		{"a pending wrap is saved", "3x2", "abc\x1b7\x1b[H\x1b8d", "abc↩d^"},
		{"the character set is saved", "4x1", "\x1b(0\x1b7\x1b(B\x1b8q", "─^"},
		{"origin mode is saved", "4x3", "\x1b[2;3r\x1b[?6h\x1b7\x1b[?6l\x1b8\x1b[H", "|^"},
		{"XTRESTORE brings a mode back", "3x2", "\x1b[?7s\x1b[?7l\x1b[?7rabcd", "abc↩d^"},
	})
}

func TestCursorAppearance(t *testing.T) {
	for name, c := range map[string]struct {
		in   string
		want Cursor
	}{
		"at first":                   {"", Cursor{Visible: true}},
		"hidden":                     {"\x1b[?25l", Cursor{}},
		"shown again":                {"\x1b[?25l\x1b[?25h", Cursor{Visible: true}},
		"a steady bar":               {"\x1b[6 q", Cursor{Visible: true, Shape: 6}},
		"the default shape again":    {"\x1b[6 q\x1b[ q", Cursor{Visible: true}},
		"an unknown shape":           {"\x1b[4 q\x1b[7 q", Cursor{Visible: true, Shape: 4}},
		"on the last column to wrap": {"abc", Cursor{Col: 2, Visible: true}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "3x1", c.in, func(t *testing.T, term *Terminal) { equal(t, term.Snapshot().Cursor, c.want) })
		})
	}
}
