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
	"sync/atomic"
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
	program   string       // this one, if it is the whole process
	waiting   []*client    // those that came before Serve, and have been accepted
	attended  atomic.Int64 // connections that are not in a wait
	arrivals  arrivals

	mu           sync.Mutex
	conns        map[*net.UnixConn]struct{}
	stopping     bool
	successor    string // the program that a restart has chosen
	unrepeatable map[chan struct{}]bool
}

// Listen takes the socket in opts, or fails with ErrRunning. Clients queue until Serve.
func Listen(opts mux.Options) (*Server, error) {
	socket, err := listen(opts.Socket, opts.StateDir)
	if err != nil {
		return nil, err
	}
	return serverOn(socket, opts), nil
}

func serverOn(socket *socket, opts mux.Options) *Server {
	s := &Server{opts: opts, guard: guard.Guard{Log: opts.Log}, socket: socket, conns: map[*net.UnixConn]struct{}{}, unrepeatable: map[chan struct{}]bool{}}
	s.route()
	opts.BeforeResume = s.applyWaitingHooks
	s.workspace = mux.New(opts)
	return s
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
	defer func() {
		if !s.isHandingOver() { // or waits would answer that their time is up
			cancelCalls()
		}
	}()
	s.guard.Go("closing the socket", func() {
		<-ctx.Done()
		s.socket.stopAccepting()
	})
	s.acceptAll(calls)
	if s.isHandingOver() {
		s.drain()
	}
	if s.isHandingOver() && ctx.Err() == nil {
		s.handOver()
		return
	}
	s.shutDown(!errors.Is(context.Cause(ctx), errAsked))
}

func (s *Server) acceptAll(calls context.Context) {
	for _, c := range s.waiting {
		s.take(calls, c)
	}
	s.waiting = nil
	for listener := s.socket.current(); listener != nil; listener = s.socket.current() {
		conn, err := listener.AcceptUnix()
		switch {
		case err == nil:
			s.take(calls, newClient(conn))
		case !errors.Is(err, net.ErrClosed): // out of descriptors, most likely, until something closes
			s.opts.Log.Error("cannot accept a connection", "error", err)
			time.Sleep(acceptRetry)
		}
	}
}

func (s *Server) take(calls context.Context, c *client) {
	s.mu.Lock()
	s.conns[c.socket] = struct{}{}
	open := len(s.conns)
	s.mu.Unlock()
	if err := admit(c.socket, open); err != nil {
		s.refuse(c, err)
		return
	}
	s.attended.Add(1)
	c.first = s.arrivals.add(c)
	s.guard.Go("a connection", func() {
		defer s.attended.Add(-1)
		s.serve(calls, c)
	})
}

func (s *Server) shutDown(keep bool) {
	s.mu.Lock()
	s.stopping = true
	s.successor = ""
	s.mu.Unlock()
	keeper := s.opts.Keeper
	if keeper != nil {
		keeper.Leave()
	}
	s.socket.remove()
	s.workspace.Stop(keep)
	if keeper != nil {
		keeper.Stop()
	}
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
