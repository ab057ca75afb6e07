package team

// The roster is the team's list of jobs: finding one, listing them, and collecting what they have to show.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// maxJobs bounds the jobs that are kept; the oldest without a pane go first.
const maxJobs = 10000

var errNoPane = ctl.JobLost.Errorf("the job has no pane any more; `agent result` shows what was kept")

func (t *Team) add(j *job) {
	if len(t.jobs) >= maxJobs {
		// There are fewer panes than that, so one is found.
		i := slices.IndexFunc(t.jobs, func(old *job) bool { return old.seat == nil && !old.resuming })
		t.touchJob(t.jobs[i], false)
		t.jobs = slices.Delete(t.jobs, i, i+1)
	}
	t.lastNumber++
	j.setNumber(t.lastNumber)
	t.touchJob(j, true)
	t.jobs = append(t.jobs, j)
}

// Identify returns the id of the job that a caller in this pane and project means by an id or a label.
// A label is the caller's own job's, if it has one of that label, and then its project's. Outside a pane, its own are the jobs with no lead.
func (t *Team) Identify(name ctl.ID, callerPane, project string) (ctl.ID, error) {
	if name == "" {
		return "", ctl.InvalidRequest.Errorf("name a job by its id or label; `mytty-ctl agent list` shows them")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	j, notFound := t.find(name)
	if j != nil {
		return name, nil
	}
	labelled := those(t.jobs, func(j *job) bool { return j.label == string(name) })
	if own := those(labelled, func(j *job) bool { return strings.EqualFold(j.leadPane, callerPane) }); len(own) > 0 {
		labelled = own
	} else if near := those(labelled, func(j *job) bool { return j.project == project }); len(near) > 0 && callerPane != "" {
		labelled = near
	}
	if len(labelled) == 0 {
		return "", notFound
	}
	latest := labelled[len(labelled)-1]
	// An earlier job's success must not stand in for one that never opened.
	neverOpened := latest.seat == nil && latest.state == ctl.LaunchFailed
	if len(labelled) == 1 || neverOpened {
		return ctl.ID(latest.id), nil
	}
	if open := those(labelled, func(j *job) bool { return j.seat != nil }); len(open) == 1 {
		return ctl.ID(open[0].id), nil
	}
	return "", ctl.JobNotFound.Errorf("%d jobs are labelled %q; use a job id from `mytty-ctl agent list`", len(labelled), name)
}

func those(jobs []*job, fits func(*job) bool) (found []*job) {
	for _, j := range jobs {
		if fits(j) {
			found = append(found, j)
		}
	}
	return found
}

// find takes an id, as do the exported methods other than Identify.
func (t *Team) find(id ctl.ID) (*job, error) {
	for _, j := range t.jobs {
		if strings.EqualFold(j.id, string(id)) {
			return j, nil
		}
	}
	return nil, ctl.JobNotFound.Errorf("no job %q; `mytty-ctl agent list` shows them", id)
}

// lookUp is find, and takes the lock.
func (t *Team) lookUp(id ctl.ID) (*job, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.find(id)
}

// findWorker returns a job that has an agent to steer. It takes the lock.
func (t *Team) findWorker(id ctl.ID) (*job, *Seat, *agent, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	j, err := t.find(id)
	switch {
	case err != nil:
		return nil, nil, nil, err
	case j.seat == nil:
		return nil, nil, nil, errNoPane
	case j.agent() == nil:
		return nil, nil, nil, ctl.JobLost.Errorf("the job's agent ended with the last server; `agent resume` starts it again")
	}
	return j, j.seat, j.agent(), nil
}

// PaneOf returns the id of a job's pane, or fails with JobLost.
func (t *Team) PaneOf(id ctl.ID) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	j, err := t.find(id)
	if err != nil {
		return "", err
	}
	if j.seat == nil {
		return "", errNoPane
	}
	return j.paneID, nil
}

// List returns the jobs, oldest first. Given a lead's pane, it returns those spawned from there, and theirs.
// Given a project, it leaves out those of others.
func (t *Team) List(leadPane string, project *string) []ctl.Job {
	t.mu.Lock()
	defer t.mu.Unlock()
	jobs := []ctl.Job{}
	leads := map[string]bool{strings.ToUpper(leadPane): true}
	for _, j := range t.jobs {
		if leadPane != "" && !leads[j.leadPane] {
			continue
		}
		leads[j.paneID] = true
		if project == nil || j.project == *project {
			jobs = append(jobs, j.wire())
		}
	}
	return jobs
}

// Result returns a job's screen and answer.
func (t *Team) Result(ctx context.Context, id ctl.ID) (ctl.AgentResult, error) {
	j, err := t.lookUp(id)
	if err != nil {
		return ctl.AgentResult{}, err
	}
	t.awaitDrawing(ctx, j)
	var result ctl.AgentResult
	var term Terminal
	t.locked(func() {
		result = ctl.AgentResult{Job: j.wire(), Content: j.screen}
		if j.answer != "" {
			result.Result = &ctl.Answer{Text: j.answer}
		}
		term = j.term
	})
	if term != nil {
		result.Content = term.Content()
	}
	return result, nil
}

// awaitDrawing allows for an agent that reports a state a moment before it draws it. It takes the lock.
func (t *Team) awaitDrawing(ctx context.Context, j *job) {
	var seat *Seat
	var changedAt time.Time
	t.locked(func() {
		if j.agent() != nil {
			seat = j.seat
			changedAt = seat.awaitDialog(ctx)
		}
	})
	if seat != nil {
		seat.term.AwaitOutputAfter(ctx, changedAt)
	}
}

// Diff returns what a worktree job has changed, also after its pane is gone.
func (t *Team) Diff(ctx context.Context, id ctl.ID) (diff ctl.AgentDiff, err error) {
	j, err := t.lookUp(id)
	if err != nil {
		return diff, err
	}
	if j.tree.Dir == "" {
		return diff, ctl.InvalidRequest.Errorf("job %s has no worktree; spawn with --worktree to get a diff", cmp.Or(j.label, j.id))
	}
	diff.Files, diff.Diff, err = j.tree.Diff(ctx)
	t.locked(func() { diff.Job = j.wire() })
	return diff, err
}
