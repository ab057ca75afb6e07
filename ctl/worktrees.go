package ctl

import "context"

// AgentDiffRequest asks what a worktree job has changed.
type AgentDiffRequest struct {
	JobID ID `json:"jobID"`
	// Branch asks for all that a merge would bring, also from before the job.
	Branch bool `json:"branch,omitempty"`
	// Stat asks for a line about each file in place of the patch.
	Stat bool `json:"stat,omitempty"`
	// NoBinary only names a binary file, so the patch reads better and may not apply.
	NoBinary bool `json:"noBinary,omitempty"`
	MaxBytes int  `json:"maxBytes,omitempty"` // past this, the middle is left out
}

// AgentDiff is a worktree's committed, uncommitted and new files against where its job began.
type AgentDiff struct {
	Job   Job      `json:"job"`
	Files []string `json:"files"`
	Diff  string   `json:"diff"`
	// Data is Diff byte for byte, where that is not UTF-8.
	Data         []byte `json:"data,omitempty"`
	OmittedBytes int64  `json:"omittedBytes,omitempty"`
	Added        int    `json:"added"` // lines
	Removed      int    `json:"removed"`

	Overlaps []Overlap `json:"overlaps"`
	// Onto is the branch that it would land on, and Conflicts the files that would stop that now.
	Onto      string   `json:"onto,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
}

// Overlap is another open job, and the files that both have changed.
type Overlap struct {
	JobID ID       `json:"jobID"`
	Label *string  `json:"label"`
	Files []string `json:"files"`
}

// The ways to finish a job.
const (
	FinishMerge   = "merge"
	FinishSquash  = "squash"
	FinishKeep    = "keep"    // its branch, which lands nowhere
	FinishDiscard = "discard" // its work, which stays under a ref
)

// FinishAgentsRequest commits and lands the work of jobs in turn, closes their panes, and removes
// the worktrees and branches that mytty made. It stops at the first that fails, and is safe to try again.
type FinishAgentsRequest struct {
	JobIDs  []ID   `json:"jobIDs"`
	How     string `json:"how"`
	Message string `json:"message,omitempty"` // of the commits that it makes; by default from the task
	Onto    string `json:"onto,omitempty"`    // by default, the branch that each job began from
}

// AgentsFinished has an entry for each job.
type AgentsFinished struct {
	Jobs []FinishedJob `json:"jobs"`
}

// FinishedJob is what became of a job's work.
type FinishedJob struct {
	JobID     ID     `json:"jobID"`
	Commit    string `json:"commit,omitempty"`    // that holds it, unless there was nothing to land
	RecoverAs string `json:"recoverAs,omitempty"` // the ref that holds it, if it was discarded
	Note      string `json:"note,omitempty"`      // why its worktree or branch is still there
}

// UpdateAgentRequest commits a job's work, and merges into it the branch that it is to land on.
type UpdateAgentRequest struct {
	JobID ID     `json:"jobID"`
	Onto  string `json:"onto,omitempty"` // as for FinishAgentsRequest
}

// AgentUpdated names the files that now have conflict markers, for the worker to edit.
type AgentUpdated struct {
	Job       Job      `json:"job"`
	Conflicts []string `json:"conflicts"`
}

// PruneAgentsRequest removes the worktrees that mytty made, that nothing uses and whose work has all landed.
// It looks in the caller's repository and in those of the jobs.
type PruneAgentsRequest struct {
	DryRun bool `json:"dryRun,omitempty"`
}

// AgentsPruned is the worktrees that mytty made, by what became of them or would.
type AgentsPruned struct {
	Removed []Worktree `json:"removed"`
	Kept    []Worktree `json:"kept"`
}

// Worktree is one that mytty made.
type Worktree struct {
	Directory string `json:"directory"`
	Branch    string `json:"branch"`
	Note      string `json:"note,omitempty"` // why it or its branch is still there
}

func (AgentDiffRequest) MessageType() string    { return "agentDiff" }
func (AgentDiff) MessageType() string           { return "agentDiff" }
func (FinishAgentsRequest) MessageType() string { return "finishAgents" }
func (AgentsFinished) MessageType() string      { return "agentFinished" }
func (UpdateAgentRequest) MessageType() string  { return "updateAgent" }
func (AgentUpdated) MessageType() string        { return "agentUpdated" }
func (PruneAgentsRequest) MessageType() string  { return "pruneAgents" }
func (AgentsPruned) MessageType() string        { return "agentPruned" }

// AgentDiff returns what a worktree job has changed.
func (c *Client) AgentDiff(ctx context.Context, job ID) (AgentDiff, error) {
	return c.DiffAgent(ctx, AgentDiffRequest{JobID: job})
}

// DiffAgent is AgentDiff with all of its request.
func (c *Client) DiffAgent(ctx context.Context, request AgentDiffRequest) (AgentDiff, error) {
	return call[AgentDiff](ctx, c, request)
}

// FinishAgents fails with MergeConflict, and has then changed no checkout for that job; or with AgentBusy during a run.
func (c *Client) FinishAgents(ctx context.Context, request FinishAgentsRequest) ([]FinishedJob, error) {
	reply, err := call[AgentsFinished](ctx, c, request)
	return reply.Jobs, err
}

// UpdateAgent readies a conflict for a worker to resolve, even one that may not run git.
func (c *Client) UpdateAgent(ctx context.Context, request UpdateAgentRequest) (AgentUpdated, error) {
	return call[AgentUpdated](ctx, c, request)
}

// PruneAgents removes the worktrees whose work has landed.
func (c *Client) PruneAgents(ctx context.Context, request PruneAgentsRequest) (AgentsPruned, error) {
	return call[AgentsPruned](ctx, c, request)
}
