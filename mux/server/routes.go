package server

import (
	"context"
	"encoding/json"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// A handler sends its own reply, or returns the failure to send.
type handler func(mux.Call, *client, request) error

func (s *Server) route() {
	w := s.workspace
	s.handlers = map[string]handler{view.Attach{}.MessageType(): s.attach, ctl.StreamRequest{}.MessageType(): s.stream}
	on(s, w.ServerStatus)
	on(s, func(mux.Call, ctl.StopServerRequest) (ctl.OK, error) {
		s.stop()
		return ctl.OK{}, nil
	})

	on(s, w.List)
	on(s, w.NewTab)
	on(s, w.Split)
	on(s, w.Send)
	on(s, w.SendKey)
	on(s, w.Read)
	on(s, w.Resize)
	on(s, w.Signal)
	on(s, w.Rename)
	on(s, w.Focus)
	on(s, w.Park)
	on(s, w.ClosePane)
	on(s, w.SetStatus)
	on(s, w.Mouse)
	on(s, w.Kill)
	on(s, w.Scrollback)
	on(s, w.Screenshot)
	onWait(s, w.Wait)
	onWait(s, w.Expect)
	onWait(s, w.Events)

	on(s, w.SessionRead)
	on(s, w.SessionEvents)
	on(s, w.SessionList)
	on(s, w.CloseWindow)
	onWait(s, w.SessionExec)
	onWait(s, w.SessionSend)
	on(s, func(call mux.Call, r ctl.StopSessionsRequest) (ctl.SessionsStopped, error) {
		reply, err := w.StopSessions(call, r)
		if reply.ServerStopped {
			s.stop()
		}
		return reply, err
	})

	on(s, w.SpawnAgent)
	on(s, w.ResumeAgent)
	on(s, w.AgentResult)
	on(s, w.ListAgents)
	on(s, w.SendAgent)
	on(s, w.Hook)
	onWait(s, w.WaitAgent)
	onWait(s, w.AgentDiff)
	for _, action := range []ctl.AgentAction{ctl.Approve, ctl.Deny, ctl.Interrupt, ctl.FocusAgent, ctl.ParkAgent, ctl.CloseAgent} {
		register(s, ctl.AgentActionRequest{Action: action}, w.ActOnAgent, false)
	}
	for _, action := range []ctl.IntegrationAction{ctl.IntegrationList, ctl.IntegrationEnable, ctl.IntegrationDisable, ctl.IntegrationRepair} {
		register(s, ctl.IntegrationRequest{Action: action}, w.Integration, true)
	}
}

// on registers a request that is carried out even if its client leaves.
func on[Request, Reply ctl.Message](s *Server, f func(mux.Call, Request) (Reply, error)) {
	register(s, *new(Request), f, false)
}

// onWait registers a request that is dropped when its client leaves.
func onWait[Request, Reply ctl.Message](s *Server, f func(mux.Call, Request) (Reply, error)) {
	register(s, *new(Request), f, true)
}

func register[Request, Reply ctl.Message](s *Server, blank Request, f func(mux.Call, Request) (Reply, error), waits bool) {
	s.handlers[blank.MessageType()] = func(call mux.Call, c *client, r request) error {
		fields := blank
		if err := r.decode(&fields); err != nil {
			return err
		}
		if waits {
			var stop func()
			call, stop = c.whileConnected(call)
			defer stop()
		}
		reply, err := f(call, fields)
		if err == nil {
			_ = c.Send(reply) // a client that has gone needs no answer
		}
		return err
	}
}

// stream answers with many messages.
func (s *Server) stream(call mux.Call, c *client, r request) error {
	var stream ctl.StreamRequest
	if err := r.decode(&stream); err != nil {
		return err
	}
	call, stop := c.whileConnected(call)
	defer stop()
	return s.workspace.Stream(call, stream, c.Send)
}

// attach serves a TUI for the rest of its connection.
func (s *Server) attach(call mux.Call, c *client, r request) error {
	var attach view.Attach
	if err := r.decode(&attach); err != nil {
		return err
	} else if attach.Format != view.Format {
		return ctl.VersionMismatch.Errorf("this mytty is version %s and the server %s, and they draw differently; attach with the mytty that started it, or run `mytty server stop`, which ends its panes", r.Version, ctl.Version)
	}
	ctx, cancel := context.WithCancel(call.Context)
	defer cancel()
	call.Context = ctx
	viewer, err := s.workspace.Attach(call, attach)
	if err != nil {
		return err
	}
	defer viewer.Detach()
	go func() {
		viewer.Stream(func(f view.Frame) error { return c.Send(f) })
		_ = c.socket.CloseWrite() // so that the TUI never waits for frames that cannot come
	}()
	for c.lines.Scan() {
		var in view.Input
		if err := json.Unmarshal(c.lines.Bytes(), &in); err != nil {
			return invalid(err)
		}
		viewer.Handle(in)
	}
	return nil
}
