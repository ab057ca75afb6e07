//go:build agents

package agents

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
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
		{question("A", false) + "," + question("B", true), "Green Blue", `"A"="Green".*"B"="Blue"`},
	} {
		w.Send(job, "questions ["+c.questions+"]")
		asked := w.Await(job, "settled", ctl.WaitingInput)
		check.Equal(t, asked.Questions != nil, true)
		check.Equal(t, (*asked.Questions)[0].Options, []string{"赤", "Green", "Blue"})
		check.Match(t, w.Fails(ctl.InvalidRequest, "agent", "answer", job, "Purple"), "赤, Green, Blue")
		if res := w.Run("mytty-ctl", append([]string{"agent", "answer", job}, strings.Fields(c.options)...)...); res.Code != 0 {
			t.Fatal(res.Stderr, w.Result(job).Content.Text)
		}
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
	lead := w.Open()
	w.Ctl("send", lead, fmt.Sprintf(`codex --no-daemon -s workspace-write -c 'projects={%q={trust_level="untrusted"}}'`, w.Dir), "--enter")
	w.Wait(lead, "--text", "Open restricted")
	w.Wait(lead, "--stable", "1") // it ignores keys that come with the dialog
	w.Ctl("send-key", lead, "enter")
	w.Wait(lead, "--until", "idle")
	for provider, flags := range map[string]string{"codex": "-s read-only -a never ", "claude": "--permission-mode plan "} {
		w.turn(lead, "run "+ctlPath()+" agent spawn --provider "+provider+" --label "+provider+" --direction down --task work")
		job := w.Result(provider).Job
		check.Match(t, strings.Join(w.procStrings(string(job.PaneID), "cmdline"), " "), flags)
		check.Match(t, job.AccessNote, "must ask before most commands")
	}
}
