package pane

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// readNow reads a descriptor that does not block. A PTY still naps for some microseconds
// as it refills, and a scheduler that knew would hand our processor to another thread each time.
func readNow(fd int, buf []byte) (int, error) {
	n, _, errno := unix.RawSyscall(unix.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(&buf[0])), uintptr(len(buf)))
	if errno != 0 {
		return -1, errno
	}
	return int(n), nil
}
