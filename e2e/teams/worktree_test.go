package teams

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// newRepo returns a lead in a repository, who has an identity to commit with.
func newRepo(t *testing.T) Lead {
	l := newLead(t)
	l.InitRepo()
	l.Write(l.Home+"/.gitconfig", "[user]\nname = Lead\nemail = lead@example.com\n")
	return l
}

// worked returns the worktree of a finished job that ran a script there. Its label is its branch.
func (l Lead) worked(branch, script string, flags ...string) string {
	l.T.Helper()
	job := l.Spawn("full", "run "+script, append([]string{"--worktree", branch, "--label", branch}, flags...)...)
	l.Answer(job)
	return l.Result(job).Job.Worktree
}

// sh runs a script in the rig's folder, which must succeed.
func (l Lead) sh(script string) string {
	l.T.Helper()
	result := l.Run("bash", "-euc", script)
	if result.Code != 0 {
		l.T.Fatalf("%s: %+v", script, result)
	}
	return strings.TrimSpace(result.Stdout)
}

func (l Lead) diff(args ...string) ctl.AgentDiff {
	l.T.Helper()
	return rig.Reply[ctl.AgentDiff](l.Rig, append([]string{"agent", "diff"}, args...)...)
}

func TestAWorktreeIsBesideItsCheckoutWhereverGitKeepsItsOwnFiles(t *testing.T) {
	l := newRepo(t)
	l.sh(`git clone -q . ../origin; git -c protocol.file.allow=always submodule -q add ../origin sub; git clone -q --separate-git-dir ../kept.git ../origin ../apart`)
	for _, checkout := range []string{l.Dir + "/sub", filepath.Dir(l.Dir) + "/apart"} {
		name := filepath.Base(checkout)
		dir := l.worked(name+"1", "echo one >one", "--cwd", checkout)
		equal(t, "folder", dir, checkout+"-worktrees/"+name+"1")
		equal(t, "from that one", l.worked(name+"2", "echo two >two", "--cwd", dir), checkout+"-worktrees/"+name+"2")
		l.Ctl("agent", "finish", name+"2", name+"1", "--merge")
		check.Equal(t, []bool{rig.Exists(checkout + "/one"), rig.Exists(checkout + "/two"), rig.Exists(checkout + "-worktrees")}, []bool{true, true, false})
	}
}

func TestWhereANewBranchStarts(t *testing.T) {
	l := newRepo(t)
	l.sh(`git clone -q . ../origin; git remote add origin ../origin; git tag v1; git branch release; git commit -q --allow-empty -m Newer
		cd ../origin; git checkout -qb feat; git commit -q --allow-empty -m Theirs; git branch twice; cd ../work; git fetch -q origin`)
	subject := func(dir string) string { return l.Git(dir, "log", "-1", "--format=%s") }
	remote := l.worked("feat", "true")
	check.Equal(t, []string{subject(remote), l.Git(remote, "rev-parse", "--abbrev-ref", "@{upstream}")}, []string{"Theirs", "origin/feat"})
	for base, onto := range map[string]string{"v1": "main", "HEAD~1": "main", "release": "release", "origin/main": "main"} {
		branch := "from-" + strings.NewReplacer("~", "", "/", "").Replace(base)
		equal(t, base, subject(l.worked(branch, "true", "--base", base)), "Begin")
		equal(t, "to land on", l.diff(branch).Onto, onto)
	}
	equal(t, "upstreams", l.sh(`git config --get-regexp 'branch\..*\.merge'`), "branch.feat.merge refs/heads/feat")

	spawn := []string{"agent", "spawn", "--provider", "full", "--task", "x"}
	l.sh(`git remote add fork ../origin; git fetch -q fork`)
	contains(t, l.Fails(ctl.WorktreeCreateFailed, append(spawn, "--worktree", "twice")...), "fork/twice, origin/twice")
	l.Fails(ctl.InvalidWorktreeBranch, append(spawn, "--worktree", "x", "--base", "nowhere")...)
	l.Fails(ctl.InvalidWorktreeBranch, append(spawn, "--worktree", "x", "--base=--all")...)
	l.Fails(ctl.InvalidRequest, append(spawn, "--base", "main")...)
}

func TestACheckoutHookHoldsUpNoOtherSpawn(t *testing.T) {
	l := newRepo(t)
	l.sh(`git clone -q . ../other; mkfifo ../background ../foreground`)
	root := filepath.Dir(l.Dir)
	l.Write(".git/hooks/post-checkout", "#!/bin/sh\ncat "+root+"/background &\n")
	l.worked("first", "true")
	l.sh(`echo >../background`)

	l.Write(".git/hooks/post-checkout", "#!/bin/sh\ntouch "+l.Dir+"/began; cat "+root+"/foreground; echo no licence >&2; exit 1\n")
	slow := l.Background("mytty-ctl", "agent", "spawn", "--provider", "full", "--task", "x", "--worktree", "slow")
	l.AwaitFile("began")
	l.worked("elsewhere", "true", "--cwd", root+"/other")
	l.sh(`echo >../foreground`)
	check.Match(t, slow().Stderr, "worktree-create-failed: no licence")
	check.Equal(t, []any{rig.Exists(l.Dir + "-worktrees/slow"), l.sh(`git branch --list slow`)}, []any{false, ""})
}

