package teams

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func (l Lead) finish(args ...string) ctl.FinishedJob {
	l.T.Helper()
	return rig.Reply[ctl.AgentsFinished](l.Rig, append([]string{"agent", "finish"}, args...)...).Jobs[0]
}

// stateOf is all that a failure must leave alone in some checkouts.
func (l Lead) stateOf(dirs ...string) (state string) {
	l.T.Helper()
	for _, dir := range dirs {
		state += l.sh(`cd ` + dir + `; git rev-parse HEAD; git status --short; git diff; git diff --cached; find . -type f ! -path './.git/*' -exec cksum {} +`)
	}
	return state
}

func (l Lead) expectNothingLeft() {
	l.T.Helper()
	check.Equal(l.T, []any{len(rig.Reply[ctl.List](l.Rig, "list").Panes), rig.Exists(l.Dir + "-worktrees"), l.sh(`git branch; git worktree list | wc -l | xargs`)}, []any{0, false, "* main\n1"})
}

func TestEachWayToFinish(t *testing.T) {
	l := newRepo(t)
	l.worked("ahead", "echo a >a # 最初の行")
	l.worked("beside", "echo b >b; git add b; git commit -qm 'Add b'; echo c >c")
	l.worked("squashed", "echo d >d; git add d; git commit -qm 'Add d'; echo e >e")
	l.worked("kept", "echo k >k")
	l.worked("dropped", "echo x >x; git add x; git commit -qm x; echo y >y")
	l.worked("idle", "true")

	equal(t, "a fast-forward", l.finish("ahead", "--merge").Commit, l.sh(`git rev-parse HEAD`))
	merged := l.finish("beside", "--merge")
	l.finish("squashed", "--squash", "--message", "Add d and e\n\n#12 $(x)")
	equal(t, "history", l.sh(`git log --first-parent --format='%an %B'`), "Lead Add d and e\n\n#12 $(x)\n\nLead Merge branch 'beside'\n\nLead run echo a >a # 最初の行\n\nTest Begin")
	equal(t, "commit", merged.Commit, l.sh(`git rev-parse HEAD^`))
	equal(t, "nothing to land", l.finish("idle", "--squash"), ctl.FinishedJob{JobID: l.Result("idle").Job.JobID})
	ref := l.finish("dropped", "--discard").RecoverAs
	equal(t, "what was discarded", l.sh(`git gc -q --prune=now; git show `+ref+`:x `+ref+`:y`), "x\ny")
	equal(t, "kept", l.finish("kept", "--keep").Commit, l.sh(`git rev-parse kept`))
	equal(t, "files", l.sh(`ls | xargs; git status --short; git show kept:k`), "README a b c d e\nk")

	// Its folder and branch are another job's now, and a repeat must not touch them.
	again := l.Await(l.Spawn("full", "run touch later", "--worktree", "beside"), "completed", ctl.Succeeded)
	equal(t, "a repeat", l.finish("beside", "--merge"), merged)
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "finish", "dropped", "--merge"), ref)
	check.Equal(t, l.diff("beside").Files, []string{"b", "c"})
	l.Ctl("agent", "finish", string(again.JobID), "kept", "--merge")
	equal(t, "files", l.sh(`ls | xargs`), "README a b c d e k later")
	l.expectNothingLeft()
	contains(t, l.Answer("beside"), "output:")
}

