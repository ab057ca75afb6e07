package view

import (
	"slices"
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
	// Serial counts a TUI's commands, so that a Frame can say which it reflects.
	Serial int `json:"serial,omitempty"`
	// Numbered says that a tab's N is its number. The first release's TUI gives its index.
	Numbered bool    `json:"numbered,omitempty"`
	Script   *Script `json:"script,omitempty"`
	Unless   *Unless `json:"unless,omitempty"`
}

// Script is shell text that a person has bound to a key.
type Script struct {
	Run   string  `json:"run"`
	Open  Opening `json:"open"`
	Title string  `json:"title,omitempty"`
}

// Opening is where a Script runs.
type Opening string

// The openings.
const (
	InPopup      Opening = "popup"
	InSplit      Opening = "split"
	InTab        Opening = "tab"
	InBackground Opening = "background"
)

// Unless has a command's key typed instead, if one of these programs has the pane's terminal.
type Unless struct {
	Programs []string `json:"programs"`
	Keys     []byte   `json:"keys"`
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
	RunScript Op = "runScript"

	OpenProject   Op = "openProject"   // that of the pane's directory
	RenameProject Op = "renameProject" // to Text
	StepProject   Op = "stepProject"   // by N

	Focus       Op = "focus"
	FocusToward Op = "focusToward" // Direction
	FocusNext   Op = "focusNext"
	FocusLast   Op = "focusLast"
	SelectTab   Op = "selectTab" // number N
	StepTab     Op = "stepTab"   // by N
	LastTab     Op = "lastTab"

	Zoom       Op = "zoom"
	Nudge      Op = "nudge"    // a divider, N cells towards Direction
	MoveEdge   Op = "moveEdge" // the divider on side Direction, to position N
	Equalize   Op = "equalize"
	Swap       Op = "swap"      // with Other, or the pane N places on
	MoveToTab  Op = "moveToTab" // Other's, or a new one
	Rotate     Op = "rotate"
	Arrange    Op = "arrange"    // as the preset Text, or the next one
	ShiftTab   Op = "shiftTab"   // to the place of Other's, or N places on
	SyncTyping Op = "syncTyping" // on or off

	Approve Op = "approve" // the agent's request N, open Since
	Deny    Op = "deny"    // likewise
	Dismiss Op = "dismiss" // count the pane as seen
	Resume  Op = "resume"  // the job that stopped in the pane
	Accept  Op = "accept"  // question N
	Decline Op = "decline" // question N
)

// OnlyLooks reports whether it changes no more than where its own client is.
func (op Op) OnlyLooks() bool {
	return slices.Contains([]Op{Focus, FocusToward, FocusNext, FocusLast, SelectTab, StepTab, LastTab, StepProject}, op)
}

// IsNew reports whether the first release's server would not know it.
func (op Op) IsNew() bool {
	return slices.Contains([]Op{RunScript, OpenProject, RenameProject, StepProject, Rotate, Arrange, ShiftTab, SyncTyping}, op)
}
