// Package events is the workspace's event log, read by cursor.
//
// Agent events and pane events share one sequence but are kept apart, so that
// a program ringing its bell in a loop cannot push an agent's events out.
package events

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Kept is the least number of events of each sort that stay readable.
const Kept = 10000

// Log is safe for concurrent use, under any lock. The zero value is empty.
type Log struct {
	mu            sync.Mutex
	latest        uint64
	keptUpTo      uint64 // the next server has those up to this one
	agents, panes ring
	grew          chan struct{} // closed at the next event; nil if nobody waits
}

type ring struct {
	records []ctl.Event
	dropped uint64   // the newest sequence number no longer kept
	kept    []uint64 // the numbers of those that the next server has
}

func (r *ring) after(cursor uint64) []ctl.Event {
	return r.records[sort.Search(len(r.records), func(i int) bool { return r.records[i].Sequence > cursor }):]
}

// From returns a log that goes on from an earlier one, whose events it no longer has.
func From(latest uint64) *Log { return &Log{latest: latest, agents: ring{dropped: latest}} }

// AddAgent records a change in an agent's state.
func (l *Log) AddAgent(e ctl.Event) { l.add(&l.agents, e) }

// AddPane records anything else.
func (l *Log) AddPane(e ctl.Event) { l.add(&l.panes, e) }

func (l *Log) add(r *ring, e ctl.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest++
	e.Sequence = l.latest
	e.OccurredAt = time.Now().UTC().Truncate(time.Second)
	r.records = append(r.records, e)
	if len(r.records) > Kept+Kept/10 {
		r.dropped = r.records[Kept/10-1].Sequence
		r.records = slices.Delete(r.records, 0, Kept/10)
	}
	if l.grew != nil {
		close(l.grew)
		l.grew = nil
	}
}

// Latest returns the newest sequence number.
func (l *Log) Latest() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.latest
}

// Await is After, once there is something to tell or ctx has ended.
func (l *Log) Await(ctx context.Context, cursor uint64, all bool) ctl.Events {
	for {
		grew := l.nextEvent() // first, so that none slips by
		reply := l.After(cursor, all)
		if len(reply.Records) > 0 || reply.Gap {
			return reply
		}
		select {
		case <-grew:
		case <-ctx.Done():
			reply.TimedOut = true
			return reply
		}
	}
}

func (l *Log) nextEvent() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grew == nil {
		l.grew = make(chan struct{})
	}
	return l.grew
}

// After returns what is newer than cursor. A cursor from the future belongs to
// another server: that is a gap too, and everything kept is returned.
func (l *Log) After(cursor uint64, all bool) ctl.Events {
	l.mu.Lock()
	defer l.mu.Unlock()
	reply := ctl.Events{Records: []ctl.Event{}, LatestSequence: l.latest, Gap: cursor > l.latest}
	if reply.Gap {
		cursor = 0
	}
	take := func(r *ring) {
		reply.Records = append(reply.Records, r.after(cursor)...)
		reply.Gap = reply.Gap || cursor < r.dropped
	}
	take(&l.agents)
	if all {
		take(&l.panes)
		slices.SortFunc(reply.Records, func(a, b ctl.Event) int { return cmp.Compare(a.Sequence, b.Sequence) })
	}
	return reply
}
