package mux

import (
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Stream sends a pane's raw output until its program ends or send fails.
// It reads from the pane's log, so a slow client falls behind and is told by how much.
func (w *Workspace) Stream(call Call, r ctl.StreamRequest, send func(ctl.Message) error) error {
	s, err := w.lookUpStreamed(r)
	if err != nil {
		return err
	}
	offset, cols, rows, repaint := s.pane.Repaint()
	start := ctl.StreamStart{PaneID: s.id, PID: s.pane.Info().PID, Offset: offset, Cols: cols, Rows: rows}
	switch {
	case r.Offset == nil:
		start.Screen = repaint
	case *r.Offset < 0 || *r.Offset > offset:
		return ctl.InvalidRequest.Errorf("offset %d is outside the %d bytes that the pane has printed", *r.Offset, offset)
	default:
		start.Offset = *r.Offset
	}
	stream, last := s.pane.Stream(start.Offset), start
	if r.PID != 0 {
		stream = s.pane.StreamOf(r.PID, start.Offset)
	}
	if stream == nil {
		return ctl.PaneExited.Errorf("the program ended while the stream was cut off, and another has its pane")
	}
	if r.Input {
		defer stream.WithInput()()
	}
	if err := send(start); err != nil {
		return err
	}
	for {
		chunk, clientGone := stream.Next(call)
		if clientGone != nil {
			return nil
		}
		out := ctl.Output{Offset: chunk.Offset, Data: chunk.Data, Missed: chunk.Offset - last.Offset, ExitCode: exitCode(chunk.Exit), Input: chunk.Input}
		if chunk.Cols != last.Cols || chunk.Rows != last.Rows {
			out.Cols, out.Rows = chunk.Cols, chunk.Rows
		}
		last.Offset, last.Cols, last.Rows = chunk.Offset+int64(len(chunk.Data)), chunk.Cols, chunk.Rows
		if err := send(out); err != nil || chunk.Exit != nil {
			return err
		}
	}
}

// lingerTime is how long after a recovery the last server's streams have to come back for the end of their output.
const lingerTime = 30 * time.Second

// lookUpStreamed also finds, for a stream that goes on, a pane that has closed since the last server.
func (w *Workspace) lookUpStreamed(r ctl.StreamRequest) (s *slot, err error) {
	if r.PID != 0 {
		w.locked(func() { s = w.recovered[r.PaneID] })
	}
	if s != nil && s.pane.StreamOf(r.PID, 0) != nil {
		return s, nil
	}
	return w.lookUp(r.PaneID)
}
