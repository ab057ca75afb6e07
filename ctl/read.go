package ctl

import "context"

// ReadRequest asks for what a pane shows. Grep applies before Lines.
type ReadRequest struct {
	PaneID     string `json:"paneID"`
	Scrollback bool   `json:"scrollback,omitempty"` // include the history
	Join       bool   `json:"join,omitempty"`       // undo soft wraps
	Lines      string `json:"lines,omitempty"`      // "N" for the last N; "A:B" from A up to, not including, B
	Grep       string `json:"grep,omitempty"`
	Format     string `json:"format,omitempty"` // text, the default, ansi or cells
}

// Content is a pane's text, without trailing blanks or empty last rows.
type Content struct {
	PaneID       string `json:"paneID"`
	Text         string `json:"text"`
	CursorRow    int    `json:"cursorRow"`
	CursorColumn int    `json:"cursorColumn"`
	Spans        []Span `json:"spans,omitzero"` // the visible screen, in the cells format
}

// ReadReply carries the Content that was read.
type ReadReply struct {
	Content Content `json:"content"`
}

// WaitRequest waits for exactly one of Until, Text, Gone and StableSeconds.
type WaitRequest struct {
	PaneID         string   `json:"paneID"`
	Until          string   `json:"until,omitempty"` // idle, attention or exit
	Text           string   `json:"text,omitempty"`  // a pattern that must be on the screen
	Gone           string   `json:"gone,omitempty"`  // a pattern that must not be
	StableSeconds  float64  `json:"stableSeconds,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil
}

// WaitResult is how a wait ended, and the screen at that moment.
type WaitResult struct {
	State    *State  `json:"state"` // the agent's; nil in a pane without one
	TimedOut bool    `json:"timedOut"`
	ExitCode *int    `json:"exitCode,omitempty"`
	Content  Content `json:"content"`
}

func (ReadRequest) MessageType() string { return "read" }
func (ReadReply) MessageType() string   { return "content" }
func (WaitRequest) MessageType() string { return "wait" }
func (WaitResult) MessageType() string  { return "waitResult" }

// Read returns what a pane shows. Right after input, it first lets the program answer.
func (c *Client) Read(ctx context.Context, request ReadRequest) (Content, error) {
	reply, err := call[ReadReply](ctx, c, request)
	return reply.Content, err
}

// Wait blocks until the condition holds or the time is up.
func (c *Client) Wait(ctx context.Context, request WaitRequest) (WaitResult, error) {
	return call[WaitResult](ctx, c, request)
}

// ExpectRequest is a wait whose timeout is a failure, ExpectationFailed, that
// shows the screen or a diff. It takes exactly one of Text, Gone and Snapshot.
type ExpectRequest struct {
	PaneID string `json:"paneID"`
	Text   string `json:"text,omitempty"`
	Gone   string `json:"gone,omitempty"`
	// Snapshot is the whole screen's text. Line ends, a BOM and trailing blanks do not count.
	Snapshot       *string  `json:"snapshot,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 5 if nil
}

func (ExpectRequest) MessageType() string { return "expect" }

// Expect blocks until the screen is as described, and fails if it does not get there.
func (c *Client) Expect(ctx context.Context, request ExpectRequest) (WaitResult, error) {
	return call[WaitResult](ctx, c, request)
}
