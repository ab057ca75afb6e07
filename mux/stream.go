package mux

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
)

// Stream sends a pane's raw output until its program ends or send fails.
// It reads from the pane's log, so a slow client falls behind and is told by how much.
func (w *Workspace) Stream(call Call, r ctl.StreamRequest, send func(ctl.Message) error) error {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return err
	}
	offset, shown := s.pane.Position()
	start := ctl.StreamStart{PaneID: s.id, PID: s.pane.Info().PID, Offset: offset, Cols: shown.Cols, Rows: len(shown.Lines)}
	switch {
	case r.Offset == nil:
		start.Screen = screen.Repaint(shown)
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
