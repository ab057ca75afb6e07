// Package server puts a workspace on a Unix socket.
//
// Each connection has a goroutine that reads a request, answers it and reads
// the next, so no client ever waits behind another.
package server

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/guard"
)

const (
	acceptRetry = 50 * time.Millisecond
	// lastReplies is how long a stopping server lets answers and goodbyes go out.
	lastReplies = 500 * time.Millisecond
)

// Server is a workspace and its socket.
type Server struct {
	opts      mux.Options
	guard     guard.Guard
	socket    *socket
	workspace *mux.Workspace
	handlers  map[string]handler
	stop      context.CancelFunc
	busy      sync.WaitGroup // requests being handled
	refusedAt time.Time

	mu       sync.Mutex
	conns    map[*net.UnixConn]struct{}
	stopping bool
}

// Listen takes the socket in opts, or fails with ErrRunning. Clients queue until Serve.
func Listen(opts mux.Options) (*Server, error) {
	socket, err := listen(opts.Socket)
	if err != nil {
		return nil, err
	}
	s := &Server{opts: opts, guard: guard.Guard{Log: opts.Log}, socket: socket, workspace: mux.New(opts), conns: map[*net.UnixConn]struct{}{}}
	s.route()
	return s, nil
}

// Serve answers requests until ctx ends or one says to stop, and returns once
// every pane is gone. Connections stay open until Close, or the end of the
// process, which is how a client learns that the server is gone.
//
// A request to stop discards the saved workspace. The end of ctx keeps it.
func (s *Server) Serve(ctx context.Context) {
	ctx, stop := context.WithCancelCause(ctx)
	s.stop = func() { stop(errAsked) }
	defer s.stop()
	calls, cancelCalls := context.WithCancel(context.Background())
	defer cancelCalls()
	s.guard.Go("closing the socket", func() {
		<-ctx.Done()
		s.socket.Close()
	})
	for {
		conn, err := s.socket.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			break
		} else if err != nil { // out of descriptors, most likely, until something closes
			s.opts.Log.Error("cannot accept a connection", "error", err)
			time.Sleep(acceptRetry)
			continue
		}
		s.mu.Lock()
		s.conns[conn] = struct{}{}
		open := len(s.conns)
		s.mu.Unlock()
		if err := admit(conn, open); err != nil {
			s.refuse(conn, err)
		} else {
			s.guard.Go("a connection", func() { s.serve(calls, conn) })
		}
	}
	s.mu.Lock()
	s.stopping = true
	s.mu.Unlock()
	s.workspace.Stop(!errors.Is(context.Cause(ctx), errAsked))
	answered := make(chan struct{})
	s.guard.Go("stopping", func() {
		s.busy.Wait()
		close(answered)
	})
	select {
	case <-answered:
	case <-time.After(lastReplies):
	}
	s.socket.release()
}

// Close drops the connections of a server that has stopped.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for conn := range s.conns {
		conn.Close()
	}
}

// begin counts a request in, unless the server is stopping.
func (s *Server) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopping {
		s.busy.Add(1)
	}
	return !s.stopping
}

func (s *Server) forget(conn *net.UnixConn) {
	conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, conn)
}

var errAsked = errors.New("a client asked the server to stop")

// ErrRunning says that another server has the socket.
var ErrRunning = errors.New("a server is already running on this socket")
