package vt

import (
	"strings"
	"testing"
)

func benchmarkCheckpoint[T any](b *testing.B, appendTo func([]byte) []byte, restore func([]byte) (T, error)) {
	checkpoint := appendTo(nil)
	run := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				do()
			}
			b.ReportMetric(float64(len(checkpoint)), "bytes")
		})
	}
	run("append", func() { appendTo(nil) })
	run("append-reused", func() { checkpoint = appendTo(checkpoint[:0]) })
	run("restore", func() {
		if _, err := restore(checkpoint); err != nil {
			panic(err)
		}
	})
}

// BenchmarkCheckpoint uses a full 200x50 screen. Settled is the slow case: every cell is read from vt10x.
func BenchmarkCheckpoint(b *testing.B) {
	plain := strings.Repeat("0123456789", 20) + "\r\n"
	styled := strings.Repeat("\x1b[1;31m0123456789\x1b[m世界456789", 10) + "\r\n"
	for _, c := range []struct {
		name, row string
		history   int
		settled   bool
	}{
		{"flood", plain, DefaultHistory, false},
		{"styled-history", styled, DefaultHistory, true},
		{"screen", plain, 0, true},
		{"styled-screen", styled, 0, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			term := New(200, 50, c.history)
			write(term, strings.Repeat(c.row, c.history+100))
			if c.settled {
				term.Settle()
			}
			benchmarkCheckpoint(b, term.AppendCheckpoint, Restore)
		})
	}
}

func BenchmarkTranscriptCheckpoint(b *testing.B) {
	tr := NewTranscript(maxTranscriptCols, 50)
	_, _ = tr.Write([]byte(strings.Repeat("$ make test\r\n\x1b[32mok\x1b[m\tsome/package\t0.12s\r\n", 5) + "$ "))
	benchmarkCheckpoint(b, tr.AppendCheckpoint, RestoreTranscript)
}
