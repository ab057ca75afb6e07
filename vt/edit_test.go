package vt

import "testing"

// Screens to start from: 3x3 with the cursor in the middle, and 4x4.
const (
	square   = "abc\r\ndef\r\nghi\x1b[2;2H"
	fourRows = "1\r\n2\r\n3\r\n4"
	letters  = "abcd\r\nefgh\r\nijkl\r\nmnop"
)

func TestErasing(t *testing.T) {
	runScreens(t, []screenCase{
		{"EL to the right", "3x3", square + "\x1b[K", "abc|d^|ghi"},
		{"EL to the left", "3x3", square + "\x1b[1K", "abc| ^ f|ghi"},
		{"EL of the row", "3x3", square + "\x1b[2K", "abc| ^|ghi"},
		{"an unknown EL or ED", "3x3", square + "\x1b[3K\x1b[4J", "abc|d^ef|ghi"},
		{"EL at a pending wrap keeps the last character", "3x2", "abc\x1b[Kd", "abc↩d^"},
		{"EL ends a soft wrap", "3x2", "abcd\x1b[1;3H\x1b[K", "ab^|d"},
		{"EL to the left keeps a soft wrap", "3x2", "abcd\x1b[H\x1b[1K", "^ bc↩d"},
		{"ED below", "3x3", square + "\x1b[J", "abc|d^"},
		{"ED above", "3x3", square + "\x1b[1J", "| ^ f|ghi"},
		{"ED 2 saves the screen and leaves the cursor", "3x3", square + "\x1b[2J", "abc|def|ghi‖| ^"},
		{"ED 2 of an empty screen saves nothing", "3x3", "\x1b[2J\x1b[2J", "^"},
		{"ED 3 clears only history", "3x2", fourRows + "\x1b[3J", "3|4^"},
		{"ECH", "5x1", "abcde\x1b[2G\x1b[2X", "a^  de"},
		{"ECH stops at the edge", "3x3", square + "\x1b[99X", "abc|d^|ghi"},
		{"ECH keeps the blanks of a wrapped row", "4x2", "abc世\x1b[1;2H\x1b[2X", "a^  ↩世"},
		{"DECSEL spares protected cells", "5x1", "a\x1b[1\"q世\x1b[0\"qc\x1b[?2K", " 世 ^"},
		{"DECSED spares protected cells", "3x2", "a\x1b[1\"q\x1b[mb\x1b[2\"q\r\nc\x1b[?2J", " b| ^"},
		{"EL does not spare them", "3x1", "\x1b[1\"qab\x1b[2K", "  ^"},
		{"DECALN fills the screen and homes", "2x3", "\x1b[2;3r\x1b[?6h\x1b#8", "^EE|EE|EE"},
		{"DECCOLM is ignored", "3x2", "ab\x1b[?3h", "ab^"},
		{"DECCOLM clears once allowed", "3x2", "ab\x1b[?40h\x1b[?3h", "^"},
	})
}

func TestInsertingAndDeleting(t *testing.T) {
	runScreens(t, []screenCase{
		{"ICH", "5x1", "abcde\x1b[2G\x1b[2@", "a^  bc"},
		{"ICH of more than fits", "5x1", "abcde\x1b[2G\x1b[99@", "a^"},
		{"DCH", "5x1", "abcde\x1b[2G\x1b[2P", "a^de"},
		{"DCH of more than there is", "5x1", "abcde\x1b[2G\x1b[99P", "a^"},
		{"DCH ends a pending wrap", "3x2", "abc\x1b[PX", "abX^"},
		{"IL goes to the first column", "3x3", square + "\x1b[L", "abc|^|def"},
		{"DL goes to the first column", "3x3", square + "\x1b[M", "abc|^ghi"},
		{"IL of more than fits", "3x3", square + "\x1b[99L", "abc|^"},
		{"DL at the top saves nothing", "3x3", square + "\x1b[H\x1b[2M", "^ghi"},
		{"IL breaks the line it splits", "3x3", "abcd\x1b[L", "abc|^|d"},
		{"SU saves to history", "3x3", square + "\x1b[2S", "abc|def‖ghi| ^"},
		{"SD", "3x3", square + "\x1b[2T", "| ^|abc"},
	})
}

