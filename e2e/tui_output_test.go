package e2e

import (
	"strings"
	"syscall"
	"testing"

	"golang.org/x/term"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

func TestTerminalIsRestoredOnEveryWayOut(t *testing.T) {
	t.Parallel()
	signal := func(s syscall.Signal) func(*rig.Rig, *outer.Terminal) {
		return func(r *rig.Rig, o *outer.Terminal) { rig.Must(r.T, o.Cmd.Process.Signal(s)) }
	}
	for name, c := range map[string]struct {
		leave   func(*rig.Rig, *outer.Terminal)
		message string
		code    int
	}{
		"detach":     {func(_ *rig.Rig, o *outer.Terminal) { o.Type("\x02d") }, "[detached]", 0},
		"last pane":  {func(_ *rig.Rig, o *outer.Terminal) { o.Type("\rexit\r") }, "[exited]", 0},
		"server end": {func(r *rig.Rig, _ *outer.Terminal) { runMytty(r, "server", "stop") }, "[the server stopped]", 0},
		"server death": {func(r *rig.Rig, _ *outer.Terminal) {
			r.EndServer(syscall.SIGKILL)
			check.Eventually(r.T, func() error { return check.Matches(r.Run("mytty-ctl", "list").Stderr, "no server") })
		}, "mytty: lost the connection to the server", 1},
		"SIGTERM": {signal(syscall.SIGTERM), "[detached: terminated]", 0},
		"SIGHUP":  {signal(syscall.SIGHUP), "[detached: hangup]", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			o := outer.Attach(r)
			o.Type(`printf '\e[?1003h\e=\e[5 q\e[?25l\e[>31u'; echo $((6*7))` + "\r")
			o.Expect("┃42")
			check.Eventually(t, func() error { return check.Same([]int{o.State().Modes.Mouse, o.State().Cursor.Shape}, []int{1003, 5}) })
			// The modes stay on, as after a crash, but for the one that would garble "exit".
			r.Ctl("send", listPanes(r)[0].PaneID, `printf '\e[<u'; echo $((7*7))`+"\r")
			o.Expect("┃49")
			c.leave(r, o)
			_ = o.Cmd.Wait() // the code is checked below
			check.Equal(t, o.Cmd.ProcessState.ExitCode(), c.code)
			check.Equal(t, o.Settings(), o.Before)
			check.Eventually(t, func() error { return check.Same(o.State().Text(false), c.message) })
			s := o.State()
			check.Equal(t, s.Modes, vt.InputModes{})
			check.Equal(t, s.Cursor, vt.Cursor{Row: 1, Visible: true})
			check.Equal(t, s.Title, "")
		})
	}
}

func TestTUITakesTheTerminalBackAfterAStop(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	o := outer.Attach(r)
	raw := o.Settings()
	rig.Must(t, term.Restore(int(o.TTY.Fd()), o.Before)) // as a shell does when its job stops
	rig.Must(t, o.Cmd.Process.Signal(syscall.SIGCONT))
	check.Eventually(t, func() error { return check.Same(o.Settings(), raw) })
}

func TestHiddenPaneNotifiesOnceAndCopies(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "front", "--", "cat")
	p := probe.Open(r, "", "new-tab", "--name", "hidden")
	o := outer.Attach(r)
	cursor := eventCursor(r)
	p.Print("\x1b]9;build done\a\x1b]52;c;?\a\x1b]52;c;5ryi5a2X\a")
	o.Expect(`1:hidden •`)
	check.Equal(t, eventsAfter(r, cursor), []string{p.ID + " notification build done"})
	o.Type("\x02n")
	o.Expect(`━ hidden (?s:.*)1:hidden  +Ctrl`)
	events := o.State().Events
	check.Equal(t, len(events), 2)
	check.Equal(t, events[0].Kind, vt.Notification)
	check.Match(t, events[0].Text, `^hidden: build done$`)
	check.Equal(t, events[1], vt.Event{Kind: vt.Clipboard, Text: "漢字"})
	p.Expect("\x1b]52;c;\a") // it had copied nothing when it asked
	p.ExpectNothing()
}

func TestFramesAreWholeAndCannotFreezeThePane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	// Each frame is far longer than one read.
	for range 20 {
		p.Write("\x1b[?2026h\x1b[Hhalf" + strings.Repeat("\x1b[m", 10_000) + "\x1b[Hdone\x1b[?2026l")
		check.Equal(t, strings.Contains(r.Read(p.ID), "half"), false)
	}
	p.Write("\x1b[?2026h\r\nendless")
	o.Expect(`done +┃\n┃endless`)
	check.Equal(t, r.Read(p.ID), "done\nendless")
	check.Equal(t, strings.Contains(o.State().Output, "half"), false)
}

func TestTitleCannotControlTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	p.Write("\x1b]2;a\u009b2J\r\n\b\x7f\u009d52;c;eA==\u009cz\a")
	check.Eventually(t, func() error { return check.Matches(o.State().Title, `\Aa2J ?52;c;eA==z - mytty\z`) })
	o.Expect(`\A┏━ a2J ?52;c;eA==z ━+┓$`)
	check.Equal(t, strings.ContainsAny(o.State().Output, "\u009b\u009c\u009d\b\x7f"), false)
}

func TestStalledClientHoldsUpNothingAndCatchesUp(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", "read -r a; seq 300000")
	o := outer.Attach(r)
	rig.Must(t, o.Cmd.Process.Signal(syscall.SIGSTOP))
	r.Ctl("send-key", pane, "enter")
	check.Equal(t, exitOf(r, pane), 0)
	rig.Must(t, o.Cmd.Process.Signal(syscall.SIGCONT))
	o.Expect(`299999 +┃\n┃300000`)
}
