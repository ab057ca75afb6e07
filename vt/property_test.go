package vt

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests. Pass -rapid.seed and -rapid.checks to explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	sampleText = []string{
		"a", "word", "a longer run of text", " ", "世", "世界你好", "é", "e\u0301", "😀", "❤\ufe0f", "👩\u200d💻", "🇯🇵", "👍🏽",
	}
	sampleControls = []string{
		"\r", "\n", "\r\n", "\b", "\t", "\a", "\x0e", "\x0f", "\x18", "\x1b", "\x1b[", "\x1b]", "\x1b\\", "\xe4\xb8", "\xff",
		"\u0301", "\ufe0f", "\u200d", "🇯", "🏽", "❤", "\U00040000", "\U00040002",
		"\x1b7", "\x1b8", "\x1bD", "\x1bE", "\x1bH", "\x1bM", "\x1bN", "\x1bc", "\x1b#8", "\x1b(0", "\x1b(B", "\x1b[!p",
		"\x1b[m", "\x1b[1;31m", "\x1b[44m", "\x1b[4:3;58:5:9m", "\x1b[38;2;1;2;3m", "\x1b[4h", "\x1b[4l",
		"\x1b[1\"q", "\x1b[?J", "\x1b[?1K", "\x1b[6n", "\x1b[c", "\x1b[?2026$p", "\x1b[>1u", "\x1b[?u",
		"\x1b]0;tïtle\a", "\x1b]8;;http://x\x1b\\", "\x1b]8;;\a", "\x1b]9;hi\a", "\x1b]11;?\x1b\\", "\x1bP$qm\x1b\\", "\x1b_Gi=1\x1b\\",
	}
	sampleModes = []int{3, 6, 7, 25, 40, 45, 47, 69, 1047, 1048, 1049, 2026, 2048}
)

// genOutput draws a few things that a program might print.
var genOutput = rapid.Custom(func(t *rapid.T) string {
	small := rapid.IntRange(0, 9)
	return strings.Join(rapid.SliceOfN(rapid.OneOf(
		rapid.SampledFrom(sampleText),
		rapid.SampledFrom(sampleControls),
		rapid.Custom(func(t *rapid.T) string {
			final := rapid.SampledFrom([]byte("@ABCDEFGHIJKLMPSTXZ`abdegrsu")).Draw(t, "final")
			return fmt.Sprintf("\x1b[%d%s%c", small.Draw(t, "n"), rapid.SampledFrom([]string{"", ";2", ";4"}).Draw(t, "m"), final)
		}),
		rapid.Custom(func(t *rapid.T) string {
			return fmt.Sprintf("\x1b[?%d%c", rapid.SampledFrom(sampleModes).Draw(t, "mode"), rapid.SampledFrom([]byte("hhl")).Draw(t, "set"))
		}),
	), 8, 60).Draw(t, "pieces"), "")
})

func drawSize(t *rapid.T) (cols, rows int) {
	return rapid.IntRange(1, 12).Draw(t, "cols"), rapid.IntRange(1, 6).Draw(t, "rows")
}

// observed is all that can be read from a terminal.
type observed struct {
	Snapshot
	History          []Line
	Replies          string
	Events           []Event
	Modes            InputModes
	Title, Directory string
}

func observe(term *Terminal) observed {
	s := term.Snapshot()
	return observed{
		s, term.History(s.HistoryStart, s.HistoryEnd), string(term.TakeReplies()), term.TakeEvents(),
		term.InputModes(), term.Title(), term.Directory(),
	}
}

func TestChunkingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		whole, split := New(cols, rows, 20), New(cols, rows, 20)
		out := genOutput.Draw(t, "output")
		write(whole, out)
		for out != "" {
			n := rapid.IntRange(1, min(len(out), 12)).Draw(t, "chunk")
			write(split, out[:n])
			out = out[n:]
		}
		equal(t, observe(split), observe(whole))
	})
}

func TestReadingAndSettlingChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		quiet, read := New(cols, rows, 20), New(cols, rows, 20)
		for range rapid.IntRange(1, 4).Draw(t, "rounds") {
			out := genOutput.Draw(t, "output")
			write(quiet, out)
			for piece := range slices.Chunk([]byte(out), rapid.IntRange(1, 30).Draw(t, "chunk")) {
				write(read, string(piece))
				switch rapid.IntRange(0, 3).Draw(t, "action") {
				case 0:
					read.Settle()
				case 1:
					read.Snapshot()
				case 2:
					read.tables.sweepAt = 0
					read.reclaim()
				}
			}
			if rapid.Bool().Draw(t, "resize") {
				cols, rows = drawSize(t)
				quiet.Resize(cols, rows)
				read.Resize(cols, rows)
			}
		}
		equal(t, observe(read), observe(quiet))
	})
}

