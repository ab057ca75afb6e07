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
	readSize = 32 << 10
	// floodReads reads in a row, each of floodRead bytes or more, are a flood.
	floodRead, floodReads = 512, 4
	floodNap              = 200 * time.Microsecond
	exitDrainReads        = 256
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
	defer p.contain()
	for p.readTrickle(r) && p.readFlood(r) {
	}
	// Closing the terminal hangs it up, so a program that merely closed its
	// output keeps it until it exits.
	p.mu.Lock()
	r.drained = true
	exited := r.exited
	p.notify()
	p.mu.Unlock()
	if exited {
		r.child.Close()
	}
}

// readTrickle reads output as it comes, until it is a flood, and reports whether there is more.
func (p *Pane) readTrickle(r *run) bool {
	result, large := readSome, 0
	err := r.raw.Read(func(fd uintptr) bool {
		for large < floodReads {
			switch result = p.readOnce(r, int(fd)); result {
			case readMuch:
				large++
			case readSome:
				large = 0
			default:
				return result == readEOF
			}
		}
		return true
	})
	return err == nil && result != readEOF
}

// readFlood reads until output pauses, and reports whether there may be more.
// A nap lets output gather, where waiting on the terminal would wake us for every line.
func (p *Pane) readFlood(r *run) bool {
	for napped := false; ; {
		result := readEOF // if it has been closed
		floodTurns <- struct{}{}
		r.control(func(fd int) { result = p.readOnce(r, fd) })
		<-floodTurns
		if result == readEOF || result == readNothing && napped {
			return result != readEOF
		} else if napped = result != readMuch; napped {
			time.Sleep(floodNap)
		}
	}
}

func (p *Pane) readOnce(r *run, fd int) readResult {
	defer p.contain()
	r.reading.Lock()
	defer r.reading.Unlock()
	buf := readBuffers.Get().(*[readSize]byte)
	defer readBuffers.Put(buf)
	switch n, err := readNow(fd, buf[:]); {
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
