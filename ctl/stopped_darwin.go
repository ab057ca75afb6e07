package ctl

import "golang.org/x/sys/unix"

// isStopped reports whether a signal has stopped a process.
func isStopped(pid int) bool {
	const stopped = 4 // SSTOP
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && process.Proc.P_stat == stopped
}
