package pane

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// Exit is how a program ended.
type Exit struct {
	Code   int // 128 plus the signal's number, if there was one
	Signal syscall.Signal
}

func (e Exit) String() string {
	if e.Signal != 0 {
		return fmt.Sprintf("was killed by %s (%s)", unix.SignalName(e.Signal), e.Signal)
	}
	return fmt.Sprintf("exited with status %d", e.Code)
}

// reaper collects exits on SIGCHLD, where os.Process.Wait would hold a thread
// for each pane. It waits only for its own children, by pid.
type reaper struct {
	once    sync.Once
	mu      sync.Mutex
	running map[int]func(Exit)
}

var children reaper

func (r *reaper) start(path string, argv []string, attr *syscall.ProcAttr, onExit func(Exit)) (int, error) {
	r.once.Do(func() {
		r.running = map[int]func(Exit){}
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGCHLD)
		go func() {
			for range signals {
				r.collect()
			}
		}()
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	pid, err := syscall.ForkExec(path, argv, attr)
	if err == nil {
		r.running[pid] = onExit
	}
	return pid, err
}

func (r *reaper) collect() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for pid, onExit := range r.running {
		var status syscall.WaitStatus
		if got, _ := syscall.Wait4(pid, &status, syscall.WNOHANG, nil); got != pid {
			continue
		}
		delete(r.running, pid)
		exit := Exit{Code: status.ExitStatus()}
		if status.Signaled() {
			exit = Exit{128 + int(status.Signal()), status.Signal()}
		}
		go onExit(exit)
	}
}

// finishRun reports an exit once everything that the program wrote is on the screen.
func (p *Pane) finishRun(r *run, exit Exit) {
	defer p.contain()
	r.control(func(fd int) {
		// A child that inherited the terminal may write on for ever.
		for range exitDrainReads {
			if result := p.readOnce(r, fd); result == readNothing || result == readEOF {
				break
			}
		}
	})
	r.input.abort(ErrEnded)

	ended, drained := p.afterExit(r, exit)
	if drained {
		r.close()
	}
	p.opts.OnExit(exit, ended)
}

// afterExit records an exit, and starts the program that follows, if one does.
func (p *Pane) afterExit(r *run, exit Exit) (ended, drained bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r.exited, r.exit, r.outputEnd = true, exit, p.log.end
	unread := r.takeUnread()
	if p.exit == nil {
		p.exit = &exit
	}
	p.term.EndFrame()
	p.ended = p.closed || len(p.runs) > 1 || p.opts.Then == nil
	if !p.ended {
		p.term.Release()
		if err := p.startRun(*p.opts.Then); err != nil {
			_, _ = fmt.Fprintf(&p.term, "mytty: %v\r\n", err)
			p.ended = true
		} else {
			p.current().input.add(unread, maxQueued) // typed ahead, as in any terminal
		}
	}
	p.notify()
	return p.ended, r.drained
}

// takeUnread returns the input that an ended program left in its terminal.
func (r *run) takeUnread() []byte {
	if r.tty == nil {
		return nil
	}
	defer r.tty.Close()
	fd := int(r.tty.Fd())
	settings, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil
	}
	settings.Lflag &^= unix.ICANON // so that an unfinished line can be read too
	if unix.IoctlSetTermios(fd, setTermios, settings) != nil || unix.SetNonblock(fd, true) != nil {
		return nil
	}
	var unread []byte
	for buf := make([]byte, maxLine); ; {
		n, _ := unix.Read(fd, buf)
		if n <= 0 {
			return unread
		}
		unread = append(unread, buf[:n]...)
	}
}
