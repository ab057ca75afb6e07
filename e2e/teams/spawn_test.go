package teams

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestBadSpawnsStartNothing(t *testing.T) {
	l := newLead(t)
	rig.Need(t, "git")
	l.provide("typo", "program = 'full'\n[launch]\ntaks = []")
	l.provide("bare", "program = 'silent'")
	for _, c := range []struct {
		code  ctl.Code
		says  string
		flags []string
	}{
		{ctl.InvalidRequest, "use one of claude, codex", []string{"--provider", "nobody"}},
		{ctl.InvalidRequest, "typo.toml: line 3: unknown key launch.taks", []string{"--provider", "typo"}},
		{ctl.InvalidRequest, "review, workspace-write or inherit", []string{"--access", "all"}},
		{ctl.InvalidRequest, "no read-only mode", []string{"--provider", "bare", "--access", "review"}},
		{ctl.InvalidRequest, "sideways", []string{"--direction", "sideways"}},
		{ctl.InvalidRequest, "NAME=value", []string{"--env", "NAME"}},
		{ctl.InvalidTask, "give a task", []string{"--task", " \n"}},
		{ctl.LimitExceeded, "limit", []string{"--task", strings.Repeat("x", 125<<10)}},
		{ctl.InvalidTask, "not both", []string{"--task-file", "x"}},
		{ctl.InvalidTask, "absent.txt", []string{"--task", "", "--task-file", "absent.txt"}},
		{ctl.InvalidTask, "UTF-8", []string{"--task", "", "--task-file", l.Write("latin1.txt", "caf\xe9")}},
		{ctl.InvalidLabel, "control", []string{"--label", "a\nb"}},
		{ctl.InvalidModel, "--yolo", []string{"--model", "--yolo"}},
		{ctl.InvalidModel, "takes no model", []string{"--provider", "bare", "--model", "big"}},
		{ctl.InvalidCwd, "absent", []string{"--cwd", "absent"}},
		{ctl.PaneNotFound, "absent", []string{"--anchor", "absent"}},
		{ctl.InheritUnavailable, "no agent", []string{"--access", "inherit"}},
		{ctl.InvalidWorktreeBranch, "a..b", []string{"--worktree", "a..b"}},
		{ctl.InvalidWorktreeBranch, "-f", []string{"--worktree", "-f"}},
		{ctl.NotAGitRepository, l.Dir, []string{"--worktree", "fix"}},
	} {
		contains(t, l.Fails(c.code, append([]string{"agent", "spawn", "--provider", "full", "--task", "x"}, c.flags...)...), c.says)
	}
	l.Write(l.Home+"/.local/share/mytty/hooks", "a file where the folder should be")
	l.Fails(ctl.SpawnFailed, "agent", "spawn", "--provider", "claude", "--task", "x")
	equal(t, "jobs", l.Ctl("agent", "list"), `{"type":"agentJobs","jobs":[]}`+"\n")
	equal(t, "panes", len(rig.Reply[ctl.List](l.Rig, "list").Panes), 0)
}

func TestTaskIsOneArgumentBeforeTheContract(t *testing.T) {
	l := newLead(t)
	const task = "it's \"$(x)\" {model}\n--flag 日本語"
	utf16 := "\xff\xfe" + "a\x00\r\x00\n\x00b\x00"
	for _, c := range [][3]string{
		{"--task", task, task}, {"--task-file", l.Write("bom", "\ufeffa\r\nb\r\n"), "a\nb"}, {"--task-file", l.Write("utf16", utf16), "a\nb"},
	} {
		job := rig.Reply[ctl.SpawnReply](l.Rig, "agent", "spawn", "--provider", "full", "--model", "big", c[0], c[1]).Job
		args := l.launchOf(string(job.JobID)).Args
		equal(t, "flags", strings.Join(args[:len(args)-1], " "), "--mode edit --model=big --hooks --")
		got, contract, _ := strings.Cut(args[len(args)-1], "\n\n")
		equal(t, "task", got, c[2])
		contains(t, contract, `"$MYTTY_CTL_BIN" status`)
	}
	piped := l.Command("mytty-ctl", "agent", "spawn", "--provider", "full", "--label", "piped", "--task-file", "-")
	piped.Stdin = strings.NewReader("say piped\n")
	equal(t, "error", rig.Finish(piped).Stderr, "")
	l.Answers("piped", "piped")
}