func TestFinishRefusesAndChangesNothing(t *testing.T) {
	l := newRepo(t)
	dir := l.worked("fix", "echo fixed >README; git add README; echo new >new")
	plain, _ := l.ready("full")
	finish := []string{"agent", "finish", "fix"}
	l.Fails(ctl.InvalidRequest, finish...)
	l.Fails(ctl.InvalidRequest, append(finish, "--merge", "--keep")...)
	l.Fails(ctl.InvalidRequest, append(finish, plain, "--merge")...)
	l.Fails(ctl.JobNotFound, append(finish, "nobody", "--merge")...)
	l.Ctl("agent", "close", plain)

	l.Ctl("send", l.PaneOf("fix"), "hold", "--enter")
	l.Fails(ctl.AgentBusy, append(finish, "--discard")...)
	l.release("fix")
	l.Wait(l.PaneOf("fix"), "--until", "idle")
	reviewer := l.Spawn("full", "hold", "--cwd", dir)
	contains(t, l.Fails(ctl.AgentBusy, append(finish, "--merge")...), "same worktree")
	l.Ctl("agent", "close", reviewer)

	for _, c := range []struct {
		upset, undo string
		code        ctl.Code
		message     string
	}{
		{`echo other >README; git commit -qam Other`, `git reset -q --hard HEAD^`, ctl.MergeConflict, "in README;"},
		{`printf '#!/bin/sh\necho 行が長い; exit 1' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`, `rm .git/hooks/pre-commit`, ctl.FinishFailed, "行が長い"},
		{`git switch -qc elsewhere`, `git switch -q main; git branch -d elsewhere`, ctl.FinishFailed, "main, the branch to land on, is not checked out"},
		{`git branch -m main trunk`, `git branch -m trunk main`, ctl.FinishFailed, "--onto"},
		{`mv ~/.gitconfig ~/away; git config user.useConfigOnly true`, `mv ~/away ~/.gitconfig`, ctl.FinishFailed, "user.email"},
	} {
		l.sh(c.upset)
		before := l.stateOf(l.Dir, dir)
		for _, way := range []string{"--merge", "--squash"} {
			contains(t, l.Fails(c.code, append(finish, way)...), c.message)
			equal(t, c.upset, l.stateOf(l.Dir, dir), before)
		}
		l.sh(c.undo)
	}
	l.Send("fix", "say still here")
	l.Answers("fix", "still here")
	l.finish("fix", "--merge")
	equal(t, "files", l.sh(`cat README new`), "fixed\nnew")
	l.expectNothingLeft()
}

func TestFinishSparesAPersonsUncommittedWork(t *testing.T) {
	l := newRepo(t)
	l.sh(`echo 1 >staged; echo 1 >edited; git add .; git commit -qm More; git config merge.autoStash true`)
	l.worked("fix", "echo fixed >README; echo theirs >new; echo theirs >local.conf")
	for _, c := range [][2]string{
		{`echo mine >README`, `git checkout -q README`}, {`echo mine >README; git add README`, `git reset -q --hard`}, {`echo mine >new`, `rm new`},
		{`echo mine >local.conf; echo local.conf >>.git/info/exclude`, `rm local.conf`},
	} {
		l.sh(c[0])
		before := l.stateOf(l.Dir)
		for _, way := range []string{"--merge", "--squash"} {
			check.Match(t, l.Fails(ctl.FinishFailed, "agent", "finish", "fix", way), "unchanged.*(README|new|local.conf)")
			equal(t, c[0], l.stateOf(l.Dir), before)
		}
		l.sh(c[1])
	}
	l.sh(`echo 2 >staged; git add staged; echo 2 >edited; touch notes`)
	l.finish("fix", "--squash")
	equal(t, "status", l.sh(`echo ,; git status --short; git stash list; git show --format= --name-only`), ",\n M edited\nM  staged\n?? notes\nREADME\nlocal.conf\nnew")
}

func TestTheCommitThatLandsGoesThroughTheHooks(t *testing.T) {
	l := newRepo(t)
	l.worked("fix", "touch a; git add a; git commit -qm 'Add a'; touch b; git add b; git commit -qm 'Add b'")
	l.sh(`git commit -q --allow-empty -m Meanwhile`)
	for way, hook := range map[string]string{"--merge": "pre-merge-commit", "--squash": "pre-commit"} {
		path := l.Write(".git/hooks/"+hook, "#!/bin/sh\nexit 1\n")
		contains(t, l.Fails(ctl.FinishFailed, "agent", "finish", "fix", way), hook)
		rig.Must(t, os.Remove(path))
	}
	l.Write(".git/hooks/commit-msg", "#!/bin/sh\necho 'Checked: yes' >>\"$1\"\n")
	l.finish("fix", "--squash")
	check.Match(t, l.sh(`git log -1 --format=%B`), `\Arun touch a.*…\n\n- Add a\n- Add b\nChecked: yes\z`)
}

