package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestEachClientHasItsOwnTabAndFocus(t *testing.T) {
	r, a, b, c := threeProbes(t)
	one, two := attachTUI(r, 80, 24), attachTUI(r, 80, 24)
	two.Type("\x02o1")
	b.Expect("1")
	one.Type("2")
	a.Expect("2")
	expectArrangement(r, "a38x21* b38x21 | c200x50")

	// A zoom takes nobody else's keyboard.
	two.Type("\x02z3")
	b.Expect("3")
	one.Type("4")
	a.Expect("4")
	one.Expect(`┏━ a .*╭─ b`)

	two.Type("\x02z")
	expectArrangement(r, "a38x21 b38x21* | c200x50")
	one.Type("!")
	a.Expect("!")
	r.Ctl("focus", "c")
	one.Expect(`^┏━ c`)
	r.KillServer()
	check.Eventually(t, func() error { return check.Same(r.Status().Clients, 2) })
	expectArrangement(r, "a38x21 b38x21 | c78x21*")
	two.Type("5")
	b.Expect("5")
	one.Type("6")
	c.Expect("6")
}

func TestFocusMovedJustBeforeACrashHoldsForAClientThatHadNotSeenIt(t *testing.T) {
	r, a, b, c := threeProbes(t)
	other := attachTUI(r, 80, 24)
	// It runs under a shell, since a terminal's own program is woken as soon as it stops.
	last := ptytest.Start(t, []string{"sh", "-c", `sh -c 'echo $$ > pid; exec "$0"' "$0"; :`, filepath.Join(rig.Bin, "mytty")},
		ptytest.Options{Cols: 80, Rows: 24, Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: 30 * time.Second})
	last.Expect(`^┏━ a`)
	last.Type("1")
	a.Expect("1")
	written, err := os.ReadFile(filepath.Join(r.Dir, "pid"))
	rig.Must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
	rig.Must(t, err)

	// A client that paints nothing is soon sent no more frames.
	r.Pause(pid)
	for range 5 {
		r.Ctl("focus", "b")
		r.Ctl("focus", "a")
	}
	r.Ctl("focus", "b")
	r.Ctl("focus", "c")
	r.KillServer()
	check.Eventually(t, func() error { return check.Same(r.Status().Clients, 1) })
	rig.Must(t, syscall.Kill(pid, syscall.SIGCONT))
	last.Expect(`^┏━ c`)
	last.Type("2")
	c.Expect("2")
	other.Type("\x02o3")
	b.Expect("3")
}

func TestASmallClientOnlyBorrowsTheTabThatItShows(t *testing.T) {
	r, a, _, c := threeProbes(t)
	desk := attachTUI(r, 200, 50)
	desk.Type("\x021\x020x")
	a.Expect("x")
	phone := attachTUI(r, 50, 30)
	expectArrangement(r, "a23x27* b23x27 | c198x47")
	desk.Expect(`sized 23x27`)
	phone.Type("\x021y")
	c.Expect("y")
	expectArrangement(r, "a98x47 b98x47 | c48x27*")
	desk.Type("z")
	a.Expect("z")
	expectArrangement(r, "a98x47* b98x47 | c48x27")
	phone.Press("ctrl+b", "d")
	expectArrangement(r, "a98x47* b98x47 | c198x47")
}

func TestAClientThatIsSmallerThanAPaneKeepsItsCursorInSight(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	attachTUI(r, 100, 40)
	watcher := attachTUI(r, 40, 10, "--read-only")
	p.Print(numberedLines(30) + "prompt")
	watcher.Expect(`┃line 29 +┃\n┃prompt +┃\n┗━ sized 98x37`)
	expectCursor(t, watcher, 7, 7)
}

func TestAReadOnlyClientLooksAroundByItself(t *testing.T) {
	r, _, _, c := threeProbes(t)
	driver := attachTUI(r, 80, 24)
	driver.Press("ctrl+b", "z")
	expectArrangement(r, "a78x21* b38x21 | c200x50")
	watcher := attachTUI(r, 100, 30, "--read-only")
	watcher.Press("ctrl+b", "o")
	watcher.Expect(`╭─ a .*┏━ b`)
	watcher.Press("ctrl+b", "n")
	c.Print("elsewhere")
	watcher.Expect("┃elsewhere")
	check.Equal(t, arrangement(r), "a78x21* b38x21 | c200x50")
}

func TestAMirrorFollowsTheClientLastUsed(t *testing.T) {
	r, _, b, _ := threeProbes(t)
	one, two := attachTUI(r, 80, 24), attachTUI(r, 80, 24)
	mirror := attachTUI(r, 80, 24, "--mirror")
	one.Press("ctrl+b", "n")
	mirror.Expect(`^┏━ c`)
	two.Type("x")
	mirror.Expect(`^┏━ a`)
	mirror.Type("\x02oy")
	b.Expect("y")
	two.Expect(`┏━ b`)
	one.Expect(`^┏━ c`)
}
