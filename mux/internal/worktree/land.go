package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
)

// Order is what is to become of a job's work.
type Order struct {
	How     string // as in ctl.FinishAgentsRequest
	Message string // that the caller gave, if any
	Subject string // for a commit, if they gave none
	Onto    string // in place of the tree's own
	Env     []string
}

func (o Order) lands() bool { return o.How == ctl.FinishMerge || o.How == ctl.FinishSquash }

// Landing is where a job's work has been made safe.
type Landing struct {
	How       string `json:"how"`
	Commit    string `json:"commit,omitempty"`
	RecoverAs string `json:"recoverAs,omitempty"`
	// Head and Tree are the worktree as it then was. If it has changed since, it is not removed.
	Head string `json:"head"`
	Tree string `json:"tree"`
	Span Span   `json:"span"`

	Removed bool `json:"removed,omitempty"` // so its folder may be another job's by now
}

// Secure puts a job's work where it no longer needs the worktree. It removes nothing.
func (m *Maker) Secure(t Tree, o Order) (Landing, error) {
	defer m.takeTurn(t.Dir)()
	landing, err := m.secure(t, o)
	return landing, failure.WithCode(ctl.FinishFailed, err)
}

func (m *Maker) secure(t Tree, o Order) (Landing, error) {
	g, err := m.reopen(&t, o)
	if err != nil {
		return Landing{}, err
	}
	now, err := g.snapshot()
	if err != nil {
		return Landing{}, err
	}
	l := Landing{How: o.How, Head: now.head, Tree: now.tree}
	l.Span, err = t.spanTo(g, now)
	if err != nil {
		return l, err
	}
	if o.How == ctl.FinishDiscard {
		// The commit is in the name, so that no later discard can take this one's place.
		l.RecoverAs = fmt.Sprintf("refs/mytty/discarded/%s-%.8s", strings.ReplaceAll(cmp.Or(t.Branch, "HEAD"), "/", "-"), l.Span.To)
		return l, g.run("update-ref", l.RecoverAs, l.Span.To)
	}

	if err := t.checkReady(g, o, l.Span.To); err != nil {
		return l, err
	}
	committed, err := g.commitAll(cmp.Or(o.Message, o.Subject))
	if err != nil {
		return l, err
	}
	l.Head = g.resolve("HEAD")
	l.Tree = g.treeOf(l.Head)
	l.Span.To = l.Head // which git keeps, unlike the snapshot
	if !o.lands() {
		l.Commit = l.Head
		return l, nil
	}
	defer m.takeTurn(t.Repo + ":" + t.Onto)()
	l.Commit, err = lander{git: g, tree: t, order: o, head: l.Head, justCommitted: committed}.land()
	return l, err
}

// reopen is Tree.open for a change. If only the branch is left, it makes the worktree again.
func (m *Maker) reopen(t *Tree, o Order) (git, error) {
	t.Onto = cmp.Or(o.Onto, t.Onto)
	main := newGit(context.Background(), t.Repo, o.Env)
	if t.IsMissing() && t.Made && main.tipOf(t.Branch) != "" {
		if err := m.remake(main, *t); err != nil {
			return main, err
		}
	}
	return t.open(context.Background(), o.Env)
}

func (m *Maker) remake(main git, t Tree) error {
	repo, err := main.repository()
	if err != nil {
		return err
	}
	defer m.takeTurn(repo)()
	checkouts, err := main.checkouts()
	if err != nil {
		return err
	}
	return m.add(main, t, "", checkouts)
}

// checkReady finds what would stop work from landing, before anything is changed.
func (t Tree) checkReady(g git, o Order, work string) error {
	unresolved, err := g.unresolved()
	if err := cmp.Or(g.checkAtRest(), err); err != nil {
		return err
	}
	if len(unresolved) > 0 {
		return ctl.MergeConflict.Errorf("there are still conflict markers in %s; have the worker remove them", listOf(unresolved))
	}
	if !o.lands() && g.branch() == "" {
		return fmt.Errorf("%s is on no branch, so none would keep its work; check one out there", t.Dir)
	}
	if !o.lands() {
		return nil
	}
	if _, err := t.target(g); err != nil {
		return err
	}
	_, err = t.mergedTree(g, heads+t.Onto, work)
	return err
}

func (t Tree) checkOnto(g git) error {
	switch {
	case t.Onto == "":
		return errors.New("the job did not begin from a branch; name one with --onto, or use --keep")
	case g.tipOf(t.Onto) == "":
		return fmt.Errorf("there is no branch %s to land on; name another with --onto, or use --keep", t.Onto)
	case g.branch() == t.Onto:
		return fmt.Errorf("the worktree itself is on %s; name another branch with --onto, or use --keep", t.Onto)
	}
	return nil
}

