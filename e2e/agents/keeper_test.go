//go:build agents

package agents

import (
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestAWorkerDoesNotNoticeANewServer(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.StartOwnCopy()
		w.letCodexAsk()
		job := w.Spawn(provider, "say first")
		w.KillServer() // as it starts
		w.Answers(job, "first")
		pane := w.PaneOf(job)
		pid := w.Pane(pane).PID

		w.Send(job, needsApproval("approved"))
		asked := w.Await(job, "attention", ctl.WaitingApproval)
		w.KillServer()
		check.Equal(t, w.Run("mytty", "server", "restart"), rig.Result{})
		check.Equal(t, w.Run(w.Home+"/own/mytty", "server", "restart"), rig.Result{})
		after := w.Await(job, "attention", ctl.WaitingApproval)
		check.Equal(t, after.Usage.InputTokens >= asked.Usage.InputTokens, true)
		asked.Usage = after.Usage // the figures for this turn may have come in between
		check.Equal(t, after, asked)
		check.Equal(t, w.exists("approved"), false)
		w.Ctl("agent", "approve", job)
		w.Answer(job)
		check.Equal(t, w.exists("approved"), true)

		w.Send(job, "hold")
		w.Await(job, "running", ctl.Running)
		w.KillServer()
		w.Await(job, "running", ctl.Running)
		waiting := w.Background("mytty-ctl", "agent", "wait", job, "--until", "completed")
		end := w.Outage()
		close(w.release)
		check.Eventually(t, func() error { // its turn ends with no server to hear of it
			return check.Matches(w.Run("pgrep", "-af", w.Home+"/own/mytty-ctl.* hook").Stdout, "hook")
		})
		end()
		check.Match(t, waiting().Stdout, `"state":"succeeded"`)
		w.Answers(job, "done")
		check.Equal(t, w.Kinds(pane), "started succeeded started approval-requested running succeeded started succeeded")
		check.Equal(t, []int{w.Pane(pane).PID, len(w.model.Prompts())}, []int{pid, 3})
	})
}

func TestAnAgentStartedByHandIsBackAfterAReboot(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.Write(w.Home+"/.config/mytty/config.toml", "[restore]\nagents = \"auto\"\n")
		pane := w.startWithGlobalHooks(provider)
		w.Ctl("send", pane, "say remember-the-walrus", "--enter")
		w.Wait(pane, "--until", "idle")
		w.AwaitSaved(`"session":"`)
		w.EndServer(syscall.SIGTERM)

		check.Equal(t, w.Run("mytty", "server", "start"), rig.Result{})
		w.Wait(pane, "--text", "remember-the-walrus")
		w.Wait(pane, "--until", "idle")
		check.Equal(t, len(w.model.Prompts()), 1)
		job := string(w.Jobs()[0].JobID)
		w.Send(job, needsApproval("approved"))
		w.Await(job, "attention", ctl.WaitingApproval) // so it has no more access than it had
		check.Equal(t, strings.Contains(w.Read(pane, "--scrollback"), "remember-the-walrus"), true)
	})
}
