package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestEndedProgramStaysReadable(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, exitOf(r, r.Open("--", "true")), 0)

	pane := r.Open("--", "sh", "-c", "echo bad flag >&2; exit 3")
	check.Equal(t, exitOf(r, pane), 3)
	check.Equal(t, r.Read(pane), "bad flag")
	check.Equal(t, r.Pane(pane).ExitCode, new(3))
	for _, command := range [][]string{{"send", pane, "x"}, {"send-key", pane, "up"}, {"signal", pane, "INT"}} {
		check.Match(t, r.Fails(ctl.PaneExited, command...), "status 3")
	}
	// The time limit is past the rig's own, so only an early answer passes.
	missed := rig.Reply[ctl.WaitResult](r, "wait", pane, "--text", "never", "--timeout-seconds", "600")
	check.Equal(t, missed, ctl.WaitResult{TimedOut: true, Reason: "exited", ExitCode: new(3), Content: ctl.Content{PaneID: pane, Text: "bad flag", CursorRow: 1}})
}

func TestAllOutputComesBeforeTheExit(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for range 5 {
		check.Match(t, r.Wait(r.Open("--", "seq", "30000"), "--until", "exit").Content.Text, `29999\n30000\z`)
	}
}

func TestExitIsReportedThoughAChildKeepsTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, exitOf(r, r.Open("--", "sh", "-c", "trap '' HUP; sleep 600 & exit 4")), 4)
}

func TestClosePaneEndsDescendantsAndNothingElse(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rig.Need(t, "setsid")
	bystander := r.Pane(r.Open("--", "sleep", "600")).PID
	pane := r.Open("--", "sh", "-c", `trap '' HUP; setsid sleep 600 & a=$!; b=$(setsid sleep 600 >&- & echo $!); echo $$ $a $b end; wait`)
	var program, child, orphan int
	_, err := fmt.Sscan(r.Wait(pane, "--text", "end").Content.Text, &program, &child, &orphan)
	rig.Must(t, err)
	alive := func() []bool {
		return []bool{check.Alive(program), check.Alive(child), check.Alive(orphan), check.Alive(bystander)}
	}
	check.Equal(t, alive(), []bool{true, true, true, true})
	r.Ctl("close-pane", pane)
	check.Equal(t, alive(), []bool{false, false, false, true})
}

func TestClosePaneHangsUpFirst(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", `trap 'echo saved > state; exit' HUP; echo ready; while :; do read -r a; done`)
	r.Wait(pane, "--text", "ready")
	r.Ctl("close-pane", pane)
	check.Equal(t, r.Run("cat", "state").Stdout, "saved\n")
}

func TestWaitsEndWhenThePaneCloses(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "cat")
	// A wait that follows a reply on its connection begins long before a new client can.
	begin := func(condition string) *wire {
		w := dialWire(r)
		w.ask(`{"type":"list"}` + "\n" + `{"type":"wait","paneID":"` + pane + `",` + condition + `}`)
		return w
	}
	exit := begin(`"until":"exit"`)
	others := []*wire{begin(`"text":"never"`), begin(`"until":"idle"`), begin(`"stableSeconds":600`)}
	r.Ctl("close-pane", pane)
	check.Match(t, exit.reply(), `"timedOut":false,"exitCode":(129|0|1),`)
	for _, w := range others {
		check.Match(t, w.reply(), `"code":"pane-not-found"`)
	}
}

func TestSignalReachesTheForegroundJob(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for name, code := range map[string]int{"TERM": 143, "sigint": 130, "9": 137} {
		pane := r.Open("--", "sleep", "600")
		check.Match(t, r.Fails(ctl.InvalidRequest, "signal", pane, "NOPE"), "NOPE")
		r.Ctl("signal", pane, name)
		check.Equal(t, exitOf(r, pane), code)
	}
	shell := r.Open()
	r.Ctl("send", shell, "sleep 600; echo code $?", "--enter")
	check.Eventually(t, func() error { return check.Same(r.Pane(shell).Command, "sleep") })
	r.Ctl("signal", shell, "KILL")
	check.Equal(t, strings.Contains(r.Wait(shell, "--text", `code \d+`).Content.Text, "code 137"), true)
}
