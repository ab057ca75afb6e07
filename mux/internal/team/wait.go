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

// Wait blocks until all of r.JobIDs, or any, meet a condition, or ctx ends.
func (t *Team) Wait(ctx context.Context, r ctl.WaitAgentRequest) (ctl.AgentWaitResult, error) {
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
	t.await(ctx, func() bool { return len(those(jobs, meets)) >= needed || len(those(jobs, mayYetMeet)) < needed })

	first := max(slices.IndexFunc(jobs, meets), 0)
	result := ctl.AgentWaitResult{Job: jobs[first].wire(), TimedOut: len(those(jobs, meets)) < needed}
	if len(jobs) > 1 {
		for _, j := range jobs {
			result.Jobs = append(result.Jobs, j.wire())
		}
	}
	return result, nil
}

// awaited returns the jobs that a wait names, unless one could never say what is waited for.
func (t *Team) awaited(r ctl.WaitAgentRequest) ([]*job, error) {
	var jobs []*job
	for _, id := range r.JobIDs {
		j, err := t.find(id)
		if err != nil {
			return nil, err
		}
		switch a := j.agent(); {
		case a == nil:
		case r.Until == "attention" && a.blind():
			return nil, a.blindError()
		case r.Until != "running" && !j.finished && a.endsUnseen():
			return nil, a.endsUnseenError()
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}
