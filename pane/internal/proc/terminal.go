package proc

import (
	"golang.org/x/sys/unix"
)

// Settings returns a terminal's settings, or nil if fd is no terminal.
func Settings(fd int) *unix.Termios {
	settings, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil
	}
	return settings
}

// TakeUnread returns the input that an ended child left in its terminal. It works once.
func (c *Child) TakeUnread() (unread []byte) {
	if c.TTY == nil {
		return nil
	}
	defer c.TTY.Close()
	raw, _ := c.TTY.SyscallConn() // fails only for a nil file
	_ = raw.Control(func(fd uintptr) { unread = readPending(int(fd)) })
	return unread
}

func readPending(fd int) []byte {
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
