package vt

import (
	"slices"
	"strings"
	"testing"
)

func TestPrinting(t *testing.T) {
	runScreens(t, []screenCase{
		{"text moves the cursor", "5x2", "abc", "abc^"},
		{"the last column does not wrap yet", "3x2", "abc", "abc^"},
		{"the next character wraps", "3x2", "abcd", "abc↩d^"},
		{"CR LF after a full row leaves no empty one", "3x3", "abc\r\nd", "abc|d^"},
		{"CR ends a pending wrap", "3x2", "abc\rX", "X^bc"},
		{"SGR keeps a wrap pending", "3x2", "abc\x1b[1md", "abc↩d^"},
		{"wrapping at the bottom scrolls", "3x2", "abcdefg", "abc↩‖def↩g^"},
		{"without autowrap the last column is overwritten", "3x2", "\x1b[?7labcde", "abe^"},
		{"one cell holds one character at a time", "1x1", "abc", "a↩b↩‖c^"},
		{"NUL and DEL print nothing", "5x1", "a\x00\x7fb", "ab^"},
		{"C1 controls print nothing", "5x1", "a\u0085\u009bb", "ab^"},
		{"a stray byte is a replacement character", "5x1", "a\xffb", "a\ufffdb^"},
		{"a cut-off character does not eat the next", "5x1", "\xc3a", "\ufffda^"},
		{"a cut-off character does not eat a sequence", "5x1", "\xc3\x1b[Ca", "\ufffd a^"},
		{"code points that we use inside print as themselves", "5x1", "e\u0301\U00040000\U00040002", "e\u0301\U00040000\U00040002^"},
	})
}

func TestWideCharacters(t *testing.T) {
	runScreens(t, []screenCase{
		{"one takes two columns", "6x1", "世\x1b[4Ga", "世 a^"},
		{"one fills the last two columns", "4x2", "ab世c", "ab世↩c^"},
		{"one on the last column wraps whole", "4x2", "abc世", "abc↩世^"},
		{"wrapping erases the column that is skipped", "4x2", "abcd\x1b[4G世", "abc↩世^"},
		{"blanks before a wrapped one stay in the line", "4x2", "a\x1b[4G世", "a  ↩世^"},
		{"without autowrap one that does not fit is dropped", "4x2", "\x1b[?7labc世", "abc^"},
		{"overwriting the left half blanks the right", "4x1", "世b\ra", "a^ b"},
		{"overwriting the right half blanks the left", "4x1", "世b\x1b[2Ga", " a^b"},
		{"one across two others blanks both", "6x1", "世界x\x1b[2G你", " 你^ x"},
		{"ECH of half erases the whole", "4x1", "世b\r\x1b[X", "^  b"},
		{"EL from the right half erases the whole", "4x1", "a世\x1b[3G\x1b[K", "a ^"},
		{"EL up to the left half erases the whole", "4x1", "世b\r\x1b[1K", "^  b"},
		{"ICH in the middle blanks it", "6x1", "世b\x1b[2G\x1b[@", " ^  b"},
		{"ICH pushes one off whole", "4x1", "ab世\r\x1b[@", "^ ab"},
		{"DCH of the left half blanks the right", "4x1", "世b\r\x1b[P", "^ b"},
		{"insert mode makes room for both halves", "5x1", "abc\r\x1b[4h世", "世^abc"},
		{"a single column still keeps them", "1x2", "世界", "世↩界^"},
		{"one wraps at the right margin", "6x2", "\x1b[?69h\x1b[1;3sab世", "ab|世^"},
	})
}

func TestClusters(t *testing.T) {
	runScreens(t, []screenCase{
		{"a mark joins its letter", "3x2", "e\u0301xy", "e\u0301xy^"},
		{"a mark joins the last column without wrapping", "2x2", "ae\u0301", "ae\u0301^"},
		{"a mark joins a wide character on the last columns", "2x2", "か\u3099x", "か\u3099↩x^"},
		{"a mark joins across SGR", "1x2", "e\x1b[1m\u0301", "e\u0301^"},
		{"a mark at the start of a row is dropped", "3x1", "\u0301a", "a^"},
		{"a mark from the middle of a wide character leaves the cursor", "4x1", "か\b\u3099x", " x^"},
		{"overwriting a cluster drops its marks", "3x1", "e\u0301\rx", "x^"},
		{"marks past the limit are dropped", "3x1", "e" + strings.Repeat("\u0301", 500) + "x", "e" + strings.Repeat("\u0301", 31) + "x^"},
		{"a selector widens an emoji", "3x2", "❤\ufe0fab", "❤\ufe0fa↩b^"},
		{"a selector on the last column moves the emoji down", "3x2", "ab❤\ufe0f", "ab↩❤\ufe0f^"},
		{"a selector on the last column without autowrap is dropped", "3x2", "\x1b[?7lab❤\ufe0f", "ab❤^"},
		{"a flag on the last column moves down whole", "3x2", "ab🇯🇵", "ab↩🇯🇵^"},
		{"a joined emoji on the last columns stays", "3x2", "a👩\u200d💻b", "a👩\u200d💻↩b^"},
		{"a widened emoji in insert mode pushes two columns", "5x1", "abc\r\x1b[4h❤\ufe0f", "❤\ufe0f^abc"},
		{"a cluster survives history", "2x1", "👍🏽e\u0301", "👍🏽↩‖e\u0301^"},
	})
}

