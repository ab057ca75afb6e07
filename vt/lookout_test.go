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
		var seen string
		for rest := output[start:]; rest != ""; {
			length := rapid.IntRange(1, len(rest)).Draw(t, "length")
			scrolled, glimpsed := lookout.Follow([]byte(rest[:length]))
			seen += scrolled + "|" + glimpsed + "|"
			rest = rest[length:]
		}
		if seen += lookout.Snapshot().Text(true); !strings.Contains(seen, "W語D") {
			t.Fatalf("%q showed only %q", output, seen)
		}
	})
}

func TestLookoutSeesNeitherOldTextNorHalfAFrame(t *testing.T) {
	term := sized("10x3")
	write(term, "old\r\n")
	scrolled, glimpsed := term.Lookout(true).Follow([]byte("\x1b[?2026hhalf\rwhole\x1b[?2026l\r\n\r\n\r\n\x1b[H"))
	equal(t, strings.Fields(scrolled+glimpsed), []string{"whole"})
}
