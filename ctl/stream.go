package ctl

import (
	"cmp"
	"context"
	"sync/atomic"
)

// StreamRequest asks for a pane's raw output until its program ends.
// The reply is a StreamStart, then Outputs, the last of which has ExitCode.
type StreamRequest struct {
	PaneID string `json:"paneID"`
	Offset *int64 `json:"offset,omitempty"` // from now if nil
	// PID is the one from StreamStart, for a stream that was cut off. It then goes on with that program or fails.
	PID int `json:"pid,omitempty"`
	// Input also asks for what the program is sent from now on, except at a password prompt.
	Input bool `json:"input,omitempty"`
}

// StreamStart says where a stream begins.
type StreamStart struct {
	PaneID string `json:"paneID"`
	PID    int    `json:"pid"`
	Offset int64  `json:"offset"`
	Cols   int    `json:"cols"`
	Rows   int    `json:"rows"`
	// Screen draws what the pane shows at Offset. Only a stream from now has it.
	Screen string `json:"screen,omitempty"`
}

// Output is a piece of a stream. Offsets count every byte that the pane has ever printed.
type Output struct {
	Offset int64  `json:"offset"` // of Data's first byte
	Data   []byte `json:"data,omitempty"`
	// Missed counts bytes before Data that the pane's log dropped before they were read.
	Missed int64 `json:"missed,omitempty"`
	// Cols and Rows are set when the pane has a new size.
	Cols     int    `json:"cols,omitempty"`
	Rows     int    `json:"rows,omitempty"`
	ExitCode *int   `json:"exitCode,omitempty"`
	Input    []byte `json:"input,omitempty"` // what was sent before Data, if that was asked for
}

func (StreamRequest) MessageType() string { return "stream" }
func (StreamStart) MessageType() string   { return "streamStart" }
func (Output) MessageType() string        { return "output" }

// Stream is a pane's output as it comes. Reading slowly never holds the program up.
// If the server is replaced, it goes on with the new one from the same byte.
type Stream struct {
	StreamStart
	conn   *atomic.Pointer[Conn]
	reopen func(StreamRequest, *StreamStart) (*Conn, error)
	failed func() error
	cancel func()

	next       int64 // the offset that is due
	cols, rows int
}

// Stream opens a stream, which lasts until ctx ends or it is closed.
func (c *Client) Stream(ctx context.Context, request StreamRequest) (*Stream, error) {
	open, cancel := context.WithCancel(ctx)
	s := &Stream{conn: new(atomic.Pointer[Conn]), failed: ctx.Err, cancel: cancel}
	s.reopen = func(again StreamRequest, start *StreamStart) (*Conn, error) {
		again.Input = request.Input
		return c.exchange(open, again, start)
	}
	conn, err := s.reopen(request, &s.StreamStart)
	if err != nil {
		cancel()
		return nil, err
	}
	s.conn.Store(conn)
	s.next, s.cols, s.rows = s.Offset, s.Cols, s.Rows
	return s, nil
}

func (s *Stream) receive() (out Output, err error) {
	for err = s.conn.Load().Receive(&out); isGone(err); err = s.conn.Load().Receive(&out) {
		var start StreamStart
		conn, err := s.reopen(StreamRequest{PaneID: s.PaneID, Offset: new(s.next), PID: s.PID}, &start)
		if err != nil {
			return out, cmp.Or(s.failed(), err)
		}
		s.conn.Swap(conn).Close()
		if start.Cols != s.cols || start.Rows != s.rows {
			return Output{Offset: s.next, Cols: start.Cols, Rows: start.Rows}, nil
		}
	}
	if err != nil {
		return out, cmp.Or(s.failed(), err)
	}
	return out, nil
}

// Each passes every Output to f, and returns the exit code. An error from f ends it.
func (s *Stream) Each(f func(Output) error) (exitCode int, err error) {
	for {
		out, err := s.receive()
		if err != nil {
			return 0, err
		}
		s.next = out.Offset + int64(len(out.Data))
		if out.Cols > 0 {
			s.cols, s.rows = out.Cols, out.Rows
		}
		if err := f(out); err != nil {
			return 0, err
		}
		if out.ExitCode != nil {
			return *out.ExitCode, nil
		}
	}
}

// Close ends the stream. The program runs on.
func (s *Stream) Close() {
	s.cancel()
	s.conn.Load().Close()
}
