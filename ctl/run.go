package ctl

import (
	"cmp"
	"context"
	"time"
)

// Activity is what a pane is doing.
type Activity string

// The activities.
const (
	ActivityPrompt     Activity = "prompt"
	ActivityRunning    Activity = "running" // or quiet for a reason that the system does not tell
	ActivityInput      Activity = "input"
	ActivityPassword   Activity = "password"
	ActivityFullscreen Activity = "fullscreen"
	ActivityExited     Activity = "exited"
)

// RunRequest runs a command in a pane's shell, and waits until that ends or asks.
// It takes exactly one of Command, Input and Continue.
type RunRequest struct {
	PaneID  string `json:"paneID"`
	Command string `json:"command,omitempty"`
	// Open first opens a background shell named PaneID, and the server, if there is none.
	Open    bool   `json:"open,omitempty"`
	Project string `json:"project,omitempty"` // of that shell, as in Start
	// Sentinel is for a POSIX shell that sends no marks, as behind ssh.
	Sentinel bool `json:"sentinel,omitempty"`

	// Input is a line for the running command. With Secret, the terminal does not echo it.
	Input  *string `json:"input,omitempty"`
	Secret bool    `json:"secret,omitempty"`
	// Continue only waits on the last command.
	Continue bool `json:"continue,omitempty"`

	NoEarlyReturn  bool     `json:"noEarlyReturn,omitempty"`  // wait through questions
	MaxBytes       int      `json:"maxBytes,omitempty"`       // 30,000 if 0
	TimeoutSeconds *float64 `json:"timeoutSeconds,omitempty"` // 120 if nil
	// Key makes the request safe to repeat: one that comes again types nothing. A Client sets it if it is empty.
	Key string `json:"key,omitempty"`
}

// RunResult is how a command stands, with the output that no earlier result has.
type RunResult struct {
	PaneID           string   `json:"paneID"`
	CommandID        int      `json:"commandID"`
	Activity         Activity `json:"activity"`
	ExitCode         *int     `json:"exitCode,omitempty"`
	Output           string   `json:"output"`
	OmittedBytes     int64    `json:"omittedBytes,omitempty"` // from the middle of Output
	WorkingDirectory string   `json:"workingDirectory"`
	Seconds          float64  `json:"seconds"` // since the command started
	TimedOut         bool     `json:"timedOut"`
}

// CommandsRequest asks for the commands of a pane's shell: all that are kept, the Last few, or the one to Show with its output.
type CommandsRequest struct {
	PaneID string `json:"paneID"`
	Last   int    `json:"last,omitempty"`
	Show   int    `json:"show,omitempty"`
}

// Commands is a shell's commands, oldest first.
type Commands struct {
	Commands []Command `json:"commands"`
}

// Command is one that a program or a person gave a shell.
type Command struct {
	CommandID        int       `json:"commandID"`
	Command          string    `json:"command"`
	ExitCode         *int      `json:"exitCode,omitempty"`
	WorkingDirectory string    `json:"workingDirectory"` // where it started
	StartedAt        time.Time `json:"startedAt"`
	Seconds          float64   `json:"seconds"`
	// These come only with Show. OmittedBytes counts raw output, at the start, that the log no longer has.
	Output       *string `json:"output,omitempty"`
	OmittedBytes int64   `json:"omittedBytes,omitempty"`
}

func (RunRequest) MessageType() string      { return "run" }
func (RunResult) MessageType() string       { return "runResult" }
func (CommandsRequest) MessageType() string { return "commands" }
func (Commands) MessageType() string        { return "commands" }

// StartsServer reports whether a client starts a server for it.
func (r RunRequest) StartsServer() bool { return r.Open }

func (r RunRequest) withKey() Message {
	r.Key = cmp.Or(r.Key, newKey())
	return r
}

// Run runs a command in a pane's shell, answers it, or waits on it. A command that fails is no error.
func (c *Client) Run(ctx context.Context, request RunRequest) (RunResult, error) {
	return call[RunResult](ctx, c, request)
}

// Commands returns what a pane's shell has run.
func (c *Client) Commands(ctx context.Context, request CommandsRequest) ([]Command, error) {
	reply, err := call[Commands](ctx, c, request)
	return reply.Commands, err
}
