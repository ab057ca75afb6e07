package mux

// What a new pane has from its caller, beside the directory and the environment.

import (
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/pane"
)

// asChildOf completes a program that runs as our own user.
func (w *Workspace) asChildOf(call Call, base pane.Program) pane.Program {
	base = base.AsChildOf(call.PID, call.Umask)
	hasOldEnv := call.Env == nil || w.callerPane(call) != nil
	if hasOldEnv {
		var logins launch.Logins
		w.locked(func() { logins = w.logins })
		base.Env = logins.Renew(base.Env)
	}
	return base
}

// noteLogin takes the environment of a client that has attached, or been used after another.
func (w *Workspace) noteLogin(env []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.logins = w.logins.After(env)
	w.markUnkept()
}

// isOnOwnTerminal reports whether a caller's terminal is one of the panes. Variables may have been inherited by another
// terminal, or cleared, so they count only for a caller that we cannot see, as in another container.
func (w *Workspace) isOnOwnTerminal(call Call) bool {
	if call.PID == 0 {
		return w.callerPane(call) != nil
	}
	w.awaitStart(call.PaneID)
	for _, s := range w.allSlots() {
		if s.pane.Controls(call.PID) {
			return true
		}
	}
	return false
}