// target returns git in the checkout that has the branch to land on.
func (t Tree) target(g git) (git, error) {
	checkouts, err := g.in(t.Repo).checkouts()
	if err := cmp.Or(t.checkOnto(g), err); err != nil {
		return g, err
	}
	dir := find(checkouts, func(c checkout) bool { return c.branch == t.Onto && !c.missing }).dir
	if dir == "" {
		return g, fmt.Errorf("%s, the branch to land on, is not checked out; switch to it again, or name another with --onto", t.Onto)
	}
	return g.in(dir), nil
}

func (t Tree) mergedTree(g git, tip, work string) (string, error) {
	tree, conflicts, err := g.merge(tip, work)
	if len(conflicts) > 0 {
		return "", ctl.MergeConflict.Errorf("%s conflicts with %s in %s; run `agent update` to put the conflict in its worktree, "+
			"have the worker resolve it, and finish again", t.Branch, t.Onto, listOf(conflicts))
	}
	return tree, err
}

func listOf(files []string) string {
	const most = 50
	if len(files) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(files[:most], ", "), len(files)-most)
	}
	return strings.Join(files, ", ")
}

// A lander brings a worktree's commits to the branch that they are for.
type lander struct {
	git           git // in the worktree, where hooks run
	tree          Tree
	order         Order
	head          string
	justCommitted bool // so the pre-commit hook has had its say, and any message is used
}

// land returns the commit that has the work on that branch, or "" if there was nothing to bring.
func (l lander) land() (string, error) {
	tip := l.git.tipOf(l.tree.Onto)
	if l.git.holds(tip, l.head) {
		return l.landedEarlier(), nil
	}
	commit, err := l.commitOn(tip)
	if commit == "" {
		return "", err
	}
	target, err := l.tree.target(l.git) // only now, since a hook may have taken minutes
	if err != nil {
		return "", err
	}
	// Git refuses this, whole, if it would overwrite anything that is not committed.
	err = target.with("GIT_REFLOG_ACTION=merge "+l.tree.Branch).
		run("merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", commit)
	if err != nil {
		return "", fmt.Errorf("%s cannot take the merge as it stands, and is unchanged (%w)", target.dir, err)
	}
	return commit, nil
}

func (l lander) landedEarlier() string {
	if l.head == l.tree.Head {
		return ""
	}
	return l.head
}

// commitOn returns a descendant of tip that has the work.
func (l lander) commitOn(tip string) (string, error) {
	g, o := l.git, l.order
	needsOwnCommit := o.How == ctl.FinishSquash || o.Message != "" && !l.justCommitted
	if g.holds(l.head, tip) && !needsOwnCommit {
		return l.head, nil
	}
	merged, err := l.tree.mergedTree(g, tip, l.head)
	if err != nil {
		return "", err
	}
	if o.How == ctl.FinishMerge {
		if err := g.runHook("pre-merge-commit"); err != nil {
			return "", err
		}
		return g.commitTree(merged, cmp.Or(o.Message, fmt.Sprintf("Merge branch '%s'", l.tree.Branch)), tip, l.head)
	}
	if merged == g.treeOf(tip) {
		return "", nil
	}
	if !l.justCommitted {
		if err := g.runHook("pre-commit"); err != nil {
			return "", err
		}
	}
	return g.commitTree(merged, cmp.Or(o.Message, l.squashMessage(tip)), tip)
}

// squashMessage is that of a lone commit, or else lists them.
func (l lander) squashMessage(tip string) string {
	messages, _ := l.git.list("log", "-z", "--no-merges", "--reverse", "--no-show-signature", "--format=%B", tip+".."+l.head, "--")
	if len(messages) == 1 {
		return messages[0]
	}
	lines := []string{l.order.Subject, ""}
	for _, message := range messages {
		subject, _, _ := strings.Cut(message, "\n")
		lines = append(lines, "- "+subject)
	}
	return strings.Join(lines, "\n")
}

// Update commits a job's work and merges the branch to land on into it. It returns the files that conflict.
func (m *Maker) Update(t Tree, o Order) (conflicts []string, err error) {
	defer m.takeTurn(t.Dir)()
	conflicts, err = m.update(t, o)
	return conflicts, failure.WithCode(ctl.FinishFailed, err)
}

func (m *Maker) update(t Tree, o Order) ([]string, error) {
	g, err := m.reopen(&t, o)
	if err != nil {
		return nil, err
	}
	unresolved, err := g.unresolved()
	if err := cmp.Or(t.checkOnto(g), g.checkAtRest(), err); err != nil || len(unresolved) > 0 {
		return unresolved, err
	}
	if _, err := g.commitAll(o.Subject); err != nil {
		return nil, err
	}
	mergeErr := g.run("merge", "--quiet", "--ff", "--no-edit", "--no-autostash", "--no-overwrite-ignore",
		"--message", fmt.Sprintf("Merge branch '%s' into %s", t.Onto, t.Branch), heads+t.Onto)
	if conflicts, _ := g.unmerged(); len(conflicts) > 0 {
		return conflicts, nil
	}
	return nil, mergeErr
}
