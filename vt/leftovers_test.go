package vt

import "testing"

// command is output between our own shell marks.
func command(output, status string) string {
	return "\x1b]133;C;mytty=1\a" + output + "\x1b]133;E;" + status + ";mytty=1\a\x1b]133;D;" + status + ";mytty=1\a"
}

func TestInputModesEndWithACommandThatFails(t *testing.T) {
	const modes = "\x1b[>31u\x1b[>4;2m\x1b[?1003;1006;1004;2004;1;2048h"
	for _, output := range []string{modes, "\x1b[?1049h" + modes, modes + "\x1b[?1049h" + modes} {
		bothWays(t, "9x3", command(output, "137"), func(t *testing.T, term *Terminal) {
			equal(t, term.InputModes(), InputModes{})
			equal(t, term.modes.sizeReports, false)
		})
	}
	bothWays(t, "9x3", command("\x1b[>1u", "0"), func(t *testing.T, term *Terminal) { equal(t, term.InputModes().Kitty, 1) })
	bothWays(t, "9x3", "\x1b]133;C\a\x1b[>1u\x1b]133;D;1\a", func(t *testing.T, term *Terminal) { equal(t, term.InputModes().Kitty, 1) })
}

func TestTheScreenAfterACommand(t *testing.T) {
	const drawing = "\x1b[?1049h\x1b[2;2Hui\x1b[1;2r\x1b(0"
	runScreens(t, []screenCase{
		{"a killed program's screen stays, above the prompt", "9x4", "$ x\r\n" + command(drawing, "137") + "q", "$ x‖| ui|q^"},
		{"one that succeeded meant it", "9x4", command(drawing, "0") + "q", "─^| ui"},
		{"one that stopped may come back", "9x4", command(drawing, "148") + "q", "─^| ui"},
		{"plain output that failed is left alone", "9x4", command("ab", "1") + "q", "abq^"},
	})
}

func TestTabsAreKeptAndReadAsSpaces(t *testing.T) {
	bothWays(t, "20x2", "a\tb\t\x1b[4Gc\r\nabcdefghi\r\tx", func(t *testing.T, term *Terminal) {
		equal(t, picture(term), "a  c    b|abcdefghx^")
		equal(t, len(term.Snapshot().Lines[1].Tabs()), 0)
	})
	bothWays(t, "20x2", "abcdef\tb", func(t *testing.T, term *Terminal) {
		equal(t, term.Snapshot().Lines[0].Tabs(), map[int]bool{6: true, 7: false})
	})
}

func TestBrokenAndDisputedCharacters(t *testing.T) {
	runScreens(t, []screenCase{
		{"one mark for a character cut short", "9x1", "\xe2\x82A\xf0\x9f\x98B", "�A�B^"},
		{"a trigram has one column", "9x1", "☰x\x1b[2G", "☰^x"},
	})
}
