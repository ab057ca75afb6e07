package team

// The roster is the team's list of jobs: finding one, and listing them.

import (
	"slices"
	"strings"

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
	case j.finishing:
		return nil, nil, nil, errFinishing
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
	listed := t.jobs
	if leadPane != "" {
		listed = t.teamOf(leadPane)
	}
	jobs := []ctl.Job{}
	for _, j := range listed {
		if project == nil || j.project == *project {
			jobs = append(jobs, j.wire())
		}
	}
	return jobs
}

// workersOf returns the jobs that were spawned from a pane, or for "" from none.
func (t *Team) workersOf(leadPane string) []*job {
	return those(t.jobs, func(j *job) bool { return strings.EqualFold(j.leadPane, leadPane) && !j.byHand })
}

// teamOf is workersOf, with theirs.
func (t *Team) teamOf(leadPane string) (jobs []*job) {
	leads := map[string]bool{strings.ToUpper(leadPane): true}
	for _, j := range t.jobs {
		if leads[j.leadPane] {
			leads[j.paneID] = true
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// An OpenJob is one that has a pane.
type OpenJob struct {
	ID     ctl.ID
	PaneID string
}

// ToClose returns the open jobs that a request means.
func (t *Team) ToClose(r ctl.CloseAgentsRequest, callerPane string) (open []OpenJob) {
	t.mu.Lock()
	defer t.mu.Unlock()
	jobs := t.jobs
	if r.Mine {
		jobs = t.teamOf(callerPane)
	}
	for _, j := range jobs {
		isNamed := slices.ContainsFunc(r.JobIDs, func(id ctl.ID) bool { return strings.EqualFold(j.id, string(id)) })
		if !isNamed && len(r.JobIDs) > 0 {
			continue
		}
		isInUse := j.isBusy() || j.byHand || strings.EqualFold(j.paneID, callerPane) || j.agent() != nil && j.agent().box.hasDraft()
		if j.seat == nil || r.Finished && isInUse {
			continue
		}
		t.settleNews(j, callerPane)
		open = append(open, OpenJob{ID: ctl.ID(j.id), PaneID: j.paneID})
	}
	return open
}
