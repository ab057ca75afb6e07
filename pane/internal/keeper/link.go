package keeper

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// A Link is a server's connection to its keeper, and a proc.Holder. It is safe for concurrent use.
//
// Only the server's death closes it, which is how the keeper knows that nobody else is reading.
type Link struct {
	wire *wire
	pid  int
	lost chan struct{} // closed once the keeper is gone

	mu       sync.Mutex
	files    map[string]int // received, and not yet taken
	children map[string]*ward
}

// Start starts a keeper, with a command that calls Run. It logs to stderr.
func Start(command []string, stderr *os.File) (*Link, error) {
	pid, w, _, err := spawn(command, stderr)
	if err != nil {
		return nil, err
	}
	// A new keeper holds nothing, so there is no need to wait for its welcome.
	l := newLink(w)
	l.pid = pid
	go l.listen()
	return l, nil
}

// Inherit is for a server that a keeper has started. It returns once it has all that the keeper holds.
func Inherit() (*Link, error) {
	w, err := newWire(os.NewFile(InheritedFD, "link"))
	if err != nil {
		return nil, err
	}
	l := newLink(w)
	w.send(message{Kind: hello})
	for l.pid == 0 {
		m, err := w.receive()
		switch {
		case err != nil:
			return nil, fmt.Errorf("the keeper went away: %w", err)
		case m.Kind == held && m.fd == proc.None:
			return nil, errors.New("there are too few file descriptors for what the keeper holds")
		case m.Kind == welcome:
			l.pid = m.PID
		default:
			l.note(m)
		}
	}
	go l.listen()
	return l, nil
}

func newLink(w *wire) *Link {
	return &Link{wire: w, lost: make(chan struct{}), files: map[string]int{}, children: map[string]*ward{}}
}

func (l *Link) listen() {
	defer contain()
	for m, err := l.wire.receive(); err == nil; m, err = l.wire.receive() {
		l.note(m)
	}
	close(l.lost)
	l.watchOrphans()
}

func contain() {
	if value := recover(); value != nil {
		slog.Error("survived a bug", "in", "the keeper or the link to it", "panic", value, "stack", string(debug.Stack()))
	}
}

func (l *Link) note(m message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.children[m.Name]
	switch {
	case m.Kind == held && m.fd != proc.None:
		l.files[m.Name] = m.fd
	case m.Kind == child:
		l.children[m.Name] = &ward{pid: m.PID, ended: m.Ended, exit: m.Exit}
	case m.Kind == started && w != nil:
		w.pid = m.PID
		w.started <- m.Failure
	case m.Kind == started: // too late for whoever asked
		l.takeEnds(m.Name).Close()
	case m.Kind == exited && w != nil:
		l.end(m.Name, m.Exit)
	case m.Kind == stopped && w != nil && w.onStop != nil:
		w.onStop()
	}
}

// Lost is closed once the keeper is gone.
func (l *Link) Lost() <-chan struct{} { return l.lost }

// IsLost reports whether it is.
func (l *Link) IsLost() bool {
	select {
	case <-l.lost:
		return true
	default:
		return false
	}
}

// Serving says that this server answers clients, and how to start another like it.
func (l *Link) Serving(command []string) { l.wire.send(message{Kind: serving, Command: command}) }

// HandOver names the server to start once this one has exited.
func (l *Link) HandOver(command []string) { l.wire.send(message{Kind: handOver, Command: command}) }

// Leave says that no server is to follow this one, even if it is killed from now on.
func (l *Link) Leave() { l.wire.send(message{Kind: leaving}) }

// Stop ends the keeper, after Leave, and returns when it is gone.
func (l *Link) Stop() {
	_ = l.wire.conn.CloseWrite() // it may be gone already
	select {
	case <-l.lost:
	case <-time.After(time.Second):
		_ = syscall.Kill(l.pid, syscall.SIGKILL) // someone has stopped it
	}
}

// Hold has the keeper keep a copy of a descriptor, in place of any by that name.
func (l *Link) Hold(name string, file syscall.Conn) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { l.wire.sendWith(message{Kind: hold, Name: name}, int(fd)) })
	}
}

// Drop has the keeper close its copy.
func (l *Link) Drop(name string) { l.wire.send(message{Kind: drop, Name: name}) }

// Forget drops all that an owner has. Its children that were adopted are still heard of.
func (l *Link) Forget(owner string) {
	l.wire.send(message{Kind: forget, Name: owner})
	l.mu.Lock()
	defer l.mu.Unlock()
	for name, fd := range l.files {
		if ownerOf(name) == owner {
			_ = unix.Close(fd)
			delete(l.files, name)
		}
	}
}

// Take returns a descriptor that an earlier server left, or nil. It works once.
func (l *Link) Take(name string) *os.File {
	l.mu.Lock()
	defer l.mu.Unlock()
	fd := l.take(name)
	if fd == proc.None {
		return nil
	}
	return os.NewFile(uintptr(fd), name)
}

func (l *Link) take(name string) int {
	fd, isThere := l.files[name]
	if !isThere {
		return proc.None
	}
	delete(l.files, name)
	return fd
}

// Owners returns those that have something here which has not been taken.
func (l *Link) Owners() map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	owners := map[string]bool{}
	for name := range l.files {
		owners[ownerOf(name)] = true
	}
	return owners
}