// The slow terminal's rows are turned into cells after every byte, so none is ever added to in packed form.
func TestFloodRowsChangeNothing(t *testing.T) {
	pieces := append([]string{"\r\n", "\r\n", "\r\n", "\n", "\t", "   ", "\x1b[m", "\x1b[0m ", "\x1b[32m", "\x1b[38;5;31m", "\x1b[58:5:9m", "\x1b[K",
		"\r\x1b[K", "\x1b[C", "\x1b]8;;http://x\a", "\x1b]8;;\a", "\u0301", "\ufe0f", "\u200d", "🇯", "🏽", "❤"}, sampleText...)
	genFlood := rapid.SliceOfN(rapid.SampledFrom(pieces), 10, 80)
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.IntRange(1, 30).Draw(t, "cols"), rapid.IntRange(1, 4).Draw(t, "rows")
		fast, slow := New(cols, rows, 200), New(cols, rows, 200)
		for range rapid.IntRange(1, 4).Draw(t, "rounds") {
			out := strings.Join(genFlood.Draw(t, "flood"), "")
			if rapid.Bool().Draw(t, "edit") {
				out += genOutput.Draw(t, "edits")
			}
			write(fast, out)
			for i := range len(out) {
				write(slow, out[i:i+1])
				for y := range rows {
					slow.primary.edit(y, 0)
				}
			}
			if rapid.Bool().Draw(t, "resize") {
				cols, rows = drawSize(t)
				fast.Resize(cols, rows)
				slow.Resize(cols, rows)
			}
		}
		equal(t, observe(fast), observe(slow))
	})
}

func TestAfterSettleVT10xHoldsEveryCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		term := New(cols, rows, 20)
		for range 3 {
			write(term, genOutput.Draw(t, "output"))
			var want [][]cell
			for y := range rows {
				want = append(want, append(slices.Clone(term.screen.view(y)), slices.Repeat([]cell{blank}, cols)...)[:cols])
			}
			term.Settle()
			for y, r := range term.screen.rows {
				if r.queued || r.cells != nil {
					t.Fatalf("row %d still has a buffer", y)
				}
				got := slices.Repeat([]cell{blank}, cols)
				if r.slot >= 0 {
					got = term.screen.grid.load(nil, r.slot, cols)
				}
				equal(t, got, want[y])
			}
		}
	})
}

func TestInvariantsHoldThroughOutputAndResizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		term := New(cols, rows, rapid.IntRange(-1, 200).Draw(t, "history"))
		for range 4 {
			write(term, genOutput.Draw(t, "output"))
			checkInvariants(t, term)
			term.Resize(drawSize(t))
			checkInvariants(t, term)
			if rapid.IntRange(0, 5).Draw(t, "release") == 5 {
				term.Release()
			}
		}
	})
}

func TestResizingKeepsTheTextOfAnyOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		term := New(cols, rows, 20)
		write(term, genOutput.Draw(t, "output")+"\x1b[?1047l\x1b[?2026l")
		want := Rows(allLines(term), true, false)
		for range 3 {
			term.Resize(drawSize(t))
			equal(t, Rows(allLines(term), true, false), want)
		}
		term.Resize(cols, rows)
		equal(t, Rows(allLines(term), true, false), want)
	})
}

func TestResizingThereAndBackIsLikeNeverResizing(t *testing.T) {
	pieces := append([]string{"\r\n", "\r\n", "\x1b[31mred\x1b[m", "\x1b]8;;http://x\alink\x1b]8;;\a"}, sampleText...)
	genLines := rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30)
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		still, resized := New(cols, rows, 1000), New(cols, rows, 1000)
		before, after := strings.Join(genLines.Draw(t, "before"), ""), strings.Join(genLines.Draw(t, "after"), "")
		write(still, before+after)
		write(resized, before)
		resized.Resize(drawSize(t))
		resized.Resize(cols, rows)
		write(resized, after)
		equal(t, Rows(allLines(resized), true, true), Rows(allLines(still), true, true))
	})
}

func TestCharactersAgreesWithTheScreen(t *testing.T) {
	pieces := append([]string{"\u0301", "\ufe0f", "\u200d", "🇯", "🏽", "❤", "1", "कि", "ｶﾞ", "\u1112\u1161\u11ab"}, sampleText...)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "text"), "") + "."
		term := New(200, 1, 0)
		write(term, text)
		equal(t, slices.Collect(Characters(text)), slices.Collect(term.Snapshot().Lines[0].Cells()))
	})
}
