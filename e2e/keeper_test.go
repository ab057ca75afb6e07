package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// eitherWay runs a test for a server that is killed, and for one that is restarted.
func eitherWay(t *testing.T, test func(t *testing.T, r *rig.Rig, replace func())) {
	t.Parallel()
	t.Run("killed", func(t *testing.T) {
		t.Parallel()
		r := rig.New(t)
		test(t, r, r.KillServer)
	})
	t.Run("restarted", func(t *testing.T) {
		t.Parallel()
		r := rig.New(t)
		test(t, r, func() {
			before := r.Status()
			runMytty(r, "server", "restart")
			check.Equal(t, []bool{r.Status().PID == before.PID, r.Status().KeeperPID == before.KeeperPID}, []bool{false, true})
		})
	})
}

func TestANewServerHasTheWorkspaceAsItWas(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		long := r.Open("--name", "履歴", "--", "sh", "-c", `seq -f '%g 日本語の行' 30000; printf '\033[1;31mred\033]0;its title\a'; exec cat`)
		r.Ctl("split", long, "right", "--name", "shell", "--size", "50x9")
		ended := r.Open("--", "sh", "-c", "echo last words; exit 3")
		r.Ctl("status", "a note", "--pane", long)
		r.Ctl("tab", "rename", long, "開発")
		r.Ctl("zoom", "shell")
		r.Ctl("send", "shell", "kept=yes; echo set$?", "--enter")
		r.Wait("shell", "--text", `set0\n\$`)
		r.Wait(long, "--text", "^red")
		r.Wait(ended, "--until", "exit")
		r.Ctl("resize", long, "33x12")
		all := func() []string {
			return []string{
				r.Ctl("list"), r.Ctl("tab", "list"), r.Ctl("events", "--after", "0", "--all"),
				r.Ctl("read", long, "--scrollback", "--format", "ansi"), r.Ctl("read", "shell"), r.Ctl("wait", ended, "--until", "exit"),
			}
		}
		check.Eventually(t, func() error { return check.Same(r.Pane(long).Command, "cat") })
		before := all()
		for range 2 {
			replace()
			for i, got := range all() {
				check.Equal(t, got, before[i])
			}
		}
		r.Ctl("send", "shell", "echo $kept-$kept", "--enter")
		r.Wait("shell", "--text", "^yes-yes$")

		pid := r.Pane(long).PID
		r.Ctl("close-pane", long)
		check.Equal(t, check.Alive(pid), false)
	})
}

func TestModesOutliveTheServerAndQueriesAreAnsweredOnce(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		p := probe.Open(r, "under\x1b[?1049h\x1b[?1h\x1b[?2004h\x1b[?1000h\x1b[?1006h\x1b[Hover", "new-tab")
		p.Print("\x1b[6n\a")
		p.Expect("\x1b[1;5R")
		p.Write("\x1b[3") // the server goes in the middle of a sequence
		cursor := eventCursor(r)
		replace()
		p.Print("1m!")
		p.ExpectNothing()
		check.Equal(t, eventsAfter(r, cursor), nil)

		r.Ctl("send-key", p.ID, "up")
		r.Ctl("send", p.ID, "x", "--paste")
		r.Ctl("mouse", p.ID, "scroll-up", "0,0")
		p.Expect("\x1bOA\x1b[200~x\x1b[201~\x1b[<64;1;1M")
		check.Equal(t, r.Read(p.ID), "over!")
		p.Print("\x1b[?1049l")
		check.Equal(t, r.Read(p.ID), "under")
	})
}

func TestWhatHappensWithNoServerIsNotLost(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.StartOwnCopy()
	rig.Must(t, syscall.Mkfifo(r.Dir+"/go", 0o600))
	// It prints far more than a terminal holds, so it ends only if someone reads.
	flood := r.Open("--", "sh", "-c", `cat go; seq 100000; printf '\a'; touch printed; exit 7`)
	command := r.Open("--command", `until [ -e printed ]; do sleep 0.01; done; exit 5`)
	asker := probe.Open(r, "", "new-tab")
	cursor := eventCursor(r)
	floodPID, commandPID := r.Pane(flood).PID, r.Pane(command).PID

	end := r.Outage()
	asker.Write("\x1b[6n")
	rig.Must(t, os.WriteFile(r.Dir+"/go", nil, 0o600))
	check.Eventually(t, func() error { return check.Same(check.Alive(floodPID) || check.Alive(commandPID), false) })
	end()

	check.Equal(t, []int{exitOf(r, flood), exitOf(r, command)}, []int{7, 5})
	var want strings.Builder
	for n := range 100000 {
		fmt.Fprint(&want, n+1, "\r\n")
	}
	check.Equal(t, r.Ctl("stream", flood) == want.String()+"\a", true)
	check.Match(t, r.Read(flood), `^99999\n100000\z`)
	asker.Expect("\x1b[1;1R")
	check.Match(t, strings.Join(eventsAfter(r, cursor), "\n"), `\A`+flood+" bell\n(.* pane-exited.*\n?){2}\\z")
	r.Ctl("send", command, "echo $((6*7))", "--enter")
	r.Wait(command, "--text", "^42$")
}

