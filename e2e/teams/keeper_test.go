package teams

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// replaceServer kills the server and then restarts the next, and checks that a lead can tell no difference.
func (l Lead) replaceServer() {
	l.T.Helper()
	all := func() string { return l.Ctl("agent", "list") + l.Ctl("events", "--after", "0", "--timeout", "0") }
	before := all()
	l.KillServer()
	check.Equal(l.T, all(), before)
	check.Equal(l.T, l.Run("mytty", "server", "restart"), rig.Result{})
	check.Equal(l.T, all(), before)
}

func TestAJobGoesOnUnderANewServer(t *testing.T) {
	forReporters(t, func(t *testing.T, l Lead, provider string) {
		job := l.Spawn(provider, "hold", "--label", "作業")
		pane := string(l.Await(job, "running", ctl.Running).PaneID)
		l.Wait(pane, "--text", "^working")
		pid := l.Pane(pane).PID
		l.replaceServer()
		l.release(job)
		l.Await(job, "settled", ctl.Succeeded)
		l.Wait(pane, "--text", `> ""\z`)
		l.replaceServer()

		l.Send(job, "ask rm")
		l.Await(job, "attention", ctl.WaitingApproval)
		l.Wait(pane, "--text", `Allow rm\?`)
		l.replaceServer()
		l.Fails(ctl.AgentBlocked, "agent", "send", job, "hello", "--enter")
		l.Ctl("agent", "approve", job)
		l.Await(job, "settled", ctl.Succeeded)
		l.Wait(pane, "--text", "^allowed rm")
		l.replaceServer()
		if provider != "status-only" {
			l.Answers(job, "allowed rm")
		}
		equal(t, "events", l.Kinds(pane), "started succeeded started approval-requested running succeeded")
		equal(t, "pid", l.Pane(pane).PID, pid)
	})
}

func TestWhatAnAgentReportsWithNoServerComesInOrder(t *testing.T) {
	forReporters(t, func(t *testing.T, l Lead, provider string) {
		l.StartOwnCopy()
		rig.Must(t, syscall.Mkfifo(l.Dir+"/go", 0o600))
		finishing := l.Spawn(provider, "run touch a; cat go")
		dying := l.Spawn(provider, "hold")
		l.AwaitFile("a")
		l.Await(dying, "running", ctl.Running)
		// These keys wait in its terminal, so that it goes through two more runs by itself.
		pane := l.PaneOf(finishing)
		l.Ctl("send", pane, "ask rm", "--paste")
		l.Ctl("send-key", pane, "enter", "1")
		l.Ctl("send", pane, "run touch finished; echo three", "--paste")
		l.Ctl("send-key", pane, "enter")
		dyingPID := l.Pane(l.PaneOf(dying)).PID
		settled := l.Background("mytty-ctl", "agent", "wait", dying, "--until", "completed")

		end := l.Outage()
		rig.Must(t, syscall.Kill(dyingPID, syscall.SIGKILL))
		rig.Must(t, os.WriteFile(l.Dir+"/go", nil, 0o600))
		l.AwaitFile("finished")
		end()

		check.Eventually(t, func() error {
			return check.Same(l.Kinds(pane), "started succeeded started approval-requested running succeeded started succeeded")
		})
		if provider != "status-only" { // each hook has met the run that it was about
			l.Answers(finishing, "output: three")
			contains(t, l.Ctl("events", "--after", "0"), `"message":"Bash: rm"`)
		}
		contains(t, settled().Stdout, "killed by SIGKILL")
		equal(t, "a gap", l.Events(0).Gap, false)
	})
}

func TestASpawnThatWasAcknowledgedIsKept(t *testing.T) {
	l := newLead(t)
	l.InitRepo()
	job := l.Spawn("full", "say one", "--worktree", "one")
	l.KillServer()
	l.Answers(job, "one")

	job = l.Spawn("full", "hold", "--worktree", "two")
	l.EndServer(syscall.SIGKILL)
	equal(t, "server start", l.Run("mytty", "server", "start"), rig.Result{})
	check.Match(t, l.Await(job, "completed", ctl.Disconnected).Worktree, "two$")
}

