package mux

import (
	"time"

	"github.com/mytty-go/mytty/ctl"
)

const (
	defaultEventsTimeout = 30 // seconds
	maxEventsTimeout     = 600 * time.Second
)

// Events returns the events after a cursor, waiting for the first.
func (w *Workspace) Events(call Call, r ctl.EventsRequest) (reply ctl.Events, err error) {
	limit, err := timeout(r.TimeoutSeconds, defaultEventsTimeout)
	if err != nil {
		return reply, err
	}
	defer func() { w.claimSequence(reply.LatestSequence) }()
	w.mu.Lock()
	defer w.mu.Unlock()
	if r.AfterSequence == nil {
		return w.events.After(w.events.Latest(), false), nil
	}
	met := w.awaitFor(call, min(limit, maxEventsTimeout), func() bool {
		reply = w.events.After(*r.AfterSequence, r.All)
		return len(reply.Records) > 0 || reply.Gap
	})
	reply.TimedOut = !met
	return reply, nil
}
