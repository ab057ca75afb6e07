package mux

import (
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Stream sends a pane's raw output until its program ends or send fails.
// It reads from the pane's log, so a slow client falls behind and is told by how much.
func (w *Workspace) Stream(call Call, r ctl.StreamRequest, send func(ctl.Message) error) error {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return err
	}
	offset, screen := s.pane.Position()
	start := ctl.StreamStart{PaneID: s.id, PID: s.pane.Info().PID, Offset: offset, Cols: screen.Cols, Rows: len(screen.Lines)}
	switch {
	case r.Offset == nil:
		start.Screen = repaint(screen)
	case *r.Offset < 0 || *r.Offset > offset:
		return ctl.InvalidRequest.Errorf("offset %d is outside the %d bytes that the pane has printed", *r.Offset, offset)
	default:
		start.Offset = *r.Offset
	}
	stream, last := s.pane.Stream(start.Offset), start
	if err := send(start); err != nil {
		return err
	}
	for {
		chunk, clientGone := stream.Next(call)
		if clientGone != nil {
			return nil
		}
		out := ctl.Output{Offset: chunk.Offset, Data: chunk.Data, Missed: chunk.Offset - last.Offset, ExitCode: exitCode(chunk.Exit)}
		if chunk.Cols != last.Cols || chunk.Rows != last.Rows {
			out.Cols, out.Rows = chunk.Cols, chunk.Rows
		}
		last.Offset, last.Cols, last.Rows = chunk.Offset+int64(len(chunk.Data)), chunk.Cols, chunk.Rows
		if err := send(out); err != nil || chunk.Exit != nil {
			return err
		}
	}
}

// repaint returns the output that draws screen on a blank terminal.
func repaint(screen vt.Snapshot) string {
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
