package pane

import (
	"bytes"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/vt"
)

const (
	readSize       = 32 << 10
	floodRead      = 512
	exitDrainReads = 256
	// frameLimit is how long an unfinished synchronized frame may hide the screen.
	frameLimit = time.Second
	// settleAfter is how long edited rows may stay in their buffers.
	settleAfter = 250 * time.Millisecond
)

// readBuffers are shared, so that an idle pane holds none.
var readBuffers = sync.Pool{New: func() any { return new([readSize]byte) }}

// floodTurns makes flooding panes take turns, and keeps a processor from them.
// With every processor busy, Go notices a request or a key only every 10 ms.
var floodTurns = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))

type readResult int

const (
	readSome readResult = iota
	readMuch            // so more is likely to be waiting
	readNothing
	readEOF
)

func (p *Pane) readUntilEOF(r *run) {
	for result := readSome; result != readEOF; {
		err := r.raw.Read(func(fd uintptr) bool {
			if result == readMuch {
				floodTurns <- struct{}{}
				defer func() { <-floodTurns }()
			}
			result = p.readOnce(r, int(fd))
			return result != readNothing
		})
		if err != nil {
			break
		}
	}
	// Closing the terminal hangs it up, so a program that merely closed its
	// output keeps it until it exits.
	p.mu.Lock()
	r.drained = true
	exited := r.exited
	p.notify()
	p.mu.Unlock()
	if exited {
		r.close()
	}
}

func (p *Pane) readOnce(r *run, fd int) readResult {
	defer p.contain()
	r.reading.Lock()
	defer r.reading.Unlock()
	buf := readBuffers.Get().(*[readSize]byte)
	defer readBuffers.Put(buf)
	switch n, err := unix.Read(fd, buf[:]); {
	case n > 0:
		for _, event := range p.feed(r, buf[:n]) {
			p.opts.OnEvent(event)
		}
		if n >= floodRead {
			return readMuch
		}
	case err == unix.EAGAIN:
		return readNothing
	case err != unix.EINTR:
		return readEOF // Linux says EIO
	}
	return readSome
}

var printedStartMark = []byte("\x1b]133;C\a")

func (p *Pane) feed(r *run, data []byte) []vt.Event {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outputAt = time.Now()
	p.log.append(data)
	if enc := r.program.Encoding; enc != nil {
		raw, used := append(p.undecoded, data...), 0
		data, used = decode(enc, raw)
		p.undecoded = bytes.Clone(raw[used:])
	}
	if r.program.Pipes {
		data = withCarriageReturns(data)
	}
	_, _ = p.term.Write(data)
	events := p.term.TakeEvents()
	r.drew = true
	for _, e := range events {
		if r.startedAt.IsZero() && e.Kind == vt.ShellMark && e.Text == "C" {
			r.startedAt, r.drew = p.outputAt, !bytes.HasSuffix(data, printedStartMark)
		}
	}
	p.afterTerminalChange()
	return events
}

// afterTerminalChange sends the terminal's replies, arms its timers and wakes watchers.
func (p *Pane) afterTerminalChange() {
	if replies := p.term.TakeReplies(); len(replies) > 0 && !p.OnPipes() {
		p.current().input.reply(replies)
	}
	if frame := p.term.OpenFrame(); frame != 0 && p.timedFrame == 0 {
		p.timedFrame = frame
		time.AfterFunc(frameLimit, p.expireFrame)
	}
	if !p.settling {
		p.settling = true
		time.AfterFunc(settleAfter, p.settle)
	}
	p.notify()
}

func (p *Pane) expireFrame() {
	defer p.contain()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.term.OpenFrame() == p.timedFrame {
		p.term.EndFrame()
	}
	p.timedFrame = 0
	p.afterTerminalChange()
}

func (p *Pane) settle() {
	defer p.contain()
	p.mu.Lock()
	p.settling = false
	p.term.Settle()
	p.mu.Unlock()
	p.opts.OnActivity()
}
