package server

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// A handler sends its own reply, or returns the failure to send.
type handler func(mux.Call, *client, request) error

// route gives each request in ctl's table a handler, and then the TUI's own.
func (s *Server) route() {
	s.handlers = map[string]handler{}
	for _, kind := range ctl.RequestKinds() {
		if _, isRead := kind.Request.(ctl.ReadRequest); isRead {
			s.answer(kind, s.read)
		} else {
			s.answer(kind, s.do)
		}
	}
	s.handlers[ctl.StreamRequest{}.MessageType()] = s.stream
	s.handlers[ctl.RestartServerRequest{}.MessageType()] = s.restart
	s.handlers[view.Attach{}.MessageType()] = s.attach
	s.handlers[view.Watch{}.MessageType()] = s.watch
	for _, kind := range view.Requests {
		s.answer(kind, s.do)
	}
}

// do passes a request to the workspace, and sees to those that end the server.
func (s *Server) do(call mux.Call, request ctl.Message) (ctl.Message, error) {
	if _, stops := request.(ctl.StopServerRequest); stops {
		s.stop()
		return ctl.OK{}, nil
	}
	reply, err := s.workspace.Do(call, request)
	if sessions, ok := reply.(ctl.SessionsStopped); ok && sessions.ServerStopped {
		s.stop()
	}
	return reply, err
}

// answer registers a request that has one reply.
func (s *Server) answer(kind ctl.RequestKind, do func(mux.Call, ctl.Message) (ctl.Message, error)) {
	s.handlers[kind.Request.MessageType()] = func(call mux.Call, c *client, r request) error {
		fields := reflect.New(reflect.TypeOf(kind.Request))
		fields.Elem().Set(reflect.ValueOf(kind.Request))
		if err := r.decode(fields.Interface()); err != nil {
			return err
		}
		call.RestoreExact(fields.Interface())
		if !kind.Repeatable {
			defer s.trackUnrepeatable()()
		}
		if kind.Waits {
			var stop func()
			call, stop = s.whileConnected(c, call)
			defer stop()
		}
		request := fields.Elem().Interface().(ctl.Message)
		reply, err := do(call, request)
		if err != nil {
			return err
		}
		if long, isLong := reply.(longReply); isLong {
			return c.sendLong(long)
		}
		if r.Protocol <= 1 {
			reply = inFirstProtocol(request, reply)
		}
		// If the reply cannot be encoded, the client hears that. If the client has gone, nobody does.
		return c.Send(reply)
	}
}

// stream answers with many messages.
func (s *Server) stream(call mux.Call, c *client, r request) error {
	var stream ctl.StreamRequest
	if err := r.decode(&stream); err != nil {
		return err
	}
	call, stop := s.whileConnected(c, call)
	defer stop()
	return s.workspace.Stream(call, stream, c.Send)
}

// attach serves a TUI for the rest of its connection.
func (s *Server) attach(call mux.Call, c *client, r request) error {
	var attach view.Attach
	if err := r.decode(&attach); err != nil {
		return err
	} else if attach.Format != view.Format {
		return errDrawsDifferently(r)
	}
	call.RestoreExact(&attach)
	ctx, cancel := context.WithCancel(call.Context)
	defer cancel()
	call.Context = ctx
	viewer, err := s.workspace.Attach(call, attach)
	if err != nil {
		return err
	}
	defer func() {
		if !s.isHandingOver() { // its programs should not notice
			viewer.Detach()
		}
	}()
	s.guard.Go("a viewer's frames", func() {
		defer func() { _ = c.socket.CloseWrite() }() // so that the TUI never waits for frames that cannot come
		viewer.Stream(func(f view.Frame) error { return c.Send(f) })
	})
	for c.lines.Scan() && !s.isCutOff(c.lines.Bytes()) {
		var in view.Input
		if err := json.Unmarshal(c.lines.Bytes(), &in); err != nil {
			return invalid(err)
		}
		viewer.Handle(in)
	}
	return nil
}

func errDrawsDifferently(r request) error {
	return ctl.VersionMismatch.Errorf("this mytty is version %s and the server %s, and they draw differently; run `mytty server restart`, which keeps its programs running", r.Version, ctl.Version)
}

// watch serves the web gateway for the rest of its connection. Each line that comes acknowledges a frame.
func (s *Server) watch(call mux.Call, c *client, r request) error {
	var watch view.Watch
	if err := r.decode(&watch); err != nil {
		return err
	} else if watch.Format != view.Format {
		return errDrawsDifferently(r)
	}
	ctx, cancel := context.WithCancel(call.Context)
	defer cancel()
	call.Context = ctx
	painted := make(chan struct{})
	defer close(painted)
	s.guard.Go("an onlooker's frames", func() {
		defer func() { _ = c.socket.CloseWrite() }()
		s.workspace.Watch(call, watch, painted, func(f view.Frame) error { return c.Send(f) })
	})
	for c.lines.Scan() {
		painted <- struct{}{}
	}
	return nil
}
