package team

// Landing a job's work, and clearing up after it. Git runs with no lock held.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/worktree"
)

var errFinishing = ctl.AgentBusy.Errorf("the job is being finished or updated; try again when that is done")

// Finisher is whoever asks for a change to worktrees, and what that needs of the workspace.
type Finisher struct {
	PaneID string
	Env    []string
	// ClosePane returns once a worker's programs are gone.
	ClosePane func(paneID string)
	// CheckUnused refuses a folder that a program in some pane is working in.
	CheckUnused worktree.UseCheck
	// Save returns once the jobs would outlast a power cut.
	Save func()
}

// Finish takes jobs in turn. It starts on none unless all are free.
func (t *Team) Finish(r ctl.FinishAgentsRequest, by Finisher) (reply ctl.AgentsFinished, err error) {
	jobs, release, err := t.claimWorktrees(r.JobIDs, by)
	if err != nil {
		return reply, err
	}
	defer release()
	for i, j := range jobs {
		entry, err := t.finish(j, worktree.Order{How: r.How, Message: r.Message, Subject: j.subject(), Onto: r.Onto, Env: by.Env}, by)
		if err != nil {
			return reply, inTurn(err, jobs, i)
		}
		reply.Jobs = append(reply.Jobs, entry)
	}
	return reply, nil
}

// inTurn adds to the failure of one job what became of the others.
func inTurn(err error, jobs []*job, failed int) error {
	var refusal *ctl.Error
	if len(jobs) == 1 || !errors.As(err, &refusal) {
		return err
	}
	message := "job " + jobs[failed].name() + ": " + refusal.Message
	if failed > 0 {
		message += ". Finished: " + namesOf(jobs[:failed])
	}
	if failed < len(jobs)-1 {
		message += ". Not tried: " + namesOf(jobs[failed+1:])
	}
	return refusal.Code.Errorf("%s", message)
}

func namesOf(jobs []*job) string {
	all := make([]string, len(jobs))
	for i, j := range jobs {
		all[i] = j.name()
	}
	return strings.Join(all, ", ")
}

// subject is for a commit that nobody has worded.
func (j *job) subject() string {
	const longest = 72
	first, _, _ := strings.Cut(strings.TrimSpace(j.task), "\n")
	subject := []rune(cmp.Or(names.Shorten(strings.TrimLeft(first, "# ")), "Work on "+j.name()))
	if len(subject) > longest {
		return string(subject[:longest-1]) + "…"
	}
	return string(subject)
}

// claimWorktrees keeps jobs from being sent to, resumed or finished by another until release. It takes the lock.
func (t *Team) claimWorktrees(ids []ctl.ID, by Finisher) (jobs []*job, release func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, id := range ids {
		j, err := t.find(id)
		if err != nil {
			return nil, nil, err
		}
		if err := cmp.Or(j.checkHasWorktree("`agent close` closes its pane"), t.checkFree(j, by)); err != nil {
			return nil, nil, err
		}
		if !slices.Contains(jobs, j) {
			jobs = append(jobs, j)
		}
	}
	setAll := func(finishing bool) {
		for _, j := range jobs {
			j.setFinishing(finishing)
		}
	}
	setAll(true)
	return jobs, func() { t.locked(func() { setAll(false) }) }, nil
}

func (t *Team) checkFree(j *job, by Finisher) error {
	if j.finishing {
		return errFinishing
	}
	if j.isBusy() {
		return ctl.AgentBusy.Errorf("job %s is still at work; wait for it, or interrupt or close it", j.name())
	}
	if j.landing.Removed && j.landing.How != ctl.FinishKeep {
		return nil
	}
	for _, other := range t.openIn(j.tree.Dir) {
		if other.isBusy() && !other.finishing && !strings.EqualFold(other.paneID, by.PaneID) {
			return ctl.AgentBusy.Errorf("job %s is at work in the same worktree; wait for it, or close it", other.name())
		}
	}
	return nil
}

func (t *Team) openIn(dir string) []*job {
	return those(t.jobs, func(j *job) bool { return (j.seat != nil || j.resuming) && launch.IsWithin(j.launch.Directory, dir) })
}

