package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// attachTUI starts mytty in a terminal, and returns once it has drawn.
func attachTUI(r *rig.Rig, cols, rows int, flags ...string) *ptytest.Terminal {
	r.T.Helper()
	term := startTUI(r, cols, rows, flags...)
	term.Expect(`^ 0`)
	return term
}

func startTUI(r *rig.Rig, cols, rows int, flags ...string) *ptytest.Terminal {
	r.T.Helper()
	return ptytest.Start(r.T, append([]string{filepath.Join(rig.Bin, "mytty")}, flags...),
		ptytest.Options{Cols: cols, Rows: rows, Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: 30 * time.Second})
}

func expectArrangement(r *rig.Rig, want string) {
	r.T.Helper()
	check.Eventually(r.T, func() error { return check.Same(arrangement(r), want) })
}

func expectCursor(t *testing.T, term *ptytest.Terminal, col, row int) {
	t.Helper()
	check.Eventually(t, func() error {
		screen := term.Screen()
		return check.Same([2]int{screen.CursorColumn, screen.CursorRow}, [2]int{col, row})
	})
}

func TestTUIKeys(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	term := attachTUI(r, 80, 24)
	for _, step := range []struct{ key, want string }{
		{"%", "38x21 38x21*"},
		{`"`, "38x21 38x10 38x9*"},
		{"up", "38x21 38x10* 38x9"},
		{"left", "38x21* 38x10 38x9"},
		{";", "38x21 38x10* 38x9"},
		{"o", "38x21 38x10 38x9*"},
		{"z", "38x21 38x10 78x21*"},
		{"z", "38x21 38x10 38x9*"},
		{"x", "38x21 38x21*"},
		{"c", "38x21 38x21 | 78x21*"},
		{"n", "38x21 38x21* | 78x21"},
		{"p", "38x21 38x21 | 78x21*"},
		{"0", "38x21 38x21* | 78x21"},
		{"9", "38x21 38x21* | 78x21"},
		{"l", "38x21 38x21 | 78x21*"},
		{"&", "38x21 38x21*"},
	} {
		term.Press("ctrl+b", step.key)
		expectArrangement(r, step.want)
	}
	term.Press("ctrl+b", "?")
	term.Expect("d +detach")
	term.Press("escape")
	term.ExpectGone("detach")
}

func TestTUITypesInEitherPaneAndComesBack(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	left := probe.Open(r, "left", "new-tab")
	right := probe.Open(r, "\r\n右", "split", left.ID, "right")
	term := attachTUI(r, 80, 24)
	expectCursor(t, term, 5, 1)
	term.Type("a\x02ob\x02\x02\x02oc\x02o")
	left.Expect("ac")
	right.Expect("b\x02")
	expectCursor(t, term, 43, 2)
	term.Press("ctrl+b", "d")
	check.Equal(t, term.WaitExit(), 0)
	term.ExpectScreen("[detached]")

	right.Print(" meanwhile")
	term = attachTUI(r, 80, 24)
	term.Expect(`^│left +│┃ +┃\n│ +│┃右 meanwhile +┃$`)
	term.Type("d")
	right.Expect("d")
}

const vimScript = `pane=$(mytty-ctl split "$MYTTY_SURFACE_ID" right --command 'vim -u NONE notes.txt' | jq -r .paneID)
mytty-ctl wait "$pane" --text notes.txt
mytty-ctl send "$pane" 'iこんにちは world'; mytty-ctl send-key "$pane" escape
`

func TestScriptDrivesVim(t *testing.T) {
	t.Parallel()
	rig.Need(t, "vim")
	rig.Need(t, "jq")
	const finish = `clear; mytty-ctl read "$pane" | jq -r .content.text | head -1; mytty-ctl close-pane "$pane"` + "\n"
	t.Run("typed in the TUI", func(t *testing.T) {
		t.Parallel()
		r := rig.New(t)
		term := attachTUI(r, 120, 30)
		term.Expect(`┃\$`)
		term.Type(vimScript)
		term.Expect(`┃│こんにちは world +│$`)
		term.Type(finish)
		term.Expect(`^┃こんにちは world +┃\n┃{"type":"ok"} +┃$`)
		expectArrangement(r, "118x27*")
	})
	t.Run("with nobody attached", func(t *testing.T) {
		t.Parallel()
		r := rig.New(t)
		pane := r.Open("--command", vimScript+finish)
		check.Match(t, r.Wait(pane, "--until", "exit").Content.Text, `\Aこんにちは world\n{"type":"ok"}$`)
		expectArrangement(r, "200x50*")
	})
}

