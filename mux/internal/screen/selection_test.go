package screen

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/vt"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "20") // -rapid.seed=0 tries others
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

// plainSelection is what a Selection should keep, worked out with every line at hand.
func plainSelection(lines []string, greps bool, context, from, to int) string {
	var kept []string
	last := -1
	for i, line := range lines {
		isNearMatch := slices.Contains(lines[max(i-context, 0):min(i+context+1, len(lines))], "hit")
		if greps && !isNearMatch {
			continue
		}
		if context > 0 && last >= 0 && last < i-1 {
			kept = append(kept, "--")
		}
		kept, last = append(kept, line), i
	}
	index := func(i int) int {
		if i < 0 {
			return max(i+len(kept), 0)
		}
		return min(i, len(kept))
	}
	return strings.Join(kept[index(from):max(index(from), index(to))], "\n")
}

func TestASelectionKeepsWhatItWouldWithEveryLineAtHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"hit", "a", "b", "c", ""}), 0, 20).Draw(t, "lines")
		from, to := rapid.IntRange(-22, 22).Draw(t, "from"), rapid.IntRange(-22, 22).Draw(t, "to")
		grep, context := rapid.SampledFrom([]string{"", "hit"}).Draw(t, "grep"), 0
		if grep != "" {
			context = rapid.IntRange(0, 3).Draw(t, "context")
		}
		sel, err := ParseSelection(grep, fmt.Sprintf("%d:%d", from, to))
		if err == nil {
			sel, err = sel.WithContext(context)
		}
		if got, want := sel.Apply(lines), plainSelection(lines, grep != "", context, from, to); err != nil || got != want {
			t.Fatalf("got %q, want %q: %v", got, want, err)
		}
	})
}

func TestRowsAreTheEmulatorsRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := vt.New(6, 12, 0)
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"abcd", " ", "日本", "\r\n", "\x1b[41m", "\x1b[m"})).Draw(t, "output")
		_, _ = term.Write([]byte(strings.Join(pieces, "")))
		lines, join, ansi := term.Snapshot().Lines, rapid.Bool().Draw(t, "join"), rapid.Bool().Draw(t, "ansi")
		var got []string
		for row := range Rows(slices.Values(lines), join, ansi) {
			got = append(got, row.Shown)
		}
		if want := vt.Rows(lines, join, ansi); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
