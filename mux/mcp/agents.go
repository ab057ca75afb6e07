package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
)

func (t tools) addAgents(server *sdk.Server) {
	add(server, "agent_spawn", runsAny, t.spawn,
		"Start another coding agent as a worker, in a pane that the user can watch, and return its job at once. Follow it with agent_next.")
	add(server, "agent_next", takes, t.next,
		"Wait for the next of your workers to finish or ask for something, and return it with its answer. Each is given once, so call this in a loop. "+
			"With no job and timedOut false, none is at work. The states are those of agent_wait.")
	add(server, "agent_wait", looks, t.agentWait,
		"Wait for workers, and return each job's state. succeeded: get agent_result. waiting-approval: message says for what; judge it, then approve or deny with agent_steer. "+
			"waiting-input: answer its questions with agent_steer; if none are listed, read its screen and use pane_input. failed, disconnected, launch-failed, lost: message says why. "+
			"A start-up dialog, such as folder trust, is the user's to answer.")
	add(server, "agent_result", looks, t.result,
		"Get a worker's whole final answer, its screen, or the diff of its worktree. This works after its pane has closed, too.")
	add(server, "agent_steer", runsAny, t.steer,
		"Act on a worker. send: submit a follow-up, which the next agent_wait follows. approve, deny: answer its request, once. answer: answer its questions, by options or with text. interrupt: stop its run. "+
			"resume: start an agent that has exited again, in the same conversation. park: move its pane out of sight. close: end it, keeping its result.")
	add(server, "agent_finish", runsAny, t.finish,
		"Commit the work of worktree jobs, land it on the branch that they began from, close their panes, and remove their worktrees and branches. It is safe to try again. "+
			"merge-conflict changes nothing: use how=update, which leaves conflict markers in that job's worktree; send the worker a follow-up to edit them away; wait; then finish again.")
}

// job is a ctl.Job with plain ids, and without what a model has no use for.
type job struct {
	ID         string          `json:"job"`
	Label      *string         `json:"label,omitempty"`
	Pane       string          `json:"pane"`
	Provider   string          `json:"provider"`
	State      ctl.State       `json:"state"`
	Message    string          `json:"message,omitempty"`
	Note       string          `json:"statusNote,omitempty"`
	Worktree   string          `json:"worktree,omitempty"`
	AccessNote string          `json:"accessNote,omitempty"`
	Questions  *[]ctl.Question `json:"questions,omitempty"`
	Usage      *ctl.Usage      `json:"usage,omitempty"`
}

func jobOf(j ctl.Job) job {
	return job{string(j.JobID), j.Label, string(j.PaneID), j.Provider, j.State, brief(messageOf(j)), j.StatusNote, j.Worktree, j.AccessNote, j.Questions, j.Usage}
}

func messageOf(j ctl.Job) string { return *cmp.Or(j.Message, new("")) }

// brief shortens a job's message, which may hold a whole script that awaits approval.
func brief(message string) string {
	const limit = 2000
	if len(message) <= limit {
		return message
	}
	return strings.ToValidUTF8(message[:limit], "") + " [Cut short. agent_result with part=message has all of it.]"
}

func jobLines(jobs []ctl.Job) string {
	var b strings.Builder
	for _, j := range jobs {
		b.WriteString(jsonLine(jobOf(j)))
	}
	return b.String()
}

type spawnInput struct {
	Provider string      `json:"provider" jsonschema:"The agent CLI, by its short name in lower case. An unknown name fails with the list"`
	Task     string      `json:"task" jsonschema:"The whole task. The worker sees nothing of your conversation"`
	Label    string      `json:"label,omitempty" jsonschema:"A short name for its pane, and to use in place of the job's id"`
	Access   accessLevel `json:"access,omitempty" jsonschema:"review is read-only. workspace-write may edit its directory, and the result says if it is not confined to that: give that only if you may. By default it follows your own access where mytty can tell it, and is review otherwise"`
	Model    string      `json:"model,omitempty" jsonschema:"One of the provider's models"`
	Worktree string      `json:"worktree,omitempty" jsonschema:"A branch to work on in a git worktree of its own. Give one to each worker that edits alongside others"`
	Base     string      `json:"base,omitempty" jsonschema:"Where that branch starts, if it is new; HEAD by default"`
	Setup    string      `json:"setup,omitempty" jsonschema:"A shell command to run in its directory first, such as one that installs dependencies"`
	Notify   bool        `json:"notify,omitempty" jsonschema:"Be prompted when it settles, so that you can end your turn and need not wait"`
	setting
}

func (t tools) spawn(ctx context.Context, in spawnInput) (sdk.Content, error) {
	client, known := t.asLead(ctx)
	var note string
	// With no lead the server would grant workspace-write, which suits a person's script. A model may have less.
	if in.Access == "" && !known {
		in.Access, note = "review", "The worker is read-only, because mytty cannot tell your own permissions. If you may edit files and a worker must, give access."
	}
	spawned, err := client.SpawnAgent(ctx, ctl.SpawnRequest{
		Provider: in.Provider, Task: in.Task, Label: in.Label, Access: string(in.Access), Model: in.Model,
		WorktreeBranch: in.Worktree, Base: in.Base, Setup: in.Setup, Notify: in.Notify, Directory: in.Directory, Env: in.Env,
	})
	return reply(jobOf(spawned), note), err
}

