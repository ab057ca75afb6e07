package vt

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func atMost(t *testing.T, what string, got, limit int) {
	t.Helper()
	if got > limit {
		t.Fatalf("%s: %d, over %d", what, got, limit)
	}
}

// retained returns how many bytes of heap a terminal holds after fill.
func retained(cols, rows, history int, fill func(*Terminal)) int {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before, term := heap(), New(cols, rows, history)
	fill(term)
	defer runtime.KeepAlive(term)
	return heap() - before
}

// writeEach writes item(0) to item(n-1), in reads of a PTY's size.
func writeEach(term *Terminal, n int, item func(b []byte, i int) []byte) {
	var b []byte
	for i := range n {
		if b = item(b, i); len(b) >= 4096 || i == n-1 {
			_, _ = term.Write(b)
			b = b[:0]
		}
	}
}

func colorNumber(b []byte, i int) []byte {
	return fmt.Appendf(b, "\x1b[38;2;%d;%d;%dmx", i>>16, i>>8&0xff, i&0xff)
}

func clusterNumber(b []byte, i int) []byte {
	return append(b, string([]rune{'e', 0x300 + rune(i%100), 0x300 + rune(i/100%100), 0x300 + rune(i/10000)})...)
}

func linkNumber(b []byte, i int) []byte { return fmt.Appendf(b, "\x1b]8;;http://x/%d\ax", i) }

func TestAMillionDistinctValuesAreReclaimed(t *testing.T) {
	const million = 1_000_000
	for name, item := range map[string]func([]byte, int) []byte{"colours": colorNumber, "clusters": clusterNumber, "links": linkNumber} {
		t.Run(name, func(t *testing.T) {
			term, want := New(40, 10, 100), New(40, 10, 100)
			writeEach(term, million, item)
			atMost(t, "table entries", len(term.tables.styles.values)+len(term.tables.clusters.values), 4*sweepFloor)

			writeEach(want, 400, func(b []byte, i int) []byte { return item(b, million-400+i) })
			equal(t, term.Snapshot().Lines, want.Snapshot().Lines)
		})
	}
}

func TestErasingInManyColoursIsReclaimed(t *testing.T) {
	term := sized("4x2")
	writeEach(term, 50_000, func(b []byte, i int) []byte { return fmt.Appendf(b, "\x1b[48;2;0;%d;%dm\x1b[K", i>>8, i&0xff) })
	atMost(t, "styles", len(term.tables.styles.values), 2*sweepFloor)
}

func TestEveryCellCanHaveItsOwnColour(t *testing.T) {
	term := sized("300x240") // more ids than 16 bits hold
	writeEach(term, 300*240, colorNumber)
	term.Settle()
	i := 0
	for _, l := range term.Snapshot().Lines {
		for c := range l.Cells() {
			equal(t, c.Style.FG, rgbFlag|Color(i))
			i++
		}
	}
	equal(t, i, 300*240)
}

func TestLongLinksAreBoundedAndWorkAgainOnceGone(t *testing.T) {
	long := func(b []byte, i int) []byte { return fmt.Appendf(b, "\x1b]8;;%04000d\ax", i) }
	term := New(120, 40, 100)
	writeEach(term, 4000, long)
	atMost(t, "bytes of links", term.tables.linkBytes, maxLinkBytes+maxText)
	atMost(t, "bytes in a row", len(term.Snapshot().Lines[0]), rowLinkBudget+2*maxText)

	write(term, "\x1b[2J")
	writeEach(term, 400, func(b []byte, i int) []byte { return long(append(b, "\x1b[H"...), i) })
	if line := term.Snapshot().Lines[0]; !strings.Contains(line.ANSI(), "0399") {
		t.Fatalf("the newest link is missing from %q", line)
	}
}

func TestReflowingOneEndlessLineKeepsEveryLink(t *testing.T) {
	term := sized("4x2")
	writeEach(term, 5000, func(b []byte, i int) []byte { return fmt.Appendf(b, "\x1b]8;;%01000d\ax", i) })
	want := allLines(term)
	term.Resize(3, 2)
	term.Resize(4, 2)
	for y, l := range allLines(term) {
		equal(t, l, want[y])
	}
}

func TestEndlessInputHoldsLittleMemory(t *testing.T) {
	for name, c := range map[string]struct {
		start, repeated string
		megabytes       int
	}{
		"an OSC":         {"\x1b]52;c;", "AAAA", 12},
		"a DCS":          {"\x1bP+q", "4141", 12},
		"an APC":         {"\x1b_G", "AAAA", 12},
		"a number":       {"\x1b[", "9", 4},
		"parameters":     {"\x1b[", "1;", 4},
		"intermediates":  {"\x1b", "(", 4},
		"a line":         {"", "x", 4},
		"marks":          {"e", "\u0301", 1},
		"joined emoji":   {"", "👩\u200d", 1},
		"queries":        {"", "\x1b[c", 1},
		"events":         {"", "\x1b]9;x\a", 4},
		"kitty pushes":   {"", "\x1b[>1u", 4},
		"title pushes":   {"", "\x1b[22t", 4},
		"screen changes": {"", "\x1b[?1049hx\x1b[?1049l", 1},
		"an open frame":  {"\x1b[?2026h", "text\r\n", 4},
	} {
		t.Run(name, func(t *testing.T) {
			read := []byte(strings.Repeat(c.repeated, 4096))
			atMost(t, "bytes held", retained(20, 5, 100, func(term *Terminal) {
				write(term, c.start)
				for range c.megabytes << 20 / len(read) {
					_, _ = term.Write(read)
				}
			}), 2<<20)
		})
	}
}

func TestAnOverlongStringIsDroppedWhole(t *testing.T) {
	term := sized("5x1")
	write(term, "\x1b]52;c;"+strings.Repeat("A", maxString)+"\aok\x1b]9;next\a")
	equal(t, picture(term), "ok^")
	equal(t, term.TakeEvents(), []Event{{Kind: Notification, Text: "next"}})
}

func TestUncollectedCopiesAreBounded(t *testing.T) {
	term, copied := sized("5x1"), "\x1b]52;c;"+strings.Repeat("A", maxString-8)+"\a"
	for range 8 {
		write(term, copied)
	}
	equal(t, len(term.TakeEvents()), 5) // of 3 MB each
	write(term, copied)
	equal(t, len(term.TakeEvents()), 1)
}

func TestHugeCountsDoAScreenfulOfWork(t *testing.T) {
	for _, size := range []string{"1x1", "2x1", "1x2", "20x5"} {
		for final := '@'; final <= '~'; final++ {
			for _, params := range []string{"99999999999", "65535;65535", "?65535", "1;99999999999"} {
				term := sized(size)
				write(term, "世a\x1b["+params+string(final)+"世")
				checkInvariants(t, term)
				atMost(t, size+" rows saved by "+params+string(final), term.history.len(), term.rows+3)
			}
		}
	}
}

func TestFullHistoryIsCompact(t *testing.T) {
	atMost(t, "bytes held", retained(120, 40, DefaultHistory, func(term *Terminal) {
		writeEach(term, 3*DefaultHistory, func(b []byte, i int) []byte { return fmt.Appendf(b, "\x1b[32m%9d\x1b[m %090d\r\n", i, i) })
		term.Settle()
	}), 2<<20)
}
