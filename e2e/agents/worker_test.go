//go:build agents

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

// needsApproval is a command that neither CLI runs unasked, and that makes a file.
func needsApproval(file string) string { return "ask sh -c 'date >" + file + "'" }

func (w *world) exists(file string) bool {
	_, err := os.Stat(filepath.Join(w.Dir, file))
	return err == nil
}

func TestTaskAndAnswerArriveWhole(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		const task = "lines\nit's \"quoted\", $(touch expanded) `touch expanded` $HOME \\n\n\n--help; 日本語"
		job := w.Spawn(provider, task)
		w.Answers(job, sixtyLines())
		if got := w.model.Prompts(); len(got) != 1 || !strings.HasPrefix(got[0], task+"\n\n") || w.exists("expanded") {
			t.Errorf("the model got %q", got)
		}
		first := w.Result(job).Job
		if first.SessionID == nil || first.RunID == "" {
			t.Errorf("the job lacks a session or a run: %+v", first)
		}

		w.Send(job, "fail")
		if failed := w.Await(job, "settled", ctl.Failed); failed.RunID == first.RunID || failed.Message == nil || w.Result(job).Result != nil {
			t.Errorf("the failed run kept the first one's id or answer, or has no message: %+v", failed)
		}
		w.Send(job, "say recovered")
		w.Answers(job, "recovered")

		pane := w.PaneOf(job)
		w.Send(job, "hang working")
		w.Ctl("signal", pane, "KILL")
		if killed := w.Await(job, "completed", ctl.Disconnected); !strings.Contains(teams.Text(killed.Message), "SIGKILL") {
			t.Errorf("a killed worker's message is %q", teams.Text(killed.Message))
		}
		if got, want := w.Kinds(pane), "started succeeded started failed started succeeded started disconnected"; got != want {
			t.Errorf("events are %q, want %q", got, want)
		}
	})
}

