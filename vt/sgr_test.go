package vt

import (
	"slices"
	"strings"
	"testing"
)

func underlined(style int) Style { return Style{Attrs: Attrs(0).WithUnderline(style)} }

func TestSGR(t *testing.T) {
	for params, want := range map[string]Style{
		"1": {Attrs: Bold}, "2": {Attrs: Dim}, "3": {Attrs: Italic}, "5": {Attrs: Blink}, "6": {Attrs: Blink},
		"7": {Attrs: Reverse}, "8": {Attrs: Hidden}, "9": {Attrs: Strike}, "53": {Attrs: Overline},
		"1;2;22": {}, "3;23": {}, "4;24": {}, "5;25": {}, "7;27": {}, "8;28": {}, "9;29": {}, "53;55": {},
		"1;31;0": {}, "1;31;": {}, "1;;3": {Attrs: Italic}, "1;3;22": {Attrs: Italic}, "1;10;20;99;999": {Attrs: Bold},

		"4": underlined(1), "21": underlined(2), "4:2": underlined(2), "4:3": underlined(3), "4:4": underlined(4),
		"4:5": underlined(5), "4;4:0": {}, "4:3;4": underlined(1), "4:3;4:9": underlined(3), "4:3;24": {},
		"4;3": {Attrs: Italic.WithUnderline(1)},

		"30": {FG: Indexed(0)}, "37": {FG: Indexed(7)}, "90": {FG: Indexed(8)}, "97": {FG: Indexed(15)},
		"40": {BG: Indexed(0)}, "47": {BG: Indexed(7)}, "100": {BG: Indexed(8)}, "107": {BG: Indexed(15)},
		"31;41;39": {BG: Indexed(1)}, "31;41;49": {FG: Indexed(1)}, "1;31": {FG: Indexed(1), Attrs: Bold},

		"38;5;255": {FG: Indexed(255)}, "48:5:16": {BG: Indexed(16)}, "58;5;1": {UnderlineColor: Indexed(1)}, "58:5:1;59": {},
		"38;2;0;0;0": {FG: RGB(0, 0, 0)}, "38;2;0;0;5": {FG: RGB(0, 0, 5)}, "48;2;1;2;3;1": {BG: RGB(1, 2, 3), Attrs: Bold},
		"38:2:1:2:3": {FG: RGB(1, 2, 3)}, "38:2::1:2:3;1": {FG: RGB(1, 2, 3), Attrs: Bold}, "58:2:0:1:2:3": {UnderlineColor: RGB(1, 2, 3)},
		"38;2;;;7": {FG: RGB(0, 0, 7)}, "38;5;1;48;5;2": {FG: Indexed(1), BG: Indexed(2)},

		"38": {}, "38;5": {}, "38;2;1;2": {}, "38:2:1;1": {Attrs: Bold}, "38;5;256;1": {Attrs: Bold}, "38;2;256;1;1": {},
	} {
		t.Run(params, func(t *testing.T) {
			bothWays(t, "3x1", "\x1b["+params+"mx", func(t *testing.T, term *Terminal) {
				line := term.Snapshot().Lines[0]
				equal(t, slices.Collect(line.Cells()), []Cell{{"x", 1, want}})

				write(term, "\r\n\x1b[m\x1b[K"+line.ANSI())
				equal(t, allLines(term), []Line{line, line})
			})
		})
	}
}

func TestStylesOnTheScreen(t *testing.T) {
	for _, c := range []screenCase{
		{"bright colours", "3x1", "\x1b[91;102mx", "<0;91;102m>x<0m>"},
		{"an underline colour uses colons", "3x1", "\x1b[4:3;58;2;1;2;3mx", "<0;4:3;58:2::1:2:3m>x<0m>"},
		{"DECRC restores the pen", "3x1", "\x1b[31m\x1b7\x1b[1;32m\x1b8x", "<0;31m>x<0m>"},
		{"leaving the alternate screen restores the pen", "3x1", "\x1b[?1049h\x1b[31m\x1b[?1049lx", "x"},
		{"DECSTR resets the pen", "3x1", "\x1b[31m\x1b[!px", "x"},
		{"a wide character has one style", "3x1", "\x1b[31m世\x1b[mx", "<0;31m>世<0m>x"},

		{"EL erases in the background alone", "3x1", "a\x1b[1;4;7;31;44m\x1b[K", "a<0;44m>  <0m>"},
		{"ED erases in the background", "2x2", "\x1b[44m\x1b[2J", "<0;44m>  <0m>|<0;44m>  <0m>"},
		{"ECH erases in the background", "3x1", "abc\r\x1b[44m\x1b[X", "<0;44m> <0m>bc"},
		{"ICH inserts the background", "3x1", "abc\r\x1b[44m\x1b[@", "<0;44m> <0m>ab"},
		{"DCH brings in the background", "3x1", "abc\r\x1b[44m\x1b[P", "bc<0;44m> <0m>"},
		{"IL inserts the background", "2x2", "a\x1b[44m\x1b[L", "<0;44m>  <0m>|a"},
		{"scrolling brings in the background", "2x2", "\na\x1b[44m\n", "a|<0;44m>  <0m>"},
		{"a tab paints nothing", "4x1", "\x1b[44m\t\x1b[mx", "   x"},
		{"erasing in the default background clears colour", "3x1", "\x1b[44m\x1b[K\x1b[m\x1b[K", ""},

		{"a link covers its text", "3x1", "\x1b]8;;http://x\aa\x1b]8;;\ab", "[;http://x]a[;]b"},
		{"a link keeps its id and semicolons", "3x1", "\x1b]8;id=1;http://x;y\x1b\\a", "[id=1;http://x;y]a[;]"},
		{"a link outlasts SGR 0", "3x1", "\x1b]8;;u\a\x1b[1m\x1b[ma", "[;u]a[;]"},
		{"an empty URI with an id ends a link", "3x1", "\x1b]8;id=1;u\a\x1b]8;id=1;\aa", "a"},
		{"erased cells are no link", "3x1", "\x1b]8;;u\a\x1b[K", ""},
		{"a link holds no control character", "3x1", "\x1b]8;;u\u009c\x7fv\aa", "[;uv]a[;]"},
		{"an overlong link is plain text", "3x1", "\x1b]8;;" + strings.Repeat("u", maxText) + "\aa", "a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			short := strings.NewReplacer("\x1b[", "<", "m", "m>", "\x1b]8;", "[", "\x1b\\", "]")
			bothWays(t, c.size, c.in, func(t *testing.T, term *Terminal) {
				equal(t, short.Replace(strings.Join(Rows(term.Snapshot().Lines, false, true), "|")), c.want)
			})
		})
	}
}