type agentWaitInput struct {
	Jobs  []ctl.ID `json:"jobs" jsonschema:"Job ids or labels"`
	Until jobUntil `json:"until,omitempty" jsonschema:"attention: it asks for something. completed: its run is over, however it went. settled, the default: either. running: it has begun"`
	Any   bool     `json:"any,omitempty" jsonschema:"Return when one job gets there, not all"`
	timeLimit
}

func (t tools) agentWait(ctx context.Context, in agentWaitInput) (sdk.Content, error) {
	end, err := t.client.WaitAgent(ctx, ctl.WaitAgentRequest{JobIDs: in.Jobs, Until: string(cmp.Or(in.Until, "settled")), Any: in.Any, TimeoutSeconds: in.seconds()})
	if end.Jobs == nil {
		end.Jobs = []ctl.Job{end.Job}
	}
	return reply(struct {
		TimedOut bool `json:"timedOut"`
	}{end.TimedOut}, paging{}.tail(jobLines(end.Jobs), "list has every job.")), err
}

type nextFacts struct {
	*job
	TimedOut  bool `json:"timedOut"`
	Remaining int  `json:"remaining"`
}

func (t tools) next(ctx context.Context, in timeLimit) (sdk.Content, error) {
	client := t.inOwnPane(ctx)
	next, err := client.NextAgent(ctx, ctl.NextAgentRequest{TimeoutSeconds: in.seconds()})
	facts := nextFacts{TimedOut: next.TimedOut, Remaining: next.Remaining}
	if next.Job != nil {
		facts.job = new(jobOf(*next.Job))
	}
	answer := cmp.Or(next.Result, &ctl.Answer{}).Text
	if part, _, to := cut(answer, 0); to < len(answer) {
		answer = fmt.Sprintf("%s\n[Cut short. agent_result with from_byte=%d has the rest.]", part, to)
	}
	return reply(facts, answer), err
}

type jobTarget struct {
	Job ctl.ID `json:"job" jsonschema:"A job's id or label"`
}

type resultInput struct {
	jobTarget
	Part resultPart `json:"part,omitempty" jsonschema:"answer by default, which gives the screen if there is none. diff and stat need a job spawned with worktree, and also name other jobs that changed the same files"`
	Run  int        `json:"run,omitempty" jsonschema:"For the answer of an earlier run; the first is 1"`
	paging
}

type resultFacts struct {
	job
	Part resultPart `json:"part"`
}

func (t tools) result(ctx context.Context, in resultInput) (sdk.Content, error) {
	if in.Part == "diff" || in.Part == "stat" {
		return t.diff(ctx, in)
	}
	result, err := t.client.AgentResultPart(ctx, ctl.AgentResultRequest{JobID: in.Job, Run: in.Run})
	if in.Part == "message" {
		return reply(resultFacts{jobOf(result.Job), "message"}, in.head(messageOf(result.Job))), err
	} else if result.Result == nil || in.Part == "screen" {
		return reply(resultFacts{jobOf(result.Job), "screen"}, in.head(result.Content.Text)), err
	}
	return reply(resultFacts{jobOf(result.Job), "answer"}, in.head(result.Result.Text)), err
}

type steerInput struct {
	jobTarget
	Action  steerAction `json:"action"`
	Text    string      `json:"text,omitempty" jsonschema:"The follow-up for send, a new task for resume, or for answer a reply that is none of the options"`
	Options []string    `json:"options,omitempty" jsonschema:"For answer: a label for each question in turn, or several where it takes several"`
}

func (t tools) steer(ctx context.Context, in steerInput) (sdk.Content, error) {
	switch {
	case in.Action == "send":
		return done, t.client.SendAgent(ctx, ctl.SendAgentRequest{JobID: in.Job, Text: in.Text, PressEnter: true})
	case in.Action == "answer":
		return done, t.client.AnswerAgent(ctx, ctl.AnswerAgentRequest{JobID: in.Job, Options: in.Options, Text: in.Text})
	case in.Action == "resume":
		client, _ := t.asLead(ctx) // the job keeps its own access
		resumed, err := client.ResumeAgent(ctx, ctl.ResumeAgentRequest{JobID: in.Job, Task: in.Text})
		return reply(jobOf(resumed), ""), err
	case in.Text != "":
		return nil, ctl.InvalidRequest.Errorf("%s takes no text; leave it out, and send it in a call of its own", in.Action)
	}
	return done, t.client.ActOnAgent(ctx, in.Job, map[steerAction]ctl.AgentAction{
		"approve": ctl.Approve, "deny": ctl.Deny, "interrupt": ctl.Interrupt, "park": ctl.ParkAgent, "close": ctl.CloseAgent,
	}[in.Action])
}