func TestBuiltInProviders(t *testing.T) {
	l := newLead(t)
	for _, c := range []struct{ spelling, name, id, review, write string }{
		{"claude-code", "claude", "claude-code", "--permission-mode plan --model m", "--permission-mode acceptEdits"},
		{"Codex", "codex", "codex", "--no-daemon -s read-only -a never -m m", "--no-daemon -s workspace-write -a never"},
		{"cursor", "cursor", "cursor", "--mode plan --model m", "--force --sandbox enabled"},
		{"opencode", "opencode", "opencode", "--agent plan -m m", "--agent build"},
		{"antigravity", "gemini", "antigravity", "--approval-mode=plan -m m", "--approval-mode=auto_edit"},
	} {
		job := l.Spawn(c.spelling, "x", "--access", "review", "--model", "m")
		contains(t, strings.Join(l.launchOf(job).Args, " "), c.review)
		contains(t, strings.Join(l.launchOf(l.Spawn(c.name, "x")).Args, " "), c.write)
		equal(t, "in a job", l.Result(job).Job.Provider, c.name)
		equal(t, "in the list", l.Pane(l.PaneOf(job)).Provider, c.id)
	}
}

// delegate has a job's agent spawn a worker, and returns the output of that command.
func (l Lead) delegate(lead, flags string) string {
	l.T.Helper()
	l.Send(lead, "run ADDED=1 mytty-ctl agent spawn --task 'say hi' "+flags)
	return strings.TrimPrefix(l.Answer(lead), "output: ")
}

func (l Lead) workerOf(lead, flags string) string {
	l.T.Helper()
	return string(Decode[ctl.SpawnReply](l, l.delegate(lead, flags)).Job.JobID)
}

func TestAccessFollowsTheLead(t *testing.T) {
	l := newLead(t)
	lead, pane := l.ready("full", "--access", "review")
	modeOf := func(job string) string { return l.launchOf(job).Args[1] }
	equal(t, "the same provider", modeOf(l.workerOf(lead, "--provider full")), "look")
	equal(t, "another, under a read-only lead", modeOf(l.workerOf(lead, "--provider silent")), "look")
	equal(t, "anchored at the lead", modeOf(l.Spawn("full", "x", "--anchor", pane)), "edit")
	contains(t, l.delegate(lead, "--provider silent --access inherit"), "mytty-ctl: inherit-unavailable")

	l.Send(lead, "mode anything-goes")
	l.Answer(lead)
	equal(t, "after a switch", modeOf(l.workerOf(lead, "--provider full --access inherit")), "anything-goes")
	equal(t, "another, after a switch", modeOf(l.workerOf(lead, "--provider silent")), "edit")
	equal(t, "asked for", modeOf(l.workerOf(lead, "--provider full --access review")), "look")
}

func TestWorkerGetsItsLeadsEnvironmentAndTheCallersDirectory(t *testing.T) {
	l := newLead(t)
	sub := filepath.Dir(l.Write("sub/file", ""))
	lead, pane := l.ready("full", "--env", "KEPT=1", "--env", "REPLACED=1", "--cwd", "sub")
	worker := l.workerOf(lead, "--provider full --env REPLACED=2")
	got := l.launchOf(worker)
	for entry, want := range map[string]bool{"KEPT=1": true, "REPLACED=2": true, "REPLACED=1": false, "ADDED=1": false} {
		equal(t, entry, slices.Contains(got.Env, entry), want)
	}
	equal(t, "directory", got.Dir, sub)
	anchored := l.launchOf(l.Spawn("full", "x", "--anchor", pane))
	equal(t, "an anchor's directory", anchored.Dir, sub)
	equal(t, "an anchor's variable", slices.Contains(anchored.Env, "KEPT=1"), false)

	l.Answer(worker)
	grandchild := l.workerOf(worker, "--provider full")
	l.Send(lead, "run mytty-ctl agent list --mine")
	mine := Decode[ctl.Jobs](l, strings.TrimPrefix(l.Answer(lead), "output: ")).Jobs
	if len(mine) != 2 || string(mine[0].JobID) != worker || string(mine[1].JobID) != grandchild {
		t.Errorf("--mine lists %+v", mine)
	}
	l.Fails(ctl.InvalidRequest, "agent", "list", "--mine")
}