func TestIncludedFilesAreCopiedAndNeverCommitted(t *testing.T) {
	l := newRepo(t)
	l.sh(`printf '.env*\nlocal/\n*.log\n' >.gitignore; git add .gitignore; git commit -qm Ignore; echo secret.key >>.gitignore
		mkdir -p local/深い; echo KEY=1 >.env; chmod 600 .env; ln -s .env .env.link; echo x >local/深い/設定; echo k >secret.key; touch .env.prod a.log notes.txt`)
	l.Write(".worktreeinclude", "\ufeff.env*\r\n\r\n# Not this one.\r\n!.env.prod\r\nlocal/\rnotes.txt\r\n*.key\r\n")
	dir := l.worked("fix", "echo new >new")
	equal(t, "files", l.sh(`cd `+dir+`; find . ! -type d ! -name .git | LC_ALL=C sort | xargs; readlink .env.link; ls -l .env | cut -c1-10`),
		"./.env ./.env.link ./.gitignore ./README ./local/深い/設定 ./new ./secret.key\n.env\n-rw-------")
	check.Equal(t, l.diff("fix", "--branch").Files, []string{"new"})
	l.Ctl("agent", "finish", "fix", "--merge")
	equal(t, "committed", l.sh(`git ls-files | xargs`), ".gitignore README new")
	equal(t, "the worktree is left", rig.Exists(dir), false)
}

func TestADiffAppliesWhateverTheFiles(t *testing.T) {
	l := newRepo(t)
	l.Git(l.Dir, "config", "core.safecrlf", "true")
	l.Git(l.Dir, "config", "core.autocrlf", "input")
	dir := l.worked("odd", `printf 'a\r\n' >dos; printf '\0\1\2' >binary; printf '\223\372\226\173\n' >sjis; git init -q inner; touch inner/file; mv README 'new name'`)
	diff := l.diff("odd")
	check.Equal(t, diff.Files, []string{"README", "binary", "dos", "new name", "sjis"})
	check.Equal(t, []int{diff.Added, diff.Removed}, []int{2, 0})
	l.sh(`mytty-ctl agent diff odd --plain | git apply; cmp binary ` + dir + `/binary; cmp sjis ` + dir + `/sjis; test -f 'new name'`)
	check.Match(t, l.Ctl("agent", "diff", "odd", "--stat", "--plain"), `README => new name +\|(.|\n)*4 files changed, 2 insertions`)

	l.worked("long", "seq 20000 >numbers")
	cut := l.diff("long", "--max-bytes", "1000")
	check.Equal(t, []any{len(cut.Diff) <= 1000, cut.OmittedBytes > 100_000, cut.Added}, []any{true, true, 20000})
	check.Match(t, cut.Diff, `(?s)\Adiff --git.*left out.*\+20000\n\z`)
}

func TestADiffIsTheWorkersOwnWhateverItTakesIn(t *testing.T) {
	l := newRepo(t)
	commit := func(name string) string {
		return "echo x >" + name + "; git add " + name + "; git commit -qm " + name + "; "
	}
	scripts := map[string]string{
		"merges": commit("own") + "git merge -q --no-edit main", "rebases": commit("own") + "git rebase -q main",
		"catches-up": "echo x >own; git merge -q main", "half-way": commit("own") + "git merge -q --no-commit main",
	}
	for branch := range scripts {
		l.worked(branch, "true")
	}
	l.sh(commit("others"))
	for branch, script := range scripts {
		l.Send(branch, "run "+script+"; ls others")
		contains(t, l.Answer(branch)+"\n", "others\n")
		check.Equal(t, l.diff(branch).Files, []string{"own"})
	}
	l.Git(l.Dir, "merge", "--quiet", "merges")
	check.Equal(t, l.diff("merges").Files, []string{"own"})
	check.Equal(t, l.diff("merges", "--branch").Files, []string{})

	l.Ctl("agent", "close", "--finished")
	l.worked("earlier", commit("first"))
	l.Ctl("agent", "close", "earlier")
	l.worked("earlier", "echo x >second")
	check.Equal(t, l.diff("earlier").Files, []string{"second"})
	check.Equal(t, l.diff("earlier", "--branch").Files, []string{"first", "second"})
}

func TestADiffNamesOverlapsAndConflicts(t *testing.T) {
	l := newRepo(t)
	l.worked("a", "echo a >README; touch only-a")
	l.worked("b", "git mv README moved")
	l.worked("c", "touch only-c")
	busy := l.Await(l.Spawn("full", "hold", "--worktree", "busy"), "running", ctl.Running)
	l.Write(busy.Worktree+"/only-a", "too")
	check.Equal(t, l.diff("a").Overlaps, []ctl.Overlap{
		{JobID: l.Result("b").Job.JobID, Label: new("b"), Files: []string{"README"}}, {JobID: busy.JobID, Files: []string{"only-a"}},
	})
	contains(t, l.Ctl("agent", "diff", "c"), `"overlaps":[]`)
	l.Ctl("agent", "close", "b", string(busy.JobID))
	l.sh(`echo main >README; git commit -qam Meanwhile`)
	diff := l.diff("a")
	check.Equal(t, []any{len(diff.Overlaps), diff.Conflicts}, []any{0, []string{"README"}})
}
