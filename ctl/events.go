package ctl

import (
	"context"
	"time"
)

// EventsRequest asks for the events after a cursor, and blocks if there are none.
// Without AfterSequence it asks only for the current cursor.
type EventsRequest struct {
	AfterSequence  *uint64  `json:"afterSequence,omitempty"`
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 30 if nil, 600 at most
	All            bool     `json:"all,omitempty"`            // pane events too, not only agents'
}

// Events is a stretch of the event log.
type Events struct {
	Records        []Event `json:"records"`
	LatestSequence uint64  `json:"latestSequence"` // the cursor for the next call
	TimedOut       bool    `json:"timedOut"`
	Gap            bool    `json:"gap,omitempty"` // events after the cursor are no longer kept
}

// Event is one thing that happened in a pane.
type Event struct {
	Sequence    uint64    `json:"sequence"`
	PaneID      string    `json:"paneID"`
	Provider    string    `json:"provider"`
	RunID       *string   `json:"runID"`
	Kind        string    `json:"kind"`
	OccurredAt  time.Time `json:"occurredAt"`
	Synthesized bool      `json:"synthesized"` // inferred from the process, not reported by the agent
	JobID       string    `json:"jobID,omitempty"`
	ToolName    string    `json:"toolName,omitempty"`
	Message     string    `json:"message,omitempty"`
	// These are for command-finished, whose Message is the command.
	CommandID int  `json:"commandID,omitempty"`
	ExitCode  *int `json:"exitCode,omitempty"`
	// Progress is for progress. One without it says that the report was taken back.
	Progress *Progress `json:"progress,omitempty"`
}

// Progress is how far a program says that it has got, by OSC 9;4.
type Progress struct {
	State   string `json:"state"` // running, paused, failed or indeterminate
	Percent int    `json:"percent"`
}

func (EventsRequest) MessageType() string { return "events" }
func (Events) MessageType() string        { return "events" }

// Events reads the event log.
func (c *Client) Events(ctx context.Context, request EventsRequest) (Events, error) {
	return call[Events](ctx, c, request)
}
