package worktree

// Committing a worker's files, as the caller and through the repository's hooks.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// checkIdentity words git's long refusal briefly.
func (g git) checkIdentity() error {
	if g.succeeds("var", "GIT_AUTHOR_IDENT") && g.succeeds("var", "GIT_COMMITTER_IDENT") {
		return nil
	}
	return fmt.Errorf("git has no identity to commit with; set user.name and user.email with `git config`")
}

// checkAtRest refuses a checkout where part of the work has yet to be applied.
func (g git) checkAtRest() error {
	gitDir, err := g.ownFile("")
	for _, name := range []string{"rebase-merge", "rebase-apply", "sequencer", "BISECT_LOG"} {
		if _, statErr := os.Stat(filepath.Join(gitDir, name)); statErr == nil {
			return fmt.Errorf("a rebase, cherry-pick or bisect is under way in %s; have the worker complete or abort it", g.dir)
		}
	}
	return err
}

func (g git) unmerged() ([]string, error) {
	entries, err := g.list("ls-files", "-z", "--unmerged")
	for i, entry := range entries {
		_, entries[i], _ = strings.Cut(entry, "\t")
	}
	return slices.Compact(entries), err
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7,}|>{7,}) `)

// unresolved returns the unmerged files that still have markers. A worker that may not run git cannot say more than that.
func (g git) unresolved() ([]string, error) {
	files, err := g.unmerged()
	return slices.DeleteFunc(files, func(name string) bool {
		text, _ := os.ReadFile(filepath.Join(g.dir, name)) // to delete it is to resolve it
		return !conflictMarker.Match(text)
	}), err
}

// commitAll commits what is uncommitted, if anything is. If it fails, the checkout is as it was.
func (g git) commitAll(message string) (committed bool, err error) {
	err = g.withAllStaged(func(staged git, now snapshot) error {
		if g.isClean(now) {
			return nil
		}
		if err := g.checkIdentity(); err != nil {
			return err
		}
		wording := []string{"--cleanup=whitespace", "--file=-"}
		if now.merging != "" {
			wording = []string{"--cleanup=strip", "--no-edit"}
		}
		if err := staged.reading(message).run(append([]string{"commit", "--quiet"}, wording...)...); err != nil {
			return fmt.Errorf("git or one of its hooks refused the commit in %s (%w)", g.dir, err)
		}
		committed = true
		return nil
	})
	if err != nil {
		return false, err
	}
	return committed, g.run("reset", "--quiet") // which brings the real index up to date
}

// commitTree makes a commit on no branch, with the user's signature and whatever their commit-msg hook asks.
func (g git) commitTree(tree, message string, parents ...string) (string, error) {
	path, err := g.ownFile("MYTTY_MSG")
	if err := cmp.Or(err, g.checkIdentity()); err != nil {
		return "", err
	}
	if err := os.WriteFile(path, []byte(strings.TrimSpace(message)+"\n"), 0o600); err != nil {
		return "", err
	}
	defer os.Remove(path)
	if err := g.runHook("commit-msg", path); err != nil {
		return "", err
	}
	command := []string{"commit-tree", "-F", path}
	if signs, _ := g.text("config", "--type=bool", "commit.gpgSign"); signs == "true" {
		command = append(command, "--gpg-sign")
	}
	for _, parent := range parents {
		command = append(command, "-p", parent)
	}
	return g.text(append(command, tree)...)
}

func (g git) runHook(name string, args ...string) error {
	if err := g.run(append([]string{"hook", "run", "--ignore-missing", name, "--"}, args...)...); err != nil {
		return fmt.Errorf("the %s hook refused (%w)", name, err)
	}
	return nil
}
