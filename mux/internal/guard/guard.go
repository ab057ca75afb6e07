// Package guard starts the server's goroutines and timers, so that a panic in
// one is logged and ends nothing else.
package guard

import (
	"log/slog"
	"runtime/debug"
	"time"
)

// Guard knows where to log. Each of its methods takes a few words on what was being done.
type Guard struct{ Log *slog.Logger }

// Go runs f on a new goroutine.
func (g Guard) Go(what string, f func()) {
	go func() {
		defer g.Contain(what)
		f()
	}()
}

// After runs f on a new goroutine, later.
func (g Guard) After(delay time.Duration, what string, f func()) *time.Timer {
	return time.AfterFunc(delay, func() {
		defer g.Contain(what)
		f()
	})
}

// Contain must be deferred. It stops a panic and logs it.
func (g Guard) Contain(what string) {
	if value := recover(); value != nil {
		g.Report(what, value, debug.Stack())
	}
}

// Report logs a panic that was stopped elsewhere.
func (g Guard) Report(what string, value any, stack []byte) {
	g.Log.Error("survived a bug", "in", what, "panic", value, "stack", string(stack))
}
