package shared

import "golang.org/x/sys/unix"

// release lets the system take whole pages back. Each then reads as it did, or as zeros.
func release(pages []byte) { _ = unix.Madvise(pages, unix.MADV_FREE) } // pages that stay cost only memory
