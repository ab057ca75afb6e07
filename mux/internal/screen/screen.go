// Package screen turns a pane's screen into what replies carry, and matches it. It is pure.
package screen

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Content returns a screen as text.
func Content(id string, screen vt.Snapshot) ctl.Content {
	return ctl.Content{PaneID: id, Text: screen.Text(false), CursorRow: screen.Cursor.Row, CursorColumn: screen.Cursor.Col}
}
