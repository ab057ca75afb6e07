package events

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/kept"
)

const (
	keptAgentEvents kept.Kind[ctl.Event] = "agent-event"
	keptPaneEvents  kept.Kind[ctl.Event] = "pane-event"
	keptCursor      kept.Kind[cursor]    = "events"
)

type cursor struct {
	Latest                      uint64
	AgentsDropped, PanesDropped uint64
}

// Keep adds to changes what has been logged or dropped since its last call.
func (l *Log) Keep(changes kept.Records) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.keptUpTo == l.latest {
		return
	}
	l.agents.keep(changes, keptAgentEvents, l.keptUpTo)
	l.panes.keep(changes, keptPaneEvents, l.keptUpTo)
	keptCursor.Put(changes, "", cursor{Latest: l.latest, AgentsDropped: l.agents.dropped, PanesDropped: l.panes.dropped})
	l.keptUpTo = l.latest
}

func (r *ring) keep(changes kept.Records, kind kept.Kind[ctl.Event], keptUpTo uint64) {
	for len(r.kept) > 0 && r.kept[0] <= r.dropped {
		kind.Delete(changes, strconv.FormatUint(r.kept[0], 10))
		r.kept = r.kept[1:]
	}
	for _, e := range r.after(keptUpTo) {
		kind.Put(changes, strconv.FormatUint(e.Sequence, 10), e)
		r.kept = append(r.kept, e.Sequence)
	}
}

// Recover returns the log that the last server kept.
func Recover(all kept.Records) *Log {
	at := keptCursor.Read(all)[""]
	return &Log{
		latest: at.Latest, keptUpTo: at.Latest,
		agents: recoverRing(keptAgentEvents.Read(all), at.AgentsDropped),
		panes:  recoverRing(keptPaneEvents.Read(all), at.PanesDropped),
	}
}

func recoverRing(events map[string]ctl.Event, dropped uint64) ring {
	r := ring{dropped: dropped}
	r.records = slices.SortedFunc(maps.Values(events), func(a, b ctl.Event) int { return cmp.Compare(a.Sequence, b.Sequence) })
	for _, e := range r.records {
		r.kept = append(r.kept, e.Sequence)
	}
	return r
}
