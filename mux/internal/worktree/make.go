package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// Ensure returns the worktree for a branch of dir's repository, making either if need be.
// A new branch starts at base, if that is given. The worktree is not removed until release is called.
func (m *Maker) Ensure(dir, branch, base string, env []string) (_ Tree, release func(), _ error) {
	// A half-made worktree is worse than a slow reply, so nothing cancels this.
	g := newGit(context.Background(), dir, env)
	if _, err := exec.LookPath("git"); err != nil {
		return Tree{}, nil, ctl.WorktreeCreateFailed.Errorf("git is not on the server's PATH")
	}
	// The command expands shorthands such as @{-1}, so a name must come back unchanged.
	if name, err := g.text("check-ref-format", "--branch", branch); err != nil || name != branch || branch == "@" {
		return Tree{}, nil, ctl.InvalidWorktreeBranch.Errorf("%q is not a valid branch name", branch)
	}
	repo, err := g.repository()
	if err != nil {
		return Tree{}, nil, ctl.NotAGitRepository.Errorf("%s: %v; --worktree needs a directory in a repository", dir, err)
	}
	if base != "" && g.resolve(base+"^{commit}") == "" {
		return Tree{}, nil, ctl.InvalidWorktreeBranch.Errorf("--base %q is no branch, tag or commit of %s", base, dir)
	}
	defer m.takeTurn(repo)()
	tree, err := m.checkOut(g, branch, base)
	if err != nil {
		return Tree{}, nil, ctl.WorktreeCreateFailed.Errorf("%v", err)
	}
	return tree, m.promise(tree.Dir), nil
}

// repository returns the name that turns are taken at. Unlike a list of worktrees, it can be had while one is being made.
func (g git) repository() (string, error) {
	return g.text("rev-parse", "--path-format=absolute", "--git-common-dir")
}

// checkOut takes git in the caller's folder.
func (m *Maker) checkOut(g git, branch, base string) (Tree, error) {
	checkouts, err := g.checkouts()
	if err != nil {
		return Tree{}, err
	}
	main := checkouts[0]
	if main.branch == branch {
		return Tree{}, errors.New(branch + " is checked out in the main folder, " + main.dir + "; name another branch")
	}
	t := Tree{Origin: Origin{Repo: main.dir, Branch: branch, Onto: g.ontoFor(branch, base)}}
	t.Dir = find(checkouts, func(c checkout) bool { return c.branch == branch && !c.missing }).dir
	if t.Dir == "" {
		t.Dir = filepath.Join(main.dir+besideSuffix, strings.ReplaceAll(branch, "/", "-"))
		t.Made = true
		t.MadeBranch = g.tipOf(branch) == ""
		err = m.add(g, t, base, checkouts)
	} else {
		err = m.reuse(g.in(t.Dir), &t, base)
	}
	if err != nil {
		return Tree{}, err
	}
	now, err := g.in(t.Dir).snapshot()
	t.Base = now.tree
	t.Head = now.head
	return t, err
}

// ontoFor returns the local branch that base stands for, or else the caller's.
func (g git) ontoFor(branch, base string) string {
	onto := g.branch()
	ref, _ := g.text("rev-parse", "--symbolic-full-name", "--verify", "--end-of-options", cmp.Or(base, "HEAD"))
	if local, isLocal := strings.CutPrefix(ref, heads); isLocal {
		onto = local
	} else if follower := g.followerOf(ref); follower != "" {
		onto = follower
	}
	if onto == branch {
		return ""
	}
	return onto
}

// followerOf returns the local branch that tracks a remote one of the same name, if any.
func (g git) followerOf(ref string) string {
	pairs, _ := g.text("for-each-ref", "--format=%(upstream) %(refname:lstrip=2)", heads)
	for pair := range strings.SplitSeq(pairs, "\n") {
		upstream, local, _ := strings.Cut(pair, " ")
		if upstream == ref && strings.HasSuffix(ref, "/"+local) {
			return local
		}
	}
	return ""
}

// reuse has a job take over what is known of a worktree that is already there.
func (m *Maker) reuse(g git, t *Tree, base string) error {
	old, isOurs := g.readMark()
	if !isOurs {
		return nil
	}
	t.Made = true
	t.MadeBranch = old.MadeBranch && old.Branch == t.Branch
	if base == "" {
		t.Onto = cmp.Or(old.Onto, t.Onto)
	}
	return g.writeMark(mark{Socket: m.Socket, Origin: t.Origin, Included: old.Included})
}

// add makes a worktree, and with t.MadeBranch its branch if there is none. If it fails, it leaves neither.
func (m *Maker) add(g git, t Tree, base string, checkouts []checkout) error {
	if other := find(checkouts, func(c checkout) bool { return c.dir == t.Dir && c.branch != t.Branch }); other.dir != "" {
		return errors.New(other.dir + " already holds " + cmp.Or(other.branch, "a detached HEAD") + "; name another branch")
	}
	// git would make the branch before it noticed.
	if entries, _ := os.ReadDir(t.Dir); len(entries) > 0 {
		return errors.New(t.Dir + " has files and is no worktree; move it, or name another branch")
	}
	if err := makeParent(t.Dir); err != nil {
		return err
	}
	command := []string{"worktree", "add", "--quiet"}
	if slices.ContainsFunc(checkouts, func(c checkout) bool { return c.branch == t.Branch && c.missing }) {
		command = append(command, "--force") // someone deleted the folder, and git still has it on record
	}
	start, isNew := t.Branch, g.tipOf(t.Branch) == ""
	if isNew {
		var tracking string
		var err error
		start, tracking, err = g.startOf(t.Branch, base)
		if err != nil {
			return err
		}
		command = append(command, tracking, "-b", t.Branch)
	}
	err := g.run(append(command, "--", t.Dir, start)...)
	if err == nil {
		err = m.furnish(g, t)
	}
	if err != nil { // as when its post-checkout hook fails
		_ = g.run("worktree", "remove", "--force", t.Dir)
		if isNew {
			_ = g.run("branch", "--delete", "--force", t.Branch)
		}
	}
	return err
}

// makeParent lets git find its record of a worktree whose folder is gone.
func makeParent(dir string) error { return os.MkdirAll(filepath.Dir(dir), 0o777) }

// startOf returns where a new branch starts, and the flag that says whether it tracks that.
func (g git) startOf(branch, base string) (start, tracking string, err error) {
	listed, _ := g.text("for-each-ref", "--format=%(refname:lstrip=2)", "refs/remotes/*/"+branch)
	remotes := strings.Fields(listed)
	preferred, _ := g.text("config", "checkout.defaultRemote")
	if len(remotes) == 1 {
		base = cmp.Or(base, remotes[0])
	} else if slices.Contains(remotes, preferred+"/"+branch) {
		base = cmp.Or(base, preferred+"/"+branch)
	}
	switch {
	case slices.Contains(remotes, base):
		return "refs/remotes/" + base, "--track", nil
	case base == "" && len(remotes) > 1:
		return "", "", fmt.Errorf("%s could be any of %s; name one with --base", branch, strings.Join(remotes, ", "))
	}
	start = g.resolve(cmp.Or(base, "HEAD") + "^{commit}")
	if start == "" {
		return "", "", errors.New("the repository has no commit to branch from; make one first")
	}
	return start, "--no-track", nil
}

func (m *Maker) furnish(g git, t Tree) error {
	included, err := g.include(t.Dir)
	if err != nil {
		return fmt.Errorf("%s: %w", includeFile, err)
	}
	return g.in(t.Dir).writeMark(mark{Socket: m.Socket, Origin: t.Origin, Included: included})
}
