package shared

import "golang.org/x/sys/unix"

// release gives whole pages back to the system. They then read as zeros.
func release(pages []byte) {
	if isPrivate := unix.Madvise(pages, unix.MADV_REMOVE) != nil; isPrivate {
		_ = unix.Madvise(pages, unix.MADV_DONTNEED) // pages that stay cost only memory
	}
}
