package server

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// A claim is the lock in a workspace's state folder, which outlasts the socket's folder.
// Each byte of it has a meaning, and the kernel tells a client who holds which (ctl/reach.go).
// It is nil if that folder cannot be written, and then claims nothing.
type claim struct{ file *os.File }

const (
	ownerByte   = iota // a server has the workspace
	servingByte        // and is not stopping, so it makes its socket again when asked
	keeperByte         // a keeper has the programs, and only its own server may take them
)

func openClaim(stateDir string) *claim {
	if stateDir == "" {
		return nil
	}
	_ = os.MkdirAll(stateDir, 0o700) // a failure shows next
	file, err := os.OpenFile(filepath.Join(stateDir, "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil
	}
	return &claim{file}
}

func (c *claim) set(kind int16, first, last int64) error {
	if c == nil {
		return nil
	}
	return unix.FcntlFlock(c.file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: kind, Start: first, Len: last - first + 1})
}

// take reports whether no other process has those bytes. A file system with no locks has no other.
func (c *claim) take(first, last int64) bool {
	err := c.set(unix.F_WRLCK, first, last)
	return err != unix.EAGAIN && err != unix.EACCES
}

func (c *claim) stopServing() { _ = c.set(unix.F_UNLCK, servingByte, servingByte) } // which cannot fail

// holder returns the pid of the other process that has a byte, if one has. That is 0 if it is in another namespace.
func (c *claim) holder(n int64) (pid int, isHeld bool) {
	query := unix.Flock_t{Type: unix.F_WRLCK, Start: n, Len: 1}
	if c == nil || unix.FcntlFlock(c.file.Fd(), unix.F_GETLK, &query) != nil || query.Type == unix.F_UNLCK {
		return 0, false
	}
	return max(int(query.Pid), 0), true
}

func (c *claim) release() {
	if c != nil {
		c.file.Close()
	}
}
