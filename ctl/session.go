package ctl

import (
	"context"
	"time"
)

// SessionFormat says how output becomes text.
type SessionFormat struct {
	Encoding string `json:"encoding,omitempty"` // of the program, both ways; the session's own by default
	KeepANSI bool   `json:"keepANSI,omitempty"`
	NoDebug  bool   `json:"noDebug,omitempty"`
	Full     bool   `json:"full,omitempty"`     // return the whole retained log, and consume nothing
	MaxBytes int    `json:"maxBytes,omitempty"` // past this, leave out the middle of the output
}

// SessionWait says when a call returns. With no condition, that is the program's end or the timeout.
type SessionWait struct {
	Trigger              string   `json:"trigger,omitempty"`        // a pattern in what follows the input, its echo aside
	Newline              bool     `json:"newline,omitempty"`        // try the trigger only once a line break has come
	TimeoutSeconds       *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil
	IdleTimeoutSeconds   float64  `json:"idleTimeoutSeconds,omitempty"`
	IdleAfterFirstOutput bool     `json:"idleAfterFirstOutput,omitempty"`
	Until                string   `json:"until,omitempty"` // "input": the program stops to read
	SessionFormat
}

// SessionExecRequest starts a session, which is a named pane in a background tab, and waits.
type SessionExecRequest struct {
	Name      string   `json:"name"`
	Command   string   `json:"command"`
	Directory string   `json:"workingDirectory,omitempty"`
	Env       []string `json:"env,omitempty"`
	Shell     string   `json:"shell,omitempty"`
	// PTY gives the command a terminal in place of pipes, and no shell unless Shell or UseShell asks for one.
	PTY          bool `json:"pty,omitempty"`
	ForcePTYMode bool `json:"forcePTYMode,omitempty"` // pass shell operators on as plain arguments
	Cols         int  `json:"cols,omitempty"`
	Rows         int  `json:"rows,omitempty"`
	UseShell     bool `json:"useShell,omitempty"`
	Replace      bool `json:"replace,omitempty"` // first end a session that has the name

	Project string `json:"project,omitempty"` // as in Start
	SessionWait
}

// SessionSendRequest sends a line to any pane, and waits.
type SessionSendRequest struct {
	PaneID string `json:"paneID"`
	Text   string `json:"text"`
	// Paste asks for a paste, if the program takes them. Several lines are one anyway, except at a shell's prompt with no tab.
	Paste   bool `json:"paste,omitempty"`
	NoEnter bool `json:"noEnter,omitempty"`
	SessionWait
}

// SessionWaitRequest waits on any pane, and sends nothing. Its trigger sees all the output that no call has returned.
type SessionWaitRequest struct {
	PaneID string `json:"paneID"`
	SessionWait
}

// SessionReadRequest takes a pane's new output. With Lines, Grep, Offset or
// Full it looks at the retained log instead, and consumes nothing.
type SessionReadRequest struct {
	PaneID string `json:"paneID"`
	Lines  string `json:"lines,omitempty"`
	Grep   string `json:"grep,omitempty"`
	Offset *int64 `json:"offset,omitempty"`
	SessionFormat
}

// SessionResult is one turn of a dialogue.
type SessionResult struct {
	SessionID    string `json:"session_id"`
	PaneID       string `json:"paneID"`
	Output       string `json:"output"`
	OutputOffset int64  `json:"output_offset"`           // raw bytes printed up to the end of Output
	DroppedBytes int64  `json:"dropped_bytes,omitempty"` // raw bytes before Output that the log had let go
	OmittedBytes int64  `json:"omitted_bytes,omitempty"` // from the middle of Output, for MaxBytes
	Trigger      struct {
		Matched bool   `json:"matched"`
		Reason  string `json:"reason"` // matched, input, idle_timeout, timeout, ended, gui_detected or ok
	} `json:"trigger"`
	Program Program `json:"program"`
	Debug   *Debug  `json:"debug,omitempty"`
}

// Program is how a session's program stands.
type Program struct {
	Command      string  `json:"command"`
	PID          int     `json:"pid"`
	Running      bool    `json:"running"`
	ExitCode     *int    `json:"exit_code"`
	ErrorMessage *string `json:"error_message"`
}

// Debug is what runs in a session, and what has happened since the last result.
type Debug struct {
	Processes     []Process      `json:"processes"`
	GUIWindows    []Window       `json:"gui_windows"`
	PendingEvents []SessionEvent `json:"pending_events"`
}

// Process is the program or one of its descendants.
type Process struct {
	PID     int    `json:"pid"`
	PPID    int    `json:"ppid"`
	Name    string `json:"name"`
	Command string `json:"command"`
}

