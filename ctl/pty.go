package ctl

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"
)

// PTYOptions describes a new PTY. The zero value is the user's shell at 80x24.
type PTYOptions struct {
	Argv       []string
	Cols, Rows int
	Directory  string
	Env        []string      // K=V, on top of the caller's
	User       string        // needs a server that runs as root
	Lifetime   time.Duration // it is killed after this long; unlimited if zero
}

// A PTY is a pane driven by raw bytes. It keeps its output and exit code until
// it is closed, and no connection's end ever ends its program.
type PTY struct {
	PID    int
	PaneID string
	// Offset is where the next Wait starts. Wait moves it on.
	Offset int64
	client *Client
}

// KillRequest kills a pane's program and its descendants. The pane's output stays readable.
type KillRequest struct {
	PaneID string `json:"paneID"`
}

func (KillRequest) MessageType() string { return "kill" }

// CreatePTY starts a program, and the server if needed. The first Wait streams from the first byte.
func (c *Client) CreatePTY(ctx context.Context, o PTYOptions) (*PTY, error) {
	pane, err := c.NewTab(ctx, Start{
		Argv: o.Argv, Cols: cmp.Or(o.Cols, 80), Rows: cmp.Or(o.Rows, 24), Directory: o.Directory,
		Env: o.Env, User: o.User, KillAfterSeconds: o.Lifetime.Seconds(), Keep: true,
	})
	if err != nil {
		return nil, err
	}
	return &PTY{PID: pane.PID, PaneID: pane.PaneID, client: c}, nil
}

func byPID(pid int) string { return "pid:" + strconv.Itoa(pid) }

// ConnectPTY finds a PTY, whose Wait will stream from now. To take up where an
// earlier handle left off, set Offset to that one's.
func (c *Client) ConnectPTY(ctx context.Context, pid int) (*PTY, error) {
	s, err := c.Stream(ctx, StreamRequest{PaneID: byPID(pid)})
	if err != nil {
		return nil, err
	}
	s.Close()
	return &PTY{PID: pid, PaneID: s.PaneID, Offset: s.Offset, client: c}, nil
}

// KillPTY sends SIGKILL, and reports whether there was a running PTY to send it to.
func (c *Client) KillPTY(ctx context.Context, pid int) (bool, error) {
	err := c.do(ctx, KillRequest{byPID(pid)})
	if errors.Is(err, PaneNotFound) || errors.Is(err, PaneExited) || errors.Is(err, ServerNotRunning) {
		return false, nil
	}
	return err == nil, err
}

// Send writes raw bytes to the program's terminal.
func (p *PTY) Send(ctx context.Context, data []byte) error {
	return p.client.Send(ctx, SendRequest{PaneID: p.PaneID, Data: data})
}

// Resize changes the terminal's size, and tells the program.
func (p *PTY) Resize(ctx context.Context, cols, rows int) error {
	return p.client.Resize(ctx, p.PaneID, cols, rows)
}

// Wait passes output to onOutput, which may be nil, until the program ends,
// and returns its exit code: 128 plus the signal's number if it was killed.
// Only one Wait may run on a handle at a time.
func (p *PTY) Wait(ctx context.Context, onOutput func(Output)) (exitCode int, err error) {
	s, err := p.client.Stream(ctx, StreamRequest{PaneID: p.PaneID, Offset: &p.Offset})
	if err != nil {
		return 0, err
	}
	defer s.Close()
	return s.Each(func(out Output) error {
		if p.Offset = out.Offset + int64(len(out.Data)); onOutput != nil && (len(out.Data) > 0 || out.Missed > 0) {
			onOutput(out)
		}
		return nil
	})
}

// Close ends the program if it is still running, and discards its output.
func (p *PTY) Close(ctx context.Context) error { return p.client.ClosePane(ctx, p.PaneID) }
