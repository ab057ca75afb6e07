package vt

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	// sampleState sets, or brings to light, state that genOutput leaves alone.
	sampleState = []string{
		"\x1b[22t", "\x1b[23t", "\x1b]2;other\a", "\x1b]7;file:///a/%ff\a", "\x1b[3 q", "\x1b[>4;2m", "\x1b[20h", "\x1b=",
		"\x1b[>5u", "\x1b[<u", "\x1b[3J", "\x1b[3g", "\x1b)0", "\x1b*A", "\x1b+0", "\x1bO", "\x1bn", "#q", "\x1b[2b", "\x1b[1$$p",
		"\x1b[?69h\x1b[2;4s", "\x1b[?1049h", "\x1b[?2026h", "   \r", "\x1b[3X", strings.Repeat("row\r\n", 70),
	}
	checkpointModes = append([]int{1, 9, 12, 66, 67, 1002, 1004, 1006, 1007, 1016, 2004, 2031}, sampleModes...)
)

var genState = rapid.Custom(func(t *rapid.T) string {
	genMode := rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf("\x1b[?%d%c", rapid.SampledFrom(checkpointModes).Draw(t, "mode"), rapid.SampledFrom([]byte("hhlsr")).Draw(t, "final"))
	})
	return strings.Join(rapid.SliceOfN(rapid.OneOf(genOutput, rapid.SampledFrom(sampleState), genMode), 1, 12).Draw(t, "pieces"), "")
})

// probes make hidden state show, in replies or on the screen.
func probes() []string {
	report := "\x1b[6n\x1b[4$p\x1b[?u\x1bP$qm\x1b\\\x1bP$qr\x1b\\\x1bP$qs\x1b\\\x1b[16t\x1b[>q\x1b]10;?;?\a\x1b]4;15;?\a"
	restoreModes := ""
	for _, mode := range checkpointModes {
		report += fmt.Sprintf("\x1b[?%d$p", mode)
		restoreModes += fmt.Sprintf("\x1b[?%dr", mode)
	}
	const text = "#q\x1b[b\t#q\x0e#q\x1bN#\x1bOq"
	return []string{
		"m\a\x1b[b" + report, "\x1b[?2026l" + text, "\x1b8" + report + text, "\x1b[<u\x1b[23t" + report,
		"\x1b[?47l" + report, "\x1b8" + report + text, "\x1b[?47h\x1b8" + report + text, restoreModes + report, "\x1b[?2026h",
	}
}

// restored passes a terminal through a checkpoint, which it then scribbles on.
func restored(t failer, term *Terminal) *Terminal {
	t.Helper()
	checkpoint := term.AppendCheckpoint(nil)
	back, err := Restore(checkpoint)
	equal(t, err, nil)
	clear(checkpoint)
	return back
}

func restoredTranscript(t failer, tr *Transcript) *Transcript {
	t.Helper()
	checkpoint := tr.AppendCheckpoint(nil)
	back, err := RestoreTranscript(checkpoint)
	equal(t, err, nil)
	clear(checkpoint)
	return back
}

func dropOutput(term *Terminal) {
	term.TakeReplies()
	term.TakeEvents()
}

func alike(t failer, got, want *Terminal) {
	t.Helper()
	equal(t, observe(got), observe(want))
	equal(t, got.OpenFrame(), want.OpenFrame())
}

func probeAlike(t failer, got, want *Terminal) {
	t.Helper()
	alike(t, got, want)
	for _, probe := range probes() {
		write(got, probe)
		write(want, probe)
		alike(t, got, want)
	}
}

// genAction draws something that a terminal's owner does between writes.
var genAction = rapid.Custom(func(t *rapid.T) func(*Terminal) {
	switch rapid.IntRange(0, 9).Draw(t, "action") {
	case 1:
		return (*Terminal).Settle
	case 2:
		return (*Terminal).Release
	case 3:
		cols, rows := drawSize(t)
		return func(term *Terminal) { term.Resize(cols, rows) }
	case 4:
		host := oddHost(rapid.Uint8().Draw(t, "host"))
		return func(term *Terminal) { term.SetHost(host) }
	case 5:
		return func(term *Terminal) { term.Snapshot() }
	}
	return func(*Terminal) {}
})

