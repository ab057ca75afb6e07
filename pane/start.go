package pane

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding"

	"github.com/mytty-go/mytty/vt"
)

// TokenVariable names the variable by which a pane's orphans are recognised.
// A process that should outlive the pane it was started from must not have it.
const TokenVariable = "MYTTY_PANE_TOKEN"

// Program is something to run.
type Program struct {
	Argv []string
	Dir  string
	Env  []string
	User *syscall.Credential // nil for our own

	// Pipes gives it pipes, with stderr merged, in place of a terminal. It still has a screen.
	Pipes    bool
	Encoding encoding.Encoding // of its output; nil for UTF-8

	// Prompts says that it is a shell, and so worth waiting for until it draws.
	Prompts bool
	// marked says that it prints startMark once its start-up files have run.
	marked bool
}

// startMark is OSC 133 C, "command output starts", as printf takes it.
const startMark = `\033]133;C\007`

// ShellCommand returns shell set to run text. The text is an argument and is
// never typed, so start-up files cannot eat it and history never sees it.
func ShellCommand(shell Program, text string) Program {
	shell.Argv = []string{shell.Argv[0], "-c", "printf '" + startMark + "'\n" + text}
	shell.Prompts, shell.marked = false, true
	return shell
}

// An end is our side of a terminal or a pipe.
type end interface {
	syscall.Conn
	io.Closer
}

// A run is one process and the terminal that it was started on.
type run struct {
	program Program
	pid     int
	pty     end      // or the output pipe
	stdin   end      // the same, or the input pipe
	tty     *os.File // the program's side, kept only if another program will follow
	raw     syscall.RawConn
	input   inputQueue
	reading sync.Mutex // held from a read until its bytes are on the screen

	// Guarded by the pane's lock.
	launchedAt, startedAt time.Time // startedAt is zero until the start mark
	drew, ready           bool
	exited, drained       bool
	exit                  Exit
	outputEnd             int64 // the log's end when it exited
	lineLength            int   // input since the last line end, in line mode
}

// startRun is the one place where a pane's process starts. The pane is locked.
func (p *Pane) startRun(program Program) error {
	path, err := lookPath(program)
	if err != nil {
		return err
	}
	r := &run{program: program, launchedAt: time.Now(), ready: program.Pipes} // a pipe never discards input
	var tty, stdin *os.File
	if program.Pipes {
		r.pty, r.stdin, tty, stdin, err = openPipes()
	} else {
		r.pty, tty, err = openPTY()
		r.stdin, stdin = r.pty, tty
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.ENXIO) { // Linux's word for it, and macOS's
		return ErrNoPTY
	} else if err != nil {
		return fmt.Errorf("cannot open a terminal: %w", err)
	}
	defer func() {
		if r.tty == nil {
			tty.Close()
			stdin.Close()
		}
	}()
	if !program.marked {
		r.startedAt = r.launchedAt
	}
	r.raw, _ = r.pty.SyscallConn() // fails only for a nil file
	r.input.raw, _ = r.stdin.SyscallConn()
	cols, rows := p.term.Size()
	r.resize(cols, rows, p.term.host)
	if program.User != nil {
		err = tty.Chown(int(program.User.Uid), -1)
	}
	if err == nil {
		r.pid, err = children.start(path, program.Argv, &syscall.ProcAttr{
			Dir:   program.Dir,
			Env:   append(slices.Clip(program.Env), TokenVariable+"="+p.token),
			Files: []uintptr{stdin.Fd(), tty.Fd(), tty.Fd()},
			Sys:   &syscall.SysProcAttr{Setsid: true, Setctty: !program.Pipes, Credential: program.User},
		}, func(exit Exit) { p.finishRun(r, exit) })
	}
	if err != nil {
		r.close()
		return fmt.Errorf("cannot start %s: %w", program.Argv[0], err)
	}
	if len(p.runs) == 0 && p.opts.Then != nil {
		r.tty = tty
	}
	p.runs = append(p.runs, r)
	go p.readUntilEOF(r)
	return nil
}

func openPTY() (_ end, tty *os.File, err error) {
	blocking, tty, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer blocking.Close()
	// Without IUTF8, Backspace in line mode removes one byte of a CJK character.
	if settings, err := unix.IoctlGetTermios(int(tty.Fd()), getTermios); err == nil {
		settings.Iflag |= unix.IUTF8
		_ = unix.IoctlSetTermios(int(tty.Fd()), setTermios, settings)
	}
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		tty.Close()
		return nil, nil, err
	}
	_ = unix.SetNonblock(fd, false) // cannot fail on an open descriptor
	return newMaster(fd), tty, nil
}

func (r *run) close() {
	r.pty.Close()
	r.stdin.Close()
}

// control runs f on the terminal, unless that has been closed.
func (r *run) control(f func(fd int)) { _ = r.raw.Control(func(fd uintptr) { f(int(fd)) }) }

func (r *run) resize(cols, rows int, host vt.Host) {
	size := unix.Winsize{Col: uint16(cols), Row: uint16(rows), Xpixel: uint16(cols * host.CellWidth), Ypixel: uint16(rows * host.CellHeight)}
	r.control(func(fd int) { _ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &size) })
}

// lookPath finds the program as its own environment and directory would, not ours.
func lookPath(program Program) (string, error) {
	name := program.Argv[0]
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, dir := range filepath.SplitList(cmp.Or(Getenv(program.Env, "PATH"), "/usr/bin:/bin")) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(program.Dir, dir)
		}
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && !info.IsDir() && info.Mode()&0o111 != 0 {
			return path, nil
		}
	}
	return "", fmt.Errorf("cannot start %s: not found on PATH", name)
}

// Getenv returns a variable's value in env.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value
		}
	}
	return ""
}
