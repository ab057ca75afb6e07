package ctl

import "context"

// Start says what a new pane runs. With neither Command nor Argv, that is the
// user's shell, and the pane closes when it exits.
type Start struct {
	// Command runs through the shell; an interactive shell then takes over the pane.
	Command string `json:"command,omitempty"`
	// Argv runs directly; the pane keeps its last screen and exit code until closed.
	Argv      []string `json:"argv,omitempty"`
	Directory string   `json:"workingDirectory,omitempty"`
	Name      string   `json:"name,omitempty"`
	// Cols and Rows pin the size, whatever the viewers have.
	Cols             int      `json:"cols,omitempty"`
	Rows             int      `json:"rows,omitempty"`
	Env              []string `json:"env,omitempty"`  // K=V, on top of the caller's
	User             string   `json:"user,omitempty"` // needs a server that runs as root
	KillAfterSeconds float64  `json:"killAfterSeconds,omitempty"`
	Keep             bool     `json:"keep,omitempty"` // stay open when the shell exits
	// Project is for a new tab: the caller's by default. One that is named also gives the default Directory.
	Project string `json:"project,omitempty"`
	// LeadPaneID is the pane under which an agent in this one is listed.
	LeadPaneID string `json:"leadPaneID,omitempty"`
}

// NewTabRequest opens a pane in a tab of its own.
type NewTabRequest struct{ Start }

// SplitRequest opens a pane beside another.
type SplitRequest struct {
	PaneID    string `json:"paneID"`
	Direction string `json:"direction,omitempty"` // left, right, up, down or auto, the default
	Percent   int    `json:"percent,omitempty"`   // the new pane's share, from 1 to 99; half by default
	Start
}

// NewPane identifies a pane that was just opened.
type NewPane struct {
	PaneID string `json:"paneID"`
	PID    int    `json:"pid"`
}

// ListRequest asks for every pane, or for those of one project.
type ListRequest struct {
	Project string `json:"project,omitempty"`
}

// List is every pane, in tab order.
type List struct {
	Panes []Pane `json:"panes"`
}

// Pane describes one pane.
type Pane struct {
	PaneID           string `json:"paneID"`
	WindowID         string `json:"windowID"`
	TabID            string `json:"tabID"`
	TabTitle         string `json:"tabTitle"`
	Title            string `json:"title"`
	Command          string `json:"command"` // the foreground program
	WorkingDirectory string `json:"workingDirectory"`
	IsActive         bool   `json:"isActive"`
	PID              int    `json:"pid"`
	Cols             int    `json:"cols"`
	Rows             int    `json:"rows"`
	Name             string `json:"name,omitempty"`
	ExitCode         *int   `json:"exitCode,omitempty"`
	Provider         string `json:"provider,omitempty"`
	AgentState       State  `json:"agentState,omitempty"`
	Unseen           bool   `json:"unseen,omitempty"` // its agent finished and no person has looked since
	StatusNote       string `json:"statusNote,omitempty"`

	Activity Activity `json:"activity,omitempty"`

	// A server of the first protocol gives none of these.
	Project    string `json:"project,omitempty"` // the name of the one whose id is WindowID
	TabNumber  *int   `json:"tabNumber,omitempty"`
	Repository string `json:"repository,omitempty"` // the name of the git repository that it is in
	Branch     string `json:"branch,omitempty"`
	LeadPaneID string `json:"leadPaneID,omitempty"` // the pane that its agent works for
	Usage      *Usage `json:"usage,omitempty"`

	Progress *Progress `json:"progress,omitempty"`
}

// ResizeRequest does exactly one of four things to a pane.
type ResizeRequest struct {
	PaneID string `json:"paneID"`
	// Cols and Rows pin its size, and Auto takes a pin off.
	Cols int  `json:"cols"`
	Rows int  `json:"rows"`
	Auto bool `json:"auto,omitempty"`
	// Percent is its share of its split, from 1 to 99.
	Percent int `json:"percent,omitempty"`
	// Edge, which is left, right, up or down, moves outward By so many cells, or inward if that is negative.
	Edge string `json:"edge,omitempty"`
	By   int    `json:"by,omitempty"`
}

// SignalRequest signals a pane's foreground job.
type SignalRequest struct {
	PaneID string `json:"paneID"`
	Signal string `json:"signal"` // such as INT, SIGTERM or 9
}

