// Package view is the protocol between the server and an attached TUI.
//
// After Attach, the TUI sends Inputs and the server sends Frames. A Frame holds
// what changed since the one before, as of the moment the TUI could take it,
// so a slow terminal skips states instead of queueing them.
package view

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/vt"
)

// Format changes whenever this protocol or vt.Line's packing does. Both ends must agree.
const Format = 1

// Attach turns a connection into a view. A workspace with no pane gets a shell.
type Attach struct {
	Format int      `json:"format"`
	Size   Size     `json:"size"`
	Env    []string `json:"env"` // for the panes that this person opens
}

// Size is the area that the TUI has for panes.
type Size struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

// Input is one thing from the TUI. Keys and commands share the connection, so
// keys typed right after a change of focus reach the new pane.
type Input struct {
	Keys    []byte   `json:"keys,omitempty"` // as the terminal sent them
	Paste   []byte   `json:"paste,omitempty"`
	Mouse   *Mouse   `json:"mouse,omitempty"`
	Focused *bool    `json:"focused,omitempty"` // the terminal's window
	Size    *Size    `json:"size,omitempty"`
	Host    *vt.Host `json:"host,omitempty"`
	Command *Command `json:"command,omitempty"`
	Painted bool     `json:"painted,omitempty"` // one Frame is done with
}

// Mouse is an event at a position within a pane.
type Mouse struct {
	Pane  string   `json:"pane"`
	Event vt.Mouse `json:"event"`
}

// Command changes the workspace. Pane is the focused one if empty.
type Command struct {
	Op        Op               `json:"op"`
	Pane      string           `json:"pane,omitempty"`
	Direction layout.Direction `json:"direction,omitempty"`
	N         int              `json:"n,omitempty"`
}

// Op is what a Command does.
type Op string

// The operations.
const (
	Split       Op = "split" // towards Direction
	NewTab      Op = "newTab"
	ClosePane   Op = "closePane"
	CloseTab    Op = "closeTab"
	Focus       Op = "focus"
	FocusToward Op = "focusToward" // Direction
	FocusNext   Op = "focusNext"
	FocusLast   Op = "focusLast"
	Zoom        Op = "zoom"
	SelectTab   Op = "selectTab" // number N
	StepTab     Op = "stepTab"   // by N
	LastTab     Op = "lastTab"
	Accept      Op = "accept"  // question N
	Decline     Op = "decline" // question N
)

// Frame is an update for the TUI.
type Frame struct {
	Layout  *Layout  `json:"layout,omitempty"`
	Screens []Screen `json:"screens,omitempty"`
	Notices []Notice `json:"notices,omitempty"`
	Goodbye string   `json:"goodbye,omitempty"` // why this is the last
}

// Layout is everything around the screens.
type Layout struct {
	Tabs     []Tab     `json:"tabs"`
	Panes    []Pane    `json:"panes"` // those showing
	Question *Question `json:"question,omitempty"`
}

// Tab is one entry of the tab bar.
type Tab struct {
	Title   string `json:"title"`
	Active  bool   `json:"active,omitempty"`
	Zoomed  bool   `json:"zoomed,omitempty"`
	Waiting bool   `json:"waiting,omitempty"` // an agent in it needs an answer
	Unseen  bool   `json:"unseen,omitempty"`  // something in it finished or called
}

// Pane is a pane's place and what its border says.
type Pane struct {
	ID       string      `json:"id"`
	Box      layout.Rect `json:"box"`
	Title    string      `json:"title"`
	Focused  bool        `json:"focused,omitempty"`
	State    ctl.State   `json:"state,omitempty"`
	Note     string      `json:"note,omitempty"`
	ExitCode *int        `json:"exitCode,omitempty"` // set once nothing runs in it
}

// Question is a change that waits for a person's yes.
type Question struct {
	N    int    `json:"n"`
	Text string `json:"text"`
}

// Screen is the rows of a pane that changed, and its cursor and modes.
type Screen struct {
	Pane   string        `json:"pane"`
	Rows   int           `json:"rows"`
	Lines  []Line        `json:"lines,omitempty"`
	Cursor vt.Cursor     `json:"cursor"`
	Modes  vt.InputModes `json:"modes"`
}

// Line is a vt.Line and its row. It is bytes because it is not UTF-8.
type Line struct {
	Row    int    `json:"row"`
	Packed []byte `json:"packed"`
}

// Notice is something to pass on to the person or their terminal.
type Notice struct {
	Kind  NoticeKind `json:"kind"`
	Title string     `json:"title,omitempty"`
	Text  string     `json:"text,omitempty"`
}

// NoticeKind says what to do with a Notice.
type NoticeKind string

// The kinds of Notice.
const (
	Bell         NoticeKind = "bell"
	Notification NoticeKind = "notification"
	Clipboard    NoticeKind = "clipboard"
	Problem      NoticeKind = "problem" // for the status line
)

func (Attach) MessageType() string { return "attach" }
func (Input) MessageType() string  { return "input" }
func (Frame) MessageType() string  { return "frame" }
