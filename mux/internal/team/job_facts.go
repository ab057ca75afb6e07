package team

// What can be told from a job, without changing it.

import (
	"cmp"
	"fmt"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

func (j *job) name() string { return cmp.Or(j.label, j.tree.Branch, j.id) }

func (j *job) canResume() bool { return j.session != "" || j.cleared }

func (j *job) needsAttention() bool { return j.state.Waiting() && j.agent().needsAttention() }

// isBusy also counts a run that a person has started in its pane.
func (j *job) isBusy() bool {
	a := j.agent()
	agentWorks := a != nil && !a.gone && (a.Active() || a.box.mayStartRun() || a.owesRun() || a.box.isWriting())
	return !j.state.Completed() || agentWorks || j.resuming || j.finishing
}

// news names its outcome or its request, and is empty while it has neither.
func (j *job) news() string {
	switch {
	case j.state.Completed():
		return fmt.Sprintf("%s %s", j.state, j.runID)
	case j.needsAttention():
		return fmt.Sprintf("request %d %s", j.agent().Request, j.runID)
	}
	return ""
}

func (j *job) hasNews() bool { return j.news() != "" && j.news() != j.given }

// runNumber is 0 before its first.
func (j *job) runNumber() int {
	if j.runID == "" {
		return j.earlier.count()
	}
	return j.earlier.count() + 1
}

// stamp returns a time as it is shown and saved.
func stamp(moment time.Time) time.Time { return moment.UTC().Truncate(time.Millisecond) }

func (j *job) wire() ctl.Job {
	out := ctl.Job{
		JobID: ctl.ID(j.id), PaneID: ctl.ID(j.paneID), Provider: j.provider, Label: optional(j.label), State: j.state,
		RunID: ctl.ID(j.runID), SessionID: optional(j.session), Message: optional(j.message), Worktree: j.tree.Dir,
		AccessNote: j.launch.AccessNote, Task: j.task, Directory: j.launch.Directory, Run: j.runNumber(),
		StartedAt: stamp(j.startedAt), Transcript: j.transcript, Usage: j.usage,
	}
	if j.state.Completed() {
		out.EndedAt = stamp(cmp.Or(j.changedAt, j.startedAt))
	}
	if j.agent() != nil {
		out.StatusNote = j.seat.shownNote()
	}
	if j.state == ctl.WaitingInput && j.agent().questions() != nil {
		out.Questions = new(j.agent().questions())
	}
	return out
}
