package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// awaitConnections returns once the server has so many clients.
func awaitConnections(r *rig.Rig, pid, count int) {
	r.T.Helper()
	check.Eventually(r.T, func() error {
		sockets, err := os.ReadFile(fmt.Sprintf("/proc/%d/net/unix", pid))
		if err != nil {
			r.T.Skip(err)
		}
		const listeners = 1
		return check.Same(strings.Count(string(sockets), " "+r.Socket+"\n")-listeners, count)
	})
}

func TestWaitsAndStreamsRideOutANewServer(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		pane := r.Open("--name", "p", "--", "sh", "-c", `stty -echo; echo before; read x; echo between; read x; printf 'after\a'; exit 3`)
		r.Wait(pane, "--text", "before")
		cursor, pid := eventCursor(r), r.Status().PID
		text := r.Background("mytty-ctl", "wait", pane, "--text", "after")
		exit := r.Background("mytty-ctl", "wait", pane, "--until", "exit")
		expect := r.Background("mytty-ctl", "expect", pane, "--text", "after", "--timeout-seconds", "60")
		events := r.Background("mytty-ctl", "events", "--after", cursor, "--all", "--timeout", "60")
		stream := r.Background("mytty-ctl", "stream", pane)
		record := r.Background("mytty-ctl", "record", pane, "-o", "out.cast")
		tools, viaMCP := connectMCP(r), make(chan string, 1)
		go func() {
			defer close(viaMCP)
			if result, err := tools.try(t.Context(), `pane_read {"pane":"p","wait_text":"after"}`); err == nil {
				viaMCP <- fmt.Sprintf("%v %+v", result.IsError, result.Content[0])
			}
		}()
		r.AwaitFile("out.cast")
		awaitConnections(r, pid, 7)

		for range 2 {
			replace()
			r.Ctl("send-key", pane, "enter")
		}
		check.Match(t, text().Stdout, `"timedOut":false.*after`)
		check.Match(t, exit().Stdout, `"exitCode":3`)
		check.Equal(t, expect().Code, 0)
		check.Match(t, events().Stdout, `"records":\[\{"sequence":\d+,"paneID":"`+pane+`"[^}]*"kind":"bell".*"timedOut":false\}`)
		check.Equal(t, stream(), rig.Result{Stdout: "before\r\nbetween\r\nafter\a"})
		check.Equal(t, record().Code, 0)
		cast := string(fileIn(r, "out.cast"))
		check.Equal(t, []int{strings.Count(cast, "before"), strings.Count(cast, "between"), strings.Count(cast, "after")}, []int{1, 1, 1})
		check.Match(t, <-viaMCP, `\Afalse (?s:.*)after`)
	})
}

func TestAWaitKeepsItsFirstTimeLimit(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane, pid := r.Open("--", "cat"), r.Status().PID
	result := make(chan rig.Result, 1)
	go func() { result <- r.Run("mytty-ctl", "wait", pane, "--text", "never", "--timeout-seconds", "3") }()
	awaitConnections(r, pid, 1)
	// No server lasts for 3 s, so a wait that began anew with each would never end.
	check.Eventually(t, func() error {
		runMytty(r, "server", "restart")
		return check.Same(len(result), 1)
	})
	check.Match(t, (<-result).Stdout, `"timedOut":true`)
}

func TestRequestsMadeWithNoServerWaitForTheNext(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.StartOwnCopy()
	p, keeper := probe.Open(r, "", "new-tab"), r.Status().KeeperPID
	end := r.Outage()
	send := r.Background("mytty-ctl", "send", p.ID, "once")
	open := r.Background("mytty-ctl", "new-tab")
	start := r.Background("mytty", "server", "start")
	awaitConnections(r, keeper, 3)
	end()
	check.Equal(t, []int{send().Code, open().Code, start().Code}, []int{0, 0, 0})
	p.Expect("once")
	check.Equal(t, []int{r.Status().Panes, r.Status().KeeperPID}, []int{2, keeper})
}

func TestARequestThatMayHaveBeenCarriedOutIsNotRepeated(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", "stty -echo; echo ready; while read line; do echo got $line; done")
	r.Wait(pane, "--text", "ready")
	failure := make(chan error, 1)
	go func() {
		failure <- r.Client().Call(t.Context(), ctl.SessionSendRequest{PaneID: pane, Text: "rm"}, &ctl.SessionResult{})
	}()
	r.Wait(pane, "--text", "got rm")
	r.KillServer()
	check.Match(t, fmt.Sprint(<-failure), "^server-not-running: .*may have been carried out")
	r.Ctl("send", pane, "end", "--enter")
	check.Equal(t, r.Wait(pane, "--text", "got end").Content.Text, "ready\ngot rm\ngot end")
}

func TestTUIKeepsItsPlaceWithANewServer(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		first := probe.Open(r, "first", "new-tab")
		left := probe.Open(r, numberedLines(100), "new-tab")
		right := probe.Open(r, "右", "split", left.ID, "right")
		term := attachTUI(r, 80, 24)
		term.Type("\x021\x02o")
		expectArrangement(r, "78x21 | 38x21 38x21*")
		term.Expect("┃右")
		before := term.Screen().Text

		replace()
		check.Eventually(t, func() error { return check.Same(r.Status().Clients, 1) })
		term.Type("a")
		right.Expect("a")
		check.Eventually(t, func() error { return check.Same(term.Screen().Text, before) })
		term.Type("\x02;b\x02lc")
		left.Expect("b")
		first.Expect("c")

		term.Expect("┃first")
		term.Type("\x021")
		term.Expect("┃line 99")
		term.Type("\x02[g")
		term.Expect(`┃\D*1 `)
		replace()
		check.Eventually(t, func() error { return check.Same(r.Status().Clients, 1) })
		term.Expect(`┃\D*1 `)
		term.Type("qd")
		left.Expect("d")
	})
}

func TestTUISaysWhenNoServerIsThere(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.StartOwnCopy()
	p := probe.Open(r, "shown", "new-tab")
	term := attachTUI(r, 80, 24)
	end := r.Outage()
	term.Expect("reconnecting to the server")
	term.Resize(60, 20)
	p.Write(" meanwhile")
	end()
	term.Expect("shown meanwhile")
	expectArrangement(r, "58x17*")
	term.ExpectGone("reconnecting")
}

func TestAStoppedServerIsNamed(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane, pid := r.Open(), r.Status().PID
	r.Pause(pid)
	defer func() { rig.Must(t, syscall.Kill(pid, syscall.SIGCONT)) }()
	for _, finish := range []func() rig.Result{
		r.Background("mytty-ctl", "wait", pane, "--text", "never", "--timeout-seconds", "1"),
		r.Background("mytty-ctl", "list"),
		r.Background("mytty", "server", "status"),
		r.Background("mytty", "doctor"),
	} {
		result := finish()
		check.Match(t, result.Stdout+result.Stderr, fmt.Sprintf(`pid %d\b`, pid))
		check.Equal(t, result.Code, 1)
	}
}
