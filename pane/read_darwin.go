package pane

import "golang.org/x/sys/unix"

func readNow(fd int, buf []byte) (int, error) { return unix.Read(fd, buf) }
