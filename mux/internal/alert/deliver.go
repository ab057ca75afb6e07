package alert

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

const (
	burst    = 10
	interval = 6 * time.Second // between runs, once the burst is spent
	// glance is how often a pending alert looks whether the person has left.
	glance = time.Second
)

// Deliver runs the command for each alert that is due, one at a time, until ctx ends.
func (a *Alerter) Deliver(ctx context.Context) {
	limiter := rate.NewLimiter(rate.Every(interval), burst)
	for ctx.Err() == nil {
		if limiter.Tokens() >= 1 && a.deliverOne(ctx) {
			limiter.Allow()
			continue
		}
		var again <-chan time.Time
		if len(a.current().Pending) > 0 {
			again = time.After(glance)
		}
		select {
		case <-a.added:
		case <-again:
		case <-ctx.Done():
		}
	}
}

// deliverOne drops the alerts that are no news any more, and reports whether it ran the command for another.
func (a *Alerter) deliverOne(ctx context.Context) bool {
	queue := a.current().Pending
	if len(queue) == 0 {
		return false
	}
	command, away := a.opts.Settings()
	typedAt := a.opts.LastTyped()
	isAway := time.Since(typedAt) >= away
	slices.SortStableFunc(queue, requestsFirst)
	for _, next := range queue {
		alert, stillHolds := a.describe(next.Alert)
		wasAnswered := alert.State.Waiting() && !stillHolds
		wasSeenAtTheDesk := alert.State.Completed() && typedAt.After(next.At)
		switch {
		case len(command) == 0 || wasAnswered || wasSeenAtTheDesk:
			a.remove(alert)
		case isAway:
			a.run(ctx, command, alert)
			return true
		}
	}
	return false
}

func requestsFirst(a, b pending) int {
	rank := map[bool]int{true: 0, false: 1}
	return rank[a.Alert.State.Waiting()] - rank[b.Alert.State.Waiting()]
}

func (a *Alerter) remove(alert Alert) {
	a.change(func(s *state) {
		s.Pending = slices.DeleteFunc(s.Pending, func(p pending) bool { return p.Alert.Sequence == alert.Sequence })
	})
}

// run leaves the alert pending until the command has ended. If the server goes first, the next one runs it again: twice is better than never.
func (a *Alerter) run(ctx context.Context, command []string, alert Alert) {
	err := a.opts.Run(ctx, command, alert)
	if ctx.Err() != nil {
		return
	}
	var last failure
	if err != nil {
		last = failure{Command: command, Text: "the notification command failed at " + time.Now().Format("Jan 2 15:04") + ": " + err.Error()}
	}
	a.remove(alert)
	a.change(func(s *state) { s.Failure = last })
	a.opts.Keep()
}
