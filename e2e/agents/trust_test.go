//go:build agents

package agents

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

func TestResumeAfterClearHasTheNewConversation(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		job := w.Spawn(provider, "say walrus")
		w.Answer(job)
		for _, since := range []string{"", "say narwhal"} {
			w.Ctl("send", w.PaneOf(job), "/clear", "--enter")
			w.Wait(w.PaneOf(job), "--until", "idle")
			if since != "" {
				w.Send(job, since)
				w.Answer(job)
			}
			w.Ctl("agent", "close", job)
			w.Ctl("agent", "resume", job, "--task", "say walrus again")
			w.Answers(job, "walrus again")
			earlier := strings.Join(w.latestTurn().Earlier, "\n")
			if strings.Contains(earlier, "walrus") || !strings.Contains(earlier, since) {
				t.Fatalf("the conversation has %q", earlier)
			}
		}
	})
}

func TestTheNoteComesFromHooksAndNeedsNoApproval(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		job := w.Spawn(provider, "run sleep 600")
		check.Eventually(t, func() error { return check.Same(w.Result(job).Job.StatusNote, "Bash: sleep 600") })
		check.Equal(t, strings.Contains(w.model.Prompts()[0], "MYTTY_CTL_BIN"), false)
		check.Equal(t, w.Kinds(w.PaneOf(job)), "started")
	})
}

func TestCodexHooksRunUnderTcsh(t *testing.T) {
	w := newWorld(t)
	w.Answers(w.Spawn("codex", "say heard", "--env", "SHELL="+rig.Need(t, "tcsh")), "heard")
}

func TestClaudesQuestionsAreAnsweredByTheirLabels(t *testing.T) {
	w := newWorld(t)
	question := func(text string, several bool) string {
		return fmt.Sprintf(`{"question":%q,"header":%[1]q,"multiSelect":%t,"options":[{"label":"赤","description":"r"},{"label":"Green","description":"g"},{"label":"Blue","description":"b"}]}`, text, several)
	}
	job := w.Spawn("claude", "begin")
	w.Answer(job)
	for _, c := range []struct{ questions, options, want string }{
		{question("One", false), "green", `"One"="Green"`},
		{question("Many", true), "Blue 赤", `"Many"="(Blue, 赤|赤, Blue)"`},
		{question("A", true) + "," + question("B", false), "赤 Green Blue", `"A"="赤, Green".*"B"="Blue"`},
	} {
		w.Send(job, "questions ["+c.questions+"]")
		asked := w.Await(job, "settled", ctl.WaitingInput)
		check.Equal(t, (*asked.Questions)[0].Options, []string{"赤", "Green", "Blue"})
		check.Match(t, w.Fails(ctl.InvalidRequest, "agent", "answer", job, "Purple"), "赤, Green, Blue")
		w.Ctl(append([]string{"agent", "answer", job}, strings.Fields(c.options)...)...)
		check.Match(t, w.Answer(job), c.want)
	}
}

func TestClaudeLeadThatSwitchesInMidRunGetsReadOnlyWorkers(t *testing.T) {
	w := newWorld(t)
	w.allowCtl()
	lead := w.startByHand("claude --permission-mode acceptEdits")
	w.Ctl("send", lead, "hold", "--enter")
	check.Eventually(t, func() error { return check.Same(len(w.model.Prompts()), 1) })
	w.Ctl("send-key", lead, "shift+tab")
	w.Wait(lead, "--text", "plan mode on")
	asLead := w.Client()
	asLead.Caller.PaneID = lead
	job, err := asLead.SpawnAgent(t.Context(), ctl.SpawnRequest{Provider: "claude", Task: "work"})
	rig.Must(t, err)
	check.Match(t, strings.Join(w.procStrings(string(job.PaneID), "cmdline"), " "), "--permission-mode plan ")
	check.Match(t, job.AccessNote, "may have been switched")
}

func TestUntrustedCodexLeadGetsNothingLooser(t *testing.T) {
	w := newWorld(t)
	w.allowCtl()
	lead := w.startByHand(`codex --no-daemon -s workspace-write -c 'approval_policy="untrusted"'`)
	w.delegate(lead, "codex")
	worker := string(w.Jobs()[0].JobID)
	w.Send(worker, "run touch made")
	check.Match(t, teams.Text(w.Await(worker, "settled", ctl.WaitingApproval).Message), "touch made")
	w.wantWorker(lead, "claude", "--permission-mode plan")
}
