package ctl

import "syscall"

// ownUmask is read before any file is made, since reading it changes it.
var ownUmask = func() *int {
	umask := syscall.Umask(0o77)
	syscall.Umask(umask)
	return &umask
}()
