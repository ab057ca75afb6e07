// Package screen turns a pane's screen into what replies carry, and matches it. It is pure.
package screen

import (
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Content returns a screen as text.
func Content(id string, screen vt.Snapshot) ctl.Content {
	return ctl.Content{PaneID: id, Text: screen.Text(false), CursorRow: screen.Cursor.Row, CursorColumn: screen.Cursor.Col}
}

// Repaint returns the output that draws screen on a blank terminal.
func Repaint(screen vt.Snapshot) string {
	var b strings.Builder
	if screen.Alternate {
		b.WriteString("\x1b[?1049h")
	}
	b.WriteString(strings.Join(vt.Rows(screen.Lines, false, true), "\r\n"))
	fmt.Fprintf(&b, "\x1b[%d;%dH", screen.Cursor.Row+1, screen.Cursor.Col+1)
	if !screen.Cursor.Visible {
		b.WriteString("\x1b[?25l")
	}
	return b.String()
}
