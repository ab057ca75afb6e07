package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// threeProbes opens a beside b, and c in a second tab.
func threeProbes(t *testing.T) (r *rig.Rig, a, b, c *probe.Probe) {
	t.Parallel()
	r = rig.New(t)
	a = probe.Open(r, "", "new-tab", "--name", "a")
	return r, a, probe.Open(r, "", "split", "a", "right", "--name", "b"), probe.Open(r, "", "new-tab", "--name", "c")
}

func TestKeysRearrangePanes(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	term := attachTUI(r, 80, 24)
	for _, step := range []struct{ keys, want string }{
		{"\x02LLL", "a44x21* b32x21 | c200x50"},
		{"\x02}", "b44x21 a32x21* | c200x50"},
		{"\x02E", "b38x21 a38x21* | c200x50"},
		{"\x02.\x15左\r", "b38x21 左38x21* | c200x50"},
		{"\x02m1:\r", "b78x21 | c38x21 左38x21*"},
		{"\x02!", "b78x21 | c78x21 | 左78x21*"},
		{"\x02:c\r", "b78x21 | c78x21* | 左78x21"},
		{"\x02:mvtab\r0:\r", "b38x21 c38x21* | 左78x21"},
		{"\x02P", "b78x21* | c200x50 | 左78x21"},
	} {
		term.Type(step.keys)
		expectArrangement(r, step.want)
	}
	term.Type("\x02,作業\r")
	term.Expect(`^ 0:作業 +1:done_\S+ +2:左`)
	term.Type("\x02.\x15c\r")
	term.Expect("is already named")
	a.ExpectNothing()
}

func TestClosingAsksOnlyWhenAProgramRuns(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "a", "--", "cat")
	shell := splitPane(r, "a", "right", "--name", "b")
	term := attachTUI(r, 80, 24)
	term.Type("\x02x")
	term.Expect(`Close this pane and end a\?`)
	term.Type("n\x02o")
	r.Ctl("send", shell, "sleep 600 & echo started$?", "--enter")
	r.Wait(shell, "--text", "started0")
	r.Ctl("list") // which looks at what runs
	term.Type("\x02z")
	term.Expect(`^ 0:b Z`)
	term.Type("\x02x")
	term.Expect(`Close this pane and end b\?`)
	term.Type("y")
	expectArrangement(r, "a78x21*")
	term.Type("\x02&")
	term.Expect(`Close this tab and end a\?`)
	term.Type("y")
	check.Equal(t, term.WaitExit(), 0)
}

// The TUI's copy of the layout lags behind a burst, so a command must not rely on it.
func TestKeysInOneBurstActOnThePaneThatWouldHaveTheFocus(t *testing.T) {
	r, a, b, c := threeProbes(t)
	attachTUI(r, 80, 24).Type("1\x02o2\x02.\x15two\r\x02n3\x02p4\x02o5")
	a.Expect("15")
	b.Expect("24")
	c.Expect("3")
	expectArrangement(r, "a38x21* two38x21 | c78x21")
}

func expectCopied(t *testing.T, o *outer.Terminal, want string) {
	t.Helper()
	check.Eventually(t, func() error {
		events := o.State().Events
		if len(events) == 0 {
			return check.Same("", want)
		}
		return check.Same(events[len(events)-1].Text, want)
	})
}

func numberedLines(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("line %d\r\n", i)
	}
	return text
}

func TestCopyModeFindsAndCopiesWrappedWideText(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	o := outer.Attach(r)
	long := "x" + strings.Repeat("漢字", 15) + "end"
	a.Print(long + "\r\n" + numberedLines(100))
	o.Type("\x02[?x漢\r")
	o.Expect(`┃x漢字.*\n(.*\n)*.*copy mode`)
	a.Print("meanwhile")
	o.Type("Vjy")
	expectCopied(t, o, long)
	o.Expect("┃meanwhile")
	o.Type("\x02]")
	a.Expect(long)
}

func TestReadOnlyClientOnlyWatches(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	attachTUI(r, 80, 24)
	watcher := attachTUI(r, 120, 40, "--read-only")
	watcher.Type("typed\x02o\x02%\x02xy")
	watcher.Expect("only watches")
	a.Print("seen")
	watcher.Expect("seen")
	watcher.Type("\x02d")
	check.Equal(t, watcher.WaitExit(), 0)
	a.ExpectNothing()
	check.Equal(t, arrangement(r), "a38x21* b38x21 | c200x50")
}

func TestPinnedPanesAreCroppedOrPadded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	probe.Open(r, "0123456789abcdef", "new-tab", "--name", "a", "--size", "100x30")
	probe.Open(r, "0123456", "split", "a", "right", "--name", "b", "--size", "4x2")
	attachTUI(r, 24, 6).Expect(`^┃0123456789┃│0123 {6}│\n┃ +┃│456 {7}│\n┃ +┃│ +│$`)
	check.Equal(t, arrangement(r), "a100x30* b4x2")
}

func TestRandomKeysClicksAndResizesBreakNothing(t *testing.T) {
	r, _, _, _ := threeProbes(t)
	r.Env = append(r.Env, "SHELL="+rig.Need(t, "cat")) // so that what is typed runs nothing
	// Left out are the ways to leave: detaching, and the yes that closes the last pane.
	keys := strings.Fields(`% " o ; z { } E H J K L . , m ! P [ ] c n p l 0 1 ? i a b v V / 漢 q s ( ) $ < > * B f`)
	term, random := attachTUI(r, 80, 24), rand.New(rand.NewPCG(6, 6))
	for round := range 30 {
		cols, rows := 1+random.IntN(130), 1+random.IntN(40)
		term.Resize(cols, rows) // while the last burst is being read
		awaitInputRead(r, term, fmt.Sprintf("round-%d-", round))
		var burst strings.Builder
		for range 30 {
			switch key := keys[random.IntN(len(keys))]; random.IntN(4) {
			case 0:
				burst.WriteString(key)
			case 1:
				burst.WriteString(drag(random.IntN(cols), random.IntN(max(rows-1, 1)), random.IntN(cols), random.IntN(rows)))
			default:
				burst.WriteString("\x02" + key)
			}
		}
		term.Type(burst.String())
	}
	term.Resize(80, 24)
	term.Type("\x02d")
	check.Equal(t, term.WaitExit(), 0)
}

// awaitInputRead waits until the TUI has acted on all that was typed, by renaming a tab after it.
// The screen cannot tell, since it may be a single cell.
func awaitInputRead(r *rig.Rig, term *ptytest.Terminal, mark string) {
	r.T.Helper()
	term.Type("\x02," + mark + "\r")
	check.Eventually(r.T, func() error { return check.Matches(tabBar(r), mark) })
}
