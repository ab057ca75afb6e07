package pane

import (
	"bytes"
	"io"
	"strings"
	"sync"

	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// A commandOutput renders one command's output from the log, for one step.
type commandOutput struct {
	pane *Pane
	id   int

	mu sync.Mutex
	replay
	handed  seen
	echo    echo
	sink    io.StringWriter
	dropped int64
	closed  bool

	afterAnswer bool // the line break that answering left is yet to come
	heldNewline bool // the last one is not part of the output
}

// A bookmark is where the last step left a command's output, so that a line that is redrawn or goes on is told rightly.
type bookmark struct {
	id int
	replay
	handed seen
}

// outputFrom starts at an offset, or at the command's own start if that is later.
func (p *Pane) outputFrom(id int, offset int64, sink io.StringWriter) *commandOutput {
	out := &commandOutput{pane: p, id: id, sink: sink, replay: replay{offset: offset}}
	p.mu.Lock()
	defer p.mu.Unlock()
	if b := p.bookmark; b != nil && b.id == id && b.offset == offset {
		out.replay, out.handed = b.replay, b.handed
		p.bookmark = nil
	}
	return out
}

// command returns the record as it is now. One that was dropped counts as ended.
func (o *commandOutput) command() shell.Command {
	o.pane.mu.Lock()
	defer o.pane.mu.Unlock()
	if c := o.pane.shell.Find(o.id); c != nil {
		return *c
	}
	return shell.Command{ID: o.id, Done: true}
}

func (o *commandOutput) catchUp() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if end := o.pane.Info().Printed; !o.closed && o.command().Begun {
		o.readUpTo(end)
	}
}

// readUpTo looks at the command after end was taken, and so never reads past a mark that it does not know of.
func (o *commandOutput) readUpTo(end int64) {
	c := o.command()
	if c.To != 0 {
		end = c.To
	}
	if !c.Begun {
		c.From = o.pane.afterTypedLine(c.From, end)
	}
	if o.transcript == nil {
		o.transcript = vt.NewTranscript(o.pane.transcriptSize())
	}
	o.offset = max(o.offset, c.From)
	o.dropped += o.advanceTo(o.pane, end, nil, func(_ []byte, settled string) {
		o.write(o.echo.filter(o.handed.fresh(settled)))
	})
}

// afterTypedLine returns where the shell's own complaint starts, about a command that it never began.
func (p *Pane) afterTypedLine(from, to int64) int64 {
	raw, from := p.readLog(from, max(from, to), logLimit)
	const pastesOff = "\x1b[?2004l"
	if i := bytes.LastIndex(raw, []byte(pastesOff)); i >= 0 {
		return from + int64(len(raw)-len(bytes.TrimLeft(raw[i+len(pastesOff):], "\r\n")))
	}
	if i := bytes.IndexByte(raw, '\n'); i >= 0 {
		return from + int64(i) + 1
	}
	return to
}

// beforeAnswer passes on what the command has printed so far, so that all that follows is the answer's doing.
func (o *commandOutput) beforeAnswer() {
	o.readUpTo(o.pane.Info().Printed)
	live := o.transcript.Live()
	if news := o.handed.peek(live); news != "" {
		o.write(strings.TrimSuffix(news, "\n") + "\n")
	}
	o.handed = seen(live)
	o.afterAnswer = true
}

func (o *commandOutput) write(text string) {
	if text == "" {
		return
	}
	if o.afterAnswer && !o.echo.hasTaken {
		text = strings.TrimPrefix(text, "\n")
	}
	o.afterAnswer = false
	if o.heldNewline && text != "" {
		_, _ = o.sink.WriteString("\n")
		o.heldNewline = false
	}
	text, endsLine := strings.CutSuffix(text, "\n")
	o.heldNewline = o.heldNewline || endsLine
	_, _ = o.sink.WriteString(text)
}

// finish writes the rest, and returns the text that may yet be redrawn. A full screen is given whole, since its changes mean nothing alone.
func (o *commandOutput) finish(c shell.Command, isFullscreen bool) (live string) {
	o.closed = true
	if !c.Begun && !c.Done && c.Sentinel {
		return ""
	}
	o.readUpTo(o.pane.Info().Printed)
	live = o.transcript.Live()
	news := o.echo.filter(o.handed.peek(live))
	if wasInterrupted := c.Done && c.ExitCode == nil; wasInterrupted {
		news = strings.TrimSuffix(news, c.Prompt)
	}
	if isFullscreen {
		news = o.pane.Glance().Text(false)
	}
	o.write(news)
	return live
}

// handOver ends a step, and notes where the next goes on.
func (o *commandOutput) handOver(c shell.Command, isFullscreen bool) (dropped int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	live := o.finish(c, isFullscreen)
	p := o.pane
	p.mu.Lock()
	defer p.mu.Unlock()
	if record := p.shell.Find(o.id); record != nil {
		record.Taken = max(record.Taken, o.offset, c.DoneAt)
		p.shell.Touch(record)
		p.keepCommands()
	}
	p.bookmark = nil
	if !c.Done && o.transcript != nil {
		p.bookmark = &bookmark{id: o.id, replay: o.replay, handed: seen(live)}
	}
	return o.dropped
}

// CommandOutput writes all that the log has of a command's output, and takes none of it from RunCommand.
// It returns how many raw bytes the log has dropped.
func (p *Pane) CommandOutput(id int, output io.StringWriter) (dropped int64) {
	o := &commandOutput{pane: p, id: id, sink: output}
	defer p.keepUp(o.catchUp)()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.finish(o.command(), false)
	return o.dropped
}
