package mcp

import (
	"context"
	"errors"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
)

type overlap struct {
	Job   string   `json:"job"`
	Label *string  `json:"label,omitempty"`
	Files []string `json:"files"`
}

type diffFacts struct {
	resultFacts
	Overlaps  []overlap `json:"overlaps,omitempty"`
	Conflicts []string  `json:"conflicts,omitempty"`
}

func (t tools) diff(ctx context.Context, in resultInput) (sdk.Content, error) {
	diff, err := t.client.DiffAgent(ctx, ctl.AgentDiffRequest{JobID: in.Job, Stat: in.Part == "stat", NoBinary: true})
	if errors.Is(err, ctl.VersionMismatch) && in.Part == "diff" { // the first release's server leaves binary files out unasked
		diff, err = t.client.AgentDiff(ctx, in.Job)
	}
	facts := diffFacts{resultFacts: resultFacts{jobOf(diff.Job), in.Part}, Conflicts: diff.Conflicts}
	for _, other := range diff.Overlaps {
		facts.Overlaps = append(facts.Overlaps, overlap{string(other.JobID), other.Label, other.Files})
	}
	return reply(facts, in.head(diff.Diff)), err
}

type finishInput struct {
	Jobs    []ctl.ID  `json:"jobs" jsonschema:"Job ids or labels. They are taken in turn, up to the first that fails"`
	How     finishHow `json:"how" jsonschema:"merge; squash, as one commit; keep, which lands nothing and keeps the branch; discard, which keeps the work under a ref; or update, which finishes nothing and merges the branch to land on into one job's worktree"`
	Message string    `json:"message,omitempty" jsonschema:"The commit's message; by default the task's first line"`
	Onto    string    `json:"onto,omitempty" jsonschema:"Another branch to land on"`
}

type finished struct {
	Job       string `json:"job"`
	Commit    string `json:"commit,omitempty"`
	RecoverAs string `json:"recoverAs,omitempty"`
	Note      string `json:"note,omitempty"`
}

func (t tools) finish(ctx context.Context, in finishInput) (sdk.Content, error) {
	if in.How == "update" {
		return t.update(ctx, in)
	}
	jobs, err := t.inOwnPane(ctx).FinishAgents(ctx, ctl.FinishAgentsRequest{JobIDs: in.Jobs, How: string(in.How), Message: in.Message, Onto: in.Onto})
	var lines strings.Builder
	for _, j := range jobs {
		lines.WriteString(jsonLine(finished{string(j.JobID), j.Commit, j.RecoverAs, j.Note}))
	}
	return reply(struct {
		Finished int `json:"finished"`
	}{len(jobs)}, lines.String()), err
}

func (t tools) update(ctx context.Context, in finishInput) (sdk.Content, error) {
	if len(in.Jobs) != 1 {
		return nil, ctl.InvalidRequest.Errorf("update takes one job")
	}
	updated, err := t.inOwnPane(ctx).UpdateAgent(ctx, ctl.UpdateAgentRequest{JobID: in.Jobs[0], Onto: in.Onto})
	return reply(struct {
		Conflicts []string `json:"conflicts"`
	}{updated.Conflicts}, ""), err
}
