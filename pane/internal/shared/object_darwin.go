package shared

import (
	"crypto/rand"
	"os"
	"syscall"
	"unsafe"
)

// newObject is shm_open, which x/sys does not wrap, and whose descriptors close on exec.
// The pages of an unlinked file would be written to the disk.
func newObject() (*os.File, error) {
	name := []byte("/mytty" + rand.Text()[:20] + "\x00")
	fd, _, errno := syscall.Syscall(syscall.SYS_SHM_OPEN, uintptr(unsafe.Pointer(&name[0])), syscall.O_RDWR|syscall.O_CREAT|syscall.O_EXCL, 0o600)
	if errno != 0 {
		return nil, os.NewSyscallError("shm_open", errno)
	}
	_, _, _ = syscall.Syscall(syscall.SYS_SHM_UNLINK, uintptr(unsafe.Pointer(&name[0])), 0, 0) // it was just made
	return os.NewFile(fd, "shared memory"), nil
}
