package shared

import (
	"os"

	"golang.org/x/sys/unix"
)

// newObject is not a file in /dev/shm, which in a container holds 64 MB, and when full kills whoever writes.
func newObject() (*os.File, error) {
	fd, err := unix.MemfdCreate("mytty", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "shared memory"), nil
}