func oddHost(n uint8) Host {
	return Host{FG: RGB(n, 1, 2), BG: RGB(3, n, 4), Palette: [16]Color{15: RGB(5, 6, n)}, CellWidth: 7, CellHeight: int(n), Version: "odd"}
}

// Of three terminals, one is never checkpointed, one is checkpointed, and one is replaced by its checkpoint.
func TestARestoredTerminalGoesOnAsTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		limit := rapid.SampledFrom([]int{0, 5, 200}).Draw(t, "history")
		plain, source, back := New(cols, rows, limit), New(cols, rows, limit), New(cols, rows, limit)
		each := func(do func(*Terminal)) {
			do(plain)
			do(source)
			do(back)
		}
		rounds := rapid.IntRange(1, 4).Draw(t, "rounds")
		for round := range rounds {
			out := genState.Draw(t, "output")
			cut := len(out) - rapid.IntRange(0, len(out)).Draw(t, "after the cut")
			each(func(term *Terminal) { write(term, out[:cut]) })
			each(genAction.Draw(t, "before"))
			each(dropOutput)
			source.AppendCheckpoint(nil)
			back = restored(t, back)
			each(genAction.Draw(t, "after"))
			each(func(term *Terminal) { write(term, out[cut:]) })
			if round == rounds-1 || rapid.Bool().Draw(t, "look") {
				want := observe(plain)
				equal(t, observe(source), want)
				equal(t, observe(back), want)
			}
		}
		checkInvariants(t, back)
		probeAlike(t, back, plain)
	})
}

func TestACheckpointMayFallOnAnyByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		plain, back := New(cols, rows, 20), New(cols, rows, 20)
		for _, b := range []byte(genOutput.Draw(t, "output")) {
			back = restored(t, back)
			write(plain, string([]byte{b}))
			write(back, string([]byte{b}))
			alike(t, back, plain)
		}
	})
}

func TestARestoredTranscriptGoesOnAsTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.SampledFrom([]int{1, 5, 20, maxTranscriptCols}).Draw(t, "cols"), rapid.IntRange(1, 4).Draw(t, "rows")
		plain, back := NewTranscript(cols, rows), NewTranscript(cols, rows)
		for piece := range slices.Chunk([]byte(genState.Draw(t, "output")), rapid.IntRange(1, 40).Draw(t, "chunk")) {
			back = restoredTranscript(t, back)
			if rapid.Bool().Draw(t, "take") {
				equal(t, back.TakeSettled(), plain.TakeSettled())
			}
			_, _ = plain.Write(piece)
			_, _ = back.Write(piece)
			equal(t, back.Live(), plain.Live())
		}
	})
}

func TestRecordingsSurviveCheckpoints(t *testing.T) {
	paths, err := filepath.Glob(testData(t, "*/*.raw"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings found: %v", err)
	}
	for _, path := range paths {
		name, size, sizeInName := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".raw"), ".")
		cuts := 25
		if isAgent := !sizeInName; isAgent {
			size, cuts = "100x30", 250
		}
		t.Run(name, func(t *testing.T) {
			out := []byte(readFile(t, path))
			plain, back := sized(size), sized(size)
			plainText, backText := NewTranscript(plain.Size()), NewTranscript(plain.Size())
			for piece := range slices.Chunk(out, len(out)/cuts+1) {
				back = restored(t, back)
				write(plain, string(piece))
				write(back, string(piece))
				alike(t, back, plain)

				backText = restoredTranscript(t, backText)
				_, _ = plainText.Write(piece)
				_, _ = backText.Write(piece)
				equal(t, backText.TakeSettled(), plainText.TakeSettled())
				equal(t, backText.Live(), plainText.Live())
			}
			probeAlike(t, back, plain)
		})
	}
}
