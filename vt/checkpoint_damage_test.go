package vt

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

func sampleCheckpoints() [][]byte {
	scrolled := New(6, 3, 50)
	write(scrolled, strings.Repeat("\x1b[32m世e\u0301 text\x1b[m\r\n", 5)+"\x1b]2;half")
	return [][]byte{busyTerminal().AppendCheckpoint(nil), scrolled.AppendCheckpoint(nil), busyTranscript().AppendCheckpoint(nil)}
}

// useIfRestored puts whatever data restores to through its paces.
func useIfRestored(t *testing.T, data []byte) {
	out := strings.Join(probes(), "") + strings.Join(sampleText, "\r\n") + "\x1b[2@\x1b[P\x1b[L\x1b[?2K\u0301"
	if tr, err := RestoreTranscript(data); err == nil {
		tr.Live()
		tr.TakeSettled()
		_, _ = tr.Write([]byte(out))
		restoredTranscript(t, tr).Live()
	}
	first, err := Restore(data)
	if err != nil {
		return
	}
	cols, rows := first.Size()
	for _, begin := range []func(*Terminal){
		(*Terminal).Settle,
		(*Terminal).Release,
		func(term *Terminal) { term.Resize(cols, min(rows+20, maxSide)) },
		func(term *Terminal) { term.Resize(1, 40) },
	} {
		term := restored(t, first)
		begin(term)
		Rows(allLines(term), true, true)
		write(term, out)
		term.Settle()
		term.Resize(9, 30)
		observe(restored(t, term))
	}
}

func FuzzRestore(f *testing.F) {
	for _, checkpoint := range sampleCheckpoints() {
		f.Add(checkpoint)
	}
	f.Fuzz(useIfRestored)
}

func refused(data []byte) bool {
	_, terminalErr := Restore(data)
	_, transcriptErr := RestoreTranscript(data)
	return terminalErr != nil && transcriptErr != nil
}

func TestACheckpointOfTheWrongLengthIsRefused(t *testing.T) {
	for _, checkpoint := range sampleCheckpoints() {
		for n := range checkpoint {
			equal(t, refused(checkpoint[:n]), true)
		}
		equal(t, refused(append(checkpoint, 0)), true)
	}
}

func TestACheckpointOfAnotherFormatOrKindIsRefused(t *testing.T) {
	checkpoint := busyTerminal().AppendCheckpoint(nil)
	_, err := RestoreTranscript(checkpoint)
	equal(t, err.Error(), "checkpoint is of another kind")
	checkpoint[0]++
	_, err = Restore(checkpoint)
	equal(t, err.Error(), "checkpoint format 2 is newer than this version's 1")
}

func TestChangedBytesNeverPanicOrAllocateMuch(t *testing.T) {
	allocated := func() int {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int(stats.TotalAlloc)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, checkpoint := range sampleCheckpoints() {
		for i, b := range checkpoint {
			for _, changed := range []byte{b ^ 1<<random.IntN(8), byte(random.IntN(5)), 0xff} {
				data := bytes.Clone(checkpoint)
				data[i] = changed
				before := allocated()
				refused(data)
				atMost(t, "bytes allocated", allocated()-before, 1<<20)
				useIfRestored(t, data)
			}
		}
	}
}

func TestImpossibleStatesAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Terminal){
		"no columns":      func(t *Terminal) { t.cols = 0 },
		"too wide":        func(t *Terminal) { *t = *New(maxSide+1, 1, 0) },
		"too tall":        func(t *Terminal) { *t = *New(1, maxSide+1, 0) },
		"missing row":     func(t *Terminal) { t.screen.rows = t.screen.rows[1:] },
		"long row":        func(t *Terminal) { t.screen.edit(0, 13) },
		"control in cell": func(t *Terminal) { t.screen.edit(0, 1).cells[0].r = esc },
		"stray half":      func(t *Terminal) { t.screen.edit(0, 1).cells[0].r = spacer },
		"cursor":          func(t *Terminal) { t.cur.y = t.rows },
		"saved cursor":    func(t *Terminal) { t.primary.saved.x = -1 },
		"charset":         func(t *Terminal) { t.alternateSaved.singleShift = 4 },
		"wide margins":    func(t *Terminal) { t.margins.bottom = t.rows },
		"narrow margins":  func(t *Terminal) { t.margins.left = t.margins.right },
		"tab stops":       func(t *Terminal) { t.tabStops = nil },
		"last character":  func(t *Terminal) { t.lastRune = '\n' },
		"parser state":    func(t *Terminal) { t.parser.state = inPrinter + 1 },
		"parameter":       func(t *Terminal) { t.parser.values[0] = maxParam + 1 },
		"mouse":           func(t *Terminal) { t.modes.Mouse = 1 },
		"keyboard":        func(t *Terminal) { t.screen.keyboard = make([]int, maxKeyboardStack+1) },
		"title":           func(t *Terminal) { t.titles[0] = "\x1b" },
		"history limit":   func(t *Terminal) { t.history.limit = -1 },
		"history number":  func(t *Terminal) { t.history = history{start: math.MaxInt, end: math.MaxInt} },
		"held rows":       func(t *Terminal) { t.held.Lines = nil },
		"held cursor":     func(t *Terminal) { t.held.Cursor.Col = t.cols },
		"held unnumbered": func(t *Terminal) { t.frames = 0 },
	} {
		term := busyTerminal()
		spoil(term)
		if !refused(term.AppendCheckpoint(nil)) {
			t.Errorf("%s: restored", name)
		}
	}
	tr := busyTranscript()
	tr.whole = len(tr.settled) + 1
	equal(t, refused(tr.AppendCheckpoint(nil)), true)
	equal(t, refused(NewTranscript(maxTranscriptCols+1, 1).AppendCheckpoint(nil)), true)
}

func TestDamagedHistoryRowsStayOffTheScreen(t *testing.T) {
	for _, row := range []string{"far too long for it", "\x03\x01\x1b[9m", "\x7f"} {
		term := New(6, 1, 5)
		term.history.add(append(term.history.tail().data, row...))
		term = restored(t, term)
		term.Resize(6, 2)
		equal(t, picture(term), "|^")
	}
}
