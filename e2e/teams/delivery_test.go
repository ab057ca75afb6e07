package teams

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestThreeLinesSubmitOnceAHundredTimes(t *testing.T) {
	l := newLead(t)
	job, _ := l.ready("full")
	client, id := l.Client(), ctl.ID(job)
	for i := range 100 {
		text := fmt.Sprintf("one\ntwo\nthree %d", i)
		rig.Must(t, client.SendAgent(t.Context(), ctl.SendAgentRequest{JobID: id, Text: text, PressEnter: true}))
		_, err := client.WaitAgent(t.Context(), ctl.WaitAgentRequest{JobID: id, Until: "completed"})
		rig.Must(t, err)
		result, err := client.AgentResult(t.Context(), id)
		rig.Must(t, err)
		if want := fmt.Sprintf("prompt %d: %q", i+2, text); result.Result == nil || result.Result.Text != want {
			t.Fatalf("got %+v, want %s", result.Result, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full")
	long := strings.Repeat("長い line\n", 9000)
	for i, c := range [][2]string{
		{"/quit", " /quit"}, {"!ls", " !ls"}, {"- fix this", "- fix this"}, {"--verbose", "--verbose"}, {`a\`, `a\ `},
		{"see @file", "see @file "}, {"a\r\nb", "a\nb"}, {"a\x1b[201~\rb", "a\rb"}, {long, long},
	} {
		l.Send(job, c[0])
		l.Answers(job, fmt.Sprintf("prompt %d: %q", i+2, c[1]))
	}
	l.Fails(ctl.InvalidRequest, "agent", "send", job, " ", "--enter")

	l.Ctl("agent", "send", job, "say in")
	l.Ctl("agent", "send", job, " parts")
	l.Send(job, "")
	l.Answers(job, "in parts")

	l.Ctl("send", pane, "/quit", "--enter") // to a pane, a command is live
	equal(t, "exit code", *l.Wait(pane, "--until", "exit").ExitCode, 0)
	equal(t, "state", l.Result(job).Job.State, ctl.Succeeded)
}

func TestSendRightAfterSpawnComesAfterTheTask(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("full", "say first")
	l.Send(job, "second")
	l.Wait(l.PaneOf(job), "--text", `^prompt 2: "second"$`)
}

func TestRacingSendsAreNotMixed(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full")
	var senders sync.WaitGroup
	for i := range 4 {
		senders.Go(func() {
			equal(t, "error", l.Run("mytty-ctl", "agent", "send", job, fmt.Sprint("text ", i), "--enter").Stderr, "")
		})
	}
	senders.Wait()
	for i := range 4 {
		l.Wait(pane, "--text", fmt.Sprintf(`^prompt \d: "text %d"$`, i))
	}
}

func TestSendFailsIfTheAgentDoesNotTakeIt(t *testing.T) {
	l := newLead(t)
	job, _ := l.ready("full")
	l.Fails(ctl.InputNotDelivered, "agent", "send", job, "ignore this", "--enter")
	l.Answers(job, "ready")
}

func TestSendNeverAnswersADialog(t *testing.T) {
	forReporters(t, func(t *testing.T, l Lead, provider string) {
		job := l.Spawn(provider, "ask rm")
		pane := string(l.Await(job, "attention", ctl.WaitingApproval).PaneID)
		l.Fails(ctl.AgentBlocked, "agent", "send", job, "hello", "--enter", "--force")
		l.Fails(ctl.AgentBlocked, "agent", "send", job, "1")
		l.Fails(ctl.AgentBlocked, "send", pane, "hello", "--enter")
		l.Await(job, "settled", ctl.WaitingApproval)
	})
}

func TestReturnIsHeldBackFromADialogThatOpensMeanwhile(t *testing.T) {
	l := newLead(t)
	// The long pause is for a loaded machine.
	l.provide("status-only", "program = 'status-only'\n"+standins["status-only"]+"submit_delay_ms = 3000")
	job := l.Spawn("status-only", "trap rm")
	l.Await(job, "running", ctl.Running)
	l.Fails(ctl.AgentBlocked, "agent", "send", job, "hello", "--enter")
	l.Await(job, "settled", ctl.WaitingApproval)
}

func TestAPersonsDraftIsLeftAlone(t *testing.T) {
	l := newLead(t)
	terminal, tui := l.Attach()
	job, pane := l.ready("full")
	l.Ctl("agent", "focus", job)
	terminal.Ctl("send", tui, "rename the")
	l.Wait(pane, "--text", `> "rename the"`)
	l.Fails(ctl.HumanTyping, "agent", "send", job, "build green", "--enter")
	l.Fails(ctl.HumanTyping, "send", pane, "build green", "--enter")
	l.Fails(ctl.HumanTyping, "send", pane, "build green")

	l.Wait(pane, "--stable", "0.3") // or the stand-in takes Return as pasted
	terminal.Ctl("send-key", tui, "enter")
	l.Wait(pane, "--text", `^prompt 2: "rename the"$`)
	l.Wait(pane, "--until", "idle")
	l.Send(job, "say green")
	l.Answers(job, "green")

	terminal.Ctl("send", tui, "日本")
	terminal.Ctl("send-key", tui, "backspace")
	l.Wait(pane, "--text", `> "日"\z`)
	l.Fails(ctl.HumanTyping, "agent", "send", job, "x", "--enter")
	terminal.Ctl("send-key", tui, "backspace")
	l.Wait(pane, "--text", `> ""\z`)
	l.Send(job, "say erased")
	l.Answers(job, "erased")

	terminal.Ctl("send", tui, "say pasted", "--paste")
	l.Wait(pane, "--text", `> "say pasted"`)
	l.Fails(ctl.HumanTyping, "agent", "send", job, "x", "--enter")
	l.Ctl("agent", "send", job, " and forced", "--enter", "--force")
	l.Answers(job, "pasted and forced")
}
