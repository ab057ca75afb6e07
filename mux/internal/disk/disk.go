// Package disk gives panes files for their old output.
package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/mux/internal/descriptors"
)

// leastFree keeps old output from taking the last of a disk that the panes' programs need.
const leastFree = 1 << 30

// A Folder is a pane.Disk.
type Folder struct {
	Path    string
	Reserve int // descriptors to leave for others
}

// HasRoom reports whether more may be written.
func (f Folder) HasRoom() bool {
	var system unix.Statfs_t
	return unix.Statfs(f.Path, &system) == nil && system.Bavail*uint64(system.Bsize) >= leastFree
}

// NewFile returns one that has no name, and so goes when it is closed.
func (f Folder) NewFile() (*os.File, error) {
	if !descriptors.Spare(f.Reserve) {
		return nil, errors.New("the server has no file descriptor to spare")
	}
	file, err := os.CreateTemp(f.Path, "output")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}
