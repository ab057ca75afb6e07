package team

import (
	"cmp"
	"os"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/worktree"
	"github.com/mytty-go/mytty/pane"
)

// SavedJob is a job in the workspace's file: its outcome, and what it takes to resume it.
type SavedJob struct {
	ID        string    `json:"id"`
	PaneID    string    `json:"paneID"`
	Evicted   bool      `json:"evicted,omitempty"` // that pane has since been respawned
	LeadPane  string    `json:"leadPane,omitempty"`
	Project   string    `json:"project,omitempty"`
	Provider  string    `json:"provider"`
	Label     string    `json:"label,omitempty"`
	ByHand    bool      `json:"byHand,omitempty"` // a person started its agent
	State     ctl.State `json:"state"`
	ChangedAt time.Time `json:"changedAt,omitzero"`
	Message   string    `json:"message,omitempty"`
	RunID     string    `json:"runID,omitempty"`
	Session   string    `json:"session,omitempty"`
	Cleared   bool      `json:"cleared,omitempty"` // it has a new conversation, with no id yet
	Answer    string    `json:"answer,omitempty"`

	Task       string         `json:"task,omitempty"`
	StartedAt  time.Time      `json:"startedAt,omitzero"`
	Earlier    earlierAnswers `json:"earlier,omitzero"`
	Transcript string         `json:"transcript,omitempty"`
	Usage      *ctl.Usage     `json:"usage,omitempty"`
	Given      string         `json:"given,omitempty"`
	Notifies   bool           `json:"notifies,omitempty"`

	Worktree       string           `json:"worktree,omitempty"`
	WorktreeBase   string           `json:"worktreeBase,omitempty"`
	WorktreeOrigin worktree.Origin  `json:"worktreeOrigin,omitzero"`
	Landing        worktree.Landing `json:"landing,omitzero"`
	Launch         SavedLaunch      `json:"launch"`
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

// homeEntries returns the variable that says where an agent keeps its conversations, if env has it.
func homeEntries(spec *agentspec.Spec, env []string) []string {
	variable := spec.Environment.HomeVariable
	if home := pane.Getenv(env, variable); home != "" {
		return []string{variable + "=" + home}
	}
	return nil
}

// Save returns every job.
func (t *Team) Save() (jobs []SavedJob) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, j := range t.jobs {
		jobs = append(jobs, j.save())
	}
	return jobs
}

// SavedAgent is the agent that was running in a pane: a job's, or else one that a person started.
// That one has only what it takes to resume it, and nothing that it said.
type SavedAgent struct {
	JobID    string      `json:"jobID,omitempty"`
	Provider string      `json:"provider,omitempty"`
	Session  string      `json:"session,omitempty"`
	Launch   SavedLaunch `json:"launch,omitzero"`
}

// SaveAgent returns the seat's agent, if it could be resumed. One that ended within grace still counts.
// Dir is where the pane is.
func (s *Seat) SaveAgent(dir string, grace time.Duration) *SavedAgent {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	a := s.agent
	switch {
	case a == nil || a.gone && time.Since(a.goneAt) >= grace:
		return nil
	case s.job != nil:
		return &SavedAgent{JobID: s.job.id}
	case a.Session == "" || len(a.spec.Launch.Resume) == 0:
		return nil
	}
	how := SavedLaunch{Directory: cmp.Or(pane.Getenv(a.env, "PWD"), dir), AccessArgs: a.spec.Inherited(a.argv, nil), Env: homeEntries(a.spec, a.env)}
	return &SavedAgent{Provider: a.spec.Name, Session: a.Session, Launch: how}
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
			j.seat.measureWork()
			j.seat.touch()
		}
		if cutOff {
			t.opts.Events.AddAgent(ctl.Event{
				PaneID: j.paneID, Provider: t.specs.Load().Named(j.provider).ID, RunID: optional(j.runID), JobID: j.id,
				Kind: string(j.state), Message: j.message, Synthesized: true,
			})
		}
	}
}

// SettleOffer decides whether a restored seat offers to resume its job: only if that is wanted, and its folder is still there.
func (s *Seat) SettleOffer(isWanted bool) {
	var j *job
	s.team.locked(func() { j = s.former })
	if j == nil {
		return
	}
	if _, err := os.Stat(j.launch.Directory); err != nil || !isWanted {
		s.whileOpen(j.withdrawOffer)
	}
}
