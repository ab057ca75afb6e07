package team

import (
	"context"
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

var jobConditions = map[string]func(*job) bool{
	"running":   func(j *job) bool { return j.state != ctl.Launching },
	"attention": (*job).needsAttention,
	"completed": func(j *job) bool { return j.state.Completed() },
	"settled":   func(j *job) bool { return j.state.Completed() || j.needsAttention() },
}

// Wait blocks until all of the jobs, or any, meet a condition, or ctx ends.
func (t *Team) Wait(ctx context.Context, r ctl.WaitAgentRequest) (ctl.AgentWaitResult, error) {
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.AgentWaitResult{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	jobs, err := t.awaited(r)
	if err != nil {
		return ctl.AgentWaitResult{}, err
	}
	needed := len(jobs)
	if r.Any {
		needed = 1
	}
	meets := jobConditions[r.Until]
	// A job whose program is gone will never ask for anything, so that wait times out at once.
	mayYetMeet := func(j *job) bool { return meets(j) || j.agent() != nil && !j.agent().gone }
	t.await(ctx, func() bool { return count(jobs, meets) >= needed || count(jobs, mayYetMeet) < needed })

	first := max(slices.IndexFunc(jobs, meets), 0)
	result := ctl.AgentWaitResult{Job: jobs[first].wire(), TimedOut: count(jobs, meets) < needed}
	if len(jobs) > 1 {
		for _, j := range jobs {
			result.Jobs = append(result.Jobs, j.wire())
		}
	}
	return result, nil
}

// awaited returns the jobs that a wait names, unless one could never say that it needs attention.
func (t *Team) awaited(r ctl.WaitAgentRequest) ([]*job, error) {
	ids := r.JobIDs
	if r.JobID != "" || len(ids) == 0 {
		ids = slices.Concat([]ctl.ID{r.JobID}, ids)
	}
	var jobs []*job
	for _, id := range ids {
		j, err := t.find(id)
		if err != nil {
			return nil, err
		}
		if a := j.agent(); r.Until == "attention" && a != nil && a.blind() {
			return nil, a.blindError()
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}

func count(jobs []*job, is func(*job) bool) (n int) {
	for _, j := range jobs {
		if is(j) {
			n++
		}
	}
	return n
}
