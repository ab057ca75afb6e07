package vt

import (
	"strings"
	"testing"
)

func TestUnknownSequencesAreSwallowedWhole(t *testing.T) {
	for name, sequence := range map[string]string{
		"a CSI":                      "\x1b[1;2;3y",
		"a private CSI":              "\x1b[?1;2z",
		"a CSI with intermediates":   "\x1b[1 !q",
		"a negative count":           "\x1b[-1@",
		"a misplaced prefix":         "\x1b[1?J",
		"colons outside SGR":         "\x1b[1:2H",
		"too many parameters":        "\x1b[" + strings.Repeat("1;", 200) + "m",
		"a kitty push, not SCORC":    "\x1b[>1u",
		"XTMODKEYS, not SGR":         "\x1b[>4;2m",
		"highlight tracking, not SD": "\x1b[1;1;1;1;1T",
		"an escape":                  "\x1b%G",
		"a double-width line":        "\x1b#6",
		"an OSC ended by BEL":        "\x1b]1337;File=x\a",
		"an OSC ended by ST":         "\x1b]1337;世\nx\x1b\\",
		"a colour being set":         "\x1b]11;#ffffff\a\x1b]4;1;#000000\a\x1b]104\a",
		"reverse video":              "\x1b[?5h",
		"a sixel image":              "\x1bPq#0;2;0;0;0~~\a@@-\x1b\\",
		"a kitty image query":        "\x1b_Gi=31,s=1,v=1,a=q;AAAA\x1b\\",
		"PM and SOS":                 "\x1b^private\x1b\\\x1bXstring\x1b\\",
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "5x2", "a"+sequence+"b", func(t *testing.T, term *Terminal) {
				equal(t, term.Snapshot().Lines, []Line{"ab", ""})
				equal(t, string(term.TakeReplies()), "")
				equal(t, term.TakeEvents(), nil)
			})
		})
	}
}

func TestInterruptedSequences(t *testing.T) {
	runScreens(t, []screenCase{
		{"CAN cancels a CSI", "5x1", "\x1b[3\x18C", "C^"},
		{"SUB cancels a string", "5x1", "\x1b]0;x\x1aa", "a^"},
		{"ESC restarts a CSI", "5x1", "\x1b[3\x1b[Ca", " a^"},
		{"a new sequence cancels a string", "5x1", "\x1b]0;x\x1b[Ca", " a^"},
		{"a control acts inside a CSI", "5x1", "ab\x1b[\r3Cc", "ab c^"},
		{"DEL is ignored inside a CSI", "5x1", "\x1b[\x7f2Ca", "  a^"},
		{"UTF-8 cancels a CSI and prints", "5x1", "\x1b[3é", "é^"},
		{"leading zeros do not count", "5x1", "\x1b[00000000000002Ca", "  a^"},
		{"an overflowing count is large, not negative", "5x1", "\x1b[99999999999999999999Ca", "    a^"},
	})
}
