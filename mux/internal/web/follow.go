package web

// The workspace and a screen each come over a connection of their own, so a flood never holds a request up.
// The server sends the next frame only once we have passed one on. A slow browser skips states, and nothing piles up.

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
)

const (
	// These are in bytes a second.
	screenRate    = 150_000
	workspaceRate = 500_000

	mostUnpainted = 3
	retryTime     = 250 * time.Millisecond
)

// follow passes frames on until there are no more, and returns why.
func (s *session) follow(ctx context.Context, paneID string, passOn func(view.Frame)) error {
	conn, err := s.client.Open(ctx, view.Watch{Format: view.Format, Pane: paneID})
	if err != nil {
		return err
	}
	defer conn.Close()
	for {
		var frame view.Frame
		if err := conn.Receive(&frame); err != nil {
			return err
		}
		if frame.Goodbye != "" {
			return errors.New(frame.Goodbye)
		}
		passOn(frame)
		_ = conn.Send(view.Input{Painted: true}) // Receive tells of a lost server
	}
}

// sendPaced takes as long as the message would at that rate.
func (s *session) sendPaced(ctx context.Context, n news, rate time.Duration) {
	size := s.send(n)
	pause(ctx, time.Duration(size)*time.Second/rate)
}

func (s *session) followWorkspace(ctx context.Context) {
	var sent *workspace
	var lastReason string
	for again := true; again; again = pause(ctx, retryTime) {
		err := s.follow(ctx, "", func(frame view.Frame) {
			if now := s.describe(frame.Layout); !reflect.DeepEqual(now, sent) {
				sent, lastReason = now, ""
				s.sendPaced(ctx, news{Workspace: now}, workspaceRate)
			}
		})
		if reason := reasonFor(err); ctx.Err() == nil && reason != lastReason {
			sent, lastReason = nil, reason
			s.send(news{Away: reason})
		}
	}
}

func (s *session) describe(l *view.Layout) *workspace {
	w := &workspace{ReadOnly: s.readOnly, Panes: []pane{}, Inbox: []string{}}
	for _, p := range l.Panes {
		w.Panes = append(w.Panes, pane{
			ID: p.ID, Project: l.Projects[l.Tabs[p.Tab].Project].Name, Title: cmp.Or(p.Name, p.Title), Note: p.Note, Branch: p.Branch,
			ExitCode: p.ExitCode, Cols: p.Cols, Progress: p.Progress, Agent: p.Agent,
		})
	}
	for _, p := range l.Inbox() {
		w.Inbox = append(w.Inbox, p.ID)
	}
	return w
}

// watch sends a pane's screens. Once stop has returned, no more of them follow.
func (s *session) watch(ctx context.Context, paneID string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for again := paneID != ""; again; again = pause(ctx, retryTime) {
			var m mirror
			_ = s.follow(ctx, paneID, func(frame view.Frame) { s.sendScreens(ctx, &m, frame) }) // the workspace tells the page why
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

func (s *session) sendScreens(ctx context.Context, m *mirror, frame view.Frame) {
	for _, changed := range frame.Screens {
		select {
		case s.unpainted <- struct{}{}:
			s.sendPaced(ctx, news{Screen: m.update(changed)}, screenRate)
		case <-ctx.Done():
		}
	}
}

func (s *session) painted() {
	select {
	case <-s.unpainted:
	default:
	}
}
