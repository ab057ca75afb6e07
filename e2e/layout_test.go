package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// arrangement describes the panes in order, with | between tabs and * on the focused one.
func arrangement(r *rig.Rig) string {
	r.T.Helper()
	var words []string
	panes := listPanes(r)
	for i, p := range panes {
		if i > 0 && p.TabID != panes[i-1].TabID {
			words = append(words, "|")
		}
		word := fmt.Sprintf("%s%dx%d", p.Name, p.Cols, p.Rows)
		if p.IsActive {
			word += "*"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestSplitGoesWhereItIsToldAndLeavesTheFocus(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "a", "--", "cat")
	for _, direction := range []string{"right", "left", "down", "up"} {
		splitPane(r, "a", direction, "--name", direction, "--", "cat")
	}
	r.Open("--name", "tab", "--", "cat")
	check.Equal(t, arrangement(r), "left49x50 up48x11 a48x11* down48x24 right99x50 | tab200x50")
	r.Ctl("focus", "tab")
	r.Ctl("close-pane", "left")
	r.Ctl("close-pane", "up")
	check.Equal(t, arrangement(r), "a99x24 down99x24 right99x50 | tab200x50*")
	r.Ctl("close-pane", "tab")
	check.Equal(t, arrangement(r), "a99x24* down99x24 right99x50")

	for range 3 {
		splitPane(r, "a", "down", "--", "cat")
	}
	check.Match(t, r.Fails(ctl.SplitFailed, "split", "a", "down"), "too small")
}

func TestAutoBuildsAGridAndThenOverflows(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	first := r.Open("--", "cat")
	for range 5 {
		splitPane(r, first, "--", "cat")
	}
	check.Equal(t, arrangement(r), "49x24* 48x24 49x24 48x24 99x24 99x24")
	for range 11 {
		splitPane(r, first, "auto", "--", "cat")
	}
	check.Match(t, arrangement(r), `^49x11\*( 4[89]x11){15} \| 200x50$`)
}

func TestResizePinsTheSizeAndTellsTheProgram(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "a", "--", "sh", "-c", "trap 'stty size' WINCH; echo 0123456789abcdef; while :; do sleep 600 & wait; done")
	r.Wait("a", "--text", "f")
	r.Ctl("resize", "a", "10x5")
	r.Wait("a", "--text", "^5 10$")
	check.Equal(t, r.Read("a"), "0123456789\nabcdef\n5 10")
	splitPane(r, "a", "right", "--name", "b", "--size", "300x3", "--", "cat")
	check.Equal(t, arrangement(r), "a10x5* b300x3")
	r.Fails(ctl.InvalidRequest, "resize", "a", "wide")
	r.Fails(ctl.LimitExceeded, "resize", "a", "1x70000")
}

func TestParkCollectsATabsPanesInOneBackgroundTab(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	lead := r.Open("--name", "lead", "--", "cat")
	a, b := splitPane(r, lead, "--name", "a", "--", "cat"), splitPane(r, lead, "--name", "b", "--", "cat")
	r.Ctl("park", a)
	r.Ctl("park", b)
	check.Equal(t, arrangement(r), "lead200x50* | a99x50 b99x50")
	check.Equal(t, r.Pane(b).TabTitle, "done_lead_"+strings.ToLower(r.Pane(lead).TabID[:8]))
	r.Fails(ctl.AlreadyParked, "park", a)
	r.Ctl("send", a, "alive", "--enter")
	r.Wait(a, "--text", `alive\nalive`)
}
