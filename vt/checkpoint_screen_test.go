package vt

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAScreenCheckpointHasAllButTheHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := drawSize(t)
		term := New(cols, rows, 200)
		write(term, strings.Repeat("old\r\n", rows+3)+genState.Draw(t, "output"))
		genAction.Draw(t, "action")(term)
		dropOutput(term)
		before := term.AppendCheckpoint(nil)
		whole := restored(t, term)
		bare, err := Restore(term.AppendScreenCheckpoint(nil))
		equal(t, err, nil)
		equal(t, term.AppendCheckpoint(nil), before)
		equal(t, len(bare.History(0, whole.history.end)), 0)
		checkInvariants(t, bare)

		// Rows go on being numbered as they were, and kept up to the same limit.
		equal(t, bare.history.end, whole.history.end)
		equal(t, bare.history.limit, whole.history.limit)
		withoutHistory := func(term *Terminal) observed {
			seen := observe(term)
			seen.History = nil
			seen.HistoryStart = 0
			return seen
		}
		equal(t, withoutHistory(bare), withoutHistory(whole))
		for _, probe := range probes() {
			write(bare, probe)
			write(whole, probe)
			equal(t, withoutHistory(bare), withoutHistory(whole))
		}
	})
}
