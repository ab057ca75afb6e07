package mux

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

func (w *Workspace) sessionID(s *slot) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return cmp.Or(s.name, s.id)
}

func (w *Workspace) sessions() []*slot {
	return slices.DeleteFunc(w.ordered(), func(s *slot) bool { return !s.session })
}

// SessionList describes the sessions.
func (w *Workspace) SessionList(Call, ctl.SessionListRequest) (ctl.Sessions, error) {
	var sessions []*slot
	w.locked(func() { sessions = w.sessions() })
	reply := ctl.Sessions{Sessions: []ctl.Session{}}
	for _, s := range sessions {
		reply.Sessions = append(reply.Sessions, ctl.Session{SessionID: w.sessionID(s), PaneID: s.id, Program: s.activity.Program()})
	}
	return reply, nil
}

// StopSessions closes the sessions. If that leaves nothing, the workspace
// takes no more panes, and the caller must stop the server.
func (w *Workspace) StopSessions(Call, ctl.StopSessionsRequest) (reply ctl.SessionsStopped, err error) {
	var gone <-chan struct{}
	err = w.commit(func() error {
		if w.stopping {
			reply.ServerStopped = true
			return nil
		}
		sessions := w.sessions()
		gone = w.close(sessions...)
		w.stopping = len(w.slots)+len(w.starting) == 0
		reply = ctl.SessionsStopped{Sessions: len(sessions), ServerStopped: w.stopping}
		return nil
	})
	if gone != nil {
		<-gone
	}
	return reply, err
}
