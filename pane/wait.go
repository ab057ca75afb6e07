package pane

import (
	"context"
	"slices"
	"time"

	"github.com/mytty-go/mytty/vt"
)

const (
	// pause is the silence after which a program counts as having finished drawing.
	pause = 50 * time.Millisecond
	// answerTime is how long after input a read waits for the answer.
	answerTime = 250 * time.Millisecond

	// Input to a new program is held for this long at most: while it is silent,
	// while a shell is, while it draws without a pause, and while start-up files run.
	holdSilent      = 300 * time.Millisecond
	holdSilentShell = 3 * time.Second
	holdDrawing     = 2 * time.Second
	holdStartup     = 30 * time.Second
)

// until is the one wait loop. It runs check under the pane's lock, now and at
// each change. Check returns whether it is done or, if time alone could make
// it so, when to look again.
func (p *Pane) until(ctx context.Context, check func() (done bool, again time.Time, err error)) error {
	var changed chan struct{}
	for {
		p.mu.Lock()
		done, again, err := check()
		if done = done || err != nil; !done && changed == nil {
			changed = make(chan struct{}, 1)
			p.watchers[changed] = struct{}{}
			defer p.unwatch(changed)
		}
		p.mu.Unlock()
		if done {
			return err
		}
		if err := sleep(ctx, changed, again); err != nil {
			return err
		}
	}
}

// untilTime waits for a moment that output may move.
func (p *Pane) untilTime(ctx context.Context, moment func() time.Time) error {
	return p.until(ctx, func() (bool, time.Time, error) {
		at := moment()
		return !time.Now().Before(at), at, p.gone()
	})
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

// awaitReady waits until the program can be expected to keep what it is sent:
// many discard pending input as they take over the terminal.
func (p *Pane) awaitReady(ctx context.Context) error {
	return p.untilTime(ctx, func() time.Time {
		r := p.current()
		var at time.Time
		switch {
		case r.ready:
			return p.escapeAt.Add(escapeGap)
		case r.startedAt.IsZero():
			at = r.launchedAt.Add(holdStartup)
		case r.drew:
			at = earlier(p.outputAt.Add(pause), r.startedAt.Add(holdDrawing))
		case r.program.Prompts:
			at = r.startedAt.Add(holdSilentShell)
		default:
			at = r.startedAt.Add(holdSilent)
		}
		r.ready = !time.Now().Before(at)
		return at
	})
}

// AwaitAnswer lets the program answer recent input: it returns when output
// has come and paused, or when the input is too old to wait on.
func (p *Pane) AwaitAnswer(ctx context.Context) {
	p.mu.Lock()
	inputAt := p.inputAt
	p.mu.Unlock()
	p.AwaitOutputAfter(ctx, inputAt)
}

// AwaitOutputAfter is AwaitAnswer for any moment that output should follow.
func (p *Pane) AwaitOutputAfter(ctx context.Context, moment time.Time) {
	limit := moment.Add(answerTime)
	_ = p.untilTime(ctx, func() time.Time { // an ended program has nothing more to say
		if p.outputAt.Before(moment) || !p.current().drew {
			return limit
		}
		return earlier(p.outputAt.Add(pause), limit)
	})
}

// WaitScreen returns the first screen that satisfies ok, or the last one and
// why none will: ErrEnded, ErrClosed or the context's error.
func (p *Pane) WaitScreen(ctx context.Context, ok func(vt.Snapshot) bool) (screen vt.Snapshot, err error) {
	for first := true; ; first = false {
		var gone error
		err = p.until(ctx, func() (bool, time.Time, error) {
			next := p.term.Glance()
			changed := first || !slices.Equal(next.Lines, screen.Lines) || next.Cursor != screen.Cursor
			screen, gone = next, p.gone()
			return changed || gone != nil, time.Time{}, nil
		})
		switch { // ok runs unlocked, since a pattern can be slow
		case err != nil, ok(screen):
			return screen, err
		case gone != nil:
			return screen, gone
		case ctx.Err() != nil:
			return screen, ctx.Err()
		}
	}
}

// WaitStable returns the screen once it has not visibly changed for d.
func (p *Pane) WaitStable(ctx context.Context, d time.Duration) (screen vt.Snapshot, err error) {
	var since time.Time
	err = p.until(ctx, func() (bool, time.Time, error) {
		next := p.term.Glance()
		if !slices.Equal(next.Lines, screen.Lines) || next.HistoryEnd != screen.HistoryEnd {
			since = time.Now()
		}
		if screen = next; p.closed {
			return false, since, ErrClosed
		}
		return p.ended || time.Since(since) >= d, since.Add(d), nil
	})
	return screen, err
}

// WaitExit waits for the first program to end. All its output is readable by then.
func (p *Pane) WaitExit(ctx context.Context) (exit Exit, err error) {
	err = p.until(ctx, func() (bool, time.Time, error) {
		if p.exit != nil {
			exit = *p.exit
		}
		return p.exit != nil, time.Time{}, nil
	})
	return exit, err
}

// WaitTitle waits for a title that satisfies ok.
func (p *Pane) WaitTitle(ctx context.Context, ok func(title string) bool) error {
	return p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		gone := p.goneNow()
		if ok(p.Info().Title) {
			return true, time.Time{}, nil
		}
		return false, time.Time{}, gone
	})
}
