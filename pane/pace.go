package pane

import "time"

// Waking every watcher at every read would cost more than a flood itself. So once
// unpacedReads have come with no pause and no input between, they hear every paceGap.
const (
	unpacedReads = 32
	paceGap      = 8 * time.Millisecond
)

// pace is guarded by the pane's lock.
type pace struct {
	reads     int
	isWaiting bool // watchers are yet to hear of some output
}

// noteOutput comes before the terminal gets some.
func (p *Pane) noteOutput() {
	now := time.Now()
	if now.Sub(p.outputAt) > paceGap || p.inputAt.After(p.outputAt) {
		p.pace.reads = 0
	}
	p.pace.reads++
	p.outputAt = now
}

func (p *Pane) notifyOfOutput() {
	switch {
	case p.pace.reads <= unpacedReads:
		p.notify()
	case len(p.watchers) > 0 && !p.pace.isWaiting:
		p.pace.isWaiting = true
		time.AfterFunc(paceGap, p.notifyLate)
	}
}

func (p *Pane) notifyLate() {
	defer p.contain()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pace.isWaiting = false
	p.notify()
}