// useCheck adds the open jobs to what the workspace knows. The check takes the lock.
func (t *Team) useCheck(by Finisher) worktree.UseCheck {
	return func(dir string) error {
		var users []*job
		t.locked(func() { users = t.openIn(dir) })
		if len(users) > 0 {
			return fmt.Errorf("job %s is open there", users[0].name())
		}
		return by.CheckUnused(dir)
	}
}

// finish takes the lock.
func (t *Team) finish(j *job, order worktree.Order, by Finisher) (ctl.FinishedJob, error) {
	var landing worktree.Landing
	t.locked(func() { landing = j.landing })
	isRepeat := landing.How == order.How
	switch {
	case landing.Removed && isRepeat:
		return finishedJob(j, landing, ""), nil
	case landing.Removed && landing.How != ctl.FinishKeep:
		return ctl.FinishedJob{}, alreadyFinished(j, landing)
	case order.How == ctl.FinishDiscard:
		t.closePane(j, by) // first, so that what is put by is the last that its programs wrote
	}
	if wasCutOffInRemoval := isRepeat && j.tree.IsMissing(); !wasCutOffInRemoval {
		secured, err := t.worktrees.Secure(j.tree, order)
		if err != nil {
			return ctl.FinishedJob{}, err
		}
		if isRepeat {
			secured.Commit = cmp.Or(secured.Commit, landing.Commit)
		}
		landing = secured
		t.record(j, landing, by)
	}
	t.closePane(j, by)
	var note string
	landing.Removed, note = t.worktrees.Remove(j.tree, landing, by.Env, t.useCheck(by))
	t.record(j, landing, by)
	return finishedJob(j, landing, note), nil
}

func finishedJob(j *job, landing worktree.Landing, note string) ctl.FinishedJob {
	return ctl.FinishedJob{JobID: ctl.ID(j.id), Commit: landing.Commit, RecoverAs: landing.RecoverAs, Note: note}
}

func alreadyFinished(j *job, landing worktree.Landing) error {
	return ctl.InvalidRequest.Errorf("job %s has been finished with --%s; its work is in %s", j.name(), landing.How, cmp.Or(landing.RecoverAs, landing.Commit, landing.Head))
}

// record takes the lock.
func (t *Team) record(j *job, landing worktree.Landing, by Finisher) {
	t.locked(func() {
		j.setLanding(landing)
		t.settleNews(j, by.PaneID)
		t.touchJob(j, true)
		t.touch()
	})
	by.Save()
}

func (t *Team) closePane(j *job, by Finisher) {
	if paneID, err := t.PaneOf(ctl.ID(j.id)); err == nil {
		by.ClosePane(paneID)
	}
}

// Update merges the branch that a job is to land on into its worktree.
func (t *Team) Update(r ctl.UpdateAgentRequest, by Finisher) (reply ctl.AgentUpdated, err error) {
	jobs, release, err := t.claimWorktrees([]ctl.ID{r.JobID}, by)
	if err != nil {
		return reply, err
	}
	defer release()
	j := jobs[0]
	if j.landing.Removed { // which only the holder of the claim changes
		return reply, alreadyFinished(j, j.landing)
	}
	conflicts, err := t.worktrees.Update(j.tree, worktree.Order{Subject: j.subject(), Onto: r.Onto, Env: by.Env})
	reply.Conflicts = append([]string{}, conflicts...)
	t.locked(func() {
		reply.Job = j.wire()
		if j.seat != nil {
			j.seat.measureWork()
		}
	})
	return reply, err
}

// Prune removes the worktrees whose work has landed, in dir's repository and in those of the jobs.
func (t *Team) Prune(dir string, dryRun bool, by Finisher) ctl.AgentsPruned {
	dirs := []string{dir}
	t.locked(func() {
		for _, j := range t.jobs {
			dirs = append(dirs, j.tree.Repo)
		}
	})
	slices.Sort(dirs)
	dirs = slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "" })
	return t.worktrees.Prune(dirs, by.Env, dryRun, t.useCheck(by))
}
