package pane

import (
	"context"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// An observer is Activity for a wait. It says Running until the program has finished drawing, so that whoever hears otherwise has its question.
type observer struct {
	pane           *Pane
	alternateSince time.Time
}

// look also returns when to look again.
func (o *observer) look() (activity Activity, g glance, again time.Time) {
	p := o.pane
	p.abandonInterrupted()
	g = p.glance()
	switch {
	case !g.alternate:
		o.alternateSince = time.Time{}
	case o.alternateSince.IsZero():
		o.alternateSince = time.Now()
	}
	isRestless := g.alternate && time.Since(later(o.alternateSince, g.inputAt)) >= restlessScreen
	isCertain := g.gone != nil || g.isAtMarkedPrompt() && g.line.Enters == 0
	isPastInput := g.isAtMarkedPrompt() && time.Since(g.inputAt) >= busyGrace // a background job may never pause
	if isCertain || isRestless || isPastInput {
		return p.judge(g), g, g.nextLook()
	}
	if !g.isQuietFor(askPause) {
		return Running, g, g.nextLook()
	}
	activity = p.judge(g)
	if activity == Running {
		return Running, g, g.nextLook()
	}
	p.CatchUp() // it may have printed, and begun to read, since the glance
	if now := p.glance(); now.printed != g.printed || now.inputAt != g.inputAt {
		return Running, now, now.nextLook()
	}
	return activity, g, g.nextLook()
}

// WaitActivity returns the first activity that satisfies ok, or the last and why none will.
func (p *Pane) WaitActivity(ctx context.Context, ok func(Activity) bool) (activity Activity, err error) {
	o := observer{pane: p}
	err = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		var g glance
		var again time.Time
		activity, g, again = o.look()
		if ok(activity) {
			return true, again, nil
		}
		if g.isAtMarkedPrompt() && activity == AtPrompt {
			again = time.Time{} // only input changes that
		}
		return false, again, g.gone
	})
	return activity, err
}

// WaitCommand waits until the first program exits, or a shell is back at its prompt after a command, which it returns.
// With onlyNew, a command that has already ended does not count.
func (p *Pane) WaitCommand(ctx context.Context, onlyNew bool) (last Command, err error) {
	start, hadExited := p.glance(), p.Info().Exit != nil
	newerThan := 0
	if onlyNew && start.open != nil {
		newerThan = start.open.ID - 1
	} else if onlyNew {
		newerThan = start.state.LastID
	}
	_, err = p.WaitActivity(ctx, func(activity Activity) bool {
		latest := p.lastCommand()
		if activity == AtPrompt && latest.ID != 0 {
			last = latest
			return last.ID > newerThan
		}
		info := p.Info()
		shellTookOver := hadExited && (latest.ID != 0 || p.glance().line.IsTouched())
		return info.Ended || info.Exit != nil && !shellTookOver
	})
	return last, err
}

// portInterval is the time between looks for a listener, which nothing tells of.
const portInterval = 50 * time.Millisecond

// WaitPort waits until one of the pane's own processes listens on a TCP port.
func (p *Pane) WaitPort(ctx context.Context, port int) error {
	for {
		began := time.Now()
		gone := p.goneNow()
		if proc.Listens(port, func() []proc.Process { return descendants(p) }) {
			return nil
		}
		if gone != nil {
			return gone
		}
		// A look is slow on a busy machine, and should stay a small part of its work.
		if err := sleep(ctx, nil, time.Now().Add(max(portInterval, 10*time.Since(began)))); err != nil {
			return err
		}
	}
}
