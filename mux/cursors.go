package mux

// Which cursor a client or a call has. The lock is held for all of this.

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/viewer"
)

// cursorOf returns the cursor that a call moves: its own client's, or else that of the one last used.
func (w *Workspace) cursorOf(call Call) *tabs.Cursor {
	if v := viewerOf(call); v != nil {
		return v.place()
	}
	return w.cursor
}

// cursorShowing returns that of the last used client that has the keyboard in a pane, or else that of the one last used.
func (w *Workspace) cursorShowing(pane string) *tabs.Cursor {
	for _, look := range slices.Backward(w.viewers.Outlook().Looks) {
		if look.Cursor != nil && !look.ReadOnly && look.Cursor.Focused() == pane {
			return look.Cursor
		}
	}
	return w.cursor
}

// followLastUsed gives the workspace the cursor of the client last used, and drops those that nobody has.
func (w *Workspace) followLastUsed(looks []viewer.Look) {
	var inUse []*tabs.Cursor
	for _, look := range looks {
		inUse = append(inUse, look.Cursor)
		if look.Cursor != nil && !look.ReadOnly {
			w.cursor, w.lastUsed = look.Cursor, look.Client
		}
	}
	w.tabs.KeepOnly(append(inUse, w.cursor))
}

// clientFor returns a viewer as package tabs knows it.
func (w *Workspace) clientFor(look viewer.Look) tabs.Client {
	client := tabs.Client{Cursor: cmp.Or(look.Cursor, w.cursor), Area: look.Area}
	if shown := client.Cursor.Shown(); look.AutoBorders && len(shown) > 0 {
		client.Bare = w.slots[client.Cursor.FocusIn(shown[0])].seat.Describe().Agent.State == ""
	}
	return client
}
