// Package worktree gives workers git worktrees of their own, through the git program.
// It never removes one.
package worktree

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mytty-go/mytty/ctl"
)

// Tree is a worktree as a job found it.
type Tree struct {
	Dir  string
	Base string // the git tree of all its files at that time
	env  []string
}

// Maker makes worktrees one at a time, since git's own locks fail instead of waiting.
type Maker struct{ mu sync.Mutex }

func (t Tree) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", t.Dir}, args...)...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = t.env, &stderr
	out, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = errors.New(strings.Join(strings.Fields(stderr.String()), " "))
	}
	return string(out), err
}

// A checkout is one entry of "git worktree list".
type checkout struct {
	dir, branch string
	missing     bool
}

func parseCheckouts(porcelain string) (list []checkout) {
	for line := range strings.Lines(porcelain) {
		switch key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); key {
		case "worktree":
			list = append(list, checkout{dir: value})
		case "branch":
			list[len(list)-1].branch = strings.TrimPrefix(value, "refs/heads/")
		case "prunable":
			list[len(list)-1].missing = true
		}
	}
	return list
}

// Ensure returns the worktree for a branch of dir's repository, making either if need be.
func (m *Maker) Ensure(dir, branch string, env []string) (Tree, error) {
	// A half-made worktree is worse than a slow reply, so nothing cancels this.
	ctx := context.Background()
	// A lead inside a git hook has variables that would point every call at its own checkout.
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_DIR=") || strings.HasPrefix(entry, "GIT_WORK_TREE=") || strings.HasPrefix(entry, "GIT_INDEX_FILE=")
	})
	repo := Tree{Dir: dir, env: env}
	if _, err := exec.LookPath("git"); err != nil {
		return Tree{}, ctl.WorktreeCreateFailed.Errorf("git is not on the server's PATH")
	}
	// The command expands shorthands such as @{-1}, so a name must come back unchanged.
	if name, err := repo.git(ctx, "check-ref-format", "--branch", branch); err != nil || name != branch+"\n" || branch == "@" {
		return Tree{}, ctl.InvalidWorktreeBranch.Errorf("%q is not a valid branch name", branch)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	porcelain, err := repo.git(ctx, "worktree", "list", "--porcelain")
	if err != nil {
		return Tree{}, ctl.NotAGitRepository.Errorf("%s: %v; --worktree needs a directory in a repository", dir, err)
	}
	checkouts := parseCheckouts(porcelain)
	tree := Tree{Dir: filepath.Join(checkouts[0].dir+"-worktrees", strings.ReplaceAll(branch, "/", "-")), env: env}
	if err = repo.checkOut(ctx, &tree, branch, checkouts); err == nil {
		tree.Base, err = tree.snapshot(ctx)
	}
	if err != nil {
		return Tree{}, ctl.WorktreeCreateFailed.Errorf("%v", err)
	}
	return tree, nil
}

// checkOut puts branch in tree's folder, or moves tree to the worktree that already has it.
func (t Tree) checkOut(ctx context.Context, tree *Tree, branch string, checkouts []checkout) error {
	add := []string{"worktree", "add", "--quiet"}
	for i, c := range checkouts {
		switch {
		case c.branch == branch && i == 0:
			return errors.New(branch + " is checked out in the main folder, " + c.dir + "; name another branch")
		case c.branch == branch && !c.missing:
			tree.Dir = c.dir
			return nil
		case c.branch == branch: // someone deleted the folder, and git still has it on record
			add = append(add, "--force")
		}
	}
	for _, c := range checkouts {
		if c.dir == tree.Dir && c.branch != branch {
			return errors.New(c.dir + " already holds " + cmp.Or(c.branch, "a detached HEAD") + "; name another branch")
		}
	}
	// git would make the branch before it noticed.
	if entries, _ := os.ReadDir(tree.Dir); len(entries) > 0 {
		return errors.New(tree.Dir + " has files and is no worktree; move it, or name another branch")
	}
	if _, err := t.git(ctx, "rev-parse", "--verify", "--quiet", "refs/heads/"+branch); err == nil {
		add = append(add, tree.Dir, branch)
	} else if _, err := t.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD"); err != nil {
		return errors.New("the repository has no commit to branch from; make one first")
	} else {
		add = append(add, "-b", branch, tree.Dir, "HEAD")
	}
	_, err := t.git(ctx, add...)
	return err
}

// snapshot returns a git tree of every file that is not ignored. It works on a
// copy of the index, so what the worker has staged stays as it is.
func (t Tree) snapshot(ctx context.Context) (string, error) {
	scratch, err := os.MkdirTemp("", "mytty-index")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	gitDir, err := t.git(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return "", err
	}
	index, copied := filepath.Join(strings.TrimSuffix(gitDir, "\n"), "index"), filepath.Join(scratch, "index")
	if err := copyIndex(index, copied); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	t.env = append(slices.Clip(t.env), "GIT_INDEX_FILE="+copied)
	if _, err := t.git(ctx, "add", "--all"); err != nil {
		return "", err
	}
	id, err := t.git(ctx, "write-tree")
	return strings.TrimSpace(id), err
}

// copyIndex keeps the modification time, by which git knows to recheck files changed in the same second.
func copyIndex(from, to string) error {
	info, statErr := os.Stat(from)
	data, err := os.ReadFile(from)
	if err = cmp.Or(statErr, err); err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// Diff returns the files that differ from Base, committed or not, and the patch.
func (t Tree) Diff(ctx context.Context) (files []string, patch string, err error) {
	now, err := t.snapshot(ctx)
	var names string
	if err == nil {
		names, err = t.git(ctx, "diff-tree", "-r", "--name-only", "-z", t.Base, now)
	}
	if err == nil {
		patch, err = t.git(ctx, "-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames", t.Base, now)
	}
	if err != nil {
		return nil, "", ctl.NotAGitRepository.Errorf("cannot compare %s: %v", t.Dir, err)
	}
	return strings.FieldsFunc(names, func(r rune) bool { return r == 0 }), patch, nil
}
