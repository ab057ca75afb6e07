// Package proc is a pane's dealings with the system: starting a program on a
// terminal, hearing of its end, and finding and ending what it started.
// It knows nothing of screens.
package proc

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Holder is the parent of panes' programs: this process, or the keeper.
// A pane only ever gets a pid and descriptors from it.
type Holder interface {
	// Start starts a program. An error means that nothing is running.
	Start(Spec) (*Child, error)
	// Adopt has onExit called once, on a goroutine of its own, when a child has ended.
	// A status is kept until then, so it does not matter which comes first.
	Adopt(child *Child, onExit func(Exit))
	// PID is the process whose children the programs are.
	PID() int
}

// ErrNoDescriptors is why Start fails when the holder may open no more.
var ErrNoDescriptors = errors.New("the keeper is out of file descriptors")

// ErrNoPTY is why Start fails when the system's limit is reached.
var ErrNoPTY = errors.New("the system has no PTYs left")

// Spec is a program, ready to start.
type Spec struct {
	// Name is what a later server asks the keeper for it by. Log names the pane's output log there.
	Name, Log string

	Path      string
	Argv, Env []string
	Dir       string
	User      *syscall.Credential // nil for our own
	Size      unix.Winsize
	// Pipes gives it pipes, with stderr merged, in place of a terminal.
	Pipes bool
	// KeepsUnread makes TakeUnread work, at the cost of a descriptor.
	KeepsUnread bool
}

// An End is our side of a terminal or a pipe.
type End interface {
	syscall.Conn
	io.Closer
}

// Child is a program that has started. On a terminal, Output and Input are the same.
type Child struct {
	Name          string // its Spec's, if the keeper has it
	PID           int
	Output, Input End
	TTY           End // the program's side, if it is kept
	// OnStop, if it is set before Adopt, is called when a signal has stopped the program. It may not block.
	OnStop func()
}

// Descriptors are a Child's ends, as they pass between processes. One that it lacks is None.
type Descriptors struct {
	Output, Input, TTY int
}

// None is no descriptor.
const None = -1

// Child takes the descriptors over. An end that is missing acts as one that was closed.
func (d Descriptors) Child(pid int, pipes bool) *Child {
	c := &Child{PID: pid}
	if pipes || d.Output == None {
		c.Output = pipeEnd(d.Output)
		c.Input = pipeEnd(d.Input)
	} else {
		c.Output = newMaster(d.Output)
		c.Input = c.Output
	}
	if d.TTY != None {
		c.TTY = os.NewFile(uintptr(d.TTY), "tty")
	}
	return c
}

func pipeEnd(fd int) End {
	if fd == None {
		return closedEnd{}
	}
	return os.NewFile(uintptr(fd), "pipe")
}

type closedEnd struct{}

func (e closedEnd) SyscallConn() (syscall.RawConn, error) { return e, nil }
func (closedEnd) Close() error                            { return os.ErrClosed }
func (closedEnd) Control(func(uintptr)) error             { return os.ErrClosed }
func (closedEnd) Read(func(uintptr) bool) error           { return os.ErrClosed }
func (closedEnd) Write(func(uintptr) bool) error          { return os.ErrClosed }

// Close closes those that it has.
func (d Descriptors) Close() {
	for _, fd := range []int{d.Output, d.Input, d.TTY} {
		if fd != None {
			_ = unix.Close(fd)
		}
	}
}

// Close closes our ends, which hangs a terminal up.
func (c *Child) Close() {
	c.Output.Close()
	c.Input.Close()
}

// Exit is how a child ended.
type Exit struct {
	Code   int // 128 plus the signal's number, if there was one
	Signal syscall.Signal
}

// UnknownCode is the Code of a child whose parent died first.
const UnknownCode = -1
