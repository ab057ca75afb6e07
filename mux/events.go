package mux

import (
	"context"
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
	if r.AfterSequence == nil {
		reply = ctl.Events{Records: []ctl.Event{}, LatestSequence: w.events.Latest()}
	} else {
		ctx, cancel := context.WithTimeout(call, min(limit, maxEventsTimeout))
		defer cancel()
		reply = w.events.Await(ctx, *r.AfterSequence, r.All)
	}
	w.saver.Claim(reply.LatestSequence)
	return reply, nil
}
