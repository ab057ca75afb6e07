package pane

import (
	"context"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

// Chunk is some of a pane's raw output.
type Chunk struct {
	Offset     int64 // later than the one asked for, if the log has dropped that
	Data       []byte
	Cols, Rows int
	Exit       *Exit  // set when the program's output ends with Data
	Input      []byte // see WithInput
}

const chunkSize = 256 << 10

// Position returns the offset that the next output will have, and the screen as of then.
func (p *Pane) Position() (int64, vt.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.end, p.term.Snapshot()
}

// Repaint returns the offset that the next output will have, the size, and output that takes a blank terminal to where the pane is then.
func (p *Pane) Repaint() (offset int64, cols, rows int, output string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	cols, rows = p.term.Size()
	p.term.guard(func() { output = p.term.Repaint() })
	return p.log.end, cols, rows, output
}

// A Stream follows the output of whichever program was running at its first offset.
type Stream struct {
	pane       *Pane
	run        *run
	offset     int64
	cols, rows int
}

// Stream starts at an offset that is no later than Position's.
func (p *Pane) Stream(offset int64) *Stream {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := &Stream{pane: p, run: p.runs[0], offset: offset}
	if s.run.exited && offset >= s.run.outputEnd {
		s.run = p.current()
	}
	s.cols, s.rows = p.term.Size()
	return s
}

// WithInput has the chunks carry what the program is sent, apart from secrets.
func (s *Stream) WithInput() (stop func()) {
	p := s.pane
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unstreamed[s] = nil
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.unstreamed, s)
	}
}

// streamInput is called under the pane's lock. A stream that is not read misses input past a chunk's worth.
func (p *Pane) streamInput(data []byte) {
	if len(p.unstreamed) == 0 {
		return
	}
	if settings := p.current().settings(); settings != nil && proc.HidesLines(settings) {
		return
	}
	for s, input := range p.unstreamed {
		p.unstreamed[s] = append(input, data[:min(len(data), chunkSize-len(input))]...)
	}
	p.notify()
}

// Next waits for output, a new size or the end.
func (s *Stream) Next(ctx context.Context) (c Chunk, err error) {
	p, r := s.pane, s.run
	var output excerpt
	err = p.until(ctx, func() (bool, time.Time, error) {
		end := p.log.end
		if r.exited {
			end = r.outputEnd
		}
		output = p.log.excerpt(s.offset, max(end, s.offset), chunkSize)
		if c.Cols, c.Rows = p.term.Size(); r.exited && output.to >= end {
			c.Exit = &r.exit
		}
		c.Input = p.unstreamed[s]
		if c.Input != nil {
			p.unstreamed[s] = nil
		}
		return output.to > output.from || len(c.Input) > 0 || c.Exit != nil || c.Cols != s.cols || c.Rows != s.rows, time.Time{}, nil
	})
	c.Data, c.Offset = output.read()
	s.offset, s.cols, s.rows = c.Offset+int64(len(c.Data)), c.Cols, c.Rows
	return c, err
}

// StreamOf is Stream for a stream that was cut off. It is nil unless pid is, or was, one of the pane's own programs.
func (p *Pane) StreamOf(pid int, offset int64) *Stream {
	s := p.Stream(offset)
	p.mu.Lock()
	defer p.mu.Unlock()
	switch pid {
	case p.runs[0].child.PID:
		s.run = p.runs[0]
	case p.current().child.PID:
	default:
		return nil
	}
	return s
}
