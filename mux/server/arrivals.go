package server

import (
	"slices"
	"sync"
)

// An arrival is a connection's first request, which may be a hook.
type arrival struct {
	client *client
	hookOf string        // the pane, if it is a hook; set before parsed is closed
	parsed chan struct{} // closed once that is known
	over   chan struct{} // closed once no hook need wait for it
}

// arrivals keeps each agent's hooks in order. A hook gives up on a slow server and its agent
// goes on, so several can be waiting at once, each on a connection of its own.
type arrivals struct {
	mu      sync.Mutex
	waiting []*arrival // in the order that they connected
}

func (all *arrivals) add(c *client) *arrival {
	a := &arrival{client: c, parsed: make(chan struct{}), over: make(chan struct{})}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.waiting = append(all.waiting, a)
	return a
}

// remove lets later hooks pass an arrival. Only its connection's goroutine calls this.
func (all *arrivals) remove(a *arrival) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if i := slices.Index(all.waiting, a); i >= 0 {
		all.waiting = slices.Delete(all.waiting, i, i+1)
		close(a.over)
	}
}

// awaitTurn holds a pane's hook until its earlier ones are applied. It passes any whose
// sender is still there: the agent ran those at the same time, and they may be waiting for this one.
func (all *arrivals) awaitTurn(a *arrival, paneID string) {
	a.hookOf = paneID
	close(a.parsed)
	all.mu.Lock()
	earlier := slices.Clone(all.waiting[:slices.Index(all.waiting, a)])
	all.mu.Unlock()
	for _, other := range earlier {
		if other.client.hasGone() {
			other.awaitHookOf(paneID)
		}
	}
}

func (a *arrival) awaitHookOf(paneID string) {
	select {
	case <-a.over:
	case <-a.parsed:
		if a.hookOf == paneID {
			<-a.over
		}
	}
}
