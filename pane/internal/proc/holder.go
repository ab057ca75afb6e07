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

// A Holder is the parent of panes' programs. A pane only ever gets a pid and
// descriptors from it, so it need not be the process that reads them.
type Holder interface {
	// Start starts a program. An error means that nothing is running.
	Start(Spec) (*Child, error)
	// Adopt has onExit called once, on a goroutine of its own, when a child has ended.
	// A status is kept until then, so it does not matter which comes first.
	Adopt(pid int, onExit func(Exit))
	// PID is the process whose children the programs are.
	PID() int
}

// ErrNoPTY is why Start fails when the system's limit is reached.
var ErrNoPTY = errors.New("the system has no PTYs left")

// Spec is a program, ready to start.
type Spec struct {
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
	PID           int
	Output, Input End
	tty           *os.File // the program's side, if it is kept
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
