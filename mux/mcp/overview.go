package mcp

import (
	"context"
	"errors"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
)

func (t tools) addOverview(server *sdk.Server) {
	add(server, "list", looks, t.list,
		"List every pane, sessions included, and then every worker's job, one to a line. ownPane is the one that you run in.")
	add(server, "events", looks, t.events,
		"Follow all panes and agents at once. Without after, it returns only a cursor. With it, it returns newer events, waiting for the first; pass each result's cursor to the next call.")
}

// pane is what a model needs of a ctl.Pane.
type pane struct {
	ID        string    `json:"pane"`
	Name      string    `json:"name,omitempty"`
	Tab       string    `json:"tab"`
	Command   string    `json:"command"`
	Directory string    `json:"cwd"`
	Cols      int       `json:"cols"`
	Rows      int       `json:"rows"`
	ExitCode  *int      `json:"exitCode,omitempty"`
	Provider  string    `json:"provider,omitempty"`
	State     ctl.State `json:"agentState,omitempty"`
}

type listFacts struct {
	Panes   int    `json:"panes"`
	Jobs    int    `json:"jobs"`
	OwnPane string `json:"ownPane,omitempty"`
}

func (t tools) list(ctx context.Context, in paging) (sdk.Content, error) {
	panes, err := t.client.List(ctx)
	if errors.Is(err, ctl.ServerNotRunning) {
		return reply(listFacts{}, "No server is running. pane_open, session_exec and agent_spawn start one."), nil
	} else if err != nil {
		return nil, err
	}
	jobs, err := t.client.ListAgents(ctx, ctl.ListAgentsRequest{})
	var lines strings.Builder
	for _, p := range panes {
		lines.WriteString(jsonLine(pane{p.PaneID, p.Name, p.TabTitle, p.Command, p.WorkingDirectory, p.Cols, p.Rows, p.ExitCode, p.Provider, p.AgentState}))
	}
	return reply(listFacts{len(panes), len(jobs), t.ownPane(ctx).PaneID}, in.head(lines.String()+jobLines(jobs))), err
}

type eventsInput struct {
	After *uint64 `json:"after,omitempty" jsonschema:"The cursor from the last call"`
	All   bool    `json:"all,omitempty" jsonschema:"Include panes opening, exiting and closing, bells and notifications, not only agents' states"`
	timeLimit
}

type eventsFacts struct {
	Cursor   uint64 `json:"cursor"`
	TimedOut bool   `json:"timedOut"`
	Gap      bool   `json:"gap,omitempty"`
	More     bool   `json:"moreAfterCursor,omitempty"`
}

func (t tools) events(ctx context.Context, in eventsInput) (sdk.Content, error) {
	events, err := t.client.Events(ctx, ctl.EventsRequest{AfterSequence: in.After, All: in.All, TimeoutSeconds: in.seconds()})
	facts := eventsFacts{Cursor: events.LatestSequence, TimedOut: events.TimedOut, Gap: events.Gap}
	var lines strings.Builder
	for i, e := range events.Records {
		e.Message = brief(e.Message)
		line := jsonLine(e)
		if i > 0 && lines.Len()+len(line) > maxText {
			facts.Cursor, facts.More = events.Records[i-1].Sequence, true
			break
		}
		lines.WriteString(line)
	}
	return reply(facts, lines.String()), err
}
