//go:build agents

package agents

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/teams"
)

func TestResumeContinuesTheConversation(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		job := w.Spawn(provider, "say remember-the-walrus", "--access", "review")
		w.Answers(job, "remember-the-walrus")
		w.Send(job, "hang working")
		before := w.Await(job, "running", ctl.Running)
		pane := string(before.PaneID)
		pid := w.Pane(pane).PID
		w.AwaitSaved(`"runID":"` + string(before.RunID))
		w.EndServer(syscall.SIGKILL)
		check.Eventually(t, func() error { return check.Same(check.Alive(pid), false) })

		w.Ctl("agent", "resume", job, "--task", "say resumed")
		w.Answers(job, "resumed")
		after := w.Result(job).Job
		check.Equal(t, [2]string{string(after.PaneID), teams.Text(after.SessionID)}, [2]string{pane, teams.Text(before.SessionID)})
		if screen := w.Read(pane, "--scrollback"); !strings.Contains(screen, "remember-the-walrus") {
			t.Errorf("the conversation did not come back:\n%s", screen)
		}
		if argv := w.procStrings(pane, "cmdline"); !slices.Contains(argv, "plan") && !slices.Contains(argv, "read-only") {
			t.Errorf("it is no longer read-only: %q", argv)
		}
	})
}
