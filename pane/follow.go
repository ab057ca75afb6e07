package pane

import (
	"context"
	"maps"
	"slices"
	"time"
)

// maxLag is how much output may come before a follower is made to catch up. It is far less than the log holds.
const maxLag = 1 << 20

// keepUp has catchUp called from the pane's reader at every maxLag of output, or of text in a lookout. So a wait slows
// a flood to its own pace, holds little, and never finds that the log has dropped what it has yet to read.
func (p *Pane) keepUp(catchUp func()) (stop func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.followers[&catchUp] = struct{}{}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.followers, &catchUp)
	}
}

// hurryFollowers comes after each read.
func (p *Pane) hurryFollowers(at Position) {
	var followers []*func()
	p.mu.Lock()
	if at.From/maxLag != at.To/maxLag || p.term.Untaken() >= maxLag*len(p.followers) {
		followers = slices.AppendSeq(followers, maps.Keys(p.followers))
	}
	p.mu.Unlock()
	for _, catchUp := range followers {
		(*catchUp)()
	}
}

// untilUnlocked is until for a check that is slow, or looks at processes, and so runs with no lock held.
func (p *Pane) untilUnlocked(ctx context.Context, check func() (done bool, again time.Time, err error)) error {
	changed := make(chan struct{}, 1)
	defer p.Watch(changed)()
	for {
		done, again, err := check()
		if done || err != nil {
			return err
		}
		if err := sleep(ctx, changed, again); err != nil {
			return err
		}
	}
}

// sleep returns at the next change, or at a moment if that is not zero.
func sleep(ctx context.Context, changed <-chan struct{}, until time.Time) error {
	if err := ctx.Err(); err != nil { // a flood must not keep a wait from running out
		return err
	}
	var timer <-chan time.Time
	if !until.IsZero() {
		timer = time.After(time.Until(until))
	}
	select {
	case <-changed:
	case <-timer:
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}
