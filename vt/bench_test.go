package vt

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// benchmarkWrite feeds a 120x40 terminal in 4 KB reads, and takes a snapshot
// after each screen or flood in outputs, as a viewer would.
func benchmarkWrite(b *testing.B, outputs ...string) {
	term, size := New(120, 40, DefaultHistory), 0
	var data [][]byte
	for _, out := range outputs {
		data, size = append(data, []byte(out)), size+len(out)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, out := range data {
			for read := range slices.Chunk(out, 4096) {
				_, _ = term.Write(read)
			}
			term.Snapshot()
		}
	}
}

// flood returns a megabyte of numbered lines.
func flood(format string) string {
	var b strings.Builder
	for n := 0; b.Len() < 1<<20; n++ {
		fmt.Fprintf(&b, format+"\r\n", n, n%256)
	}
	return b.String()
}

// frames returns 50 full screens, each differing from the last in every cell.
func frames() []string {
	var frames []string
	for n := range 50 {
		var b strings.Builder
		for y := range 40 {
			fmt.Fprintf(&b, "\x1b[%dH", y+1)
			for x := range 6 {
				fmt.Fprintf(&b, "\x1b[38;5;%dm%s", (n+x+y)%256, strings.Repeat(string(rune('a'+(n+x)%26)), 20))
			}
		}
		frames = append(frames, b.String())
	}
	return frames
}

func BenchmarkASCII(b *testing.B) {
	benchmarkWrite(b, flood("%d the quick brown fox jumps over the lazy dog, and then does it again %d times"))
}

func BenchmarkSGR(b *testing.B) {
	benchmarkWrite(b, flood("\x1b[1;32m%d\x1b[0m the \x1b[38;5;%dmquick\x1b[0m brown \x1b[38;2;255;128;0mfox\x1b[0m \x1b[4mjumps\x1b[24m over"))
}

func BenchmarkCJK(b *testing.B) {
	benchmarkWrite(b, flood("%d 敏捷的棕色狐狸跳过了懒狗。すばやい茶色のキツネ、빠른 갈색 여우 %d"))
}

func BenchmarkRepaint(b *testing.B) { benchmarkWrite(b, strings.Join(frames(), "")) }

// BenchmarkRepaintEveryFrameRead is the worst case: every cell goes through vt10x.
func BenchmarkRepaintEveryFrameRead(b *testing.B) { benchmarkWrite(b, frames()...) }