func TestTUIFollowsResizesDownToOneCell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "漢字 text", "new-tab")
	probe.Open(r, "", "split", p.ID, "right")
	term := attachTUI(r, 80, 24)
	before := term.Expect(`━ cat ━.*─ cat ─.*\n┃漢字 text`).Text
	for _, size := range []struct {
		cols, rows int
		want       string
	}{{200, 50, "98x47* 98x47"}, {20, 5, "8x2* 8x2"}, {7, 4, "2x1* 1x1"}, {3, 2, "2x1* 1x1"}, {1, 1, "1x1* 1x1"}} {
		term.Resize(size.cols, size.rows)
		expectArrangement(r, size.want)
		term.Type("\x02?q\x02xnk")
		p.Expect("k")
	}
	term.Resize(80, 24)
	expectArrangement(r, "38x21* 38x21")
	check.Equal(t, r.Read(p.ID, "--scrollback", "--join"), "漢字 text")
	p.Write("\x1b[2J\x1b[H漢字 text")
	term.ExpectScreen(before)
}

func TestNarrowStatusLineShowsTheActiveTab(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "the first of the two", "--", "cat")
	r.Open("--name", "second", "--", "cat")
	attachTUI(r, 12, 5).Expect(`^ 0:the`)
}

func TestTwoClientsShareTheViewAtTheLastUsedSize(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "shared", "new-tab")
	large, small := attachTUI(r, 100, 30), attachTUI(r, 60, 12)
	expectArrangement(r, "58x9*")
	large.Type("a")
	p.Expect("a")
	expectArrangement(r, "98x27*")
	p.Print(" live")
	large.Expect("shared live")
	small.Expect("shared live")
	large.Press("ctrl+b", "d")
	expectArrangement(r, "58x9*")
	check.Equal(t, serverStatus(r).Clients, 1)
}

func TestWorkersOverflowWithoutTakingTheKeyboard(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	term := attachTUI(r, 80, 24)
	for i := range 6 {
		splitPane(r, p.ID, "--", "cat")
		term.Type(fmt.Sprint(i))
	}
	p.Expect("012345")
	expectArrangement(r, "78x21*"+strings.Repeat(" | 200x50", 6))
}

func TestWideTextStopsAtTheBorder(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	r.Ctl("rename", probe.Open(r, "a漢字漢字漢字", "split", p.ID, "right", "--size", "30x4").ID, "b")
	term := attachTUI(r, 24, 7)
	p.Print("漢字漢字漢\r\n123456789字\r\n👩‍👩‍👧e\u0301❤️🇯🇵x👍🏽")
	r.Ctl("rename", p.ID, "日本語の題")
	term.ExpectScreen(strings.Join([]string{
		"┏━ 日本… ━━┓╭─ b ──────╮",
		"┃漢字漢字漢┃│a漢字漢字 │",
		"┃123456789 ┃│          │",
		"┃字        ┃│          │",
		"┃👩‍👩‍👧e\u0301❤️🇯🇵x👍🏽┃│          │",
		"┗━━━━━━━━━━┛╰──────────╯",
		" 0:日本語の題",
	}, "\n"))
}

func TestTUIShowsStylesNotesAndExits(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--name", "job", "--", "sh", "-c", `printf '\033[2;4:3;38;2;1;2;3;44m\033]8;;https://example.com\ahint'; exit 3`)
	r.Ctl("status", "testing", "--pane", pane)
	term := attachTUI(r, 80, 24)
	term.Expect(`job exited 3 testing ━+┓\n┃hint`)
	style := term.StyleOf("hint")
	check.Equal(t, fmt.Sprintln(style.Dim, style.Underline, style.FG, style.BG, style.Link), "true curly #010203 blue https://example.com\n")
	term.Type("x")
	term.Expect("has ended")
}

func TestAttachingIsRefusedWithoutATerminalOrInsideAPane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Match(t, r.Run("mytty").Stderr, "needs a terminal")
	check.Match(t, r.Wait(r.Open("--", "mytty"), "--until", "exit").Content.Text, "already a mytty pane")
}

func TestClientsAttachingAtOnceOpenOneShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	runMytty(r, "server", "start")
	var clients []*wire
	for range 20 {
		clients = append(clients, dialWire(r))
	}
	for _, w := range clients {
		w.write(`{"type":"attach","format":1,"size":{"cols":80,"rows":23}}` + "\n")
	}
	for _, w := range clients {
		check.Match(t, w.reply(), `^{"type":"frame","layout"`)
	}
	check.Equal(t, arrangement(r), "78x21*")
}