func TestSessionsOutliveTheServer(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
		r.Write("repl", "#!/bin/sh\nstty -echo 2>/dev/null\necho ready\nwhile read line; do echo \"got $line\"; cat later; echo late; done\n")
		rig.Must(t, syscall.Mkfifo(r.Dir+"/later", 0o600))
		exec("matched", "./repl", "-t", "ready\n")
		wantOutput(t, turn(r, "matched", "send", "s", "一", "-t", "got 一\n"), "got 一\n")
		rig.Must(t, os.WriteFile(r.Dir+"/later", nil, 0o600))
		r.Wait("s", "--text", "late")
		for _, unread := range []string{"late\n", ""} {
			r.KillServer()
			wantOutput(t, turn(r, "ok", "read", "s"), unread)
		}
		wantOutput(t, turn(r, "matched", "send", "s", "二", "-t", "got 二\n"), "got 二\n")
	})
}

func TestASessionThatWasBeingAwaitedIsStillASession(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	finish := r.Background("mytty-ctl", "session", "exec", "s", "-c", "touch began; exec sleep 99")
	r.AwaitFile("began")
	pid := listPanes(r)[0].PID
	r.KillServer()
	check.Match(t, finish().Stdout, `server-not-running.*may have been carried out`)
	check.Match(t, r.Ctl("session", "list"), strconv.Itoa(pid))
	r.Ctl("session", "kill", "s")
	check.Equal(t, check.Alive(pid), false)
}

func TestATimeLimitRunsOnWithNoServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.StartOwnCopy()
	spared := r.Open("--kill-after", "600", "--", "cat")
	doomed := r.Open("--kill-after", "1", "--", "sh", "-c", "sleep 1.1; touch overdue; exec cat")
	end := r.Outage()
	r.AwaitFile("overdue")
	end()
	check.Equal(t, exitOf(r, doomed), 137)
	check.Equal(t, r.Pane(spared).ExitCode, nil)
}

func TestWithoutItsKeeperTheServerServesOnAndSaysSo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	old := r.Open("--name", "old", "--", "sh", "-c", "read line; echo got $line; exit 3")
	term := attachTUI(r, 200, 24)
	rig.Must(t, syscall.Kill(r.Status().KeeperPID, syscall.SIGKILL))
	term.Expect("the keeper was killed")
	check.Match(t, runMytty(r, "server", "status"), `"warning":"the keeper was killed.*--layout-only`)
	check.Equal(t, r.Status().KeeperPID, 0)
	check.Match(t, r.Run("mytty", "doctor").Stdout, "keeper")

	r.Ctl("send", old, "it", "--enter")
	check.Equal(t, exitOf(r, old), -1)
	check.Match(t, r.Read(old), "^got it$")
	check.Equal(t, exitOf(r, r.Open("--", "sh", "-c", "exit 4")), 4)

	check.Match(t, r.Run("mytty", "server", "restart").Stderr, "has no keeper.*--layout-only")
	runMytty(r, "server", "restart", "--layout-only")
	check.Equal(t, []any{r.Status().KeeperPID > 0, r.Status().Warning, r.Pane(old).Name}, []any{true, "", "old"})
}

func TestTheKeeperHoldsNothingOfClosedPanes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("close-pane", r.Open())
	keeper := r.Status().KeeperPID
	r.KillServer()
	before := descriptors(t, keeper)
	for range 3 {
		pane := r.Open("--", "sh", "-c", "seq 500000; cat")
		r.Wait(pane, "--text", "^500000")
		r.Ctl("session", "exec", "s", "-c", "true")
		r.KillServer()
		r.Ctl("respawn", pane)
		r.Ctl("close-pane", pane)
		r.Ctl("session", "kill", "s")
	}
	check.Eventually(t, func() error { return check.Same(descriptors(t, keeper), before) })
}

func TestStopEndsWhatAnEarlierServerStarted(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", `trap '' HUP; setsid sleep 99 & echo pid $!; wait`)
	orphan, err := strconv.Atoi(strings.TrimPrefix(r.Wait(pane, "--text", `pid \d+`).Content.Text, "pid "))
	rig.Must(t, err)
	r.KillServer()
	pids := []int{orphan, r.Pane(pane).PID, r.Status().PID, r.Status().KeeperPID}
	runMytty(r, "server", "stop")
	for _, pid := range pids {
		check.Eventually(t, func() error { return check.Same(check.Alive(pid), false) })
	}
	r.Fails(ctl.ServerNotRunning, "list")
}
