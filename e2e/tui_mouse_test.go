package e2e

import (
	"fmt"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/outer"
)

// These give a terminal's SGR reports. Positions count from 0.
func press(button, col, row int) string { return fmt.Sprintf("\x1b[<%d;%d;%dM", button, col+1, row+1) }
func release(col, row int) string       { return fmt.Sprintf("\x1b[<0;%d;%dm", col+1, row+1) }
func click(col, row int) string         { return press(0, col, row) + release(col, row) }

func drag(col, row, toCol, toRow int) string {
	return press(0, col, row) + press(32, toCol, toRow) + release(toCol, toRow)
}

const rightButton, wheelUp, wheelDown = 2, 64, 65

func TestMouseRearrangesPanes(t *testing.T) {
	r, a, b, _ := threeProbes(t)
	o := outer.Attach(r)
	// Each step waits for the screen, which is what the next one aims at.
	for _, step := range []struct{ events, screen, want string }{
		{click(60, 10), `┏━ b`, "a38x21 b38x21* | c200x50"},
		{drag(39, 10, 19, 10), `^┏━ a ━{14}┓`, "a18x21* b58x21 | c200x50"},
		{drag(3, 0, 60, 10), `^╭─ b .*┏━ a`, "b18x21 a58x21* | c200x50"},
		{click(40, 0) + click(40, 0), `0:a Z`, "b18x21 a78x21* | c200x50"},
		{click(10, 23), `^┏━ c`, "b18x21 a78x21 | c78x21*"},
		{drag(3, 0, 2, 23), `┏━ c .*\n(.*\n)* 0:c +Ctrl`, "b18x21 a28x21 c28x21*"},
		{press(rightButton, 5, 10), `equalize the panes`, "b18x21* a28x21 c28x21"},
		{"equal\r", `^┏━ b ━{21}┓`, "b25x21* a25x21 c24x21"},
	} {
		o.Type(step.events)
		o.Expect(step.screen)
		expectArrangement(r, step.want)
	}
	a.ExpectNothing()
	b.ExpectNothing()
}

func TestMouseReachesAProgramThatAsks(t *testing.T) {
	r, a, b, _ := threeProbes(t)
	o := outer.Attach(r)
	b.Print("\x1b[?1002h\x1b[?1006hlistening")
	o.Expect("listening")
	o.Type(drag(43, 3, 10, 5) + press(wheelUp, 41, 1))
	b.Expect(drag(2, 2, 0, 4) + press(wheelUp, 0, 0))
	a.Print("\x1b[?1049hpager")
	o.Expect("pager")
	o.Type(press(wheelDown, 5, 5))
	a.Expect("\x1b[B\x1b[B\x1b[B")
}

func TestWheelScrollsBackAndReturns(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	o := outer.Attach(r)
	a.Print(numberedLines(100))
	o.Expect(`┓.*\n┃line 80 `)
	o.Type(press(wheelUp, 5, 5) + press(wheelUp, 5, 5))
	o.Expect(`┓.*\n┃line 74 `)
	o.Type(press(wheelDown, 5, 5) + press(wheelDown, 5, 5) + "live")
	a.Expect("live")
}

func TestMouseSelectionCopiesWholeCharacters(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	o := outer.Attach(r)
	a.Print("日本語 word here")
	o.Expect("word here")
	o.Type(drag(2, 1, 5, 1))
	expectCopied(t, o, "日本語")
	o.Type(click(9, 1) + click(9, 1))
	expectCopied(t, o, "word")
}
