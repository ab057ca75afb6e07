// Package shared is memory that outlives the process that wrote it: a pane's
// output log, its checkpoint, and the server's journal.
//
// Each is an object with no name and no place on any disk. It lasts while some
// process has its descriptor, which is the keeper's job.
package shared

import (
	"os"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// create returns an object of zeros, and its mapping. Only pages that are touched cost memory.
func create(size int) (*os.File, []byte, error) {
	file, err := newObject()
	if err != nil {
		return nil, nil, err
	}
	var memory []byte
	if err = file.Truncate(int64(size)); err == nil {
		memory, err = mapWhole(file)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, memory, nil
}

func mapWhole(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}

func unmap(memory []byte) { _ = unix.Munmap(memory) } // which fails only for what is no mapping

// counter returns the nth number at the start of a mapping. A store to it is whole, or not made at all.
func counter(memory []byte, n int) *atomic.Int64 {
	return (*atomic.Int64)(unsafe.Pointer(&memory[8*n]))
}
