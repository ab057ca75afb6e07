package ctl

import "context"

// ReadRequest asks for what a pane shows. Grep applies before Lines.
type ReadRequest struct {
	PaneID     string `json:"paneID"`
	Scrollback bool   `json:"scrollback,omitempty"` // include the history
	Join       bool   `json:"join,omitempty"`       // undo soft wraps
	Lines      string `json:"lines,omitempty"`      // "N" for the last N; "A:B" from A up to, not including, B
	Grep       string `json:"grep,omitempty"`
	Format     string `json:"format,omitempty"`  // text, the default, ansi or cells
	Context    int    `json:"context,omitempty"` // with Grep, also keep so many lines on each side
	// Rows picks exactly these, blank ones too, in place of Scrollback, Lines and Grep.
	Rows *RowRange `json:"rows,omitempty"`
}

// RowRange is From one row To another, both included. The screen's first is 0, and the history's last is -1.
type RowRange struct {
	From int `json:"from"`
	To   int `json:"to"`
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

// WaitRequest waits for exactly one of Until, Text, Gone, StableSeconds and Port.
type WaitRequest struct {
	PaneID         string   `json:"paneID"`
	Until          string   `json:"until,omitempty"` // idle, attention, exit, prompt or input
	Text           string   `json:"text,omitempty"`  // a pattern that is on the screen, or is printed meanwhile
	Gone           string   `json:"gone,omitempty"`  // a pattern that must not be on the screen
	StableSeconds  float64  `json:"stableSeconds,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil

	Port     int    `json:"port,omitempty"`     // one of the pane's own processes listens there
	New      bool   `json:"new,omitempty"`      // only text that is printed from now on counts
	Literal  bool   `json:"literal,omitempty"`  // the patterns are plain text
	FailText string `json:"failText,omitempty"` // a pattern that also ends the wait
	OrExit   bool   `json:"orExit,omitempty"`   // so does the end of the pane's command
}

// Why a wait ended.
const (
	ReasonMatched  = "matched"
	ReasonFailText = "fail-text"
	ReasonExited   = "exited"
	ReasonTimeout  = "timeout"
)

// Match is the text that ended a wait.
type Match struct {
	Text   string   `json:"text"`
	Groups []string `json:"groups"` // from the first pair of brackets on
}

// WaitResult is how a wait ended, and the screen at that moment.
type WaitResult struct {
	State    *State  `json:"state"` // the agent's; nil in a pane without one
	TimedOut bool    `json:"timedOut"`
	ExitCode *int    `json:"exitCode,omitempty"`
	Content  Content `json:"content"`

	Reason   string   `json:"reason,omitempty"`
	Match    *Match   `json:"match,omitempty"`
	Activity Activity `json:"activity,omitempty"` // for Until prompt and input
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
