//go:build agents

package agents

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/teams"
)

// testBasics takes one worker through what every built-in provider must do. One that never asks skips approvals.
func testBasics(w *world, provider string, asks bool) {
	t := w.T
	const task = "say 完了\nit's \"quoted\", $(touch expanded) --help"
	job := w.Spawn(provider, task)
	w.Answers(job, "完了")
	if got := w.model.Prompts(); len(got) != 1 || !strings.Contains(got[0], task) || w.exists("expanded") {
		t.Fatalf("the model got %q", got)
	}

	for _, text := range []string{"say remember-the-walrus\n二行目\n\nfourth", "!touch bang", "/help"} {
		before := len(w.model.Prompts())
		w.Send(job, text)
		w.Answer(job)
		if got := w.model.Prompts()[before:]; len(got) != 1 || !strings.Contains(got[0], text) || w.exists("bang") {
			t.Fatalf("after %q the model got %q", text, got)
		}
	}

	if asks {
		w.Send(job, needsApproval("approved"))
		check.Match(t, teams.Text(w.Await(job, "settled", ctl.WaitingApproval).Message), "date >approved")
		w.Fails(ctl.AgentBlocked, "agent", "send", job, "yes", "--enter")
		check.Equal(t, w.exists("approved"), false)
		w.Ctl("agent", "approve", job)
		check.Match(t, w.Answer(job), `\Aoutput: `)
		check.Equal(t, w.exists("approved"), true)

		w.Send(job, needsApproval("denied"))
		w.Await(job, "settled", ctl.WaitingApproval)
		w.Ctl("agent", "deny", job)
		w.Await(job, "completed", ctl.Disconnected)
		check.Equal(t, w.exists("denied"), false)
	}

	w.Send(job, "hang streaming")
	check.Eventually(t, func() error { return check.Matches(strings.Join(w.model.Prompts(), "\n"), "hang streaming") })
	w.Ctl("agent", "interrupt", job)
	w.Await(job, "completed", ctl.Disconnected)
	w.Send(job, "fail")
	w.Await(job, "completed", ctl.Failed)
	w.Send(job, "say recovered")
	w.Answers(job, "recovered")

	session := teams.Text(w.Result(job).Job.SessionID)
	w.Ctl("agent", "close", job)
	w.Ctl("agent", "resume", job, "--task", "say resumed")
	w.Answers(job, "resumed")
	check.Equal(t, teams.Text(w.Result(job).Job.SessionID), session)
	check.Match(t, strings.Join(w.latestTurn().Earlier, "\n"), "remember-the-walrus")
}

func TestBasics(t *testing.T) {
	forBoth(t, func(_ *testing.T, w *world, provider string) {
		w.letCodexAsk()
		testBasics(w, provider, true)
	})
}
