package ctl

import (
	"context"
	"time"
)

// SendAgentRequest puts text in an agent's prompt, and with PressEnter submits it.
type SendAgentRequest struct {
	JobID      ID     `json:"jobID"`
	Text       string `json:"text"`
	PressEnter bool   `json:"pressEnter,omitempty"`
	Force      bool   `json:"force,omitempty"` // even over a person's unsent text
}

// AnswerAgentRequest answers the question that a job's agent shows, with either Options or Text.
type AnswerAgentRequest struct {
	JobID ID `json:"jobID"`
	// Options are labels, as in Job.Questions: one for each question in turn, or several where it takes several.
	Options []string `json:"options,omitempty"`
	// Text is an answer that is none of the options.
	Text string `json:"text,omitempty"`
}

// AgentAction is something done to a job. Its value is the request's type.
type AgentAction string

// The actions. Approve and Deny fail when the agent asks for nothing.
const (
	Approve    AgentAction = "approveAgent"
	Deny       AgentAction = "denyAgent"
	Interrupt  AgentAction = "interruptAgent"
	FocusAgent AgentAction = "focusAgent"
	ParkAgent  AgentAction = "parkAgent"
	CloseAgent AgentAction = "closeAgent"
)

// AgentActionRequest does Action to a job.
type AgentActionRequest struct {
	Action AgentAction `json:"-"`
	JobID  ID          `json:"jobID"`
}

// CloseAgentsRequest closes the panes of JobIDs, or else with Finished those of the jobs whose runs are over.
type CloseAgentsRequest struct {
	JobIDs   []ID `json:"jobIDs,omitempty"`
	Finished bool `json:"finished,omitempty"`
	Mine     bool `json:"mine,omitempty"` // of those, only the caller's workers, and theirs
}

// AgentsClosed is the jobs whose panes were open until now.
type AgentsClosed struct {
	Closed []ID `json:"closed"`
}

// TeamsCommandRequest asks how to start the agent that opens its teammates through tmux, with Args of the caller's.
type TeamsCommandRequest struct {
	Args []string `json:"args,omitempty"`
}

// TeamsCommand is that command line, and the variables to add for it.
type TeamsCommand struct {
	Argv []string `json:"argv"`
	Env  []string `json:"env"`
}

// ResumeAgentRequest starts a job's agent again, in the same conversation and with the same access.
type ResumeAgentRequest struct {
	JobID ID       `json:"jobID"`
	Task  string   `json:"task,omitempty"` // by default, to go on with its work
	Env   []string `json:"env,omitempty"`  // K=V, on top of the caller's
}

// HookRequest passes on what an agent's hook was told, for the caller's pane.
type HookRequest struct {
	Provider string `json:"provider"`
	Payload  string `json:"payload"` // the hook's input
	// SentAt places a hook that had to wait for a server among its agent's other reports.
	SentAt time.Time `json:"sentAt,omitzero"`
}

func (SendAgentRequest) MessageType() string     { return "sendAgent" }
func (AnswerAgentRequest) MessageType() string   { return "answerAgent" }
func (r AgentActionRequest) MessageType() string { return string(r.Action) }
func (ResumeAgentRequest) MessageType() string   { return "resumeAgent" }
func (CloseAgentsRequest) MessageType() string   { return "closeAgents" }
func (AgentsClosed) MessageType() string         { return "ok" }
func (TeamsCommandRequest) MessageType() string  { return "teamsCommand" }
func (TeamsCommand) MessageType() string         { return "teamsCommand" }
func (HookRequest) MessageType() string          { return "agentHook" }

// SendAgent returns once the agent has taken the text. A finished job then follows the new run.
func (c *Client) SendAgent(ctx context.Context, request SendAgentRequest) error {
	return c.do(ctx, request)
}

// AnswerAgent returns once the agent has taken the answer.
func (c *Client) AnswerAgent(ctx context.Context, request AnswerAgentRequest) error {
	return c.do(ctx, request)
}

// ResumeAgent continues a job whose agent is no longer running. The job then follows the new run.
func (c *Client) ResumeAgent(ctx context.Context, request ResumeAgentRequest) (Job, error) {
	reply, err := call[SpawnReply](ctx, c, request)
	return reply.Job, err
}

// ActOnAgent approves, denies, interrupts, focuses, parks or closes a job.
func (c *Client) ActOnAgent(ctx context.Context, job ID, action AgentAction) error {
	return c.do(ctx, AgentActionRequest{action, job})
}

// CloseAgents closes several jobs' panes at once, and returns those jobs.
func (c *Client) CloseAgents(ctx context.Context, request CloseAgentsRequest) ([]ID, error) {
	reply, err := call[AgentsClosed](ctx, c, request)
	return reply.Closed, err
}
