package pane

import (
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
	"weak"
)

const (
	// trimAfter lets panes that start, rest or close together share one collection.
	trimAfter = 500 * time.Millisecond
	// longestChase is how long Go itself lets pass between collections.
	longestChase = 2 * time.Minute
)

var trimIsDue atomic.Bool

// trimSoon returns freed memory to the system. An idle server would hold it for minutes.
func trimSoon() {
	if !trimIsDue.CompareAndSwap(false, true) {
		return
	}
	time.AfterFunc(trimAfter, func() {
		defer contain()
		trimIsDue.Store(false)
		runtime.GC() // pools keep what they have through one
		debug.FreeOSMemory()
	})
}

// trimUntilFreed is for a closed pane, whose log and file are outside the heap and prompt
// no collection. A timer or a stream may still have it, so it tries again, ever more seldom.
func trimUntilFreed(pane weak.Pointer[Pane], wait time.Duration) {
	if pane.Value() == nil || wait > longestChase {
		return
	}
	trimSoon()
	time.AfterFunc(wait, func() {
		defer contain()
		trimUntilFreed(pane, 2*wait)
	})
}

// contain uses no pane's OnPanic, which could keep that pane from being freed.
func contain() {
	if value := recover(); value != nil {
		slog.Error("survived a bug", "in", "giving memory back", "panic", value, "stack", string(debug.Stack()))
	}
}