func TestAWorkerThatCannotRunGitResolvesAConflict(t *testing.T) {
	l := newRepo(t)
	for _, name := range []string{"a", "b", "c"} {
		l.worked(name, "echo "+name+" >README")
	}
	check.Match(t, l.Fails(ctl.MergeConflict, "agent", "finish", "a", "b", "c", "--merge"), `^job b: .* README.*Finished: a\. Not tried: c$`)
	for range 2 {
		check.Equal(t, rig.Reply[ctl.AgentUpdated](l.Rig, "agent", "update", "b").Conflicts, []string{"README"})
	}
	for _, way := range []string{"--merge", "--keep"} {
		contains(t, l.Fails(ctl.MergeConflict, "agent", "finish", "b", way), "markers in README")
	}
	l.Send("b", "run printf 'a\\nb\\n' >README")
	l.Answer("b")
	equal(t, "its own change", l.diff("b").Added, 1)
	l.finish("b", "--merge")
	equal(t, "merged", l.sh(`cat README; git log -1 --format=%B`), "a\nb\nMerge branch 'main' into b")

	l.Ctl("agent", "update", "c")
	l.finish("c", "--discard")
	l.expectNothingLeft()
}

func TestFinishRemovesOnlyWhatMyttyMadeAndNothingNeeds(t *testing.T) {
	l := newRepo(t)
	l.sh(`git branch theirs; git worktree add -q ../own`)
	own := l.worked("own", "touch 1")
	contains(t, l.finish("own", "--discard").Note, "no record")
	equal(t, "its file", rig.Exists(own+"/1"), true)
	dir := l.worked("theirs", "touch 2")
	contains(t, l.finish("theirs", "--merge").Note, "the branch stays")
	check.Equal(t, []any{rig.Exists(dir), l.sh(`git branch --list theirs`)}, []any{false, "theirs"})

	dir = l.worked("nested", "touch 3; git init -q inner; touch inner/work")
	contains(t, l.finish("nested", "--merge").Note, "inner/ is a repository")
	equal(t, "its work", rig.Exists(dir+"/inner/work"), true)

	dir = l.worked("shared", "touch 4")
	editor := l.Open("--cwd", dir, "--", "cat")
	contains(t, l.finish("shared", "--merge").Note, editor)
	l.Ctl("close-pane", editor)
	check.Equal(t, []any{l.finish("shared", "--merge").Note, rig.Exists(dir)}, []any{"", false})

	// What a program writes as its pane closes is not lost.
	dir = l.worked("late", `touch 5; (trap 'touch 6; exit' HUP TERM; touch ../armed; while :; do sleep 1 & wait; done) >/dev/null 2>&1 &`)
	l.AwaitFile("../work-worktrees/armed")
	contains(t, l.finish("late", "--merge").Note, "changes that are nowhere else")
	l.finish("late", "--merge")
	check.Equal(t, []any{rig.Exists(dir), l.sh(`ls | xargs`)}, []any{false, "2 3 4 5 6 README"})

	l.worked("left", "touch 7; git add 7; git commit -qm 7; git switch -qc other main; touch 8")
	contains(t, l.finish("left", "--merge").Note, "commits that the worktree had not")
	equal(t, "both", l.sh(`git cat-file -t left:7; git cat-file -t main:8`), "blob\nblob")
}

func TestFinishWorksAgainAfterAKillAtAnyStep(t *testing.T) {
	t.Parallel()
	// The last two are the fast-forward of main, and the removal of the branch.
	for hook, when := range map[string]string{"pre-commit": "true", "post-commit": "true", "commit-msg": `[ "${1##*/}" = MYTTY_MSG ]`, "post-merge": "true",
		"reference-transaction": `[ $1 = prepared ] && grep -q ' 0\{40\} refs/heads/fix'`} {
		for _, way := range []string{"--merge", "--squash"} {
			t.Run(hook+way, func(t *testing.T) {
				l := newRepo(t)
				l.worked("fix", "echo fixed >README")
				l.sh(`git commit -q --allow-empty -m Meanwhile; touch mine`)
				l.Write(".git/hooks/"+hook, fmt.Sprintf("#!/bin/sh\n%s || exit 0\nrm \"$0\"; echo $PPID >%s/git; kill -9 %d\n", when, l.Home, l.Status().PID))
				contains(t, l.Fails(ctl.ServerNotRunning, "agent", "finish", "fix", way), "may have been carried out")
				l.sh(`while ps -o stat= -p $(cat ~/git) | grep -qv Z; do sleep 0.01; done`)
				l.finish("fix", way)
				equal(t, "main", l.sh(`cat README; git status --short; git rev-list --count --first-parent HEAD`), "fixed\n?? mine\n3")
				l.expectNothingLeft()
			})
		}
	}
}

