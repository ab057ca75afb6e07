package vt

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAfterARepaintOutputDrawsTheSame(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"ab", "語", "qqqqqqqq", "\r\n", "\t", "\x1b[2;4r", "\x1b[r", "\x1b[31;44m", "\x1b[m", "\x1b[3;2H", "\x1b[?6h", "\x1b[?7l", "\x1b[4h", "\x1b(0", "\x1b)0\x0e",
		"\x1b[?1049h", "\x1b[?1049l", "\x1b7", "\x1b8", "\x1bH", "\x1b[?25l", "\x1b[K", "\x1bM",
	})
	rapid.Check(t, func(t *rapid.T) {
		term, replay := sized("8x5"), sized("8x5")
		for _, piece := range rapid.SliceOfN(pieces, 0, 8).Draw(t, "before") {
			write(term, piece)
		}
		if term.primary.saved.pendingWrap || term.screen.saved.pendingWrap || term.alternateSaved != (cursor{}) {
			t.Skip("Repaint says that it loses this")
		}
		write(replay, term.Repaint())
		for _, piece := range rapid.SliceOfN(pieces, 0, 8).Draw(t, "after") {
			write(term, piece)
			write(replay, piece)
		}
		equal(t, Rows(replay.Snapshot().Lines, false, true), Rows(term.Snapshot().Lines, false, true))
		equal(t, replay.Snapshot().Cursor, term.Snapshot().Cursor)
	})
}
