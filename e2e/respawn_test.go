package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestRespawnKeepsThePaneAndEndsItsProgramFirst(t *testing.T) {
	r := twoTabs(t)
	dir := filepath.Dir(r.Write("深い/file", ""))
	// It is slow to die, and holds something that the next one needs.
	r.Ctl("respawn", "b", "--cwd", dir, "--size", "70x9", "--", "sh", "-c",
		"mkdir lock; trap 'sleep 0.3; rmdir lock; exit 3' HUP; echo first; while :; do sleep 600 & wait; done")
	r.Wait("b", "--text", "first")
	before, since := listPanes(r)[1], cursor(r)

	opened := rig.Reply[ctl.NewPane](r, "respawn", "b", "--env", "WORD=second", "--", "sh", "-c", `mkdir lock && echo $WORD; read line; exit 7`)
	check.Equal(t, opened.PaneID, before.PaneID)
	check.Equal(t, check.Alive(before.PID), false)
	check.Equal(t, r.Wait("b", "--text", "second|exists").Content.Text, "second")
	after := r.Pane(opened.PaneID)
	check.Equal(t, [2]string{after.WorkingDirectory, after.TabID}, [2]string{dir, before.TabID})
	check.Equal(t, after.ExitCode, nil)
	check.Equal(t, arrangement(r), "a99x50* b70x9 c99x24 | d200x50")
	check.Match(t, r.Ctl("events", "--all", "--after", fmt.Sprint(since)), `"kind":"pane-respawned"`)
	r.Ctl("send-key", "b", "enter")
	check.Equal(t, exitOf(r, "b"), 7)

	// With nothing to run, it is a shell, which closes the pane as any does.
	r.Ctl("respawn", "b", "--name", "shell")
	r.Ctl("send", "shell", "exit 5", "--enter")
	check.Equal(t, exitOf(r, "shell"), 5)
	expectArrangement(r, "a99x50* c99x50 | d200x50")
}

func TestBadRespawnLeavesTheProgramRunning(t *testing.T) {
	r := twoTabs(t)
	before := listPanes(r)
	for _, c := range []struct {
		code ctl.Code
		args string
	}{
		{ctl.SpawnFailed, "-- no-such-program"},
		{ctl.SpawnFailed, "-- ./missing"},
		{ctl.SpawnFailed, "--env SHELL=/no/shell"},
		{ctl.InvalidCwd, "--cwd missing"},
		{ctl.NameTaken, "--name b"},
		{ctl.InvalidRequest, "--user no-such-user"},
		{ctl.InvalidRequest, "--command x -- y"},
	} {
		r.Fails(c.code, strings.Fields("respawn a "+c.args)...)
	}
	check.Equal(t, listPanes(r), before)

	// What only starting it can show leaves an ended pane, where a second try works.
	r.Fails(ctl.SpawnFailed, "respawn", "a", "--", r.Write("garbage", "\x00\x01"))
	r.Fails(ctl.PaneExited, "send", "a", "text")
	r.Ctl("respawn", "a", "--", "echo", "again")
	r.Wait("a", "--text", "again")
}

func TestRespawnDropsTheOldTimeLimit(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--kill-after", "1", "--", "cat")
	r.Ctl("respawn", pane, "--", "cat")
	check.Equal(t, exitOf(r, r.Open("--kill-after", "1.2", "--", "cat")), 137)
	check.Equal(t, r.Pane(pane).ExitCode, nil)
}

func TestPaneRespawnsItselfUnderAViewer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	term := attachTUI(r, 80, 24)
	term.Type(`seq 10; mytty-ctl respawn $MYTTY_SURFACE_ID -- sh -c 'echo new $((6*7)); cat'` + "\r")
	term.Expect(`┓\n┃new 42 +┃\n(┃ +┃\n){20}┗`)
	term.Type("typed\r")
	term.Expect(`┃typed +┃\n┃typed`)
}

func TestRacingRespawnsLeaveOneProgram(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "cat")
	pids := make([]int, 8)
	var racers sync.WaitGroup
	for i := range pids {
		racers.Go(func() {
			opened, _ := r.Client().Respawn(t.Context(), pane, ctl.Start{Argv: []string{"cat"}})
			pids[i] = opened.PID
		})
	}
	racers.Wait()
	var alive []int
	for _, pid := range pids {
		if pid != 0 && check.Alive(pid) {
			alive = append(alive, pid)
		}
	}
	check.Equal(t, alive, []int{r.Pane(pane).PID})
}