func TestCellsAndWidths(t *testing.T) {
	for name, want := range map[string][]Cell{
		"Latin":                       {{Text: "é", Width: 1}, {Text: "e\u0301\u0323", Width: 1}},
		"box drawing and ambiguous":   {{Text: "─", Width: 1}, {Text: "●", Width: 1}, {Text: "Ω", Width: 1}},
		"CJK":                         {{Text: "世", Width: 2}, {Text: "한", Width: 2}, {Text: "Ａ", Width: 2}, {Text: "𠮷", Width: 2}},
		"half-width kana":             {{Text: "ｶ", Width: 1}, {Text: "ﾞ", Width: 1}},
		"Hangul from its parts":       {{Text: "\u1112\u1161\u11ab", Width: 2}},
		"old Hangul":                  {{Text: "\u1100\ud7b0\ud7cb", Width: 2}},
		"an Arabic number sign":       {{Text: "\u0600", Width: 1}, {Text: "١", Width: 1}},
		"Thai":                        {{Text: "ที่", Width: 1}},
		"text and emoji presentation": {{Text: "❤", Width: 1}, {Text: "❤\ufe0e", Width: 1}, {Text: "❤\ufe0f", Width: 2}},
		"a selector after a letter":   {{Text: "a\ufe0f", Width: 1}},
		"a keycap":                    {{Text: "1\ufe0f\u20e3", Width: 2}},
		"skin tones":                  {{Text: "👍🏽", Width: 2}, {Text: "☝🏽", Width: 2}, {Text: "a", Width: 1}, {Text: "🏽", Width: 2}},
		"a family":                    {{Text: "👨\u200d👩\u200d👧\u200d👦", Width: 2}},
		"a joined flag":               {{Text: "🏳\ufe0f\u200d🌈", Width: 2}},
		"a flag of tags":              {{Text: "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f", Width: 2}},
		"flags pair up":               {{Text: "🇯🇵", Width: 2}, {Text: "🇫🇷", Width: 2}, {Text: "🇩", Width: 1}},
		"a joiner between letters":    {{Text: "世\u200d", Width: 2}, {Text: "界", Width: 2}},
	} {
		t.Run(name, func(t *testing.T) {
			text := ""
			for _, c := range want {
				text += c.Text
			}
			equal(t, slices.Collect(Characters(text)), want)
			bothWays(t, "20x1", text, func(t *testing.T, term *Terminal) {
				equal(t, slices.Collect(term.Snapshot().Lines[0].Cells()), want)
			})
		})
	}
}

func TestCharacterSets(t *testing.T) {
	runScreens(t, []screenCase{
		{"line drawing in G0", "12x1", "\x1b(0lqkxmjntuwv", "┌─┐│└┘┼├┤┬┴^"},
		{"line drawing leaves capitals and UTF-8", "5x1", "\x1b(0Aé`~", "Aé◆·^"},
		{"ASCII comes back", "5x1", "\x1b(0q\x1b(Bq", "─q^"},
		{"SO and SI switch to G1 and back", "5x1", "\x1b)0q\x0eq\x0fq", "q─q^"},
		{"a single shift lasts one character", "5x1", "\x1b*0\x1b+A\x1bNqq\x1bO##", "─q£#^"},
		{"locking shifts select G2 and G3", "5x1", "\x1b*0\x1b+A\x1bnqq\x1bo#", "──£^"},
		{"an unknown set is ASCII", "5x1", "\x1b(0\x1b(Zq", "q^"},
	})
}

func TestRepeat(t *testing.T) {
	runScreens(t, []screenCase{
		{"the default is once", "5x1", "a\x1b[b", "aa^"},
		{"a count", "5x1", "ab\x1b[2b", "abbb^"},
		{"it wraps", "3x2", "a\x1b[4b", "aaa↩aa^"},
		{"a wide character", "6x1", "世\x1b[2b", "世世世^"},
		{"a line-drawing character", "5x1", "\x1b(0q\x1b[2b", "───^"},
		{"nothing printed yet", "5x1", "\x1b[3b", "^"},
		{"a huge count ends in the right column", "3x1", "a\x1b[3001b", "aaa↩‖aa^"},
	})
}

func TestInsertMode(t *testing.T) {
	runScreens(t, []screenCase{
		{"text pushes the rest right", "6x1", "abc\r\x1b[4hXY", "XY^abc"},
		{"what passes the edge is lost", "4x2", "abcd\r\x1b[4hX", "X^abc"},
		{"it wraps and inserts on the next row", "3x2", "\nxy\x1b[H\x1b[4habcd", "abc↩d^xy"},
		{"resetting it overwrites again", "6x1", "abc\r\x1b[4hX\x1b[4lY", "XY^bc"},
	})
}