func TestFollowUpsArriveExactlyOnce(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		var long strings.Builder
		for i := 0; long.Len() < 100_000; i++ {
			fmt.Fprintf(&long, "line %d of a long follow-up, with 日本語 and enough other words to fill most of a row\n", i)
		}
		texts := []string{
			"!touch bang", "/help", "\n!touch bang", "ends in a backslash\\", "look at @README", "costs $5 or $skill", "?", "- a list item",
			"こんにちは、世界。한국어 🎉", "one\ntwo\n\nfour\nfive\nsix", strings.Repeat("長い", 400) + " /x !y", "exit", "README", long.String() + "end",
		}
		job := w.Spawn(provider, "begin")
		w.Answers(job, "done")
		for i, text := range texts {
			w.Send(job, text)
			w.Answers(job, "done")
			got := w.model.Prompts()
			if last := got[len(got)-1]; len(got) != i+2 || strings.TrimSpace(strings.TrimPrefix(last, `\`)) != strings.TrimSpace(text) {
				t.Fatalf("after %.100q (%d bytes) the model has %d prompts, want %d; the last is %.300q (%d bytes)", text, len(text), len(got), i+2, last, len(last))
			}
		}
		if w.exists("bang") {
			t.Error("text that starts with ! ran as a command")
		}
	})
}

func TestApproveDenyAndInterrupt(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.letCodexAsk()
		job := w.Spawn(provider, needsApproval("approved"))
		if asked := w.Await(job, "attention", ctl.WaitingApproval); !strings.Contains(teams.Text(asked.Message), "date >approved") {
			t.Errorf("the request reads %q", teams.Text(asked.Message))
		}
		pane := w.PaneOf(job)
		w.Fails(ctl.AgentBlocked, "agent", "send", job, "yes", "--enter", "--force")
		w.Fails(ctl.AgentBlocked, "send", pane, "yes", "--enter")
		if w.exists("approved") {
			t.Fatal("the command ran before its approval")
		}
		w.Ctl("agent", "approve", job)
		w.Answer(job)
		w.Fails(ctl.InvalidRequest, "agent", "approve", job)
		w.Fails(ctl.InvalidRequest, "agent", "deny", job)

		// Right after a follow-up is when Codex holds its dialog back.
		w.Send(job, needsApproval("quick"))
		w.Await(job, "attention", ctl.WaitingApproval)
		w.Ctl("agent", "approve", job)
		w.Answer(job)

		w.Send(job, needsApproval("denied"))
		w.Await(job, "attention", ctl.WaitingApproval)
		w.Ctl("agent", "deny", job)
		w.Await(job, "completed", ctl.Disconnected)
		if !w.exists("approved") || !w.exists("quick") || w.exists("denied") {
			t.Errorf("approved: %t, quick: %t, denied: %t", w.exists("approved"), w.exists("quick"), w.exists("denied"))
		}

		// Interrupted before any output, Claude Code puts the prompt back in its box.
		w.Send(job, "hold\nsecond line")
		w.Ctl("agent", "interrupt", job)
		w.Await(job, "completed", ctl.Disconnected)
		w.Send(job, "say after one")
		w.Answers(job, "after one")

		w.Send(job, "hang streaming")
		w.Wait(pane, "--text", `(?s)hang streaming.*streaming`)
		w.Ctl("send-key", pane, "escape")
		w.Await(job, "completed", ctl.Disconnected)
		w.Send(job, "say after two")
		w.Answers(job, "after two")

		const approved, ended = "started approval-requested running succeeded ", " started disconnected started succeeded"
		// Codex may work for an instant between a denial and its end.
		got := strings.ReplaceAll(w.Kinds(pane), "running disconnected", "disconnected")
		if want := approved + approved + "started approval-requested disconnected" + ended + ended; got != want {
			t.Errorf("events are\n%q, want\n%q", got, want)
		}
	})
}

func TestTwoRequestsAtOnce(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.letCodexAsk()
		job := w.Spawn(provider, needsApproval("first")+" and sh -c 'date >second'")
		for range 2 {
			w.Await(job, "settled", ctl.WaitingApproval)
			shown := regexp.MustCompile(`(?m)^[\s$]*(sh -c 'date >\w+')$`).FindAllStringSubmatch(w.Result(job).Content.Text, -1)
			if message := teams.Text(w.Result(job).Job.Message); len(shown) == 0 || !strings.Contains(message, shown[len(shown)-1][1]) {
				t.Errorf("the request reads %q, and the screen shows %q", message, shown)
			}
			w.Ctl("agent", "approve", job)
		}
		w.Answer(job)
		if !w.exists("first") || !w.exists("second") {
			t.Errorf("first: %t, second: %t", w.exists("first"), w.exists("second"))
		}
	})
}

func TestFollowUpDuringARun(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		job := w.Spawn(provider, "hold")
		w.Await(job, "running", ctl.Running)
		w.Send(job, "say second")
		close(w.release)
		w.Answers(job, "second")
	})
}

func TestTrustDialogIsTheUsers(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		untrusted := filepath.Join(w.Home, "untrusted")
		w.Git(w.Home, "init", "--quiet", untrusted)
		job := w.Spawn(provider, "say trusted", "--cwd", untrusted)
		waiting := rig.Reply[ctl.AgentWaitResult](w.Rig, "agent", "wait", job, "--until", "settled").Job
		if !waiting.State.Waiting() || !strings.Contains(teams.Text(waiting.Message), "trust") {
			t.Fatalf("the job is %s (%s)", waiting.State, teams.Text(waiting.Message))
		}
		pane := string(waiting.PaneID)
		w.Wait(pane, "--text", "(?i)trust")
		w.Fails(ctl.AgentBlocked, "agent", "approve", job)
		w.Fails(ctl.AgentBlocked, "agent", "send", job, "go on", "--enter")
		w.Fails(ctl.AgentBlocked, "send", pane, "", "--enter")
		if got := w.Result(job).Job.State; got != waiting.State || len(w.model.Prompts()) > 0 {
			t.Fatalf("the dialog was answered: the job is %s", got)
		}

		w.Wait(pane, "--stable", "1") // Claude Code ignores keys that come with the dialog
		w.Ctl(append([]string{"send-key", pane}, map[string][]string{"claude": {"down", "enter"}, "codex": {"enter"}}[provider]...)...)
		w.Await(job, "completed", ctl.Succeeded)
		w.Answers(job, "trusted")
	})
}

func TestClaudeQuestion(t *testing.T) {
	w := newWorld(t)
	job := w.Spawn("claude", "question Which one?")
	if asked := w.Await(job, "attention", ctl.WaitingInput); !strings.Contains(teams.Text(asked.Message), "Which one?") {
		t.Errorf("the question reads %q", teams.Text(asked.Message))
	}
	w.Fails(ctl.AgentBlocked, "agent", "send", job, "B", "--enter")
	w.Ctl("send-key", w.PaneOf(job), "2")
	if got := w.Answer(job); !strings.Contains(got, `"B"`) {
		t.Errorf("the model was told %q", got)
	}
}

func TestClaudeBackgroundShellDoesNotHoldARun(t *testing.T) {
	w := newWorld(t)
	job := w.Spawn("claude", "background sleep 600")
	w.Answer(job)
	// Its status now stays "working", whatever else happens.
	w.Send(job, "say again")
	w.Answers(job, "again")
	w.Send(job, "fail")
	w.Await(job, "settled", ctl.Failed)
	w.Send(job, "hold")
	w.Ctl("agent", "interrupt", job)
	w.Await(job, "completed", ctl.Disconnected)
	w.Send(job, needsApproval("denied"))
	w.Await(job, "attention", ctl.WaitingApproval)
	w.Ctl("agent", "deny", job)
	w.Await(job, "completed", ctl.Disconnected)
	w.Send(job, "say last")
	w.Answers(job, "last")
}

func TestClaudeBackgroundSubagentHoldsARun(t *testing.T) {
	w := newWorld(t)
	job := w.Spawn("claude", "subagent hold")
	pane := w.PaneOf(job)
	w.Wait(pane, "--text", "output:")
	if got := rig.Reply[ctl.AgentWaitResult](w.Rig, "agent", "wait", job, "--until", "settled", "--timeout-seconds", "1"); !got.TimedOut {
		t.Fatalf("with its sub-agent at work, the job is %s", got.Job.State)
	}
	close(w.release)
	if got := w.Answer(job); !strings.Contains(got, "task-notification") || w.Kinds(pane) != "started succeeded" {
		t.Errorf("the answer is %q after %s", got, w.Kinds(pane))
	}
}

func TestClaudeSubagentsRequestReachesTheLead(t *testing.T) {
	w := newWorld(t)
	job := w.Spawn("claude", "subagent "+needsApproval("approved"))
	w.Await(job, "settled", ctl.WaitingApproval)
	w.Fails(ctl.AgentBlocked, "agent", "send", job, "yes", "--enter")
	w.Ctl("agent", "approve", job)
	if w.Answer(job); !w.exists("approved") {
		t.Error("the approved command did not run")
	}
}

func TestTwoCodexWorkersKeepTheirPanes(t *testing.T) {
	w := newWorld(t)
	const task = `run echo "pane $MYTTY_SURFACE_ID"`
	jobs := []string{w.Spawn("codex", task), w.Spawn("codex", task)}
	var sessions []string
	for _, job := range jobs {
		if got, pane := w.Answer(job), w.PaneOf(job); !strings.Contains(got, "pane "+pane) || w.Kinds(pane) != "started succeeded" {
			t.Errorf("the worker in %s says %q after %s", pane, got, w.Kinds(pane))
		}
		sessions = append(sessions, teams.Text(w.Result(job).Job.SessionID))
	}
	if slices.Contains(sessions, "") || sessions[0] == sessions[1] {
		t.Errorf("sessions are %q", sessions)
	}
}