func TestScrollingRegion(t *testing.T) {
	const region = fourRows + "\x1b[2;3r"
	runScreens(t, []screenCase{
		{"setting it homes the cursor", "3x4", region, "^1|2|3|4"},
		{"LF at its bottom scrolls only it", "3x4", region + "\x1b[3H\n", "1|3|^|4"},
		{"RI at its top scrolls only it", "3x4", region + "\x1b[2H\x1bM", "1|^|2|4"},
		{"wrapping at its bottom scrolls only it", "3x4", region + "\x1b[3Habcd", "1|abc↩d^|4"},
		{"LF below it does not scroll", "3x4", region + "\x1b[4H\n", "1|2|3|^4"},
		{"RI above it does not scroll", "3x4", region + "\x1bM", "^1|2|3|4"},
		{"SU", "3x4", region + "\x1b[S", "^1|3||4"},
		{"SD", "3x4", region + "\x1b[T", "^1||2|4"},
		{"SU of more than it holds", "3x4", region + "\x1b[99S", "^1|||4"},
		{"IL inside it", "3x4", region + "\x1b[2H\x1b[L", "1|^|2|4"},
		{"DL inside it", "3x4", region + "\x1b[2H\x1b[M", "1|^3||4"},
		{"IL and DL outside it do nothing", "3x4", region + "\x1b[L\x1b[4H\x1b[M", "1|2|3|^4"},
		{"CUD stops at its bottom", "3x4", region + "\x1b[9B", "1|2|^3|4"},
		{"CUU stops at its top", "3x4", region + "\x1b[4H\x1b[9A", "1|^2|3|4"},
		{"VPR passes its bottom", "3x4", region + "\x1b[9e", "1|2|3|^4"},
		{"one of a single row is ignored", "3x4", fourRows + "\x1b[2;2r", "1|2|3|4^"},
		{"a bottom past the screen is the last row", "3x4", fourRows + "\x1b[3;99r\x1b[S", "^1|2|4"},
		{"no parameters reset it", "3x4", region + "\x1b[r\x1b[S", "1‖^2|3|4"},
		{"one at the top feeds history", "3x4", fourRows + "\x1b[1;2r\n\n", "1‖2|^|3|4"},
	})
}

func TestSideMargins(t *testing.T) {
	const sides = letters + "\x1b[?69h\x1b[2;3s"
	runScreens(t, []screenCase{
		{"without mode 69 the sequence saves the cursor", "4x2", "a\x1b[2;3sbc\x1b[u", "a^bc"},
		{"text wraps between them", "4x4", sides + "\x1b[2GXYZ", "aXYd|eZ^gh|ijkl|mnop"},
		{"CR goes to the left one", "4x4", sides + "\x1b[3G\r", "a^bcd|efgh|ijkl|mnop"},
		{"CR from outside goes to the edge", "4x4", sides + "\r", "^abcd|efgh|ijkl|mnop"},
		{"CUF stops at the right one", "4x4", sides + "\x1b[9C", "ab^cd|efgh|ijkl|mnop"},
		{"HPR passes the right one", "4x4", sides + "\x1b[9a", "abc^d|efgh|ijkl|mnop"},
		{"SU moves only what is between and saves nothing", "4x4", sides + "\x1b[S", "^afgd|ejkh|inol|m  p"},
		{"SD", "4x4", sides + "\x1b[2T", "^a  d|e  h|ibcl|mfgp"},
		{"LF outside them does not scroll", "4x4", sides + "\x1b[4H\n", "abcd|efgh|ijkl|^mnop"},
		{"IL", "4x4", sides + "\x1b[3;3H\x1b[L", "abcd|efgh|i^  l|mjkp"},
		{"ICH", "4x4", sides + "\x1b[2G\x1b[@", "a^ bd|efgh|ijkl|mnop"},
		{"DCH", "4x4", sides + "\x1b[2G\x1b[P", "a^c d|efgh|ijkl|mnop"},
		{"ICH outside them does nothing", "4x4", sides + "\x1b[@", "^abcd|efgh|ijkl|mnop"},
		{"EL ignores them", "4x4", sides + "\x1b[2G\x1b[K", "a^|efgh|ijkl|mnop"},
		{"scrolling blanks wide characters across them", "4x2", "abcd\r\n世界\x1b[?69h\x1b[2;3s\x1b[S", "^a  d"},
		{"resetting mode 69 removes them", "4x2", "\x1b[?69h\x1b[1;2sab\x1b[?69lXcd", "aXcd^"},
	})
}
