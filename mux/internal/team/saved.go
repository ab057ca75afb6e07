package team

import "github.com/mytty-go/mytty/ctl"

// SavedJob is a job in the workspace's file: its outcome, and what it takes to resume it.
type SavedJob struct {
	ID       string    `json:"id"`
	PaneID   string    `json:"paneID"`
	Evicted  bool      `json:"evicted,omitempty"` // that pane has since been respawned
	LeadPane string    `json:"leadPane,omitempty"`
	Provider string    `json:"provider"`
	Label    string    `json:"label,omitempty"`
	State    ctl.State `json:"state"`
	Message  string    `json:"message,omitempty"`
	RunID    string    `json:"runID,omitempty"`
	Session  string    `json:"session,omitempty"`
	Cleared  bool      `json:"cleared,omitempty"` // it has a new conversation, with no id yet
	Answer   string    `json:"answer,omitempty"`

	Worktree     string      `json:"worktree,omitempty"`
	WorktreeBase string      `json:"worktreeBase,omitempty"`
	Launch       SavedLaunch `json:"launch"`
}

// SavedLaunch is how a job's agent was started, less its task.
type SavedLaunch struct {
	Directory  string   `json:"directory"`
	Model      string   `json:"model,omitempty"`
	AccessArgs []string `json:"accessArgs,omitempty"`
	AccessNote string   `json:"accessNote,omitempty"`
	// Env is the variables that set its access, and the one that says where it keeps conversations.
	Env []string `json:"env,omitempty"`
}

// Save returns every job.
func (t *Team) Save() (jobs []SavedJob) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, j := range t.jobs {
		jobs = append(jobs, SavedJob{
			ID: j.id, PaneID: j.paneID, Evicted: j.evicted, LeadPane: j.leadPane, Provider: j.provider, Label: j.label,
			State: j.state, Message: j.message, RunID: j.runID, Session: j.session, Cleared: j.cleared, Answer: j.answer,
			Worktree: j.tree.Dir, WorktreeBase: j.tree.Base, Launch: j.launch,
		})
	}
	return jobs
}

// Restore brings back an earlier server's jobs. Seats has the panes that came back, by id.
func (t *Team) Restore(jobs []SavedJob, seats map[string]*Seat) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, old := range jobs {
		j, cutOff := restoredJob(old, seats[old.PaneID])
		t.add(j)
		if j.seat != nil {
			j.seat.former = j
			j.seat.unseen = cutOff
		}
		if cutOff {
			t.opts.Events.AddAgent(ctl.Event{
				PaneID: j.paneID, Provider: t.specs.Load().Named(j.provider).ID, RunID: optional(j.runID), JobID: j.id,
				Kind: string(j.state), Message: j.message, Synthesized: true,
			})
		}
	}
}
