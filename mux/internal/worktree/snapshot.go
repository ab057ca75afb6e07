package worktree

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A snapshot is a checkout at one moment.
type snapshot struct {
	head    string
	merging string // the commit that is being merged in, if any
	tree    string // of every file that is not ignored, committed or not
}

func (g git) snapshot() (now snapshot, err error) {
	err = g.withAllStaged(func(_ git, staged snapshot) error {
		now = staged
		return nil
	})
	return now, err
}

// withAllStaged works on a copy of the index, so what the worker has staged stays as it is.
func (g git) withAllStaged(use func(git, snapshot) error) error {
	scratch, err := os.MkdirTemp("", "mytty-index")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	index, err := g.ownFile("index")
	if err != nil {
		return err
	}
	copied := filepath.Join(scratch, "index")
	if err := copyIndex(index, copied); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	g = g.with("GIT_INDEX_FILE=" + copied)
	if err := g.stageAll(); err != nil {
		return err
	}
	now := snapshot{head: g.resolve("HEAD"), merging: g.resolve("MERGE_HEAD")}
	now.tree, err = g.text("write-tree")
	if err != nil {
		return err
	}
	return use(g, now)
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

// stageAll leaves out a repository inside this one, of which git would take only a commit's id.
func (g git) stageAll() error {
	untracked, err := g.untracked()
	if err != nil {
		return err
	}
	ours, _ := g.readMark()
	paths := []string{"."}
	for _, name := range untracked {
		if _, isIncluded := slices.BinarySearch(ours.Included, name); isIncluded || isRepository(name) {
			paths = append(paths, ":(exclude,literal)"+name)
		}
	}
	return g.reading(strings.Join(paths, "\x00")).run("-c", "core.safecrlf=false", "add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul")
}

func (g git) untracked() ([]string, error) {
	return g.list("ls-files", "-z", "--others", "--exclude-standard")
}

// isRepository takes a name from a list of untracked files, which has no other folders.
func isRepository(name string) bool { return strings.HasSuffix(name, "/") }

func (g git) isClean(now snapshot) bool { return now.merging == "" && now.tree == g.treeOf(now.head) }

// asCommit returns a commit of a snapshot that is on no branch. It runs no hook, and needs no identity.
func (g git) asCommit(now snapshot) (string, error) {
	if g.isClean(now) {
		return now.head, nil
	}
	command := []string{"commit-tree", "--no-gpg-sign", "-m", "Uncommitted work", "-p", now.head}
	if now.merging != "" {
		command = append(command, "-p", now.merging)
	}
	nobody := g.with("GIT_AUTHOR_NAME=mytty", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=mytty", "GIT_COMMITTER_EMAIL=")
	return nobody.text(append(command, now.tree)...)
}
