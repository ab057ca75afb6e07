package keeper

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// A ward is one of the keeper's children, until its exit has been passed on. It is guarded by the link's lock.
type ward struct {
	pid     int
	started chan string // gets why it did not start, or ""
	ended   bool
	exit    proc.Exit
	onExit  func(proc.Exit)
	onStop  func()
}

// startLimit is for a keeper that someone has stopped.
const startLimit = 10 * time.Second

// PID returns the keeper's, or ours once that is gone.
func (l *Link) PID() int {
	if l.IsLost() {
		return proc.Local.PID()
	}
	return l.pid
}

// Start has the keeper start a program, or starts it here once the keeper is gone.
// If an earlier server had one started by that name, and died before it could note that, it is that one.
func (l *Link) Start(spec proc.Spec) (*proc.Child, error) {
	if child := l.Child(spec.Name, spec.Pipes); child != nil {
		return child, nil
	}
	if l.IsLost() {
		return proc.Local.Start(spec)
	}
	w := &ward{started: make(chan string, 1)}
	l.setWard(spec.Name, w)
	l.wire.send(message{Kind: start, Spec: spec})
	var err error
	select {
	case failure := <-w.started:
		err = errorFor(failure)
	case <-l.lost:
		err = errors.New("the keeper died as it was starting the program; try again")
	case <-time.After(startLimit):
		err = fmt.Errorf("the keeper (pid %d) does not answer; if it is stopped, continue it with `kill -CONT %[1]d`", l.pid)
	}
	if err != nil {
		l.setWard(spec.Name, nil)
		return nil, err
	}
	return l.Child(spec.Name, spec.Pipes), nil
}

func errorFor(failure string) error {
	for _, known := range []error{proc.ErrNoPTY, proc.ErrNoDescriptors} {
		if failure == known.Error() {
			return known
		}
	}
	if failure == "" {
		return nil
	}
	return errors.New(failure)
}

func (l *Link) setWard(name string, w *ward) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if w == nil {
		delete(l.children, name)
	} else {
		l.children[name] = w
	}
}

// Child returns one that the keeper has started, running or not, or nil. It works once.
func (l *Link) Child(name string, pipes bool) *proc.Child {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.children[name]
	if w == nil {
		return nil
	}
	c := l.takeEnds(name).Child(w.pid, pipes)
	c.Name = name
	c.Output = l.shareClose(c.Output, name+outputEnd)
	if pipes {
		c.Input = l.shareClose(c.Input, name+inputEnd)
	} else {
		c.Input = c.Output
	}
	if c.TTY != nil {
		c.TTY = l.shareClose(c.TTY, name+ttyEnd)
	}
	return c
}

// IsRunning reports whether a child that has not been adopted has yet to end.
func (l *Link) IsRunning(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.children[name] != nil && !l.children[name].ended
}

func (l *Link) takeEnds(name string) proc.Descriptors {
	return proc.Descriptors{Output: l.take(name + outputEnd), Input: l.take(name + inputEnd), TTY: l.take(name + ttyEnd)}
}

// A sharedEnd closes the keeper's copy too, without which the program would see no hang-up or end of file.
type sharedEnd struct {
	proc.End
	drop func()
}

func (l *Link) shareClose(end proc.End, name string) proc.End {
	return sharedEnd{End: end, drop: sync.OnceFunc(func() { l.Drop(name) })}
}

func (e sharedEnd) Close() error {
	e.drop()
	return e.End.Close()
}

// Adopt implements proc.Holder.
func (l *Link) Adopt(child *proc.Child, onExit func(proc.Exit)) {
	if child.Name == "" {
		proc.Local.Adopt(child, onExit)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.children[child.Name]
	w.onExit, w.onStop = onExit, child.OnStop
	if w.ended {
		l.end(child.Name, w.exit)
	}
}

// end records an exit, and passes it on if the child has been adopted.
func (l *Link) end(name string, exit proc.Exit) {
	w := l.children[name]
	w.ended = true
	w.exit = exit
	if w.onExit != nil {
		delete(l.children, name)
		go w.tell()
	}
}

func (w *ward) tell() {
	defer contain()
	w.onExit(w.exit)
}

const orphanInterval = 100 * time.Millisecond

// watchOrphans follows the children of a keeper that has died. It has to poll, and gets no status: only a parent is told.
func (l *Link) watchOrphans() {
	orphans := map[string]proc.Process{}
	for name, pid := range l.running() {
		orphans[name], _ = proc.LookUp(pid) // one that is gone already is not Alive
	}
	for ; len(orphans) > 0; time.Sleep(orphanInterval) {
		for name, process := range orphans {
			if !process.Alive() {
				delete(orphans, name)
				l.note(message{Kind: exited, Name: name, Exit: proc.Exit{Code: proc.UnknownCode}})
			}
		}
	}
}

func (l *Link) running() map[string]int {
	l.mu.Lock()
	defer l.mu.Unlock()
	pids := map[string]int{}
	for name, w := range l.children {
		if !w.ended && w.pid != 0 {
			pids[name] = w.pid
		}
	}
	return pids
}
