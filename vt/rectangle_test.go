package vt

import (
	"strings"
	"testing"
)

func TestRectanglesAndColumns(t *testing.T) {
	const text = "abcde\r\nfghij\r\nklmno\x1b[H"
	runScreens(t, []screenCase{
		{"fill", "5x3", text + "\x1b[42;2;2;3;3$x", "^abcde|f**ij|k**no"},
		{"fill takes no control or wide character", "5x3", text + "\x1b[10$x\x1b[19990$x", "^abcde|fghij|klmno"},
		{"erase", "5x3", text + "\x1b[1;2;2;4$z", "^a   e|f   j|klmno"},
		{"a rectangle upside down", "5x3", text + "\x1b[3;1;2;5$z", "^abcde|fghij|klmno"},
		{"selective erase", "5x3", "a\x1b[1\"qb\x1b[\"qc\x1b[${", " b ^"},
		{"copy onto itself", "5x3", text + "\x1b[1;1;2;3;1;2;2;1$v", "^abcde|fabcj|kfgho"},
		{"copy past the edge", "5x3", text + "\x1b[1;1;3;5;1;3;4;1$v", "^abcde|fghij|klmab"},
		{"copy half a wide character", "6x2", "世界x\x1b[1;2;1;5;1;2;1;1$v", "世界x^| 界x"},
		{"fill half a wide character", "6x2", "世界x\x1b[42;1;2;1;3$x", " ** x^"},
		{"origin mode", "5x3", text + "\x1b[2;3r\x1b[?6h\x1b[42;1;1;1;9$x", "abcde|^*****|klmno"},
		{"insert columns", "5x3", text + "\x1b[2G\x1b[2'}", "a^  bc|f  gh|k  lm"},
		{"delete columns within margins", "5x3", text + "\x1b[1;2r\x1b[?69h\x1b[1;4s\x1b[2G\x1b['~", "a^cd e|fhi j|klmno"},
		{"scroll left and right", "5x3", text + "\x1b[2 @\x1b[ A", "^ cde| hij| mno"},
		{"back index", "5x3", text + "\x1b[2G\x1b6\x1b6", "^ abcd| fghi| klmn"},
		{"forward index", "5x3", text + "\x1b[4G\x1b9\x1b9", "bcde^|ghij|lmno"},
		{"reverse wrap by CUB", "5x3", "\x1b[?45habcdef\x1b[2D", "abcd^e↩f"},
		{"reverse wrap stops at a line's start", "5x3", "\x1b[?45hab\r\nc\x1b[2D", "ab|^c"},
		{"mode 1045 does not", "5x3", "\x1b[?1045hab\r\nc\x1b[2D", "ab  ^|c"},
		{"a back tab passes the left margin", "20x1", "\x1b[?69h\x1b[5;15s\x1b[9G\x1b[2Z", "^"},
		{"memory lock", "5x3", text + "\n\x1bl\n\nx", "abcde|klmno|x^"},
		{"what goes to the printer is not shown", "5x3", "a\x1b[5ib\r\n\x1b[2J\x1b[4ic", "ac^"},
	})
}

func TestRestylingARectangle(t *testing.T) {
	for in, want := range map[string]string{
		"\x1b[1;2;2;2;1$r":              ".BB BB.",
		"\x1b[2*x\x1b[1;2;2;2;1$r":      ".B. .B.",
		"\x1b[;;;;1$r\x1b[1;1;1;2;22$r": "..B BBB",
		"\x1b[1;1;1;1;1$r\x1b[;;;;1$t":  ".BB BBB",
	} {
		bothWays(t, "3x2", "abc\r\ndef"+in, func(t *testing.T, term *Terminal) {
			var rows []string
			for _, line := range term.Snapshot().Lines {
				var row string
				for c := range line.Cells() {
					row += map[Attrs]string{0: ".", Bold: "B"}[c.Style.Attrs]
				}
				rows = append(rows, row)
			}
			equal(t, strings.Join(rows, " "), want)
		})
	}
}
