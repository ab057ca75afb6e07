// Package ctl is the Go client of a mytty server, and the types of its wire protocol.
//
// A pane is named by its UUID, its name, or "pid:N". Failures are of type
// *Error and match their Code with errors.Is. A wait that times out is not a
// failure: its reply says TimedOut.
package ctl

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"syscall"
)

// Version is the version of mytty that this package belongs to.
const Version = "0.2.0"

// Protocol grows whenever a request or a field is added.
const Protocol = 2

// Client talks to one server. Each call has its own connection, so a Client
// is safe for concurrent use and needs no closing.
type Client struct {
	Socket string
	// Caller is what new panes inherit and what "the caller's pane" means.
	Caller Caller
	// Host is the machine that Socket is on, if not this one. Each call then
	// runs ssh, with SSHArgs before its other arguments, and Caller is not sent.
	Host    string
	SSHArgs []string
}

// Caller describes the process that makes a request.
type Caller struct {
	PaneID    string   `json:"paneID,omitempty"`
	Directory string   `json:"directory,omitempty"`
	Env       []string `json:"env,omitempty"`
	// Umask is for a system where the server cannot read it from the process.
	Umask *int `json:"umask,omitempty"`
	// Exact has, in order, the bytes of each string that a program is started with and that is not UTF-8. A Client fills it in.
	Exact [][]byte `json:"exact,omitempty"`
}

// New returns a client that speaks for this process. An empty socket means DefaultSocket.
func New(socket string) *Client {
	if socket == "" {
		socket = DefaultSocket()
	}
	dir, _ := os.Getwd() // without one, the server picks the home folder
	return &Client{Socket: socket, Caller: Caller{PaneID: os.Getenv("MYTTY_SURFACE_ID"), Directory: dir, Env: os.Environ(), Umask: ownUmask}}
}

// starting is a request that says for itself whether a server is to be started for it.
type starting interface{ StartsServer() bool }

// Open sends a request and returns the connection, for replies that stream.
// Cancelling ctx closes it.
func (c *Client) Open(ctx context.Context, request Message) (*Conn, error) {
	kind := kindOf(request)
	starts, inherits := kind.StartsServer, kind.InheritsEnv
	if own, ok := request.(starting); ok {
		starts = own.StartsServer()
	}
	if run, ok := request.(RunRequest); ok {
		inherits = run.Open
	}
	conn, err := c.connect(ctx, starts)
	if err != nil {
		return nil, err
	}
	conn.stop = context.AfterFunc(ctx, func() { conn.conn.Close() })
	header := Header{Type: request.MessageType(), Protocol: Protocol, Version: Version, Caller: c.Caller}
	if c.Host != "" {
		header.Caller = Caller{}
	} else if !inherits {
		header.Caller.Env = nil
	}
	header.Caller.noteExact(request)
	// A server that refuses a request early hangs up, but has left the reason to be read.
	err = conn.send(header, request)
	conn.unsent = errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET)
	if err != nil && !conn.unsent {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// Call sends a request and decodes its reply, which may be a *json.RawMessage.
//
// If the server is replaced meanwhile, a request that is safe to repeat goes to the new one, within
// its first time limit. Any other fails with ServerNotRunning, and may have been carried out.
func (c *Client) Call(ctx context.Context, request Message, reply any) error {
	conn, err := c.exchange(ctx, request, reply)
	if err != nil {
		return err
	}
	conn.Close()
	return nil
}

func call[Reply any](ctx context.Context, c *Client, request Message) (reply Reply, err error) {
	err = c.Call(ctx, request, &reply)
	return reply, err
}

func (c *Client) do(ctx context.Context, request Message) error { return c.Call(ctx, request, &OK{}) }

func (c *Client) connect(ctx context.Context, start bool) (*Conn, error) {
	if c.Host != "" {
		return c.dialRemote(ctx, start)
	}
	conn, err := c.dial(ctx)
	if start && errors.Is(err, ServerNotRunning) {
		if err = c.StartServer(ctx); err == nil {
			conn, err = c.dial(ctx)
		}
	}
	return conn, err
}

func (c *Client) dial(ctx context.Context) (*Conn, error) {
	conn, err := c.dialOnce(ctx)
	if errors.Is(err, ServerNotRunning) {
		return c.redial(ctx, err)
	}
	return conn, err
}

func (c *Client) dialOnce(ctx context.Context) (*Conn, error) {
	var dialer net.Dialer
	conn, err := dialer.DialContext(ctx, "unix", c.Socket)
	if err == nil {
		// In a shared temp folder, someone else could be listening for our environment.
		if err = checkOwner(c.Socket); err != nil {
			conn.Close()
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, syscall.ECONNRESET):
		return nil, ServerNotRunning.Errorf("no server at %s; start one with `mytty` or `mytty server start`", c.Socket)
	case errors.Is(err, syscall.EINVAL):
		return nil, InvalidRequest.Errorf("the socket path %s is too long; keep it under 100 bytes", c.Socket)
	case err != nil:
		return nil, err
	}
	return NewConn(conn), nil
}