// RenameRequest names a pane, or with Clear takes its name away.
type RenameRequest struct {
	PaneID string `json:"paneID"`
	Name   string `json:"name"`
	Clear  bool   `json:"clear,omitempty"`
}

// FocusRequest shows a pane and gives it the keyboard, in the client that was used last.
type FocusRequest struct {
	PaneID string `json:"paneID"`
	// Toward, which is left, right, up or down, picks its neighbour on that side instead, if it has one.
	Toward string `json:"toward,omitempty"`
}

// ParkRequest moves a pane to its tab's background "done" tab.
type ParkRequest struct {
	PaneID string `json:"paneID"`
}

// ClosePaneRequest ends a pane's program and its descendants.
type ClosePaneRequest struct {
	PaneID string `json:"paneID"`
}

// KeepPaneRequest says When a pane stays open after its program has ended: always, failed or never.
// A pane whose program has ended already closes now, unless it is to stay.
type KeepPaneRequest struct {
	PaneID string `json:"paneID"`
	When   string `json:"when"`
}

// StatusRequest sets a pane's note, or clears it if Status is nil.
type StatusRequest struct {
	PaneID string  `json:"paneID,omitempty"` // the caller's by default
	Status *string `json:"status"`
}

func (NewTabRequest) MessageType() string    { return "newTab" }
func (SplitRequest) MessageType() string     { return "split" }
func (NewPane) MessageType() string          { return "pane" }
func (ListRequest) MessageType() string      { return "list" }
func (List) MessageType() string             { return "list" }
func (ResizeRequest) MessageType() string    { return "resize" }
func (SignalRequest) MessageType() string    { return "signal" }
func (RenameRequest) MessageType() string    { return "rename" }
func (FocusRequest) MessageType() string     { return "focus" }
func (ParkRequest) MessageType() string      { return "parkPane" }
func (ClosePaneRequest) MessageType() string { return "closePane" }
func (KeepPaneRequest) MessageType() string  { return "keepPane" }
func (StatusRequest) MessageType() string    { return "setPaneStatus" }

// NewTab opens a pane in a background tab, starting the server if needed.
func (c *Client) NewTab(ctx context.Context, start Start) (NewPane, error) {
	return call[NewPane](ctx, c, NewTabRequest{start})
}

// Split opens a pane beside another. The focus stays where it is.
func (c *Client) Split(ctx context.Context, pane, direction string, start Start) (NewPane, error) {
	return call[NewPane](ctx, c, SplitRequest{PaneID: pane, Direction: direction, Start: start})
}

// List returns every pane.
func (c *Client) List(ctx context.Context) ([]Pane, error) {
	list, err := call[List](ctx, c, ListRequest{})
	return list.Panes, err
}

// Resize pins a pane's size.
func (c *Client) Resize(ctx context.Context, pane string, cols, rows int) error {
	return c.do(ctx, ResizeRequest{PaneID: pane, Cols: cols, Rows: rows})
}

// Signal sends a signal, such as "INT", to a pane's foreground job.
func (c *Client) Signal(ctx context.Context, pane, signal string) error {
	return c.do(ctx, SignalRequest{pane, signal})
}

// Rename gives a pane a name that other calls accept in place of its id.
func (c *Client) Rename(ctx context.Context, pane, name string) error {
	return c.do(ctx, RenameRequest{PaneID: pane, Name: name})
}

// Focus shows a pane and gives it the keyboard.
func (c *Client) Focus(ctx context.Context, pane string) error {
	return c.do(ctx, FocusRequest{PaneID: pane})
}

// Park moves a pane out of the way, and leaves its program running.
func (c *Client) Park(ctx context.Context, pane string) error { return c.do(ctx, ParkRequest{pane}) }

// ClosePane returns once the pane's program and its descendants are gone.
func (c *Client) ClosePane(ctx context.Context, pane string) error {
	return c.do(ctx, ClosePaneRequest{pane})
}

// SetStatus sets the note on a pane, or on the caller's if pane is empty. An empty note clears it.
func (c *Client) SetStatus(ctx context.Context, pane, note string) error {
	if note == "" {
		return c.do(ctx, StatusRequest{PaneID: pane})
	}
	return c.do(ctx, StatusRequest{pane, &note})
}
