package tui

// The layout here lags behind commands. So that a key acts on what the ones before
// it have brought about, it waits for the frame that reflects them.

import (
	"slices"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
)

// lagLimit keeps a stalled server from taking the keyboard with it.
const lagLimit = 2 * time.Second

type lag struct {
	sent, handled int // serials of commands
	waiting       []func()
}

func (m *model) command(c view.Command) {
	if m.isFirstRelease && c.Op.IsNew() {
		m.complain("the server is too old for that; `mytty server restart` replaces it")
		return
	}
	m.lag.sent++
	c.Serial = m.lag.sent
	m.send(view.Input{Command: &c})
}

// isBehind also holds before the first frame, which keys that were typed ahead may overtake.
func (m *model) isBehind() bool {
	awaitsCommand := m.lag.handled < m.lag.sent && !m.offline && !m.isFirstRelease
	return awaitsCommand || m.layout.Tabs == nil
}

func (m *model) noteHandled(serial int) { m.lag.handled = max(m.lag.handled, serial) }

// whenCaughtUp has f run by catchUp, once the layout reflects every command so far.
func (m *model) whenCaughtUp(f func()) {
	m.lag.waiting = append(m.lag.waiting, f)
	if serial := m.lag.sent; m.isBehind() {
		m.after(lagLimit, func() { m.noteHandled(serial) })
	}
}

// catchUp runs what need wait no longer.
func (m *model) catchUp() {
	for len(m.lag.waiting) > 0 && !m.isBehind() {
		next := m.lag.waiting[0]
		m.lag.waiting = slices.Delete(m.lag.waiting, 0, 1)
		next()
	}
}

// takesAllKeys reports whether the next key is the model's, or may turn out to be.
func (m *model) takesAllKeys() bool {
	mayLandInCopyMode := m.isBehind() && len(m.copies) > 0 || len(m.lag.waiting) > 0
	isInMode := m.prefixed || !m.repeatUntil.IsZero() || m.numbering || m.copying() != nil
	return isInMode || mayLandInCopyMode || m.overlay != nil || m.layout.Question != nil
}
