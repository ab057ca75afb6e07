package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/words"
)

func (t tools) addSessions(server *sdk.Server) {
	add(server, "session_exec", runsAny, t.sessionExec,
		"Start a named session, such as a REPL, a debugger or a long build, and return its output once trigger matches, it falls silent, it ends or time runs out. "+
			"It keeps running, and keeps its name, until pane_close.")
	add(server, "session_send", runsAny, t.sessionSend,
		"Send a line to a session or any pane, wait as session_exec does, and return only the output that is new. "+
			"Give trigger, until_input or idle_seconds, or the wait lasts until the program ends. With no text it only waits.")
	add(server, "session_read", takes, t.sessionRead,
		"Take the output of a session that no call has returned yet, without waiting. "+
			"With grep, lines or from_byte it looks at the whole log instead, and takes nothing.")
}

// turnEnd says when a turn of a dialogue is over.
type turnEnd struct {
	Trigger string  `json:"trigger,omitempty" jsonschema:"Return when new output matches this pattern, such as the prompt. The echo of your input never matches"`
	Idle    float64 `json:"idle_seconds,omitempty" jsonschema:"Return after this much silence"`
	Input   bool    `json:"until_input,omitempty" jsonschema:"Return when the program stops to read, whatever its prompt"`
	timeLimit
}

func (e turnEnd) wait() ctl.SessionWait {
	wait := ctl.SessionWait{Trigger: e.Trigger, IdleTimeoutSeconds: e.Idle, TimeoutSeconds: e.seconds(), SessionFormat: ctl.SessionFormat{NoDebug: true}}
	if e.Input {
		wait.Until = "input"
	}
	return wait
}

type execInput struct {
	Name    string `json:"name" jsonschema:"A name for the session, which other tools take as pane"`
	Command string `json:"command" jsonschema:"Shell text to run"`
	PTY     bool   `json:"pty,omitempty" jsonschema:"Give the command a terminal, for a program that prompts only on a terminal"`
	setting
	turnEnd
}

func (t tools) sessionExec(ctx context.Context, in execInput) (sdk.Content, error) {
	_, needsShell := words.Split(in.Command, false)
	result, err := t.client.SessionExec(ctx, ctl.SessionExecRequest{
		Name: in.Name, Command: in.Command, PTY: in.PTY, UseShell: in.PTY && needsShell != nil,
		Directory: in.Directory, Env: in.Env, SessionWait: in.wait(),
	})
	return turnReply(result, paging{}), err
}

type sendInput struct {
	target
	Text *string `json:"text,omitempty" jsonschema:"The line or lines to send. Return is pressed after them"`
	turnEnd
}

func (t tools) sessionSend(ctx context.Context, in sendInput) (sdk.Content, error) {
	if in.Text == nil {
		result, err := t.client.SessionWait(ctx, ctl.SessionWaitRequest{PaneID: in.Pane, SessionWait: in.wait()})
		return turnReply(result, paging{}), err
	}
	result, err := t.client.SessionSend(ctx, ctl.SessionSendRequest{PaneID: in.Pane, Text: *in.Text, SessionWait: in.wait()})
	return turnReply(result, paging{}), err
}

type logInput struct {
	target
	selection
	paging
}

func (t tools) sessionRead(ctx context.Context, in logInput) (sdk.Content, error) {
	result, err := t.client.SessionRead(ctx, ctl.SessionReadRequest{
		PaneID: in.Pane, Grep: in.Grep, Lines: in.Lines, SessionFormat: ctl.SessionFormat{NoDebug: true, Full: in.FromByte != nil},
	})
	return turnReply(result, in.paging), err
}

type turnFacts struct {
	Reason       string  `json:"reason"`
	Running      bool    `json:"running"`
	ExitCode     *int    `json:"exitCode,omitempty"`
	Error        *string `json:"error,omitempty"`
	DroppedBytes int64   `json:"droppedBytes,omitempty"`
}

func turnReply(r ctl.SessionResult, p paging) sdk.Content {
	facts := turnFacts{r.Trigger.Reason, r.Program.Running, r.Program.ExitCode, r.Program.ErrorMessage, r.DroppedBytes}
	return reply(facts, p.tail(r.Output, "session_read searches the whole log with grep or lines, and pages through it from from_byte=0."))
}
