package proc

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// Launch starts a program as our child, and returns our ends, of which Output and Input do not block.
// They are bare descriptors, since the runtime would wake at every write to a file that it knows.
func Launch(spec Spec) (pid int, ours Descriptors, err error) {
	ours = Descriptors{Output: None, Input: None, TTY: None}
	open := openPTY
	if spec.Pipes {
		open = openPipes
	}
	stdin, stdout, err := open(spec, &ours)
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.ENXIO): // Linux's word for it, and macOS's
		err = ErrNoPTY
	case err != nil:
		err = fmt.Errorf("cannot open a terminal: %w", err)
	default:
		if pid, err = fork(spec, stdin, stdout); err != nil {
			err = fmt.Errorf("cannot start %s: %w", spec.Argv[0], err)
		}
	}
	stdin.Close()
	stdout.Close()
	if err != nil {
		ours.Close()
	}
	return pid, ours, err
}

// openPTY returns the program's side of a new terminal, twice. Even with an error, the caller must close all.
func openPTY(spec Spec, ours *Descriptors) (stdin, stdout *os.File, err error) {
	master, tty, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	// Without IUTF8, Backspace in line mode removes one byte of a CJK character.
	if settings := Settings(int(tty.Fd())); settings != nil {
		settings.Iflag |= unix.IUTF8
		_ = unix.IoctlSetTermios(int(tty.Fd()), setTermios, settings)
	}
	ours.Output, err = detach(master)
	if err != nil {
		return tty, tty, err
	}
	_ = unix.IoctlSetWinsize(ours.Output, unix.TIOCSWINSZ, &spec.Size) // cannot fail on an open terminal
	if spec.KeepsUnread {
		ours.TTY, err = unix.FcntlInt(tty.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	}
	return tty, tty, err
}

// openPipes is openPTY for two pipes.
func openPipes(_ Spec, ours *Descriptors) (stdin, stdout *os.File, err error) {
	output, stdout, err := os.Pipe()
	if err == nil {
		ours.Output, err = detach(output)
	}
	if err != nil {
		return nil, stdout, err
	}
	stdin, input, err := os.Pipe()
	if err == nil {
		ours.Input, err = detach(input)
	}
	return stdin, stdout, err
}

// detach closes a file, and returns a copy of its descriptor that does not block.
func detach(file *os.File) (int, error) {
	defer file.Close()
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return None, err
	}
	return fd, unix.SetNonblock(fd, true)
}

func fork(spec Spec, stdin, stdout *os.File) (pid int, err error) {
	if spec.User != nil {
		if err := stdout.Chown(int(spec.User.Uid), -1); err != nil {
			return 0, err
		}
	}
	return syscall.ForkExec(spec.Path, spec.Argv, &syscall.ProcAttr{
		Dir:   spec.Dir,
		Env:   spec.Env,
		Files: []uintptr{stdin.Fd(), stdout.Fd(), stdout.Fd()},
		Sys:   &syscall.SysProcAttr{Setsid: true, Setctty: !spec.Pipes, Credential: spec.User},
	})
}
