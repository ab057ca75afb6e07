package vt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// longLines are enough to leave some rows stale at a resize.
func longLines(count int) string {
	var b strings.Builder
	for n := range count {
		fmt.Fprintf(&b, "%d %s\r\n", n, []string{"", "plain text that wraps", "\x1b[31m世界\x1b[m e\u0301 你好你好"}[n%3])
	}
	return b.String()
}

func TestHistoryThatIsRewrappedLateIsAsIfPrintedAtThatWidth(t *testing.T) {
	output := longLines(freshLines + 3*chunkRows)
	for _, widths := range [][]int{{7}, {40}, {1, 9}, {5, 30, 12}} {
		term := New(12, 4, 1<<20)
		write(term, output)
		for _, cols := range widths {
			term.Compact()
			term.Resize(cols, 4)
		}
		if term.history.staleEnd == 0 {
			t.Fatal("the resize left nothing for later")
		}
		want := New(term.cols, 4, 1<<20)
		write(want, output)
		equal(t, append(slices.Collect(term.Past()), term.Glance().Lines...), allLines(want))
		equal(t, allLines(restored(t, term)), allLines(want))
		equal(t, allLines(term), allLines(want))
	}
}

func TestATallerScreenDrawsOnNoStaleRow(t *testing.T) {
	term := New(12, 4, 1<<20)
	write(term, longLines(2*freshLines))
	want := Rows(allLines(term), true, false)
	term.Resize(40, 4)
	term.Resize(40, freshLines+100)
	equal(t, term.Glance().Lines[0].Wrapped() || term.Glance().Lines[1].Wrapped(), false)
	equal(t, Rows(allLines(term), true, false), want)
}

func TestAnOpenFrameKeepsItsHistoryThroughALateRewrap(t *testing.T) {
	term := New(12, 4, 1<<20)
	write(term, longLines(2*freshLines))
	term.Resize(7, 4)
	want := slices.Collect(term.Past())
	write(term, "\x1b[?2026hhidden\r\n\r\n\r\n\r\n")
	equal(t, slices.Collect(term.Past()), want)
	shown := term.Snapshot()
	equal(t, term.History(shown.HistoryStart, shown.HistoryEnd), want)
}

func TestPastOutlastsWhatTheTerminalDoesNext(t *testing.T) {
	term := New(12, 4, 5*chunkRows)
	write(term, longLines(300))
	term.Compact()
	write(term, longLines(100))
	past, want := term.Past(), term.History(0, 1<<20)
	write(term, strings.Repeat("other\r\n", 2000))
	term.Resize(5, 5)
	equal(t, slices.Collect(past), want)
}

func TestCompactingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.SampledFrom([]int{0, chunkRows, 3*chunkRows + 5}).Draw(t, "history")
		plain, compacted := New(8, 3, limit), New(8, 3, limit)
		for range 3 {
			output := strings.Repeat("row\r\n", rapid.IntRange(0, 2*chunkRows).Draw(t, "rows")) + genOutput.Draw(t, "output")
			cols, rows := rapid.IntRange(7, 8).Draw(t, "cols"), rapid.SampledFrom([]int{3, chunkRows + 9}).Draw(t, "height")
			write(plain, output)
			write(compacted, output)
			compacted.Compact()
			plain.Resize(cols, rows)
			compacted.Resize(cols, rows)
			compacted.Compact()
			compacted = restored(t, compacted)
		}
		equal(t, allLines(compacted), allLines(plain))
	})
}

func TestALongHistoryIsCompressedAsItGrows(t *testing.T) {
	const rows = 200_000
	var last []Line
	atMost(t, "bytes held", retained(120, 40, rows, func(term *Terminal) {
		writeEach(term, rows, func(b []byte, i int) []byte { return fmt.Appendf(b, "%0100d\r\n", i) })
		last = term.History(7, 8)
	}), rows*100/4)
	equal(t, last, []Line{Line(fmt.Sprintf("%0100d", 7))})
}

func TestADamagedBlockCostsOnlyItsRows(t *testing.T) {
	term := New(8, 1, 1000)
	write(term, strings.Join(numbers(0, 3*chunkRows), "\r\n"))
	term.Compact()
	term.history.blocks[0] = term.history.blocks[0][:20]
	equal(t, term.History(chunkRows-1, chunkRows+1), []Line{"", "128"})
}
