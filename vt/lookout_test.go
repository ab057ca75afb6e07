package vt

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLookoutSeesAWordHoweverItIsLostAndSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SampledFrom([]string{"", "\x1b[?1049h", "\x1b[2;3r\x1b[3H", "\r\n\r\n\r\n\r\n", "1234567", "\x1b[31m"}).Draw(t, "before")
		after := rapid.SampledFrom([]string{
			"\r\n\r\n\r\n\r\n\r\n", "\rxxxxxxxxxx\x1b[Axxxxxxxxxx", "\x1b[2J\x1b[3J", "\x1bc", "\x1b[?1049l\x1b[2J", "\b\b\x1b[K", "\r\n\x1b[2A\x1b[J", "\x1b[2K",
		}).Draw(t, "after")
		output := before + "W語D" + after
		start := rapid.IntRange(0, len(before+"W語")).Draw(t, "start")
		term := sized("10x4")
		write(term, output[:start])
		lookout := term.Lookout(false)
		for rest := output[start:]; rest != ""; {
			length := rapid.IntRange(1, len(rest)).Draw(t, "length")
			write(term, rest[:length])
			rest = rest[length:]
		}
		if seen := seenBy(lookout) + term.Glance().Text(true); !strings.Contains(seen, "W語D") {
			t.Fatalf("%q showed only %q", output, seen)
		}
	})
}

func seenBy(l *Lookout) string {
	scrolled, glimpsed := l.Take(nil, nil)
	return string(scrolled) + string(glimpsed)
}

func TestLookoutSeesNeitherOldTextNorHalfAFrame(t *testing.T) {
	term := sized("10x3")
	write(term, "old\r\n")
	term = term.Blank()
	lookout := term.Lookout(false)
	write(term, "\x1b[?2026hhalf\rwhole\x1b[?2026l\r\n\r\n\r\n\x1b[H")
	equal(t, strings.Fields(seenBy(lookout)), []string{"whole"})
}

// Whatever the output, a word that stood on the screen at the end of some text is seen, or is still there.
func TestLookoutMissesNoWordOfAnyOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := New(rapid.IntRange(6, 12).Draw(t, "cols"), rapid.IntRange(1, 6).Draw(t, "rows"), 20)
		lookout := term.Lookout(false)
		write(term, genOutput.Draw(t, "before")+"\x18\x1b[?2026l\x1b[?69l\x1b(B\x0f\rQRS")
		if !strings.Contains(term.Glance().Text(true), "QRS") {
			t.Skip("a mode changed the word")
		}
		write(term, "\r"+genOutput.Draw(t, "after")+"\x18\x1b[?2026l")
		if seen := seenBy(lookout) + term.Glance().Text(true); !strings.Contains(seen, "QRS") {
			t.Fatalf("it saw only %q", seen)
		}
	})
}

func TestLookoutSeesRowsOnlyAsTheyStood(t *testing.T) {
	for name, c := range map[string]struct {
		output      string
		wholeFrames bool
		want        string
	}{
		"a progress bar":            {"10%\r20%\r30%", false, "10%\n20%\n"},
		"no mixture of two states":  {"FAILED 3\rPASSED\x1b[1m 1\r\x1b[K", false, "FAILED 3\nPASSED 1\n"},
		"words parted by moves":     {"aaa bbb\rccc\x1b[Cddd\r\x1b[K", false, "aaa bbb\nccc ddd\n"},
		"a change further right":    {"a 1\rb\x1b[3G2\r\x1b[K", false, "a 1\nb 1\nb 2\n"},
		"lines in their order":      {"one\r\ntwo\x1b[H\x1b[J", false, "one\ntwo\n"},
		"erasing ahead is no loss":  {"one\x1b[K two\x1b[K", false, ""},
		"tabs as the screen's":      {"\n\n\na\tb\r\n\n\n", false, "\n\n\na       b\n"},
		"the rows that frames drew": {"top\r\n\x1b[?2026h1\x1b[?2026l\x1b[?2026h\r2", false, "top\n1\n"},
		"or all of each frame":      {"top\r\n\x1b[?2026h1\x1b[?2026l\x1b[?2026h\r2", true, "top\ntop\n1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			term := sized("12x3")
			lookout, stopped := term.Lookout(c.wholeFrames), term.Lookout(false)
			stopped.Stop()
			write(term, c.output)
			equal(t, seenBy(lookout), c.want)
			equal(t, seenBy(stopped), "")
		})
	}
}
