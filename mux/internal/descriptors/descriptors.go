// Package descriptors says how near this process is to its limit of open files.
package descriptors

import (
	"math"

	"golang.org/x/sys/unix"
)

// Spare returns how far the lowest free descriptor is from the limit. They are
// handed out lowest first, so whoever stops at n spare leaves the last n free.
func Spare() int {
	fd, err := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 0)
	if err == unix.EMFILE {
		return 0
	} else if err == nil {
		_ = unix.Close(fd)
	}
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) // fails only for a bad argument
	return int(min(limit.Cur, math.MaxInt32)) - fd
}
