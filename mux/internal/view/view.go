// Package view is the protocol between the server and an attached TUI.
//
// After Attach, the TUI sends Inputs and the server sends Frames. A Frame holds
// what changed since the one before, as of the moment the TUI could take it,
// so a slow terminal skips states instead of queueing them.
package view

import (
	"time"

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
	// ReadOnly only watches: it sends no input, and sets neither size nor colours.
	ReadOnly bool `json:"readOnly,omitempty"`
	// Rejoin says that it was attached to the last server, and wants nothing to change.
	Rejoin bool `json:"rejoin,omitempty"`
}

// StartsServer reports whether a server is to be started for it.
func (a Attach) StartsServer() bool { return !a.ReadOnly && !a.Rejoin }

// Size is the area that the TUI has for panes.
type Size struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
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
	Goodbye string   `json:"goodbye,omitempty"` // why this is the last
}

// Layout is everything around the screens.
type Layout struct {
	Tabs     []Tab     `json:"tabs"`
	Panes    []Pane    `json:"panes"` // of every tab, in order
	Question *Question `json:"question,omitempty"`
}

// Shown returns the panes that are on the screen.
func (l *Layout) Shown() (shown []Pane) {
	for _, p := range l.Panes {
		if p.Shown {
			shown = append(shown, p)
		}
	}
	return shown
}

// Tab is one entry of the tab bar.
type Tab struct {
	Title  string `json:"title"`
	Focus  string `json:"focus"` // a pane in it
	Active bool   `json:"active,omitempty"`
	Zoomed bool   `json:"zoomed,omitempty"`
}

// Pane is what there is to say about a pane, and its place if it is shown.
type Pane struct {
	ID       string      `json:"id"`
	Tab      int         `json:"tab"`
	Shown    bool        `json:"shown,omitempty"`
	Box      layout.Rect `json:"box,omitzero"`
	Title    string      `json:"title"`
	Name     string      `json:"name,omitempty"`
	Note     string      `json:"note,omitempty"`
	Focused  bool        `json:"focused,omitempty"`
	Attended bool        `json:"attended,omitempty"` // and a terminal that shows it has the focus
	Unseen   bool        `json:"unseen,omitempty"`   // it finished or called since it was last attended
	Busy     bool        `json:"busy,omitempty"`     // closing it would end more than an idle shell
	ExitCode *int        `json:"exitCode,omitempty"` // set once nothing runs in it
	Outcome  *int        `json:"outcome,omitempty"`  // the exit code of a long command that finished since it was last attended
	Agent    `json:"agent,omitzero"`
}

// Agent is the agent in a pane. A pane without one has no State.
type Agent struct {
	Provider string    `json:"provider"`
	State    ctl.State `json:"state"`
	Since    time.Time `json:"since"`
	Message  string    `json:"message,omitempty"` // what it asks, why it ended, or how its answer begins
	Request  int       `json:"request,omitempty"`
	Startup  bool      `json:"startup,omitempty"` // the dialog is one that only its own pane may answer
	Lead     string    `json:"lead,omitempty"`    // the pane that spawned it
	Resumes  bool      `json:"resumes,omitempty"` // it has stopped, and its conversation can be taken up again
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

// ScrollbackRequest asks for a Scrollback, on a connection of its own.
type ScrollbackRequest struct {
	Pane string `json:"pane"`
}

// Scrollback is a pane's history and then its screen, as packed vt.Lines.
type Scrollback struct {
	Lines  [][]byte  `json:"lines"`
	Cols   int       `json:"cols"`
	Rows   int       `json:"rows"`
	Cursor vt.Cursor `json:"cursor"`
}

func (ScrollbackRequest) MessageType() string { return "viewScrollback" }
func (Scrollback) MessageType() string        { return "viewScrollback" }
func (Attach) MessageType() string            { return "attach" }
func (Input) MessageType() string             { return "input" }
func (Frame) MessageType() string             { return "frame" }
