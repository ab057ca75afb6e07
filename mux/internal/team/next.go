package team

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Next gives a lead the oldest request or outcome of its workers that it has not had. If ctx ends, the lead has left, and is given nothing.
// A request that is sent again with its key gets the same, since the first reply may have been lost with the server.
func (t *Team) Next(ctx context.Context, leadPane, key string, limit time.Duration) (reply ctl.AgentNext, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	isDue := func(j *job) bool {
		isAskedAgain := key != "" && j.givenKey == key && j.news() != ""
		return j.hasNews() || isAskedAgain
	}
	var due, atWork []*job
	reply.TimedOut = !t.awaitFor(ctx, limit, func() bool {
		workers := t.workersOf(leadPane)
		due = those(workers, isDue)
		atWork = those(workers, func(j *job) bool { return !j.state.Completed() })
		return len(due) > 0 || !slices.ContainsFunc(atWork, (*job).canTellOfEnd)
	})
	switch {
	case ctx.Err() != nil:
		return reply, ctl.ServerNotRunning.Errorf("the server is stopping") // or else nobody hears this
	case len(due) > 0:
		j := slices.MinFunc(due, func(a, b *job) int { return a.changedAt.Compare(b.changedAt) })
		t.give(j, key)
		reply.Job = new(j.wire())
		if j.state.Completed() {
			reply.Result, _ = j.answerOf(0) // that run is always there
		}
	case len(atWork) > 0 && !reply.TimedOut:
		return reply, atWork[0].agent().endsUnseenError()
	}
	reply.Remaining = len(those(t.workersOf(leadPane), func(j *job) bool { return !j.state.Completed() || j.hasNews() }))
	return reply, nil
}

func (j *job) canTellOfEnd() bool { return j.agent() == nil || !j.agent().endsUnseen() }

func (t *Team) give(j *job, key string) {
	j.markGiven(key)
	t.touchJob(j, true)
	t.touch()
}

// settleNews is for a caller that disposes of a job. Its own lead has then no use for its outcome.
func (t *Team) settleNews(j *job, callerPane string) {
	if j.state.Completed() && strings.EqualFold(j.leadPane, callerPane) {
		t.give(j, "")
	}
}
