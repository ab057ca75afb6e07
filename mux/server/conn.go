package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/descriptors"
)

const (
	maxRequest     = 32 << 20
	maxConnections = 8192
	// clientReserve is the descriptors that clients leave for saving, closing panes and refusing other clients.
	clientReserve = 4
)

// A client is one connection.
type client struct {
	*ctl.Conn
	socket *net.UnixConn
	raw    syscall.RawConn
	lines  *bufio.Scanner
	first  *arrival // until its first request is parsed
}

func newClient(conn *net.UnixConn) *client {
	c := &client{Conn: ctl.NewConn(conn), socket: conn, lines: bufio.NewScanner(conn)}
	c.lines.Buffer(nil, maxRequest)
	c.raw, _ = conn.SyscallConn() // fails only for a nil connection
	return c
}

// admit returns why a new connection, which makes open of them, cannot be served.
func admit(conn *net.UnixConn, open int) error {
	uid := -1
	raw, _ := conn.SyscallConn() // fails only for a nil connection
	_ = raw.Control(func(fd uintptr) { uid, _ = peerUID(int(fd)) })
	switch {
	case uid != os.Getuid():
		return ctl.InvalidRequest.Errorf("this server belongs to another user, not to user %d", uid)
	case open > maxConnections:
		return ctl.LimitExceeded.Errorf("%d clients are connected, which is the most; end some waits or streams", maxConnections)
	case !descriptors.Spare(clientReserve):
		return ctl.LimitExceeded.Errorf("the server is out of file descriptors; end some waits or streams, or start it under a higher `ulimit -n`")
	}
	return nil
}

// refuse cannot block: a new socket has room for one line.
func (s *Server) refuse(c *client, err error) {
	defer s.forget(c.socket)
	if time.Since(s.refusedAt) > time.Second { // or a stranger could fill the disk
		s.refusedAt = time.Now()
		s.opts.Log.Warn("refused a connection", "reason", err)
	}
	c.fail(err)
}

func (s *Server) serve(ctx context.Context, c *client) {
	defer s.forget(c.socket)
	defer s.arrivals.remove(c.first)
	for c.lines.Scan() {
		if line := bytes.TrimSpace(c.lines.Bytes()); len(line) > 0 && !s.isCutOff(line) {
			c.fail(s.handle(ctx, c, line))
		}
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		c.fail(ctl.LimitExceeded.Errorf("a request is %d MiB at most; send it in parts", maxRequest>>20))
	}
}

// isCutOff reports whether a restart came in the middle of a line. Its client knows, and sends it again.
func (s *Server) isCutOff(line []byte) bool { return s.isHandingOver() && !json.Valid(line) }

// fail sends err, if there is one. A client that has gone needs no answer.
func (c *client) fail(err error) {
	if err == nil {
		return
	}
	failure := &ctl.Error{Code: ctl.InternalError, Message: err.Error()}
	errors.As(err, &failure)
	_ = c.Send(failure)
}

func (s *Server) handle(ctx context.Context, c *client, line []byte) (err error) {
	if !s.begin() {
		return ctl.ServerNotRunning.Errorf("the server is stopping")
	}
	defer s.busy.Done()
	r, err := parseRequest(line)
	if err != nil {
		return err
	}
	defer s.takeTurn(c, r)()
	handler := s.handlers[r.Type]
	if handler == nil {
		return r.unknown("request type " + r.Type)
	}
	defer func() {
		if p := recover(); p != nil {
			s.opts.Log.Error("a request panicked", "type", r.Type, "panic", p, "stack", string(debug.Stack()))
			err = ctl.InternalError.Errorf("the request hit a bug in mytty; the server's log has the details")
		}
	}()
	return handler(mux.Call{Context: ctx, Caller: r.Caller, PID: c.pid()}, c, r)
}

// takeTurn waits, if the request is a hook that others came before, and returns a function to call once it is handled.
func (s *Server) takeTurn(c *client, r request) (done func()) {
	first := c.first
	c.first = nil
	if first == nil || r.Type != (ctl.HookRequest{}).MessageType() {
		s.arrivals.remove(first)
		return func() {}
	}
	s.arrivals.awaitTurn(first, r.Caller.PaneID)
	return func() { s.arrivals.remove(first) }
}

// pid returns 0 for a client in another container.
func (c *client) pid() (pid int) {
	_ = c.raw.Control(func(fd uintptr) { pid, _ = peerPID(int(fd)) })
	return pid
}

// hasGone reports whether the client has closed its connection.
func (c *client) hasGone() (gone bool) {
	_ = c.raw.Control(func(fd uintptr) { gone = isAbandoned(fd) })
	return gone
}

// isAbandoned tells by an empty write, which still works if the client has only closed its sending side.
func isAbandoned(fd uintptr) bool {
	_, err := syscall.Write(int(fd), nil)
	return errors.Is(err, syscall.EPIPE)
}

// whileConnected returns a call that ends if the client goes away, and a function to stop looking.
// A client that has only closed its sending side is still there.
func (s *Server) whileConnected(c *client, call mux.Call) (mux.Call, func()) {
	ctx, cancel := context.WithCancel(call.Context)
	done := make(chan struct{})
	s.guard.Go("watching a connection", func() {
		defer close(done)
		defer cancel()
		_ = c.raw.Read(isAbandoned) // which runs at each event on the socket
	})
	call.Context = ctx
	s.attended.Add(-1)
	return call, func() {
		s.attended.Add(1)
		_ = c.socket.SetReadDeadline(time.Unix(1, 0))
		<-done
		_ = c.socket.SetReadDeadline(time.Time{})
	}
}
