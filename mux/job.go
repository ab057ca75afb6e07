package mux

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/worktree"
	"github.com/mytty-go/mytty/vt"
)

// A job mirrors its pane's agent until one run finishes, and then holds that outcome.
type job struct {
	id, paneID      string
	provider, label string
	leadPane        string
	tree            worktree.Tree
	launch          saved.Launch
	env             []string // from --env, which may be secret and is not saved
	slot            *slot    // nil if its agent's pane is gone, never opened, or was an earlier server's
	restoredAt      time.Time

	state                   ctl.State
	message, session, runID string
	answer                  string
	run                     int
	finished                bool
	silent                  bool // it has not started a run in the time allowed
	screen                  ctl.Content
}

// maxJobs bounds the jobs that are kept; the oldest without a pane go first.
const maxJobs = 10000

func (w *Workspace) addJob(j *job) {
	if len(w.jobs) >= maxJobs {
		i := slices.IndexFunc(w.jobs, func(j *job) bool { return w.slots[j.paneID] == nil }) // there are fewer panes than that
		w.jobs = slices.Delete(w.jobs, i, i+1)
	}
	w.jobs = append(w.jobs, j)
}

func (j *job) follow() {
	if j.slot == nil {
		return
	}
	a := j.slot.agent
	if !j.finished {
		j.state, j.message, j.run, j.runID = a.State, a.Message, a.Run, a.runID
		j.finished = a.State.Completed()
		switch {
		case a.Run > 0 || a.State.Waiting():
		case j.finished:
			j.state = ctl.LaunchFailed
		case j.silent:
			j.state, j.message = ctl.LaunchFailed, silentMessage
		default:
			j.state = ctl.Launching
		}
	}
	if j.run == a.Run {
		j.answer, j.session = a.Answer(), cmp.Or(a.Session, j.session)
	}
}

// orphan keeps what the job's closing pane shows.
func (j *job) orphan() {
	j.screen, j.slot = content(j.paneID, j.slot.pane.Snapshot()), nil
	if !j.state.Completed() {
		j.state, j.message = ctl.Lost, "its pane was closed"
	}
}

func (j *job) wire() ctl.Job {
	out := ctl.Job{
		JobID: ctl.ID(j.id), PaneID: ctl.ID(j.paneID), Provider: j.provider, Label: optional(j.label), State: j.state,
		RunID: ctl.ID(j.runID), SessionID: optional(j.session), Message: optional(j.message), Worktree: j.tree.Dir,
	}
	if j.slot != nil {
		out.StatusNote = j.slot.note
	}
	return out
}

// lastWords returns the end of a pane's screen, to explain a failed launch.
func lastWords(s *slot) string {
	rows := slices.DeleteFunc(vt.Rows(s.pane.Snapshot().Lines, true, false), func(row string) bool { return row == "" })
	if len(rows) == 0 {
		return ""
	}
	return ": " + names.Brief(strings.Join(rows[max(len(rows)-5, 0):], " / "))
}

// findJob takes an id or a label. Of jobs with one label, a single open one is meant.
func (w *Workspace) findJob(id ctl.ID) (*job, error) {
	if id == "" {
		return nil, ctl.InvalidRequest.Errorf("name a job by its id or label; `mytty-ctl agent list` shows them")
	}
	var labelled, open []*job
	for _, j := range w.jobs {
		if strings.EqualFold(j.id, string(id)) {
			return j, nil
		} else if j.label == string(id) {
			if labelled = append(labelled, j); w.slots[j.paneID] != nil {
				open = append(open, j)
			}
		}
	}
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(labelled) == 1:
		return labelled[0], nil
	case len(labelled) > 1:
		return nil, ctl.JobNotFound.Errorf("%d jobs are labelled %q; use a job id from `mytty-ctl agent list`", len(labelled), id)
	}
	return nil, ctl.JobNotFound.Errorf("no job %q; `mytty-ctl agent list` shows them", id)
}

// openJob returns a job that still has its pane, and that pane.
func (w *Workspace) openJob(id ctl.ID) (*job, *slot, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	j, err := w.findJob(id)
	if err != nil {
		return nil, nil, err
	} else if j.slot == nil && w.slots[j.paneID] != nil {
		return j, nil, ctl.JobLost.Errorf("the job's agent ended with the last server; `agent resume` starts it again")
	} else if j.slot == nil {
		return j, nil, ctl.JobLost.Errorf("the job has no pane any more; `agent result` shows what was kept")
	}
	return j, j.slot, nil
}

