package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mytty-go/mytty/ctl"
)

// Prune removes the worktrees whose work has landed, in the repositories that some folders are in.
func (m *Maker) Prune(dirs, env []string, dryRun bool, checkUnused UseCheck) ctl.AgentsPruned {
	reply := ctl.AgentsPruned{Removed: []ctl.Worktree{}, Kept: []ctl.Worktree{}}
	for _, t := range ourTrees(dirs, env) {
		removed, note := m.prune(t, env, dryRun, checkUnused)
		entry := ctl.Worktree{Directory: t.Dir, Branch: t.Branch, Note: note}
		if removed {
			reply.Removed = append(reply.Removed, entry)
		} else {
			reply.Kept = append(reply.Kept, entry)
		}
	}
	return reply
}

func ourTrees(dirs, env []string) (trees []Tree) {
	seen := map[string]bool{}
	for _, dir := range dirs {
		g := newGit(context.Background(), dir, env)
		checkouts, _ := g.checkouts() // it may be in no repository
		for _, c := range checkouts {
			if seen[c.dir] || c.missing {
				continue
			}
			seen[c.dir] = true
			if ours, isOurs := g.in(c.dir).readMark(); isOurs {
				ours.Repo = checkouts[0].dir // which may have moved
				ours.Onto = cmp.Or(ours.Onto, checkouts[0].branch)
				trees = append(trees, Tree{Dir: c.dir, Origin: ours.Origin})
			}
		}
	}
	return trees
}

func (m *Maker) prune(t Tree, env []string, dryRun bool, checkUnused UseCheck) (removed bool, note string) {
	defer m.takeTurn(t.Dir)()
	g := newGit(context.Background(), t.Dir, env)
	head := g.resolve("HEAD")
	landed := Landing{How: ctl.FinishMerge, Head: head, Tree: g.treeOf(head)}
	if err := cmp.Or(checkUnused(t.Dir), g.checkAtRest(), t.checkLanded(g, head)); err != nil {
		return false, staysBecause + err.Error()
	}
	if !dryRun {
		return m.Remove(t, landed, env, checkUnused)
	}
	if err := m.checkRemovable(g.in(t.Repo), t, landed, checkUnused); err != nil {
		return false, staysBecause + err.Error()
	}
	return true, ""
}

// checkLanded counts commits that were squashed or picked, since a merge of those would change nothing.
func (t Tree) checkLanded(g git, head string) error {
	tip := g.tipOf(t.Onto)
	if tip == "" || g.branch() == t.Onto {
		return errors.New("it has no branch to land on")
	}
	if g.holds(tip, head) {
		return nil
	}
	merged, conflicts, err := g.merge(tip, head)
	if err == nil && (len(conflicts) > 0 || merged != g.treeOf(tip)) {
		return fmt.Errorf("it has commits that are not on %s", t.Onto)
	}
	return err
}
