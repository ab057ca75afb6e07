package teams

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// next tells in a few words what agent next gives.
func (l Lead) next(flags ...string) string {
	l.T.Helper()
	return summary(rig.Reply[ctl.AgentNext](l.Rig, append([]string{"agent", "next", "--timeout", "30"}, flags...)...))
}

func summary(next ctl.AgentNext) string {
	parts := []string{"none"}
	if next.Job != nil {
		parts = []string{Text(next.Job.Label), string(next.Job.State)}
	}
	if next.Result != nil {
		parts = append(parts, next.Result.Text)
	}
	if next.TimedOut {
		parts = append(parts, "in time")
	}
	return fmt.Sprintf("%s, %d left", strings.Join(parts, " "), next.Remaining)
}

func TestNextGivesEachRequestAndOutcomeOnce(t *testing.T) {
	l := newLead(t)
	l.Ctl("session", "start")
	equal(t, "with no worker", l.next(), "none, 0 left")
	l.Await(l.Spawn("full", "hold", "--label", "slow"), "running", ctl.Running)
	l.Answer(l.Spawn("full", "say 一", "--label", "quick"))
	l.Await(l.Spawn("full", "ask make", "--label", "asker"), "attention", ctl.WaitingApproval)
	equal(t, "the oldest", l.next(), "quick succeeded 一, 2 left")
	equal(t, "a request", l.next(), "asker waiting-approval, 2 left")
	equal(t, "nothing new", l.next("--timeout", "0"), "none in time, 2 left")

	waiting := l.Background("mytty-ctl", "agent", "next")
	l.Ctl("agent", "approve", "asker")
	equal(t, "its outcome", summary(Decode[ctl.AgentNext](l, waiting().Stdout)), "asker succeeded allowed make, 1 left")
	l.Send("quick", "say 一")
	equal(t, "the same answer to another run", l.next(), "quick succeeded 一, 1 left")
	l.Ctl("close-pane", l.PaneOf("slow"))
	equal(t, "one that was closed", l.next(), "slow lost, 0 left")
	equal(t, "at the end", l.next(), "none, 0 left")

	l.Answer(l.Spawn("full", "say unread", "--label", "dismissed"))
	l.Ctl("agent", "close", "dismissed")
	equal(t, "one that its lead has closed", l.next(), "none, 0 left")
}

func TestNextIsAboutTheCallersOwnWorkers(t *testing.T) {
	l := newLead(t)
	a, b := l.inPane(), l.inPane()
	for label, lead := range map[string]Lead{"of-a": a, "of-b": b, "of-none": l} {
		lead.Answer(lead.Spawn("full", "say hi", "--label", label))
	}
	equal(t, "b's", b.next(), "of-b succeeded hi, 0 left")
	equal(t, "outside", l.next(), "of-none succeeded hi, 0 left")
	l.Ctl("agent", "close", "of-a")
	equal(t, "a's, which another has closed", a.next(), "of-a succeeded hi, 0 left")

	a.Spawn("cursor", "hold")
	contains(t, a.Fails(ctl.IntegrationMissing, "agent", "next"), "integration enable cursor")
}

func TestNextNeitherRepeatsNorSkipsAcrossServers(t *testing.T) {
	l := newLead(t)
	for _, label := range []string{"a", "b", "c", "d"} {
		l.Answer(l.Spawn("full", "say "+label, "--label", label))
	}
	l.Await(l.Spawn("full", "ask make", "--label", "e"), "attention", ctl.WaitingApproval)
	equal(t, "first", l.next(), "a succeeded a, 4 left")
	l.KillServer()

	// This is what a client sends when its first reply was lost with the server.
	for range 2 {
		next, err := l.Client().NextAgent(t.Context(), ctl.NextAgentRequest{Key: "once"})
		rig.Must(t, err)
		equal(t, "by its key", summary(next), "b succeeded b, 3 left")
		equal(t, "restart", l.Run("mytty", "server", "restart"), rig.Result{})
	}
	equal(t, "third", l.next(), "c succeeded c, 2 left")
	l.EndServer(syscall.SIGKILL)
	equal(t, "server start", l.Run("mytty", "server", "start"), rig.Result{})
	equal(t, "after a reboot", l.next(), "d succeeded d, 1 left")
	equal(t, "the one that was cut off", l.next(), "e disconnected, 0 left")
	equal(t, "at the end", l.next(), "none, 0 left")
}

func TestTwoCallersOfNextShareTheWorkersUnderKills(t *testing.T) {
	l := newLead(t)
	var want []string
	for i := range 12 {
		l.Spawn("full", "say x", "--label", fmt.Sprint("w", i))
		want = append(want, fmt.Sprint("w", i))
	}
	loop := `while job=$(mytty-ctl agent next | grep -o '"label":"[^"]*"'); do echo "$job" | cut -d'"' -f4; done`
	first, second := l.Background("sh", "-c", loop), l.Background("sh", "-c", loop)
	l.KillServer()
	l.KillServer()
	got := strings.Fields(first().Stdout + second().Stdout)
	slices.Sort(got)
	slices.Sort(want)
	check.Equal(t, got, want)
}