func TestEightWorktreeSpawnsRace(t *testing.T) {
	l := newLead(t)
	l.InitRepo()
	var spawns sync.WaitGroup
	for i := range 8 {
		spawns.Go(func() {
			branch := fmt.Sprint("fix/", i%6) // two pairs want the same one
			equal(t, "error", l.Run("mytty-ctl", "agent", "spawn", "--provider", "full", "--task", "say hi", "--worktree", branch, "--label", branch).Stderr, "")
		})
	}
	spawns.Wait()
	equal(t, "jobs", len(l.Jobs()), 8)
	for _, job := range l.Jobs() {
		equal(t, "worktree", job.Worktree, l.Dir+"-worktrees/"+strings.ReplaceAll(*job.Label, "/", "-"))
		equal(t, "directory", l.launchOf(string(job.JobID)).Dir, job.Worktree)
		equal(t, "branch", l.Git(job.Worktree, "branch", "--show-current"), *job.Label)
	}
	spawn := []string{"agent", "spawn", "--provider", "full", "--task", "x", "--worktree"}
	contains(t, l.Fails(ctl.WorktreeCreateFailed, append(spawn, "fix-0")...), "already holds fix/0")
	contains(t, l.Fails(ctl.WorktreeCreateFailed, append(spawn, "main")...), "main folder")
}

func TestWorktreesAreReusedAndBranchFromTheCallersHead(t *testing.T) {
	l := newLead(t)
	l.InitRepo()
	first, _ := l.ready("full", "--worktree", "first")
	dir := l.Result(first).Job.Worktree
	l.Git(dir, "commit", "--quiet", "--allow-empty", "--message=In the first")
	nested := l.Result(l.Spawn("full", "x", "--cwd", dir, "--worktree", "nested")).Job.Worktree
	equal(t, "folder", nested, l.Dir+"-worktrees/nested")
	equal(t, "head", l.Git(nested, "log", "-1", "--format=%s"), "In the first")

	l.Ctl("agent", "close", first)
	rig.Must(t, os.RemoveAll(dir))
	l.Fails(ctl.NotAGitRepository, "agent", "diff", first)
	l.ready("full", "--worktree", "first")
	equal(t, "head after the folder was deleted", l.Git(dir, "log", "-1", "--format=%s"), "In the first")

	l.Write(l.Dir+"-worktrees/taken/notes", "mine")
	l.Fails(ctl.WorktreeCreateFailed, "agent", "spawn", "--provider", "full", "--task", "x", "--worktree", "taken")
	equal(t, "a branch left by the failure", l.Git(l.Dir, "branch", "--list", "taken"), "")
}

func TestDiffCoversCommittedUncommittedAndNewFiles(t *testing.T) {
	l := newLead(t)
	l.InitRepo()
	earlier, _ := l.ready("full", "--worktree", "fix")
	dir := l.Result(earlier).Job.Worktree
	l.Write(dir+"/.gitignore", "*.log\n")
	job, _ := l.ready("full", "--worktree", "fix")
	contains(t, l.Ctl("agent", "diff", job), `"files":[],"diff":""`)

	l.Write(dir+"/committed", "one\n")
	l.Git(dir, "add", "committed")
	l.Git(dir, "commit", "--quiet", "--message=Add one")
	l.Write(dir+"/README", "changed\n")
	l.Write(dir+"/新しい file", "new\n")
	l.Write(dir+"/ignored.log", "noise\n")
	status := l.Git(dir, "status", "--short")
	l.Ctl("agent", "close", job)
	diff := rig.Reply[ctl.AgentDiff](l.Rig, "agent", "diff", job)
	equal(t, "files", strings.Join(diff.Files, ","), "README,committed,新しい file")
	for _, part := range []string{"-hello\n+changed\n", "+one\n", "+new\n", "b/新しい file"} {
		contains(t, diff.Diff, part)
	}
	equal(t, "the worker's status", l.Git(dir, "status", "--short"), status)

	plain, _ := l.ready("full")
	l.Fails(ctl.InvalidRequest, "agent", "diff", plain)
}
