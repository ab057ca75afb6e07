package vt

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// numbers returns the numbers in [from, to) as strings.
func numbers(from, to int) []string {
	var rows []string
	for n := from; n < to; n++ {
		rows = append(rows, strconv.Itoa(n))
	}
	return rows
}

func TestHistoryKeepsTheNewestRows(t *testing.T) {
	for _, limit := range []int{0, 1, chunkRows - 1, chunkRows, chunkRows + 1, DefaultHistory} {
		t.Run(strconv.Itoa(limit), func(t *testing.T) {
			const total = 11000
			term := New(8, 2, limit)
			write(term, strings.Join(numbers(0, total), "\r\n"))
			s := term.Snapshot()
			equal(t, [2]int{s.HistoryStart, s.HistoryEnd}, [2]int{total - 2 - limit, total - 2})
			equal(t, Rows(allLines(term), false, false), numbers(total-2-limit, total))
		})
	}
}

func TestHistoryNumbersOutlastDroppedRows(t *testing.T) {
	term := New(8, 1, 3)
	write(term, strings.Join(numbers(0, 10), "\r\n"))
	equal(t, term.History(7, 8), []Line{"7"})
	equal(t, term.History(-5, 99), []Line{"6", "7", "8"})
	equal(t, term.History(8, 2), []Line{})
	write(term, "\x1b[3J\r\n")
	equal(t, term.History(0, 9), []Line{})
	equal(t, term.History(9, 10), []Line{"9"})
}

func TestHistoryStopsWrappingIntoARowThatIsGone(t *testing.T) {
	runScreens(t, []screenCase{
		{"scrolling on keeps the wrap", "2x2", "abcde\r\n", "ab↩cd↩‖e|^"},
		{"ED from home", "2x2", "abcde\x1b[H\x1b[Jx", "ab‖x^"},
		{"ED above", "2x2", "abcde\x1b[1J", "ab‖| ^"},
		{"ED 2 after a wrap into blanks", "2x2", "ab \x1b[H\x1b[2Jx", "ab‖x^"},
		{"RI", "2x2", "abcde\x1b[H\x1bM", "ab‖^|cd"},
		{"DL", "2x2", "abcde\x1b[H\x1b[M", "ab‖^e"},
		{"RIS", "2x2", "abcde\x1bc", "ab‖^"},
		{"but not ED on the alternate screen", "2x2", "abcde\x1b[?1049h\x1b[H\x1b[J\x1b[?1049l", "ab↩‖cd↩e^"},
	})
}

func TestLinesScrolledThroughATopRegionAreAllKept(t *testing.T) {
	in := "\x1b[6Ha\r\nb\r\nc\r\nd\r\ne\x1b[1;5r" + strings.Join(numbers(0, 50), "\r\n")
	bothWays(t, "8x10", in, func(t *testing.T, term *Terminal) {
		equal(t, Rows(allLines(term), false, false), append(numbers(0, 50), "a", "b", "c", "d", "e"))
	})
}

func TestNarrowingAFullHistoryLosesNothingUntilMoreComes(t *testing.T) {
	term := New(8, 2, 300)
	for n := range 400 {
		write(term, fmt.Sprintf("%08d\r\n", n))
	}
	want := Rows(allLines(term), true, false)
	term.Resize(2, 2)
	equal(t, Rows(allLines(term), true, false), want)
	write(term, strings.Repeat("\n", 1000))
	equal(t, term.history.len(), 300)
}