// Window is an X11 window of one of those.
type Window struct {
	Handle uint32 `json:"handle"`
	PID    int    `json:"pid"`
	Title  string `json:"title"`
	Class  string `json:"class"`
}

// SessionEvent is a process_spawn, process_exit, process_crash or gui_window.
type SessionEvent struct {
	Time     time.Time `json:"time"`
	Type     string    `json:"type"`
	PID      int       `json:"pid"`
	Info     string    `json:"info"`
	ExitCode *int      `json:"exit_code,omitempty"` // known only for the program itself
	Handle   uint32    `json:"handle,omitempty"`
}

// SessionEventsRequest asks for a pane's events within a time, and then the last few of those.
type SessionEventsRequest struct {
	PaneID string    `json:"paneID"`
	Last   int       `json:"last,omitempty"`
	Since  time.Time `json:"since,omitzero"`
	Until  time.Time `json:"until,omitzero"`
}

// SessionEvents is a pane's events, oldest first.
type SessionEvents struct {
	SessionID string         `json:"session_id"`
	Events    []SessionEvent `json:"events"`
}

// SessionListRequest asks for the sessions.
type SessionListRequest struct{}

// Sessions is every session, ended or not.
type Sessions struct {
	Sessions []Session `json:"sessions"`
}

// Session is one entry of Sessions.
type Session struct {
	SessionID string `json:"session_id"`
	PaneID    string `json:"paneID"`
	Program
}

// CloseWindowRequest closes one of a pane's X11 windows.
type CloseWindowRequest struct {
	PaneID string `json:"paneID"`
	Handle uint32 `json:"handle"`
}

// StopSessionsRequest ends all sessions, and the server if nothing else is open.
type StopSessionsRequest struct{}

// SessionsStopped says what a StopSessionsRequest ended.
type SessionsStopped struct {
	Sessions      int  `json:"sessions"`
	ServerStopped bool `json:"server_stopped"`
}

func (SessionExecRequest) MessageType() string   { return "sessionExec" }
func (SessionSendRequest) MessageType() string   { return "sessionSend" }
func (SessionWaitRequest) MessageType() string   { return "sessionWait" }
func (SessionReadRequest) MessageType() string   { return "sessionRead" }
func (SessionResult) MessageType() string        { return "result" }
func (SessionEventsRequest) MessageType() string { return "sessionEvents" }
func (SessionEvents) MessageType() string        { return "ok" }
func (SessionListRequest) MessageType() string   { return "sessionList" }
func (Sessions) MessageType() string             { return "ok" }
func (CloseWindowRequest) MessageType() string   { return "closeWindow" }
func (StopSessionsRequest) MessageType() string  { return "stopSessions" }
func (SessionsStopped) MessageType() string      { return "ok" }

// SessionExec starts a session, and the server if needed. ClosePane ends one.
func (c *Client) SessionExec(ctx context.Context, request SessionExecRequest) (SessionResult, error) {
	return call[SessionResult](ctx, c, request)
}

// SessionSend sends a line, waits, and returns the output that is new.
func (c *Client) SessionSend(ctx context.Context, request SessionSendRequest) (SessionResult, error) {
	return call[SessionResult](ctx, c, request)
}

// SessionWait waits, and returns the output that is new.
func (c *Client) SessionWait(ctx context.Context, request SessionWaitRequest) (SessionResult, error) {
	return call[SessionResult](ctx, c, request)
}

// SessionRead returns output without sending or waiting.
func (c *Client) SessionRead(ctx context.Context, request SessionReadRequest) (SessionResult, error) {
	return call[SessionResult](ctx, c, request)
}

// SessionEvents returns what a pane's processes have done.
func (c *Client) SessionEvents(ctx context.Context, request SessionEventsRequest) ([]SessionEvent, error) {
	reply, err := call[SessionEvents](ctx, c, request)
	return reply.Events, err
}

// Sessions lists the sessions.
func (c *Client) Sessions(ctx context.Context) ([]Session, error) {
	reply, err := call[Sessions](ctx, c, SessionListRequest{})
	return reply.Sessions, err
}

// CloseWindow asks one of a pane's X11 windows to close.
func (c *Client) CloseWindow(ctx context.Context, pane string, handle uint32) error {
	return c.do(ctx, CloseWindowRequest{pane, handle})
}

// StopSessions returns once the sessions are gone, and the server too if it had nothing else.
func (c *Client) StopSessions(ctx context.Context) (reply SessionsStopped, err error) {
	conn, err := c.exchange(ctx, StopSessionsRequest{}, &reply)
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	if reply.ServerStopped {
		_ = conn.Receive(&OK{}) // the connection lasts as long as the server does
	}
	return reply, err
}