func TestResultsInPartAndOfEarlierRuns(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("full", "say one\n"+strings.Repeat("長い", 5000))
	l.Answers(job, "one")
	l.Send(job, "hold")
	l.Ctl("agent", "interrupt", job)
	l.Send(job, "say three")
	l.Answers(job, "three")
	l.Ctl("signal", l.PaneOf(job), "KILL")
	l.Wait(l.PaneOf(job), "--until", "exit")
	l.Ctl("agent", "resume", job, "--task", "say four")
	l.Answers(job, "four")

	lean, screen := l.Ctl("agent", "result", job, "--part", "answer"), l.Ctl("agent", "result", job, "--part", "screen")
	check.Equal(t, []bool{strings.Contains(lean, `"content"`), len(lean) < 2000, strings.Contains(screen, `"result"`)}, []bool{false, true, false})
	contains(t, lean, `"result":{"text":"four"}`)
	contains(t, screen, "standin is up")
	before := l.Result(job).Job
	check.Equal(t, []any{before.Run, before.Directory, before.EndedAt.After(before.StartedAt)}, []any{4, l.Dir, true})
	check.Match(t, before.Task, `\Asay one\n(長い)+.?…\z`)

	l.crash(`"four"`)
	for run, want := range map[string]string{"1": `"one"}`, "2": `Z"}}`, "3": `"three"}`, "4": `"four"}`} {
		contains(t, l.Ctl("agent", "result", job, "--run", run), want)
	}
	check.Equal(t, l.Result(job).Job, before)
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "result", job, "--run", "5"), "has had 4")
	l.Fails(ctl.InvalidRequest, "agent", "result", job, "--run", "0")
	l.Fails(ctl.InvalidRequest, "agent", "result", job, "--run", "1", "--part", "screen")
}

func TestALeadIsPromptedOnceItIsIdleAndLeftAlone(t *testing.T) {
	l := newLead(t)
	terminal, tui := l.Attach()
	contains(t, l.inPane().Fails(ctl.InvalidRequest, "agent", "spawn", "--provider", "full", "--task", "x", "--notify"), "agent next")
	lead, pane := l.ready("full")
	first := l.workerOf(lead, "--provider full --label 一 --notify --task hold")
	second := l.workerOf(lead, "--provider full --label 二 --notify --task hold")
	l.Await(first, "running", ctl.Running)
	l.Await(second, "running", ctl.Running)

	l.Send(lead, "hold")
	l.release(first)
	l.Answer(first)
	l.Ctl("agent", "focus", lead)
	l.KillServer()
	l.Ctl("agent", "interrupt", lead)
	l.Wait(pane, "--text", `prompt 5: "mytty: news from your workers: \\"一\\" \(succeeded\)\.`)
	l.Wait(pane, "--until", "idle")

	terminal.Wait(tui, "--text", "prompt 5") // so it has found the new server
	terminal.Ctl("send", tui, "half a thou")
	l.Wait(pane, "--text", `> "half a thou"`)
	l.release(second)
	l.Answer(second)
	l.Wait(pane, "--stable", "2.5") // which is longer than a pause in typing
	check.Match(t, l.Read(pane), `> "half a thou"\z`)
	terminal.Ctl("send-key", tui, "ctrl+u")
	l.Wait(pane, "--text", `prompt 6: "mytty: news from your workers: \\"二\\" \(succeeded\)\.`)
	l.Wait(pane, "--until", "idle")
	l.KillServer()
	l.Send(lead, "seventh")
	contains(t, l.Answer(lead), "prompt 7:")
}

func TestSetupRunsInThePaneFirst(t *testing.T) {
	t.Parallel()
	for _, provider := range []string{"full", "hooks-only", "silent"} {
		t.Run(provider, func(t *testing.T) {
			l := newLead(t)
			job := l.Spawn(provider, "run cat ready", "--setup", `read -r -p "Name? " name; echo "$name's" >ready`)
			pane := l.PaneOf(job)
			l.Wait(pane, "--text", `Name\?`)
			l.KillServer()
			check.Equal(t, []any{l.Result(job).Job.State, l.Result(job).Job.StatusNote}, []any{ctl.Launching, "setting up"})
			l.Ctl("send", pane, "私\r")
			l.Wait(pane, "--text", "output: 私's")
			equal(t, "it began", l.waitBriefly(job, "--until", "running").TimedOut, false)
			equal(t, "its program", l.Pane(pane).Command, provider)

			failed := l.Await(l.Spawn(provider, "say never", "--setup", "echo no such package; exit 3"), "completed", ctl.LaunchFailed)
			equal(t, "message", Text(failed.Message), "the setup exited with status 3: no such package")
		})
	}
}

func TestCloseMany(t *testing.T) {
	l := newLead(t)
	lead := l.inPane()
	open := func() (labels []string) {
		for _, job := range l.Jobs() {
			if l.Run("mytty-ctl", "read", string(job.PaneID)).Code == 0 {
				labels = append(labels, Text(job.Label))
			}
		}
		return labels
	}
	for _, label := range []string{"a", "b", "c", "taken-over"} {
		l.ready("full", "--label", label)
	}
	lead.ready("full", "--label", "mine")
	lead.Await(lead.Spawn("full", "hold", "--label", "busy"), "running", ctl.Running)
	l.Ctl("send", l.PaneOf("taken-over"), "hold", "--enter")

	l.Fails(ctl.JobNotFound, "agent", "close", "a", "nobody")
	l.Fails(ctl.InvalidRequest, "agent", "close")
	l.Fails(ctl.InvalidRequest, "agent", "close", "--mine")
	equal(t, "closed", len(rig.Reply[ctl.AgentsClosed](lead.Rig, "agent", "close", "--finished", "--mine").Closed), 1)
	check.Equal(t, open(), []string{"a", "b", "c", "taken-over", "busy"})
	l.Ctl("agent", "close", "a", "b", "mine")
	l.Ctl("agent", "close", "--finished")
	check.Equal(t, open(), []string{"taken-over", "busy"})
	l.Answers("c", "ready")
}
