package vt

import (
	"strings"
	"testing"
)

func TestResize(t *testing.T) {
	for _, c := range []struct{ name, sizes, in, then, want string }{
		{"narrowing wraps", "6x3 4x3", "abcdef", "", "abcd↩ef^"},
		{"widening joins", "4x3 8x3", "abcdef", "", "abcdef^"},
		{"a line break stays", "3x3 8x3", "abc\r\nd", "", "abc|d^"},
		{"empty lines stay", "3x4 8x4", "a\r\n\r\nb", "", "a||b^"},
		{"a blank at a wrap stays", "3x3 8x3", "ab cd", "", "ab cd^"},
		{"narrowing pushes rows into history", "4x2 2x2", "abcd\r\nefg", "", "ab↩cd‖ef↩g^"},
		{"widening draws them back", "4x2 2x2 4x2", "abcd\r\nefg", "", "abcd|efg^"},
		{"history is wrapped too", "4x1 2x1", "abcd\r\nx", "", "ab↩cd‖x^"},
		{"a line half in history is joined", "2x2 6x2", "abcde", "", "abcde^"},
		{"fewer rows drop empty ones first", "3x4 3x2", "a\r\nb", "", "a|b^"},
		{"then push the top into history", "3x4 3x2", fourRows, "", "1|2‖3|4^"},
		{"more rows draw on history", "3x2 3x3", fourRows, "", "1‖2|3|4^"},
		{"a cleared screen keeps its top", "3x2 3x4", fourRows + "\x1b[H\x1b[2J$", "", "1|2|3|4‖$^"},
		{"text below the cursor is kept", "3x4 3x2", fourRows + "\x1b[H", "", "1|2‖^3|4"},

		{"the cursor follows its letter down", "6x3 2x3", "abcdef\x1b[4G", "", "ab↩c^d↩ef"},
		{"the cursor follows its letter up", "2x3 6x3", "abcdef\x1b[2;2H", "", "abc^def"},
		{"a pending wrap becomes the next column", "3x2 5x2", "abc", "d", "abcd^"},
		{"the end of a row that now fits exactly is a pending wrap", "5x2 3x2", "abc", "d", "abc↩d^"},
		{"a prompt keeps its blank", "8x2 4x2", "$ ", "ls", "$ ls^"},
		{"a long prompt keeps its blank", "8x3 3x3 8x3", "me:~$ ", "ls", "me:~$ ls^"},
		{"the cursor stays below its output", "4x4 2x4", "abcd\r\n", "", "ab↩cd|^"},

		{"a wide character moves down whole", "6x3 3x3", "ab世界", "", "ab↩世↩界^"},
		{"the gap before one closes", "3x3 6x3", "ab世c", "", "ab世c^"},
		{"even with the cursor in it", "3x3 6x3", "ab世\x1b[1;3H", "", "ab^世"},
		{"the cursor stays on a wide character", "6x3 3x3", "ab世c\x1b[3G", "", "ab↩^世c"},
		{"one column keeps wide characters", "6x3 1x3", "a世界", "", "a↩世↩界^"},
		{"and gives them their width back", "6x3 1x3 6x3", "a世界", "x", "a世界x^"},
		{"clusters stay whole", "6x3 1x1 6x3", "e\u0301👩\u200d💻", "", "e\u0301👩\u200d💻^"},
		{"a coloured blank line end takes no new row", "6x3 3x3", "\x1b[44mab\x1b[K\x1b[m\r\n", "", "ab|^"},
		{"sizes below one count as one", "3x2 0x-1", "ab", "", "a↩‖b^"},

		{"the region is reset", "3x3 4x3", "\x1b[2;3ra", "\x1b[S", "a‖ ^"},
		{"new columns get tab stops", "4x1 12x1", "", "\t", "        ^"},
		{"a saved cursor stays on the screen", "6x4 3x2", "\x1b[4;6H\x1b7\x1b[H", "\x1b8", "|  ^"},

		{"the alternate screen is cropped", "4x2 2x2", "\x1b[?1049habcd\r\nef", "", "ab|e^f"},
		{"cropping takes a wide character whole", "4x2 2x2", "\x1b[?1049ha世\r", "", "^a"},
		{"cropping keeps the cursor's row", "3x4 3x2", "\x1b[?1049h" + fourRows, "", "3|4^"},
		{"a wide character on it regains its width", "1x1 4x1", "\x1b[?1049h世", "\x1b[3Gx", "世x^"},
		{"the primary screen reflows beneath it", "6x3 3x3", "abcde\x1b[?1049hxyz", "\x1b[?1049lf", "abc↩def^"},
		{"and back again", "6x2 2x1 6x2", "abcde\r\n$\x1b[?1049h", "\x1b[?1049l", "abcde|$^"},
	} {
		t.Run(c.name, func(t *testing.T) {
			sizes := strings.Fields(c.sizes)
			bothWays(t, sizes[0], c.in, func(t *testing.T, term *Terminal) {
				for _, size := range sizes[1:] {
					term.Resize(parseSize(size))
					checkInvariants(t, term)
				}
				write(term, c.then)
				equal(t, picture(term), c.want)
			})
		})
	}
}
