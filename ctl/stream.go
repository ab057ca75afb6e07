package ctl

import "context"

// StreamRequest asks for a pane's raw output until its program ends.
// The reply is a StreamStart, then Outputs, the last of which has ExitCode.
type StreamRequest struct {
	PaneID string `json:"paneID"`
	Offset *int64 `json:"offset,omitempty"` // from now if nil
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
	Cols     int  `json:"cols,omitempty"`
	Rows     int  `json:"rows,omitempty"`
	ExitCode *int `json:"exitCode,omitempty"`
}

func (StreamRequest) MessageType() string { return "stream" }
func (StreamStart) MessageType() string   { return "streamStart" }
func (Output) MessageType() string        { return "output" }

// Stream is a pane's output as it comes. Reading slowly never holds the program up.
type Stream struct {
	StreamStart
	conn   *Conn
	failed func() error
}

// Stream opens a stream, which lasts until ctx ends or it is closed.
func (c *Client) Stream(ctx context.Context, request StreamRequest) (*Stream, error) {
	conn, err := c.Open(ctx, request)
	if err != nil {
		return nil, err
	}
	s := &Stream{conn: conn, failed: ctx.Err}
	if err := s.receive(&s.StreamStart); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Stream) receive(v any) error {
	err := s.conn.Receive(v)
	if err != nil && s.failed() != nil {
		return s.failed()
	}
	return err
}

// Each passes every Output to f, and returns the exit code. An error from f ends it.
func (s *Stream) Each(f func(Output) error) (exitCode int, err error) {
	for {
		var out Output
		if err = s.receive(&out); err == nil {
			err = f(out)
		}
		if err != nil {
			return 0, err
		} else if out.ExitCode != nil {
			return *out.ExitCode, nil
		}
	}
}

// Close ends the stream. The program runs on.
func (s *Stream) Close() { s.conn.Close() }
