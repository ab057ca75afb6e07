package team

// What jobs have changed in their worktrees. Git runs with no lock held.

import (
	"context"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/worktree"
)

func (j *job) checkHasWorktree(instead string) error {
	if j.tree.Dir == "" {
		return ctl.InvalidRequest.Errorf("job %s has no worktree; %s", j.name(), instead)
	}
	return nil
}

// Diff returns what a worktree job has changed, also after its pane or its worktree is gone.
func (t *Team) Diff(ctx context.Context, r ctl.AgentDiffRequest, env []string) (diff ctl.AgentDiff, err error) {
	j, err := t.lookUp(r.JobID)
	if err != nil {
		return diff, err
	}
	if err := j.checkHasWorktree("spawn with --worktree to get a diff"); err != nil {
		return diff, err
	}
	comparison, change, err := t.measure(ctx, j, env, r.Branch)
	if err != nil {
		return diff, err
	}
	diff = ctl.AgentDiff{Files: append([]string{}, change.Files...), Added: change.Added, Removed: change.Removed, Onto: j.tree.Onto, Conflicts: comparison.Conflicts()}
	diff.Diff, diff.OmittedBytes, err = comparison.Patch(r)
	if err != nil {
		return diff, err
	}
	if !utf8.ValidString(diff.Diff) {
		diff.Data = []byte(diff.Diff)
	}
	diff.Overlaps = t.overlapsWith(ctx, j, change, env)
	t.locked(func() { diff.Job = j.wire() })
	return diff, nil
}

// measure takes a fresh look at a job's work, which viewers are then shown. It takes the lock.
func (t *Team) measure(ctx context.Context, j *job, env []string, whole bool) (worktree.Comparison, worktree.Change, error) {
	var landing worktree.Landing
	var runID string
	t.locked(func() { landing, runID = j.landing, j.runID })
	comparison, err := j.tree.Compare(ctx, env, landing, whole)
	if err != nil {
		return comparison, worktree.Change{}, err
	}
	change, err := comparison.Change()
	t.locked(func() {
		if isCurrent := j.runID == runID && j.seat != nil; isCurrent && err == nil && !whole {
			j.setChange(change)
			t.markOverlaps()
			t.touch()
		}
	})
	return comparison, change, err
}

// mayOverlap reports whether other is an open job in another worktree of the same repository.
func (j *job) mayOverlap(other *job) bool {
	return other.seat != nil && other.tree.Repo != "" && other.tree.Repo == j.tree.Repo && other.tree.Dir != j.tree.Dir
}

// overlapsWith takes the lock.
func (t *Team) overlapsWith(ctx context.Context, j *job, change worktree.Change, env []string) []ctl.Overlap {
	overlaps := []ctl.Overlap{}
	if len(change.Files) == 0 {
		return overlaps
	}
	var others []*job
	t.locked(func() { others = those(t.jobs, j.mayOverlap) })
	for _, other := range others {
		_, theirs, _ := t.measure(ctx, other, env, false) // one whose worktree is gone overlaps nothing
		if both := inBoth(change.Files, theirs.Files); len(both) > 0 {
			overlaps = append(overlaps, ctl.Overlap{JobID: ctl.ID(other.id), Label: optional(other.label), Files: both})
		}
	}
	return overlaps
}

// inBoth takes sorted lists.
func inBoth(files, others []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, found := slices.BinarySearch(others, file)
		return !found
	})
}

func (t *Team) markOverlaps() {
	measured := those(t.jobs, func(j *job) bool { return j.seat != nil && j.change != nil })
	for _, j := range measured {
		j.setOverlaps(those(measured, func(other *job) bool {
			return j.mayOverlap(other) && len(inBoth(j.change.Files, other.change.Files)) > 0
		}))
	}
}

// measureWork has the seat's job measured in the background, if its run is over.
func (s *Seat) measureWork() {
	j := s.anyJob()
	if j == nil || j.seat != s || j.tree.Dir == "" || !j.state.Completed() {
		return
	}
	env := os.Environ()
	if s.job != nil {
		env = s.agent.env
	}
	s.team.opts.Guard.Go("measuring a worktree", func() {
		_, _, _ = s.team.measure(context.Background(), j, env, false) // nothing is then shown
	})
}
