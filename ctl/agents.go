package ctl

import (
	"cmp"
	"context"
	"encoding/json"
	"time"
)

// State is where an agent or a job stands.
type State string

// The states. Only a pane's agent is ever Idle, and only a job LaunchFailed or Lost.
const (
	Launching       State = "launching"
	Idle            State = "idle"
	Running         State = "running"
	WaitingApproval State = "waiting-approval"
	WaitingInput    State = "waiting-input"
	Succeeded       State = "succeeded"
	Failed          State = "failed"
	Disconnected    State = "disconnected"
	LaunchFailed    State = "launch-failed"
	Lost            State = "lost"
)

// Waiting reports whether the agent needs an answer.
func (s State) Waiting() bool { return s == WaitingApproval || s == WaitingInput }

// Completed reports whether the run is over, however it went.
func (s State) Completed() bool {
	return s == Succeeded || s == Failed || s == Disconnected || s == LaunchFailed || s == Lost
}

// ID is an identifier that travels as {"rawValue":…}, or as null when empty.
// A bare string is read too.
type ID string

type rawID struct {
	RawValue string `json:"rawValue"`
}

// MarshalJSON implements json.Marshaler.
func (id ID) MarshalJSON() ([]byte, error) {
	if id == "" {
		return []byte("null"), nil
	}
	return json.Marshal(rawID{string(id)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (id *ID) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(id))
	}
	var raw rawID
	err := json.Unmarshal(data, &raw)
	*id = ID(raw.RawValue)
	return err
}

// Job is a spawned agent, following one run of it: one prompt and its answer.
// Calls name a job by its JobID, or by its Label, which means the caller's own job first.
type Job struct {
	JobID      ID      `json:"jobID"`
	PaneID     ID      `json:"paneID"`
	Provider   string  `json:"provider"`
	Label      *string `json:"label"`
	State      State   `json:"state"`
	RunID      ID      `json:"runID"`
	SessionID  *string `json:"sessionID"` // the provider's conversation id
	Message    *string `json:"message"`   // what it asks, or why it ended
	StatusNote string  `json:"statusNote,omitempty"`
	Worktree   string  `json:"worktree,omitempty"`
	// AccessNote says why it got less access than its lead has, or what its access does not confine.
	AccessNote string `json:"accessNote,omitempty"`
	// Questions is what it asks while it is WaitingInput, if its agent has said.
	Questions *[]Question `json:"questions,omitempty"`

	Task       string    `json:"task,omitempty"` // up to its first 1,000 bytes
	Directory  string    `json:"directory,omitempty"`
	Run        int       `json:"run,omitempty"` // the number of the one that it follows, from 1
	StartedAt  time.Time `json:"startedAt,omitzero"`
	EndedAt    time.Time `json:"endedAt,omitzero"` // while its State is Completed
	Transcript string    `json:"transcript,omitempty"`
	Usage      *Usage    `json:"usage,omitempty"`
}

// Usage is what an agent's CLI has reported of its conversation. Nothing in it is estimated.
type Usage struct {
	Model          string   `json:"model"`
	InputTokens    int64    `json:"inputTokens"` // cached ones too
	OutputTokens   int64    `json:"outputTokens"`
	ContextPercent *float64 `json:"contextPercent,omitempty"`
	CostUSD        *float64 `json:"costUSD,omitempty"`
}

// Question is one that an agent shows as a menu.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options"`           // their labels
	Several bool     `json:"several,omitempty"` // more than one may be picked
}

// SpawnRequest starts an agent on a task, in a pane of its own.
type SpawnRequest struct {
	Provider       string   `json:"provider"`
	Task           string   `json:"task"`
	AnchorPaneID   string   `json:"anchorPaneID,omitempty"` // the caller's pane by default
	Direction      string   `json:"direction,omitempty"`
	Directory      string   `json:"cwd,omitempty"`
	Access         string   `json:"access,omitempty"` // review, workspace-write or inherit
	Model          string   `json:"model,omitempty"`
	Label          string   `json:"label,omitempty"`
	WorktreeBranch string   `json:"worktreeBranch,omitempty"`
	Env            []string `json:"env,omitempty"`
	Project        string   `json:"project,omitempty"` // as in Start

	Base   string `json:"base,omitempty"`   // where WorktreeBranch starts, if it is new
	Setup  string `json:"setup,omitempty"`  // shell text that runs in the pane first
	Notify bool   `json:"notify,omitempty"` // prompt the caller's agent when the job settles
}

// SpawnReply carries the new Job.
type SpawnReply struct {
	Job Job `json:"job"`
}