func (j *job) needsAttention() bool { return j.state.Waiting() && j.slot.agent.needsAttention() }

var jobConditions = map[string]func(*job) bool{
	"running":   func(j *job) bool { return j.state != ctl.Launching },
	"attention": (*job).needsAttention,
	"completed": func(j *job) bool { return j.state.Completed() },
	"settled":   func(j *job) bool { return j.state.Completed() || j.needsAttention() },
}

// WaitAgent blocks until all of the jobs, or any, meet a condition.
func (w *Workspace) WaitAgent(call Call, r ctl.WaitAgentRequest) (result ctl.AgentWaitResult, err error) {
	if err := ctl.CheckChoices(r); err != nil {
		return result, err
	}
	meets := jobConditions[r.Until]
	limit, err := timeout(r.TimeoutSeconds, defaultTimeout)
	if err != nil {
		return result, err
	}
	ids := r.JobIDs
	if r.JobID != "" || len(ids) == 0 {
		ids = slices.Insert(ids, 0, r.JobID)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	jobs := make([]*job, len(ids))
	for i, id := range ids {
		if jobs[i], err = w.findJob(id); err != nil {
			return result, err
		}
		if s := jobs[i].slot; r.Until == "attention" && s != nil && s.agent.blind() {
			return result, s.agent.blindError()
		}
	}
	count := func(is func(*job) bool) (n int) {
		for _, j := range jobs {
			if is(j) {
				n++
			}
		}
		return n
	}
	needed := len(jobs)
	if r.Any {
		needed = 1
	}
	// A job whose program is gone will never ask for anything, so that wait times out at once.
	possible := func(j *job) bool { return meets(j) || j.slot != nil && !j.slot.agent.gone }
	w.awaitFor(call, limit, func() bool { return count(meets) >= needed || count(possible) < needed })
	result.Job, result.TimedOut = jobs[max(slices.IndexFunc(jobs, meets), 0)].wire(), count(meets) < needed
	for _, j := range jobs {
		if len(jobs) > 1 {
			result.Jobs = append(result.Jobs, j.wire())
		}
	}
	return result, nil
}

// AgentResult returns a job's screen and answer.
func (w *Workspace) AgentResult(call Call, r ctl.AgentResultRequest) (ctl.AgentResult, error) {
	j, s, err := w.openJob(r.JobID)
	if j == nil {
		return ctl.AgentResult{}, err
	}
	if s != nil {
		// An agent reports a state a moment before it draws it.
		s.pane.AwaitOutputAfter(call, w.awaitDialog(call, s))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	result := ctl.AgentResult{Job: j.wire(), Content: j.screen}
	if j.slot != nil {
		result.Content = content(j.paneID, j.slot.pane.Snapshot())
	}
	if j.answer != "" {
		result.Result = &ctl.Answer{Text: j.answer}
	}
	return result, nil
}

// ListAgents returns the jobs, oldest first.
func (w *Workspace) ListAgents(call Call, r ctl.ListAgentsRequest) (ctl.Jobs, error) {
	if r.Mine && call.PaneID == "" {
		return ctl.Jobs{}, ctl.InvalidRequest.Errorf("--mine needs to run in a pane")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	reply, leads := ctl.Jobs{Jobs: []ctl.Job{}}, map[string]bool{strings.ToUpper(call.PaneID): true}
	for _, j := range w.jobs {
		if !r.Mine || leads[j.leadPane] {
			reply.Jobs, leads[j.paneID] = append(reply.Jobs, j.wire()), true
		}
	}
	return reply, nil
}

// AgentDiff returns what a worktree job has changed, also after its pane is gone.
func (w *Workspace) AgentDiff(call Call, r ctl.AgentDiffRequest) (reply ctl.AgentDiff, err error) {
	j, _, err := w.openJob(r.JobID)
	if j == nil {
		return reply, err
	} else if j.tree.Dir == "" {
		return reply, ctl.InvalidRequest.Errorf("job %s has no worktree; spawn with --worktree to get a diff", cmp.Or(j.label, j.id))
	}
	reply.Files, reply.Diff, err = j.tree.Diff(call)
	w.mu.Lock()
	defer w.mu.Unlock()
	reply.Job = j.wire()
	return reply, err
}
