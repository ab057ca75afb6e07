package pane

import (
	"runtime/debug"

	"github.com/mytty-go/mytty/vt"
)

// emulator is a terminal that survives its own bugs. A panic costs the screen
// and the history, and neither the program nor whoever happened to be asking.
// Methods that only read a field need no guard.
type emulator struct {
	*vt.Terminal
	cols, rows, history int
	host                vt.Host
	onPanic             func(value any, stack []byte)
}

func (e *emulator) reset() {
	e.Terminal = vt.New(e.cols, e.rows, e.history)
	e.Terminal.SetHost(e.host)
}

// guard runs f, and reports whether it finished.
func (e *emulator) guard(f func()) (finished bool) {
	defer func() {
		if value := recover(); value != nil {
			e.onPanic(value, debug.Stack())
			e.reset()
			_, _ = e.Terminal.Write([]byte("mytty: a bug cleared this screen; the server's log has the details\r\n"))
		}
	}()
	f()
	return true
}

func (e *emulator) Write(data []byte) (int, error) {
	e.guard(func() { _, _ = e.Terminal.Write(data) })
	return len(data), nil
}

func (e *emulator) Snapshot() (screen vt.Snapshot) {
	if !e.guard(func() { screen = e.Terminal.Snapshot() }) {
		return e.Terminal.Snapshot()
	}
	return screen
}

func (e *emulator) Glance() (screen vt.Snapshot) {
	if !e.guard(func() { screen = e.Terminal.Glance() }) {
		return e.Terminal.Glance()
	}
	return screen
}

func (e *emulator) Resize(cols, rows int) {
	e.cols, e.rows = cols, rows
	e.guard(func() { e.Terminal.Resize(cols, rows) })
}

func (e *emulator) SetHost(host vt.Host) {
	e.host = host
	e.Terminal.SetHost(host)
}

func (e *emulator) Settle()  { e.guard(e.Terminal.Settle) }
func (e *emulator) Compact() { e.guard(e.Terminal.Compact) }
func (e *emulator) Release() { e.guard(e.Terminal.Release) }

// contain, deferred, keeps a panic in one of the pane's own goroutines from ending the server.
func (p *Pane) contain() {
	if value := recover(); value != nil {
		p.opts.OnPanic(value, debug.Stack())
	}
}
