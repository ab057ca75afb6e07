// Package teams tests agent jobs through the built binaries, with a scripted
// stand-in as the agent. Its Lead also drives the real CLIs in e2e/agents.
package teams

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// Lead is whoever spawns and steers jobs in a test. Its methods end the test on a surprise.
type Lead struct{ *rig.Rig }

// Spawn starts a job and returns its id.
func (l Lead) Spawn(provider, task string, flags ...string) string {
	l.T.Helper()
	args := append([]string{"agent", "spawn", "--provider", provider, "--task", task}, flags...)
	return string(rig.Reply[ctl.SpawnReply](l.Rig, args...).Job.JobID)
}

// Result returns a job's result as it is now.
func (l Lead) Result(job string) ctl.AgentResult {
	l.T.Helper()
	return rig.Reply[ctl.AgentResult](l.Rig, "agent", "result", job)
}

// PaneOf returns the id of a job's pane.
func (l Lead) PaneOf(job string) string {
	l.T.Helper()
	return string(l.Result(job).Job.PaneID)
}

// Await waits for a condition, which must leave the job in the state wanted.
func (l Lead) Await(job, until string, want ctl.State) ctl.Job {
	l.T.Helper()
	got := rig.Reply[ctl.AgentWaitResult](l.Rig, "agent", "wait", job, "--until", until, "--timeout-seconds", "30")
	if got.TimedOut || got.Job.State != want {
		l.T.Fatalf("wait until %s: %s (%s), timed out %t; want %s. The screen:\n%s\nEvents: %s",
			until, got.Job.State, Text(got.Job.Message), got.TimedOut, want, l.Result(job).Content.Text, l.Kinds(string(got.Job.PaneID)))
	}
	return got.Job
}

// Answer waits for a job to succeed, and returns its final answer.
func (l Lead) Answer(job string) string {
	l.T.Helper()
	l.Await(job, "settled", ctl.Succeeded)
	result := l.Result(job)
	if result.Result == nil {
		l.T.Fatalf("the job succeeded with no answer. The screen:\n%s", result.Content.Text)
	}
	return result.Result.Text
}

// Answers waits for a job to succeed with the answer wanted.
func (l Lead) Answers(job, want string) {
	l.T.Helper()
	if got := l.Answer(job); got != want {
		l.T.Fatalf("the answer is %.300q, want %.300q", got, want)
	}
}

// Send submits a follow-up.
func (l Lead) Send(job, text string) {
	l.T.Helper()
	if res := l.Run("mytty-ctl", "agent", "send", job, text, "--enter"); res.Code != 0 {
		l.T.Fatalf("send %.100q: %sThe screen:\n%s", text, res.Stderr, l.Result(job).Content.Text)
	}
}

// Events returns the events after a cursor, without waiting.
func (l Lead) Events(after uint64, flags ...string) ctl.Events {
	l.T.Helper()
	return rig.Reply[ctl.Events](l.Rig, append([]string{"events", "--after", strconv.FormatUint(after, 10), "--timeout", "0"}, flags...)...)
}

// Kinds returns the kinds of a pane's agent events so far. It leaves out
// "idle", which an agent that starts with a task may or may not pass through.
func (l Lead) Kinds(pane string) string {
	l.T.Helper()
	var kinds []string
	for _, e := range l.Events(0).Records {
		if e.PaneID == pane && e.Kind != "idle" {
			kinds = append(kinds, e.Kind)
		}
	}
	return strings.Join(kinds, " ")
}

// Jobs returns every job, oldest first.
func (l Lead) Jobs() []ctl.Job {
	l.T.Helper()
	return rig.Reply[ctl.Jobs](l.Rig, "agent", "list").Jobs
}

// Git runs git in a folder and returns its output.
func (l Lead) Git(dir string, args ...string) string {
	l.T.Helper()
	res := l.Run(rig.Need(l.T, "git"), append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	if res.Code != 0 {
		l.T.Fatalf("git %q: %s", args, res.Stderr)
	}
	return strings.TrimSpace(res.Stdout)
}

// InitRepo makes the rig's folder a repository with one commit.
func (l Lead) InitRepo() {
	l.T.Helper()
	l.Write("README", "hello\n")
	l.Git(l.Dir, "init", "--quiet", "--initial-branch=main")
	l.Git(l.Dir, "add", "README")
	l.Git(l.Dir, "commit", "--quiet", "--message=Begin")
}

// Shell runs a script in a new bash pane, stopping at the first error, and returns its output.
func (l Lead) Shell(script string) string {
	l.T.Helper()
	path := l.Write(l.Home+"/script.sh", "set -euo pipefail\nexec >\"$0.out\"\n"+script+"\n")
	pane := l.Open("--", "bash", path)
	end := l.Wait(pane, "--until", "exit", "--timeout-seconds", "120")
	output := l.Run("cat", path+".out").Stdout
	if *end.ExitCode != 0 {
		l.T.Fatalf("the script exited %d:\n%s\nIts output:\n%s", *end.ExitCode, end.Content.Text, output)
	}
	return output
}

// Attach runs the real TUI in a pane of a second server, and returns that server's rig and the pane.
func (l Lead) Attach() (terminal *rig.Rig, pane string) {
	l.T.Helper()
	terminal = rig.New(l.T)
	pane = l.openTUI(terminal, "160x40")
	terminal.Wait(pane, "--text", `\$ `)
	return terminal, pane
}

func (l Lead) openTUI(terminal *rig.Rig, size string, flags ...string) (pane string) {
	l.T.Helper()
	start := []string{"--cwd", l.Dir, "--size", size, "--", "env", "-i", "TERM=xterm-256color", "LANG=C.UTF-8"}
	return terminal.Open(slices.Concat(start, l.Env, []string{rig.Bin + "/mytty"}, flags)...)
}

// Integrate runs an integration command, presses key at the TUI's question, and returns how the command ended.
func (l Lead) Integrate(terminal *rig.Rig, pane, key string, args ...string) rig.Result {
	l.T.Helper()
	done := make(chan rig.Result, 1)
	go func() { done <- l.Run("mytty-ctl", append([]string{"integration"}, args...)...) }()
	terminal.Wait(pane, "--text", "mytty's hooks")
	terminal.Wait(pane, "--stable", "0.6") // the TUI ignores an answer from someone who may still be typing
	terminal.Ctl("send-key", pane, key)
	terminal.Wait(pane, "--gone", "mytty's hooks")
	return <-done
}

// Decode reads one JSON reply out of a script's output.
func Decode[T any](l Lead, line string) (reply T) {
	l.T.Helper()
	if err := json.Unmarshal([]byte(line), &reply); err != nil {
		l.T.Fatalf("%v in %q", err, line)
	}
	return reply
}

// Text returns an optional string, or "".
func Text(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
