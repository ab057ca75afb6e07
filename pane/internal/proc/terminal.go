package proc

import (
	"os"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// openPTY returns a child with our side of a new terminal, and the program's side twice.
func openPTY(spec Spec) (child *Child, stdin, stdout *os.File, err error) {
	blocking, tty, err := pty.Open()
	if err != nil {
		return nil, nil, nil, err
	}
	defer blocking.Close()
	// Without IUTF8, Backspace in line mode removes one byte of a CJK character.
	if settings := Settings(int(tty.Fd())); settings != nil {
		settings.Iflag |= unix.IUTF8
		_ = unix.IoctlSetTermios(int(tty.Fd()), setTermios, settings)
	}
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		tty.Close()
		return nil, nil, nil, err
	}
	// Neither can fail on an open terminal.
	_ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &spec.Size)
	_ = unix.SetNonblock(fd, false)
	ours := newMaster(fd)
	return &Child{Output: ours, Input: ours}, tty, tty, nil
}

// openPipes returns a child with our ends of two pipes, and the program's ends.
func openPipes(Spec) (child *Child, stdin, stdout *os.File, err error) {
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, nil, nil, err
	}
	stdin, input, err := os.Pipe()
	if err != nil {
		output.Close()
		stdout.Close()
		return nil, nil, nil, err
	}
	return &Child{Output: output, Input: input}, stdin, stdout, nil
}

// Settings returns a terminal's settings, or nil if fd is no terminal.
func Settings(fd int) *unix.Termios {
	settings, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil
	}
	return settings
}

// TakeUnread returns the input that an ended child left in its terminal. It works once.
func (c *Child) TakeUnread() []byte {
	if c.tty == nil {
		return nil
	}
	defer c.tty.Close()
	fd := int(c.tty.Fd())
	settings := Settings(fd)
	if settings == nil {
		return nil
	}
	settings.Lflag &^= unix.ICANON // so that an unfinished line can be read too
	if err := unix.IoctlSetTermios(fd, setTermios, settings); err != nil {
		return nil
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil
	}
	var unread []byte
	buf := make([]byte, MaxLine)
	for {
		n, _ := unix.Read(fd, buf)
		if n <= 0 {
			return unread
		}
		unread = append(unread, buf[:n]...)
	}
}
