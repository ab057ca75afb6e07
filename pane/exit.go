package pane

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// Exit is how a program ended.
type Exit struct {
	Code   int // 128 plus the signal's number, if there was one; -1 if the keeper died first
	Signal syscall.Signal
}

func (e Exit) String() string {
	if e.Code == proc.UnknownCode {
		return "ended, and its status was lost with the keeper"
	}
	if e.Signal != 0 {
		return fmt.Sprintf("was killed by %s (%s)", unix.SignalName(e.Signal), e.Signal)
	}
	return fmt.Sprintf("exited with status %d", e.Code)
}

// finishRun reports an exit once everything that the program wrote is on the screen.
func (p *Pane) finishRun(r *run, exit Exit) {
	defer p.contain()
	p.readWaiting(r)
	r.input.abort(ErrEnded)

	p.reading.Lock()
	defer p.reading.Unlock()
	ended, drained := p.afterExit(r, exit)
	if drained {
		r.child.Close()
	}
	p.opts.OnExit(exit, ended)
}

// afterExit records an exit, and starts the program that follows, if one does.
func (p *Pane) afterExit(r *run, exit Exit) (ended, drained bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r.exited = true
	r.exit = exit
	r.outputEnd = p.log.end
	unread := r.child.TakeUnread()
	if p.exit == nil {
		p.exit = &exit
	}
	p.term.EndFrame()
	p.endCommands(exit)
	p.ended = p.closed || len(p.runs) > 1 || p.opts.Then == nil
	if p.ended {
		p.keepState()
	} else {
		p.change(mark{Release: true})
		p.startNext(unread)
	}
	p.notify()
	return p.ended, r.drained
}

// startNext starts Options.Then, and gives it what was typed ahead, as any terminal would. The pane is locked.
func (p *Pane) startNext(unread []byte) {
	if err := p.startRun(*p.opts.Then); err != nil {
		p.ended = true
		p.change(mark{Text: fmt.Sprintf("mytty: %v\r\n", err)})
		return
	}
	p.current().input.add(unread, maxQueued)
}
