// Package view is the protocol between the server and an attached TUI.
//
// After Attach, the TUI sends Inputs and the server sends Frames. A Frame holds
// what changed since the one before, as of the moment the TUI could take it,
// so a slow terminal skips states instead of queueing them.
package view

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Format changes whenever this protocol or vt.Line's packing gains what an older end cannot pass over. Both ends must agree.
const Format = 1

// Attach turns a connection into a view. A workspace with no pane gets a shell.
type Attach struct {
	Format int      `json:"format"`
	Size   Size     `json:"size"`
	Env    []string `json:"env"` // for the panes that this person opens
	// ReadOnly only watches: it sends no input, and sets neither size nor colours.
	ReadOnly bool `json:"readOnly,omitempty"`
	// Rejoin says that it was attached to the last server, and wants nothing to change.
	Rejoin bool `json:"rejoin,omitempty"`
	// Client is the name that the last server gave it. A server that gives none would refuse the field.
	Client string `json:"client,omitempty"`
	// Mirror shows what the client that was used last does, and has no place of its own.
	Mirror bool `json:"mirror,omitempty"`
	// Pane is where it starts, if not where that client is.
	Pane string `json:"pane,omitempty"`
}

// Inherited returns the strings that may hold any bytes.
func (a *Attach) Inherited() []*string { return (&ctl.Start{Env: a.Env}).Inherited() }

// StartsServer reports whether a server is to be started for it.
func (a Attach) StartsServer() bool { return !a.ReadOnly && !a.Rejoin }

// Size is the area that the TUI has for panes.
type Size struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
	// AutoBorders says that it draws none around a pane that fills its tab and holds no agent.
	AutoBorders bool `json:"autoBorders,omitempty"`
	// Passive says that no person caused the change, so this TUI does not become the last one used.
	Passive bool `json:"passive,omitempty"`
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

// Frame is an update for the TUI.
type Frame struct {
	Layout  *Layout  `json:"layout,omitempty"`
	Screens []Screen `json:"screens,omitempty"`
	Notices []Notice `json:"notices,omitempty"`
	Handled int      `json:"handled,omitempty"` // the Serial of the latest Command that it reflects, if that is news
	Goodbye string   `json:"goodbye,omitempty"` // why this is the last
	Client  string   `json:"client,omitempty"`  // in the first: what tells this client from others, from one server to the next
}

// Screen is the rows of a pane that changed, and its cursor and modes.
type Screen struct {
	Pane   string        `json:"pane"`
	Rows   int           `json:"rows"`
	Lines  []Line        `json:"lines,omitempty"`
	Cursor vt.Cursor     `json:"cursor"`
	Modes  vt.InputModes `json:"modes"`
	Colors *vt.Colors    `json:"colors,omitempty"` // if its program has set any
}

// Line is a vt.Line and its row. It is bytes because it is not UTF-8.
type Line struct {
	Row    int    `json:"row"`
	Packed []byte `json:"packed"`
}

// Notice is something to pass on to the person or their terminal.
type Notice struct {
	Kind    NoticeKind `json:"kind"`
	Pane    string     `json:"pane,omitempty"` // that a notification is from
	Title   string     `json:"title,omitempty"`
	Text    string     `json:"text,omitempty"`
	Primary bool       `json:"primary,omitempty"` // a copy is to that selection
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
