package pane

import (
	"bytes"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/vt"
)

const (
	// floodReads reads in a row, each of floodRead bytes or more, are a flood.
	floodRead, floodReads = 512, 4
	floodNap              = 200 * time.Microsecond
	// waitingReads reads take in far more than a terminal holds.
	waitingReads = 256
	// frameLimit is how long an unfinished synchronized frame may hide the screen.
	frameLimit = time.Second
	// settleAfter is how long edited rows may stay in their buffers.
	settleAfter = 250 * time.Millisecond
)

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

// CatchUp returns once what the program has written so far is on the screen, and its events are told.
// It is for news that comes by another way, and must not overtake them. Before Resume it does nothing.
func (p *Pane) CatchUp() {
	p.mu.Lock()
	r, isRecovering := p.current(), p.missed != nil
	p.mu.Unlock()
	if !isRecovering {
		p.readWaiting(r)
	}
}

// readWaiting reads the output that is waiting, and stops even if a program writes on for ever.
func (p *Pane) readWaiting(r *run) {
	r.control(func(fd int) {
		for range waitingReads {
			if result := p.readOnce(r, fd); result == readNothing || result == readEOF {
				return
			}
		}
	})
}

func (p *Pane) readOnce(r *run, fd int) readResult {
	defer p.contain()
	p.reading.Lock()
	defer p.reading.Unlock()
	room := p.log.Room()
	switch n, err := readNow(fd, room); {
	case n > 0:
		p.log.Commit(n)
		at := Position{From: p.log.End() - int64(n), To: p.log.End()}
		events, needsCheckpoint := p.feed(r, room[:n])
		for _, event := range events {
			at.Count++
			p.tell(event, at)
		}
		if needsCheckpoint {
			p.checkpoint()
		}
		p.hurryFollowers(at)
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

func (p *Pane) tell(e event, at Position) {
	switch {
	case e.finished != nil && p.opts.OnCommand != nil:
		p.opts.OnCommand(*e.finished, at)
	case e.finished != nil:
	case p.opts.OnEventAt != nil:
		p.opts.OnEventAt(e.Event, at)
	default:
		p.opts.OnEvent(e.Event)
	}
}

var printedStartMark = []byte("\x1b]133;C\a")

func isStartMark(e event) bool { return e.Kind == vt.ShellMark && e.Text == "C" }

// feed shows the end of the log.
func (p *Pane) feed(r *run, data []byte) (events []event, needsCheckpoint bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noteOutput()
	modeRequests := p.term.ModeRequests()
	events = p.interpret(data, p.log.End())
	if p.term.ModeRequests() != modeRequests && !p.OnPipes() {
		p.noteModeRequest(r)
	}
	r.drew = true
	if r.startedAt.IsZero() && slices.ContainsFunc(events, isStartMark) {
		r.startedAt = p.outputAt
		r.drew = !bytes.HasSuffix(data, printedStartMark)
		p.keepState()
	}
	// Before they are sent: a reply that came twice would be taken for typing.
	p.log.Answered.Store(p.log.end)
	p.serveTerminal()
	p.notifyOfOutput()
	return events, p.floodNeedsCheckpoint()
}

// interpret writes the output that ends at an offset to the terminal. A TitleChanged gets the title that it left.
func (p *Pane) interpret(data []byte, end int64) (events []event) {
	from := end - int64(len(data))
	p.log.end = end
	if enc := p.opts.Program.Encoding; enc != nil {
		raw, used := append(p.undecoded, data...), 0
		data, used = decode(enc, raw)
		p.undecoded = bytes.Clone(raw[used:])
	}
	if p.OnPipes() {
		data = withCarriageReturns(data)
	}
	_, _ = p.term.Write(data)
	for _, e := range p.term.TakeEvents() {
		if e.Kind == vt.TitleChanged {
			e.Title = p.term.Title()
		}
		events = append(events, event{Event: e})
	}
	return append(events, p.applyMarks(from, end)...)
}

func (p *Pane) afterTerminalChange() {
	p.serveTerminal()
	p.notify()
}

// serveTerminal sends the terminal's replies and arms its timers.
func (p *Pane) serveTerminal() {
	if replies := p.term.TakeReplies(); len(replies) > 0 && !p.OnPipes() {
		p.current().input.reply(replies)
	}
	if frame := p.term.OpenFrame(); frame != 0 && p.timedFrame == 0 {
		p.timedFrame = frame
		time.AfterFunc(frameLimit, p.expireFrame)
	}
	p.settleSoon()
}

func (p *Pane) settleSoon() {
	if !p.settling {
		p.settling = true
		time.AfterFunc(settleAfter, p.settle)
	}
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
	p.restSoon()
	p.mu.Unlock()
	p.opts.OnActivity()
	p.checkpointIfPaused()
}