func TestFinishAfterARebootOrWithTheFolderGone(t *testing.T) {
	l := newRepo(t)
	l.worked("rebooted", "touch a")
	rig.Must(t, os.RemoveAll(l.worked("deleted", "touch b; git add b; git commit -qm b")))
	l.crash(`"deleted"`)
	l.Ctl("agent", "finish", "rebooted", "deleted", "--merge")
	equal(t, "files", l.sh(`ls | xargs`), "README a b")
	l.expectNothingLeft()
	l.Fails(ctl.InvalidCwd, "agent", "resume", "rebooted")
}

func TestFinishesAndSpawnsRace(t *testing.T) {
	l := newRepo(t)
	for i := range 6 {
		l.worked(fmt.Sprint("w", i), fmt.Sprint("touch ", i))
	}
	var all sync.WaitGroup
	for i := range 6 {
		all.Go(func() {
			equal(t, "finish", l.Run("mytty-ctl", "agent", "finish", fmt.Sprint("w", i), []string{"--merge", "--squash"}[i%2]).Stderr, "")
		})
		all.Go(func() {
			equal(t, "spawn", l.Run("mytty-ctl", "agent", "spawn", "--provider", "full", "--task", "x", "--worktree", fmt.Sprint("n", i)).Stderr, "")
			equal(t, "prune", l.Run("mytty-ctl", "agent", "prune").Stderr, "")
		})
	}
	all.Wait()
	equal(t, "files", l.sh(`ls | xargs; git status --short; ls ../work-worktrees | xargs`), "0 1 2 3 4 5 README\nn0 n1 n2 n3 n4 n5")
}

func TestPrune(t *testing.T) {
	l := newRepo(t)
	commit := "touch $(basename $PWD); git add .; git commit -qm work"
	for branch, script := range map[string]string{"merged": commit, "squashed": commit, "empty": "true", "ahead": commit, "dirty": "touch x", "locked": "git worktree lock ."} {
		l.worked(branch, script)
	}
	l.Ctl("agent", "close", "--finished")
	l.worked("open", "true")
	l.sh(`git merge -q merged; git merge -q --squash squashed; git commit -qm Squashed; git worktree add -q ../work-worktrees/by-hand`)
	other := Lead{rig.New(t)}
	other.Env, other.Dir = append(l.Env[:len(l.Env):len(l.Env)], "MYTTY_CONTROL_SOCKET="+other.Socket), l.Dir
	other.worked("another-servers", "true")

	names := func(worktrees []ctl.Worktree) (all string) {
		for _, w := range worktrees {
			all += filepath.Base(w.Directory) + " " + w.Note + "\n"
		}
		return all
	}
	before := l.sh(`ls ../work-worktrees; git branch`)
	dry := rig.Reply[ctl.AgentsPruned](l.Rig, "agent", "prune", "--dry-run")
	equal(t, "after a dry run", l.sh(`ls ../work-worktrees; git branch`), before)
	equal(t, "removed", strings.Join(strings.Fields(names(dry.Removed)), " "), "empty merged squashed")
	check.Match(t, names(dry.Kept), `\Aahead .*not on main\nanother-servers .*server at.*\ndirty .*nowhere else\nlocked .*locked\nopen .*is open there\n\z`)
	check.Equal(t, Decode[ctl.AgentsPruned](l, l.sh(`cd; mytty-ctl agent prune`)), dry)
	const left = "ahead another-servers by-hand dirty locked "
	equal(t, "left", l.sh(`ls ../work-worktrees | xargs; git branch --format='%(refname:short)' | xargs`), left+"open\n"+left+"main open")
}
