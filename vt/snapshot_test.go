package vt

import (
	"slices"
	"testing"
)

func TestSynchronizedOutput(t *testing.T) {
	const begin, end = "\x1b[?2026h", "\x1b[?2026l"
	runScreens(t, []screenCase{
		{"an open frame is hidden", "5x2", "a" + begin + "bc", "a^"},
		{"a closed frame shows", "5x2", "a" + begin + "bc" + end, "abc^"},
		{"the last whole frame shows", "5x2", begin + "a" + end + begin + "b", "a^"},
		{"beginning twice shows nothing between", "5x2", begin + "a" + begin + "b", "^"},
		{"one end closes two beginnings", "5x2", begin + "a" + begin + "b" + end, "ab^"},
		{"an end among other modes counts", "5x2", begin + "a\x1b[?25;2026l", "a^"},
		{"rows that scroll off in it are hidden too", "5x2", "a" + begin + "\n\n\n", "a^"},
		{"a change of screen is hidden", "5x2", "a" + begin + "\x1b[?1049hb", "a^"},
		{"RIS ends it", "5x2", "a" + begin + "\x1bcb", "b^"},
	})
}

func TestAFrameThatNeverEndsCanBeEnded(t *testing.T) {
	term := sized("5x2")
	equal(t, term.OpenFrame(), 0)
	write(term, "\x1b[?2026ha")
	first := term.OpenFrame()
	write(term, "\x1b[?2026hb")
	equal(t, term.OpenFrame(), first) // or a program could put off its deadline for ever
	write(term, "\x1b[?2026l\x1b[?2026hc")
	if next := term.OpenFrame(); first == 0 || next == 0 || next == first {
		t.Fatalf("two frames are numbered %d and %d", first, next)
	}
	term.EndFrame()
	write(term, "d")
	equal(t, term.OpenFrame(), 0)
	equal(t, picture(term), "abcd^")
}

func TestResizingEndsAFrame(t *testing.T) {
	term := sized("5x2")
	write(term, "\x1b[?2026ha")
	term.Resize(3, 1)
	equal(t, term.Snapshot(), Snapshot{Cols: 3, Lines: []Line{"a"}, Cursor: Cursor{Col: 1, Visible: true}})
}

func TestLaterOutputLeavesASnapshotAlone(t *testing.T) {
	term := sized("5x2")
	write(term, "a")
	before := term.Snapshot()
	write(term, "\rb")
	equal(t, term.Snapshot().Text(false), "b")
	equal(t, before.Text(false), "a")
}

func TestARowShowsItsNewStyleWhenAnIDIsReused(t *testing.T) {
	term := sized("5x1")
	write(term, "\x1b[31ma\x1b[m")
	term.Snapshot()
	write(term, "\ra")
	term.tables.sweepAt = 0
	write(term, "\r\x1b[32ma")
	equal(t, term.Snapshot().Lines[0].ANSI(), "\x1b[0;32ma\x1b[0m")
}

func TestRows(t *testing.T) {
	term := sized("4x6")
	write(term, "abc de\r\n\r\n\x1b[1mx\x1b[m  ")
	lines := term.Snapshot().Lines
	equal(t, Rows(lines, false, false), []string{"abc", "de", "", "x"})
	equal(t, Rows(lines, true, false), []string{"abc de", "", "x"})
	equal(t, Rows(lines, true, true), []string{"abc de", "", "\x1b[0;1mx\x1b[0m"})
	equal(t, Rows(lines[:1], true, false), []string{"abc"})
}

func TestADimSuggestionIsMarkedAndAfterTheCursor(t *testing.T) {
	bothWays(t, "9x1", "> \x1b[2mhi\x1b[22m\x1b[2D", func(t *testing.T, term *Terminal) {
		s, dim := term.Snapshot(), Style{Attrs: Dim}
		equal(t, slices.Collect(s.Lines[0].Cells()), []Cell{{">", 1, Style{}}, {" ", 1, Style{}}, {"h", 1, dim}, {"i", 1, dim}})
		equal(t, s.Cursor.Col, 2)
	})
}

func TestALineCutShortYieldsOnlyWhatItHolds(t *testing.T) {
	term := sized("9x1")
	write(term, "\x1b[38;2;1;2;3m\x1b]8;;http://x\aae\u0301世")
	line := term.Snapshot().Lines[0]
	for n := range len(line) {
		if cells := slices.Collect(line[:n].Cells()); len(cells) > 0 {
			equal(t, cells[0].Text, "a")
		}
	}
}