// WaitAgentRequest waits for JobID and all of JobIDs, or with Any for one of them.
type WaitAgentRequest struct {
	JobID          ID       `json:"jobID,omitempty"`
	JobIDs         []ID     `json:"jobIDs,omitempty"`
	Until          string   `json:"until"` // running, attention, completed or settled
	Any            bool     `json:"any,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil
}

// AgentWaitResult is how a wait ended. Job is the first that met the condition, if any did.
type AgentWaitResult struct {
	Job      Job   `json:"job"`
	Jobs     []Job `json:"jobs,omitempty"` // when several were named
	TimedOut bool  `json:"timedOut"`
}

// NextAgentRequest waits for a request or an outcome among the caller's workers that it has not been given yet.
type NextAgentRequest struct {
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil
	// Key makes the request safe to repeat: the same key gets the same job. The client sets it.
	Key string `json:"key,omitempty"`
}

func (r NextAgentRequest) withKey() Message {
	r.Key = cmp.Or(r.Key, newKey())
	return r
}

// AgentNext has no Job if time ran out, or if no worker is at work.
type AgentNext struct {
	Job      *Job    `json:"job,omitempty"`
	Result   *Answer `json:"result,omitempty"`
	TimedOut bool    `json:"timedOut"`
	// Remaining counts the workers that are at work, or have something more to give.
	Remaining int `json:"remaining"`
}

// AgentResultRequest asks for a job's screen and final answer.
type AgentResultRequest struct {
	JobID ID     `json:"jobID"`
	Part  string `json:"part,omitempty"` // answer or screen, for only that
	Run   int    `json:"run,omitempty"`  // for only the answer of that run; the first is 1
}

// AgentResult is a job, its screen and, if the agent reported one, its whole final answer.
type AgentResult struct {
	Job     Job     `json:"job"`
	Content Content `json:"content,omitzero"`
	Result  *Answer `json:"result,omitempty"`
}

// Answer is what an agent said last in a run.
type Answer struct {
	Text string `json:"text"`
}

// ListAgentsRequest asks for the jobs.
type ListAgentsRequest struct {
	Mine    bool   `json:"mine,omitempty"`    // only those spawned from the caller's pane, and theirs
	Project string `json:"project,omitempty"` // only those whose panes are or were there
}

// Jobs is a list of jobs, oldest first.
type Jobs struct {
	Jobs []Job `json:"jobs"`
}

func (SpawnRequest) MessageType() string       { return "spawnAgent" }
func (SpawnReply) MessageType() string         { return "agentJob" }
func (WaitAgentRequest) MessageType() string   { return "waitAgent" }
func (AgentWaitResult) MessageType() string    { return "agentWaitResult" }
func (AgentResultRequest) MessageType() string { return "agentResult" }
func (AgentResult) MessageType() string        { return "agentResult" }
func (ListAgentsRequest) MessageType() string  { return "listAgents" }
func (Jobs) MessageType() string               { return "agentJobs" }
func (NextAgentRequest) MessageType() string   { return "nextAgent" }
func (AgentNext) MessageType() string          { return "agentNext" }

// SpawnAgent starts a worker, and the server if needed. A program that cannot
// start is no error here: its job is LaunchFailed.
func (c *Client) SpawnAgent(ctx context.Context, request SpawnRequest) (Job, error) {
	reply, err := call[SpawnReply](ctx, c, request)
	return reply.Job, err
}

// WaitAgent blocks until jobs reach a state or the time is up.
func (c *Client) WaitAgent(ctx context.Context, request WaitAgentRequest) (AgentWaitResult, error) {
	return call[AgentWaitResult](ctx, c, request)
}

// AgentResult returns what a job has to show, also after its pane is gone.
func (c *Client) AgentResult(ctx context.Context, job ID) (AgentResult, error) {
	return call[AgentResult](ctx, c, AgentResultRequest{JobID: job})
}

// ListAgents returns the jobs.
func (c *Client) ListAgents(ctx context.Context, request ListAgentsRequest) ([]Job, error) {
	reply, err := call[Jobs](ctx, c, request)
	return reply.Jobs, err
}

// NextAgent gives each request and outcome of the caller's workers once.
func (c *Client) NextAgent(ctx context.Context, request NextAgentRequest) (AgentNext, error) {
	return call[AgentNext](ctx, c, request)
}

// AgentResultPart is AgentResult with all of its request: it may ask for less, or for an earlier run.
func (c *Client) AgentResultPart(ctx context.Context, request AgentResultRequest) (AgentResult, error) {
	return call[AgentResult](ctx, c, request)
}
