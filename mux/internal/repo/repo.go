// Package repo tells which git repository a directory is in. It is asked after
// every command in every pane, so it reads git's own small files and starts no program.
package repo

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/names"
)

// Checkout is one working tree. The zero value is none.
type Checkout struct {
	Root   string
	Main   string // the checkout that it is a linked worktree of, if that is known
	Name   string // of the repository, which its linked worktrees share
	Branch string // empty if it is on none, or that is not known
}

// Of returns the checkout that dir is in.
func Of(dir string) Checkout {
	for filepath.IsAbs(dir) {
		if checkout, found := at(dir); found {
			return checkout
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			break
		}
		dir = parent
	}
	return Checkout{}
}

func at(root string) (_ Checkout, found bool) {
	gitDir := filepath.Join(root, ".git")
	if elsewhere, isLink := strings.CutPrefix(readLine(gitDir), "gitdir: "); isLink {
		gitDir = resolve(root, elsewhere)
	}
	head := readLine(filepath.Join(gitDir, "HEAD"))
	if head == "" {
		return Checkout{}, false
	}
	name, main := filepath.Base(root), ""
	if common := readLine(filepath.Join(gitDir, "commondir")); common != "" {
		common = resolve(gitDir, common)
		name = nameOf(common)
		if filepath.Base(common) == ".git" {
			main = filepath.Dir(common)
		}
	}
	return Checkout{Root: root, Main: main, Name: names.Shorten(name), Branch: names.Shorten(branchIn(head))}, true
}

// nameOf takes shop/.git, shop/.bare or shop.git.
func nameOf(gitDir string) string {
	if strings.HasPrefix(filepath.Base(gitDir), ".") {
		return filepath.Base(filepath.Dir(gitDir))
	}
	return strings.TrimSuffix(filepath.Base(gitDir), ".git")
}

func branchIn(head string) string {
	const inReftable = ".invalid" // which only git itself can read
	branch, isOnOne := strings.CutPrefix(head, "ref: refs/heads/")
	if !isOnOne || branch == inReftable {
		return ""
	}
	return branch
}

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// readLine returns "" for anything but a small ordinary file.
func readLine(path string) string {
	const largest = 4096
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return ""
	}
	text, _ := os.ReadFile(path)
	return strings.TrimSpace(string(text))
}
