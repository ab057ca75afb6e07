package worktree

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

const staysBecause = "the worktree stays: "

// UseCheck returns what still needs a folder, or nil.
type UseCheck func(dir string) error

// Remove takes away what mytty made for work that is safe. The note says why anything is left.
func (m *Maker) Remove(t Tree, l Landing, env []string, checkUnused UseCheck) (removed bool, note string) {
	if !t.Made {
		return false, "the worktree and its branch stay, since mytty has no record of making them"
	}
	main := newGit(context.Background(), t.Repo, env)
	repo, err := main.repository()
	if err != nil {
		return false, err.Error()
	}
	defer m.emptyTrash(repo, filepath.Dir(t.Dir))
	defer m.takeTurn(repo)()
	if err := m.checkRemovable(main, t, l, checkUnused); err != nil {
		return false, staysBecause + err.Error()
	}
	if err := main.removeWorktree(t.Dir); err != nil {
		return false, staysBecause + err.Error()
	}
	if l.How == ctl.FinishKeep {
		return true, ""
	}
	if err := main.removeBranch(t, l.Head); err != nil {
		return true, "the branch stays: " + err.Error()
	}
	return true, ""
}

func (m *Maker) checkRemovable(main git, t Tree, l Landing, checkUnused UseCheck) error {
	if m.isPromised(t.Dir) {
		return errors.New("a worker is starting there")
	}
	if err := checkUnused(t.Dir); err != nil {
		return err
	}
	checkouts, err := main.checkouts()
	if err != nil || t.IsMissing() {
		return err
	}
	if find(checkouts, func(c checkout) bool { return c.dir == t.Dir }).locked {
		return errors.New("it is locked")
	}
	g := main.in(t.Dir)
	ours, isOurs := g.readMark()
	if !isOurs {
		return errors.New("mytty did not make it")
	}
	if _, err := os.Stat(ours.Socket); err == nil && ours.Socket != m.Socket {
		return fmt.Errorf("it belongs to the server at %s", ours.Socket)
	}
	now, err := g.snapshot()
	if err != nil {
		return err
	}
	if now.head != l.Head || now.tree != l.Tree {
		return errors.New("it has changes that are nowhere else")
	}
	return g.checkInnerRepositories()
}

// checkInnerRepositories refuses a submodule or a nested repository with work that no remote has.
func (g git) checkInnerRepositories() error {
	const submoduleMode = "160000 "
	inner, untrackedErr := g.untracked()
	tracked, err := g.list("ls-files", "-z", "--stage")
	for _, entry := range tracked {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) {
			inner = append(inner, name+"/")
		}
	}
	for _, name := range inner {
		dir := filepath.Join(g.dir, name)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil || !isRepository(name) {
			continue
		}
		changes, statusErr := g.in(dir).text("--no-optional-locks", "status", "--porcelain", "--untracked-files=normal")
		unpushed, logErr := g.in(dir).text("rev-list", "--max-count=1", "HEAD", "--branches", "--not", "--remotes")
		if changes != "" || unpushed != "" || statusErr != nil || logErr != nil {
			return fmt.Errorf("%s is a repository of its own, with work that is nowhere else", name)
		}
	}
	return errors.Join(untrackedErr, err)
}

const trashPrefix = ".mytty-removed-"

// removeWorktree first moves the folder aside. One that was half deleted would pass for a worker's wish to delete those files.
func (g git) removeWorktree(dir string) error {
	if err := makeParent(dir); err != nil {
		return err
	}
	err := os.Rename(dir, filepath.Join(filepath.Dir(dir), trashPrefix+names.NewID()))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	_ = g.run("worktree", "remove", "--force", dir) // an earlier try may have
	return nil
}

// emptyTrash also removes the folder that held worktrees, once that is empty.
func (m *Maker) emptyTrash(repo, parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), trashPrefix) {
			os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
	if strings.HasSuffix(parent, besideSuffix) {
		defer m.takeTurn(repo)()
		os.Remove(parent)
	}
}

// removeBranch takes the commit that is known to be safe.
func (g git) removeBranch(t Tree, safe string) error {
	switch tip := g.tipOf(t.Branch); {
	case tip == "":
		return nil
	case !t.MadeBranch:
		return errors.New("mytty did not make it")
	case !g.holds(safe, tip):
		return errors.New("it has commits that the worktree had not")
	}
	return g.run("branch", "--delete", "--force", t.Branch)
}
