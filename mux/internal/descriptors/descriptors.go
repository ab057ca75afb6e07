// Package descriptors says how near this process is to its limit of open files.
package descriptors

import (
	"sync"

	"golang.org/x/sys/unix"
)

// trying keeps one caller's trial from failing another's.
var trying sync.Mutex

// Spare reports whether n more could be opened. Trying is the one quick way to know.
func Spare(n int) bool {
	trying.Lock()
	defer trying.Unlock()
	for range n {
		fd, err := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return err != unix.EMFILE
		}
		defer func() { _ = unix.Close(fd) }()
	}
	return true
}