func TestWorkersThatWereCutOffAreShownAsStopped(t *testing.T) {
	l := newLead(t)
	rig.Must(t, os.Mkdir(l.Dir+"/removed", 0o700))
	for label, flags := range map[string][]string{
		"resumable": {"--provider", "full"}, "nameless": {"--provider", "status-only"}, "homeless": {"--provider", "full", "--cwd", "removed"},
	} {
		l.Ctl(append([]string{"agent", "spawn", "--task", "hold", "--label", label}, flags...)...)
		l.Await(label, "running", ctl.Running)
	}
	l.Ctl("focus", l.Open("--name", "mine"))
	l.AwaitSaved("mine")
	l.EndServer(syscall.SIGTERM)
	rig.Must(t, os.Remove(l.Dir+"/removed"))
	rig.Must(t, os.Chtimes(l.SavedPath(), time.Time{}, time.Now().Add(-181*time.Minute)))

	terminal, screen := l.Attach()
	terminal.Wait(screen, "--text", "3 stopped")
	terminal.Ctl("send-key", screen, "ctrl+b", "i")
	terminal.Wait(screen, "--text", "(?s)3h.*3h.*3h")
	terminal.Ctl("send-key", screen, "escape")
	for label, offers := range map[string]int{"resumable": 1, "nameless": 0, "homeless": 0} {
		l.Ctl("agent", "focus", label)
		shown := terminal.Wait(screen, "--text", "┏━ "+label).Content.Text
		equal(t, label, strings.Count(shown, "Ctrl-B R resumes"), offers)
	}
}

func TestAgentsStartedByHandAfterAReboot(t *testing.T) {
	t.Parallel()
	reboot := func(t *testing.T, mode string, signal syscall.Signal) (l Lead, pane string) {
		l = newLead(t)
		l.Write(l.Home+"/.config/mytty/config.toml", fmt.Sprintf("[restore]\nagents = %q\n", mode))
		rig.Must(t, os.Mkdir(l.Dir+"/api", 0o700))
		pane = l.Open()
		l.Ctl("send", pane, "cd api; full --hooks --mode look", "--enter")
		l.Wait(pane, "--text", `> ""\z`)
		l.Ctl("send", pane, "say classified", "--enter")
		l.Wait(pane, "--text", `^classified\n(?s:.*)> ""\z`)
		saved := l.AwaitSaved("session-" + pane)
		l.EndServer(signal)
		equal(t, "saved what it said", strings.Contains(saved+l.file(l.SavedPath()), "classified"), false)
		equal(t, "server start", l.Run("mytty", "server", "start"), rig.Result{})
		return l, pane
	}
	isBack := func(l Lead, pane string) {
		l.Wait(pane, "--text", `> ""\z`)
		job := string(l.Jobs()[0].JobID)
		launch := l.launchOf(job)
		equal(l.T, "arguments", strings.Join(launch.Args, " "), "--mode look --hooks --resume=session-"+pane)
		equal(l.T, "directory", launch.Dir, l.Dir+"/api")
		l.Send(job, "say again")
		l.Answers(job, "again")
		l.Ctl("send", pane, "/quit", "--enter")
		l.Wait(pane, "--text", `\$\z`) // a person's pane goes on as their shell
	}

	t.Run("ask", func(t *testing.T) {
		l, pane := reboot(t, "ask", syscall.SIGKILL)
		beganOnTheShell := l.Background("mytty-ctl", "wait", pane, "--text", `> ""\z`, "--timeout-seconds", "30")
		exit := l.Background("mytty-ctl", "wait", pane, "--until", "exit")
		terminal, screen := l.Attach()
		terminal.Wait(screen, "--text", "Ctrl-B R resumes")
		terminal.Ctl("send-key", screen, "ctrl+b", "R")
		check.Match(t, beganOnTheShell().Stdout, `"timedOut":false`)
		isBack(l, pane)
		check.Match(t, exit().Stdout, `"exitCode":0,.*again`) // the agent's, and not the shell's
	})
	t.Run("auto", func(t *testing.T) {
		l, pane := reboot(t, "auto", syscall.SIGTERM)
		l.Wait(pane, "--text", `> ""\z`)
		l.EndServer(syscall.SIGTERM) // and a second reboot before anyone has spoken to it
		equal(t, "server start", l.Run("mytty", "server", "start"), rig.Result{})
		isBack(l, pane)
		equal(t, "jobs", len(l.Jobs()), 1)
	})
	t.Run("off", func(t *testing.T) {
		l, pane := reboot(t, "off", syscall.SIGTERM)
		equal(t, "screen", l.Wait(pane, "--text", `\$`).Content.Text, "$")
		equal(t, "jobs", len(l.Jobs()), 0)
	})
}
