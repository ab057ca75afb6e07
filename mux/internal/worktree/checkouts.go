package worktree

import (
	"path/filepath"
	"strings"
)

// besideSuffix makes the main checkout's name that of the folder which holds our worktrees.
const besideSuffix = "-worktrees"

// A checkout is one entry of "git worktree list".
type checkout struct {
	dir, branch           string
	bare, missing, locked bool
}

// checkouts returns the repository's, the main one first.
func (g git) checkouts() ([]checkout, error) {
	porcelain, err := g.text("worktree", "list", "--porcelain")
	if err != nil {
		return nil, err
	}
	var list []checkout
	for line := range strings.SplitSeq(porcelain, "\n") {
		key, value, _ := strings.Cut(line, " ")
		if key == "worktree" {
			list = append(list, checkout{dir: value})
		}
		switch c := &list[len(list)-1]; key {
		case "branch":
			c.branch = strings.TrimPrefix(value, heads)
		case "bare":
			c.bare = true
		case "prunable":
			c.missing = true
		case "locked":
			c.locked = true
		}
	}
	if !list[0].bare {
		list[0].dir = g.mainCheckout(list[0].dir)
	}
	return list, nil
}

// mainCheckout corrects git's list, which for a submodule or with --separate-git-dir names git's own folder.
func (g git) mainCheckout(listed string) string {
	if top, err := g.in(listed).text("rev-parse", "--show-toplevel"); err == nil {
		return top
	}
	// Nothing in that folder says where its checkout is, so go by the one that we are in.
	here, _ := g.text("rev-parse", "--show-toplevel")
	for _, candidate := range []string{here, strings.TrimSuffix(filepath.Dir(here), besideSuffix)} {
		if gitDir, _ := g.in(candidate).text("rev-parse", "--absolute-git-dir"); gitDir == listed {
			return candidate
		}
	}
	return listed
}

// find returns the first checkout that fits, or the zero one.
func find(checkouts []checkout, fits func(checkout) bool) checkout {
	for _, c := range checkouts {
		if fits(c) {
			return c
		}
	}
	return checkout{}
}
