package view

import (
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
)

// Command is something that a person did, relative to where they are. Pane is the focused one if empty.
// The server turns it into ordinary requests: see viewer.Requests.
type Command struct {
	Op        Op               `json:"op"`
	Pane      string           `json:"pane,omitempty"`
	Other     string           `json:"other,omitempty"` // a second pane
	Direction layout.Direction `json:"direction,omitempty"`
	N         int              `json:"n,omitempty"`
	Text      string           `json:"text,omitempty"`
	Since     time.Time        `json:"since,omitzero"`
	Confirmed bool             `json:"confirmed,omitempty"` // close even what is busy
}

// Op is what a Command does.
type Op string

// The operations.
const (
	Split     Op = "split" // towards Direction
	NewTab    Op = "newTab"
	ClosePane Op = "closePane"
	CloseTab  Op = "closeTab"
	Park      Op = "park"
	Rename    Op = "rename"    // to Text
	RenameTab Op = "renameTab" // to Text

	Focus       Op = "focus"
	FocusToward Op = "focusToward" // Direction
	FocusNext   Op = "focusNext"
	FocusLast   Op = "focusLast"
	SelectTab   Op = "selectTab" // number N
	StepTab     Op = "stepTab"   // by N
	LastTab     Op = "lastTab"

	Zoom      Op = "zoom"
	Nudge     Op = "nudge"    // a divider, N cells towards Direction
	MoveEdge  Op = "moveEdge" // the divider on side Direction, to position N
	Equalize  Op = "equalize"
	Swap      Op = "swap"      // with Other, or the pane N places on
	MoveToTab Op = "moveToTab" // Other's, or a new one

	Approve Op = "approve" // the agent's request N, open Since
	Deny    Op = "deny"    // likewise
	Dismiss Op = "dismiss" // count the pane as seen
	Resume  Op = "resume"  // the job that stopped in the pane
	Accept  Op = "accept"  // question N
	Decline Op = "decline" // question N
)
