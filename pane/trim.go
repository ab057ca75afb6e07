package pane

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// trimAfter lets panes that start, rest or close together share one collection.
const trimAfter = 500 * time.Millisecond

var trimIsDue atomic.Bool

// A trimmer has no hold on its pane, which may be what is to be freed.
type trimmer struct{ onPanic func(value any, stack []byte) }

// trimSoon returns freed memory to the system. An idle server would hold it for minutes, and
// with it the logs and files of closed panes, which are outside the heap and prompt no collection.
func (p *Pane) trimSoon() {
	if trimIsDue.CompareAndSwap(false, true) {
		time.AfterFunc(trimAfter, trimmer{p.opts.OnPanic}.trim)
	}
}

func (t trimmer) trim() {
	defer t.contain()
	trimIsDue.Store(false)
	runtime.GC() // pools keep what they have through one
	debug.FreeOSMemory()
}

func (t trimmer) contain() {
	if value := recover(); value != nil {
		t.onPanic(value, debug.Stack())
	}
}
