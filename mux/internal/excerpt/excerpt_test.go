package excerpt

import (
	"flag"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestAnExcerptIsTheEndsOfItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "\n", "日本語", "a line\n", strings.Repeat("長", 50)})).Draw(t, "pieces")
		limit := rapid.IntRange(1, 200).Draw(t, "limit")
		e, whole := New(limit), strings.Join(pieces, "")
		for _, piece := range pieces {
			_, _ = e.WriteString(piece)
		}
		kept, omitted := e.Text()
		if atOnce, _ := Of(whole, limit); kept != atOnce || len(kept) > limit || !utf8.ValidString(kept) || (omitted == 0) != (kept == whole) {
			t.Fatalf("kept %q, or at once %q, and left out %d", kept, atOnce, omitted)
		}
		if head, tail, hasGap := strings.Cut(kept, gap(omitted)); hasGap {
			if !strings.HasPrefix(whole, head) {
				head = strings.TrimSuffix(head, "\n")
			}
			miscount := len(whole) - len(head) - len(tail) - int(omitted)
			if !strings.HasPrefix(whole, head) || !strings.HasSuffix(whole, tail) || miscount != 0 {
				t.Fatalf("kept %q, and left out %d", kept, omitted)
			}
		}
	})
}
