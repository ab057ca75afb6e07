package mcp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/xdg"
)

// ownPane returns the pane that our client runs in, or the zero Pane.
//
// The variable that names it is not proof: an agent's shared daemon, or an
// editor, keeps that of the pane which started it. Such a client has left the
// session that the pane's program leads.
func (t tools) ownPane(ctx context.Context) ctl.Pane {
	if t.client.Caller.PaneID == "" {
		return ctl.Pane{}
	}
	panes, _ := t.client.List(ctx) // the request that follows reports a failure
	session, _ := unix.Getsid(os.Getppid())
	for _, p := range panes {
		if strings.EqualFold(p.PaneID, t.client.Caller.PaneID) && p.PID == session {
			return p
		}
	}
	return ctl.Pane{}
}

// inOwnPane returns a client whose workers are those that asLead spawns.
func (t tools) inOwnPane(ctx context.Context) *ctl.Client {
	client := *t.client
	client.Caller.PaneID = t.ownPane(ctx).PaneID
	return &client
}

// conversationMeta is where some clients say which conversation a call is from.
// A tool finds the value in its context, under conversationKey.
const conversationMeta = "threadId"

type conversationKey struct{}

// asLead returns a client to spawn with, and whether the server can tell the lead's current permissions from it.
//
// The server reads those from the lead's conversation. Our own environment
// cannot name it: this process outlives conversations, and an earlier one may
// have allowed more. So the call must name it, or the lead's hooks must.
func (t tools) asLead(ctx context.Context) (client ctl.Client, known bool) {
	own := t.ownPane(ctx)
	client = *t.client
	if client.Caller.PaneID = own.PaneID; own.Provider == "" {
		return client, false
	}
	variable := agentspec.Load(os.DirFS(filepath.Join(xdg.Config(), "agents"))).Named(own.Provider).Inherit.SessionVariable
	client.Caller.Env = slices.DeleteFunc(slices.Clone(client.Caller.Env), func(entry string) bool { return strings.HasPrefix(entry, variable+"=") })
	if conversation, _ := ctx.Value(conversationKey{}).(string); conversation != "" && variable != "" {
		client.Caller.Env = append(client.Caller.Env, variable+"="+conversation)
		return client, true
	}
	jobs, _ := client.ListAgents(ctx, ctl.ListAgentsRequest{}) // with none, the worker gets the least
	return client, slices.ContainsFunc(jobs, func(j ctl.Job) bool { return string(j.PaneID) == own.PaneID && j.SessionID != nil })
}
