package teams

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// crash kills the server once its file holds text, and starts another.
func (l Lead) crash(text string) {
	l.T.Helper()
	l.AwaitSaved(text)
	l.EndServer(syscall.SIGKILL)
	equal(l.T, "server start", l.Run("mytty", "server", "start"), rig.Result{})
}

func TestJobsOutliveACrash(t *testing.T) {
	l := newLead(t)
	l.InitRepo()
	done := l.Spawn("full", "say 完了", "--label", "done")
	l.Answers(done, "完了")
	before := l.Result(done).Job
	cut := l.Spawn("full", "ask make", "--access", "review", "--model", "big", "--worktree", "fix")
	asking := l.Await(cut, "attention", ctl.WaitingApproval)
	pane := string(asking.PaneID)
	l.Write(filepath.Join(asking.Worktree, "new.txt"), "work\n")
	cursor := l.Events(0).LatestSequence
	l.crash(`"waiting-approval"`)

	result := l.Result("done")
	equal(t, "job", [3]ctl.ID{result.Job.JobID, result.Job.PaneID, result.Job.RunID}, [3]ctl.ID{before.JobID, before.PaneID, before.RunID})
	equal(t, "answer and screen", l.Answer(done)+result.Content.Text, "完了完了")
	contains(t, Text(l.Await(cut, "completed", ctl.Disconnected).Message), "agent resume")
	if news := l.Events(cursor).Records; len(news) != 1 || news[0].Kind != "disconnected" || news[0].JobID != cut {
		t.Errorf("the events since the crash are %+v", news)
	}
	contains(t, l.Fails(ctl.JobLost, "agent", "send", cut, "hello", "--enter"), "agent resume")
	contains(t, l.Ctl("agent", "diff", cut), "new.txt")
	l.Ctl("agent", "focus", cut)

	resumed := rig.Reply[ctl.SpawnReply](l.Rig, "agent", "resume", cut, "--task", "say again {session}").Job
	equal(t, "ids", [2]string{string(resumed.JobID), string(resumed.PaneID)}, [2]string{cut, pane})
	l.Answers(cut, "again {session}")
	launch := l.launchOf(cut)
	equal(t, "arguments", strings.Join(launch.Args, " "), "--mode look --model=big --hooks --resume=session-"+pane+" -- say again {session}")
	equal(t, "directory", launch.Dir, asking.Worktree)
	equal(t, "focus", l.Pane(pane).IsActive, true)
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "resume", cut), "still running")
	l.Send(cut, "say more")
	l.Answers(cut, "more")

	l.Ctl("agent", "close", done)
	l.Fails(ctl.PaneNotFound, "read", string(before.PaneID))
	l.Answers(done, "完了")
}

func TestResumeSparesAShellAtWork(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full")
	l.crash(`"answer":"ready"`)
	l.Ctl("send", pane, "cat", "--enter")
	check.Eventually(t, func() error { return check.Same(l.Pane(pane).Command, "cat") })
	l.Ctl("agent", "resume", job)
	contains(t, l.Answer(job), "You were interrupted")
	equal(t, "took the shell's pane", l.PaneOf(job) == pane, false)
	equal(t, "the shell's program", l.Pane(pane).Command, "cat")
}

func TestResumeAfterTheAgentOrItsPaneHasGone(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full", "--env", "KEY=secret")
	l.Ctl("signal", pane, "KILL")
	l.Wait(pane, "--until", "exit")
	l.Ctl("agent", "resume", job, "--task", "say second")
	l.Answers(job, "second")
	equal(t, "pane", l.PaneOf(job), pane)
	equal(t, "kept --env", slices.Contains(l.launchOf(job).Env, "KEY=secret"), true)
	equal(t, "saved --env", strings.Contains(l.AwaitSaved("second"), "secret"), false)

	l.Ctl("agent", "close", job)
	l.Ctl("agent", "resume", job, "--task", "say third")
	l.Answers(job, "third")
	equal(t, "reused a closed pane's id", l.PaneOf(job) == pane, false)

	unnamed, _ := l.ready("status-only")
	l.Ctl("agent", "close", unnamed)
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "resume", unnamed), "never reported a conversation")
}

func TestOneKeyResumesInTheTUI(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("full", "hold")
	l.Await(job, "running", ctl.Running)
	l.crash(`"session":"session-`)
	terminal, screen := l.Attach()
	terminal.Wait(screen, "--text", "Ctrl-B R resumes")
	terminal.Ctl("send-key", screen, "ctrl+b", "R")
	terminal.Wait(screen, "--text", "You were interrupted")
	terminal.Wait(screen, "--gone", "resumes")
	l.Answer(job)
	terminal.Ctl("send", screen, "say typed", "--paste", "--enter")
	terminal.Wait(screen, "--text", "┃typed")
}
