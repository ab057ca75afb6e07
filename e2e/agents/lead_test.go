//go:build agents

package agents

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/teams"
)

// startByHand runs an agent as a person would, in a shell, and waits for its prompt.
func (w *world) startByHand(command string) string {
	w.T.Helper()
	pane := w.Open()
	w.Ctl("send", pane, command, "--enter")
	w.Wait(pane, "--until", "idle")
	return pane
}

// turn gives the agent in a pane a prompt, and waits for it to succeed.
func (w *world) turn(pane, prompt string) {
	w.T.Helper()
	w.Ctl("send", pane, prompt, "--enter")
	if end := w.Wait(pane, "--until", "idle"); *end.State != ctl.Succeeded {
		w.T.Fatalf("%q ended %s:\n%s", prompt, *end.State, end.Content.Text)
	}
}

// delegate has the agent in a pane spawn a worker, and returns that worker's pane once it has finished.
func (w *world) delegate(lead, provider string) string {
	w.T.Helper()
	before := len(w.Jobs())
	w.turn(lead, "run "+ctlPath()+" agent spawn --provider "+provider+" --direction down --task work")
	jobs := w.Jobs()
	if len(jobs) != before+1 {
		w.T.Fatalf("the lead spawned nothing:\n%s", w.Read(lead))
	}
	w.Answers(string(jobs[before].JobID), "done")
	return string(jobs[before].PaneID)
}

// wantWorker checks the permissions of a worker that the lead spawns now.
func (w *world) wantWorker(lead, provider, want string) {
	w.T.Helper()
	pane := w.delegate(lead, provider)
	if argv := strings.Join(w.procStrings(pane, "cmdline"), " "); !strings.Contains(argv, " "+want+" ") {
		w.T.Errorf("the worker lacks %q: %.300s", want, argv)
	}
	w.Ctl("close-pane", pane)
}

func TestLeadSpawnsAWorkerAndReadsItsAnswer(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.allowCtl()
		lead := w.Spawn(provider, fmt.Sprintf("run %s agent spawn --provider %s --label helper --task 'say forty-two'", ctlPath(), provider))
		w.Answer(lead)
		w.Send(lead, "run "+ctlPath()+" agent wait helper --until completed")
		w.Answer(lead)
		w.Answers("helper", "forty-two")
		w.Send(lead, "run "+ctlPath()+" agent result helper")
		if got := w.Answer(lead); !strings.Contains(got, `"result":{"text":"forty-two"}`) {
			t.Errorf("the lead read %q", got)
		}
	})
}

func TestWhatALeadAddsToItsEnvironmentReachesNoPane(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.allowCtl()
		w.Env = append(w.Env, "PAGER=most", "GIT_EDITOR=nano")
		lead := w.startByHand(provider)
		own := w.procStrings(lead, "environ")
		w.turn(lead, "run "+ctlPath()+" new-tab --name plain -- sleep 600")
		plain := w.Wait("plain", "--stable", "0.1").Content.PaneID
		for _, pane := range []string{plain, w.delegate(lead, provider)} {
			env := w.procStrings(pane, "environ")
			for _, entry := range env {
				if isFromItsOwnLauncher := pane != plain && strings.HasPrefix(entry, "CODEX_MANAGED_"); isFromItsOwnLauncher {
					continue
				}
				// Codex runs commands in a login shell, whose profile sets PATH.
				if !slices.Contains(own, entry) && !strings.HasPrefix(entry, "MYTTY_") && (pane != plain || !strings.HasPrefix(entry, "PATH=")) {
					t.Errorf("%s reached the pane of %s", entry, w.Pane(pane).Command)
				}
			}
			if !slices.Contains(env, "PAGER=most") || !slices.Contains(env, "GIT_EDITOR=nano") {
				t.Errorf("the user's own values did not reach the pane of %s", w.Pane(pane).Command)
			}
		}
	})
}

// forBothStarts runs a test with a lead that was spawned, and so has hooks, and with one that has none.
func forBothStarts(t *testing.T, provider, flags string, test func(w *world, lead string)) {
	t.Parallel()
	t.Run("spawned", func(t *testing.T) {
		w := newWorld(t)
		w.allowCtl()
		job := w.Spawn(provider, "begin", "--access", "workspace-write")
		w.Answer(job)
		test(w, w.PaneOf(job))
	})
	t.Run("by hand", func(t *testing.T) {
		w := newWorld(t)
		w.allowCtl()
		test(w, w.startByHand(provider+" "+flags))
	})
}

func TestClaudeWorkerInheritsTheCurrentMode(t *testing.T) {
	forBothStarts(t, "claude", "--permission-mode acceptEdits", func(w *world, lead string) {
		w.wantWorker(lead, "claude", "--permission-mode acceptEdits")
		w.Ctl("send-key", lead, "shift+tab")
		w.Wait(lead, "--text", "plan mode on")
		w.wantWorker(lead, "claude", "--permission-mode plan")
		w.wantWorker(lead, "codex", "-s read-only -a never")
	})
}

func TestCodexWorkerInheritsTheCurrentMode(t *testing.T) {
	forBothStarts(t, "codex", "--no-daemon -s workspace-write -a never", func(w *world, lead string) {
		w.wantWorker(lead, "codex", "-s workspace-write -a never")
		w.Ctl("send", lead, "/permissions", "--enter")
		w.Wait(lead, "--text", "Ask for approval")
		w.Ctl("send-key", lead, "1")
		w.Wait(lead, "--gone", "Full Access")
		w.wantWorker(lead, "codex", "-s workspace-write -a on-request")
	})
}

func TestReadOnlyCodexLeadGetsReadOnlyWorkers(t *testing.T) {
	w := newWorld(t)
	w.allowCtl()
	lead := w.startByHand("codex --no-daemon -s read-only -a never")
	w.wantWorker(lead, "codex", "-s read-only -a never")
	w.wantWorker(lead, "claude", "--permission-mode plan")
}

// startWithGlobalHooks returns a shell's pane where the agent is at its prompt.
func (w *world) startWithGlobalHooks(provider string) string {
	terminal, tui := w.Attach()
	if res := w.Integrate(terminal, tui, "y", "enable", provider); res.Code != 0 {
		w.T.Fatal(res.Stderr)
	}
	pane := w.Open()
	w.Ctl("send", pane, map[string]string{"claude": "claude --permission-mode manual", "codex": "codex --no-daemon -a on-request"}[provider], "--enter")
	if provider == "codex" {
		w.Wait(pane, "--until", "attention")
		w.Wait(pane, "--text", "2. Trust all")
		w.Ctl("send-key", pane, "2", "enter")
	}
	w.Wait(pane, "--until", "idle")
	return pane
}

func TestGlobalHooks(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		pane := w.startWithGlobalHooks(provider)
		w.Ctl("send", pane, needsApproval("approved"), "--enter")
		w.Wait(pane, "--until", "attention")
		// Only a hook names the tool.
		events := w.Events(0).Records
		if last := events[len(events)-1]; last.ToolName != "Bash" || !strings.Contains(last.Message, "date >approved") {
			t.Errorf("the request's event is %+v", last)
		}

		// A worker now runs each hook twice.
		job := w.Spawn(provider, "say once")
		w.Answers(job, "once")
		w.Send(job, "say twice")
		w.Answers(job, "twice")
		if got := w.Kinds(w.PaneOf(job)); got != "started succeeded started succeeded" {
			t.Errorf("events are %q, and the job's message %q", got, teams.Text(w.Result(job).Job.Message))
		}
	})
}
