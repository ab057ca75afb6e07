package ctl

import (
	"cmp"
	"context"
	"errors"
)

// ExpectRequest is a wait whose timeout is a failure, ExpectationFailed, that
// shows the screen or a diff. It takes one of Text, Gone and Snapshot.
// Title and ExitCode go with any of those, or alone.
type ExpectRequest struct {
	PaneID string `json:"paneID"`
	Text   string `json:"text,omitempty"`
	Gone   string `json:"gone,omitempty"`
	// Snapshot is the whole screen's text. Line ends, a BOM and trailing blanks do not count.
	Snapshot       *string  `json:"snapshot,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 5 if nil

	Title    string `json:"title,omitempty"` // a pattern for the title that the program set
	ExitCode *int   `json:"exitCode,omitempty"`
	Literal  bool   `json:"literal,omitempty"` // Text, Gone and Title are plain text

	// These say how Text or Gone is drawn. A colour is named as in Style, or "default".
	FG    string `json:"fg,omitempty"`
	BG    string `json:"bg,omitempty"`
	Style string `json:"style,omitempty"` // such as "bold,reverse", "no-bold" or "plain"

	SnapshotForm
}

func (ExpectRequest) MessageType() string { return "expect" }

// Expect blocks until the screen is as described, and fails if it does not get there.
func (c *Client) Expect(ctx context.Context, request ExpectRequest) (WaitResult, error) {
	return call[WaitResult](ctx, c, request)
}

// SnapshotForm says how a screen is written as a snapshot.
type SnapshotForm struct {
	Styles bool   `json:"styles,omitempty"` // with styles, as in "<fg=red bold>Error</>"
	Mask   string `json:"mask,omitempty"`   // a pattern whose matches in a row all become "[masked]"
}

// SnapshotRequest asks for the screen once it has been drawn, and has stood still in that form.
type SnapshotRequest struct {
	PaneID string `json:"paneID"`
	SnapshotForm
	AllowBlank     bool     `json:"allowBlank,omitempty"`
	StableSeconds  float64  `json:"stableSeconds"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 5 if nil
}

// Snapshot is a screen in a form that ExpectRequest takes.
type Snapshot struct {
	Text     string `json:"text"`
	TimedOut bool   `json:"timedOut"`
}

func (SnapshotRequest) MessageType() string { return "snapshot" }
func (Snapshot) MessageType() string        { return "snapshot" }

// Snapshot returns the text to save for later expectations. It fails with ExpectationFailed if the screen stays blank or keeps changing.
func (c *Client) Snapshot(ctx context.Context, request SnapshotRequest) (string, error) {
	const defaultSeconds = 5
	request.TimeoutSeconds = new(*cmp.Or(request.TimeoutSeconds, new(float64(defaultSeconds))) + request.StableSeconds)
	reply, err := call[Snapshot](ctx, c, request)
	if errors.Is(err, VersionMismatch) && request.SnapshotForm == (SnapshotForm{}) { // an older server can say when the screen stands still
		var still WaitResult
		still, err = c.Wait(ctx, WaitRequest{PaneID: request.PaneID, StableSeconds: request.StableSeconds, TimeoutSeconds: request.TimeoutSeconds})
		reply = Snapshot{Text: still.Content.Text, TimedOut: still.TimedOut}
	}
	switch {
	case err != nil:
		return "", err
	case reply.Text == "" && !request.AllowBlank:
		return "", ExpectationFailed.Errorf("the screen is blank, which would later pass for a crash")
	case reply.TimedOut:
		return "", ExpectationFailed.Errorf("the screen keeps changing")
	}
	return reply.Text, nil
}
