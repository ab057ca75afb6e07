package worktree

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/excerpt"
)

// Span is what a job's files are compared between. Each is the id of a git tree or commit.
type Span struct {
	Own   string `json:"own"`   // where the job's own changes begin
	Whole string `json:"whole"` // where all that a merge would bring begins
	To    string `json:"to"`
}

// A Comparison is a job's work as of one moment.
type Comparison struct {
	git      git
	from, to string
	onto     string // empty once it is finished
}

// Compare looks at the worktree, or once that is removed at what its Landing has. Whole is as in Span.
func (t Tree) Compare(ctx context.Context, env []string, landing Landing, whole bool) (Comparison, error) {
	c, span := Comparison{git: newGit(ctx, t.Repo, env)}, landing.Span
	if !landing.Removed {
		var err error
		c.git, span, err = t.look(ctx, env)
		if err != nil {
			return c, ctl.NotAGitRepository.Errorf("cannot compare %s: %v", t.Dir, err)
		}
		c.onto = t.Onto
	}
	c.from = span.Own
	c.to = span.To
	if whole {
		c.from = span.Whole
	}
	if c.from == "" {
		return c, ctl.InvalidRequest.Errorf("the job has no branch to land on, so there is only its own diff")
	}
	return c, nil
}

func (t *Tree) look(ctx context.Context, env []string) (git, Span, error) {
	g, err := t.open(ctx, env)
	if err != nil {
		return g, Span{}, err
	}
	now, err := g.snapshot()
	if err != nil {
		return g, Span{}, err
	}
	span, err := t.spanTo(g, now)
	return g, span, err
}

func (t Tree) spanTo(g git, now snapshot) (span Span, err error) {
	span.Own = t.Base
	span.To, err = g.asCommit(now)
	if err != nil || t.Onto == "" {
		return span, err
	}
	span.Whole, _ = g.text("merge-base", span.To, heads+t.Onto) // that branch may be gone
	others := g.othersWork(span.To, t.Onto)
	if others == "" || t.Head == "" || g.holds(t.Head, others) {
		return span, nil
	}
	// The worker has taken in newer commits of that branch, so they belong on both sides.
	start, err := g.asCommit(snapshot{head: t.Head, tree: t.Base})
	if err != nil {
		return span, err
	}
	span.Own, _, err = g.merge(start, others)
	return span, err
}

// madeHere matches the entries of a reflog that made their commits, and did not only move to them.
var madeHere = regexp.MustCompile(`^(commit|cherry-pick|revert|am)\b|\((pick|continue|reword|squash|fixup)\): |: Merge made by `)

// othersWork returns the newest commit that work shares with a branch or its upstream, and that was not made in this checkout.
func (g git) othersWork(work, branch string) string {
	command := []string{"merge-base", work, heads + branch}
	if upstream := g.resolve(branch + "@{upstream}"); upstream != "" {
		command = append(command, upstream)
	}
	shared, _ := g.text(command...)
	reflog, _ := g.text("log", "--walk-reflogs", "--no-show-signature", "--format=%H %P%x00%gs", "HEAD", "--")
	lastParents := map[string]string{}
	for entry := range strings.SplitSeq(reflog, "\n") {
		ids, action, _ := strings.Cut(entry, "\x00")
		if commits := strings.Fields(ids); len(commits) > 1 && madeHere.MatchString(action) {
			lastParents[commits[0]] = commits[len(commits)-1]
		}
	}
	for lastParents[shared] != "" {
		shared = lastParents[shared]
	}
	return shared
}

// Change is how much differs.
type Change struct {
	Files          []string // sorted; a renamed one under both its names
	Added, Removed int      // lines
}

// Change counts the differences.
func (c Comparison) Change() (change Change, err error) {
	change.Files, err = c.git.list("diff-tree", "-r", "--name-only", "-z", c.from, c.to)
	if err != nil {
		return change, ctl.NotAGitRepository.Errorf("%v", err)
	}
	counts, err := c.git.text("diff-tree", "-r", "--numstat", "--find-renames", c.from, c.to)
	if err != nil {
		return change, ctl.NotAGitRepository.Errorf("%v", err)
	}
	for line := range strings.Lines(counts) {
		columns := strings.Split(line, "\t")
		added, _ := strconv.Atoi(columns[0]) // a binary file has dashes
		removed, _ := strconv.Atoi(columns[1])
		change.Added += added
		change.Removed += removed
	}
	return change, nil
}

// maxPatch bounds what one reply costs the server.
const maxPatch = 16 << 20

// Patch returns the differences in the form that a request asks for.
func (c Comparison) Patch(r ctl.AgentDiffRequest) (patch string, omitted int64, err error) {
	form := "--binary"
	if r.Stat {
		form = "--stat=160,120"
	} else if r.NoBinary {
		form = "--patch"
	}
	isCutOnRequest := r.MaxBytes > 0 && r.MaxBytes <= maxPatch
	kept := excerpt.New(maxPatch)
	if isCutOnRequest {
		kept = excerpt.New(r.MaxBytes)
	}
	if err := c.git.stream(kept, "-c", "core.quotePath=false", "diff-tree", "-r", "--find-renames", form, c.from, c.to); err != nil {
		return "", 0, ctl.NotAGitRepository.Errorf("%v", err)
	}
	patch, omitted = kept.Text()
	if omitted > 0 && !isCutOnRequest {
		return "", 0, ctl.LimitExceeded.Errorf("the diff is over %d MiB; use --stat or --max-bytes, or git in the worktree", maxPatch>>20)
	}
	return patch, omitted, nil
}

// Conflicts returns the files that would stop a merge now, as far as that can be told.
func (c Comparison) Conflicts() []string {
	if c.onto == "" {
		return nil
	}
	_, conflicts, _ := c.git.merge(heads+c.onto, c.to)
	return conflicts
}
