package ctl

import (
	"bytes"
	"os"
	"strconv"
)

// isStopped reports whether a signal has stopped a process.
func isStopped(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // it may have ended
	state := stat[bytes.LastIndexByte(stat, ')')+1:]
	return bytes.HasPrefix(state, []byte(" T"))
}
