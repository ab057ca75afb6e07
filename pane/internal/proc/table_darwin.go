package proc

import (
	"encoding/binary"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA
	// MaxLine is the longest line that the kernel keeps whole in line mode.
	MaxLine = 1023

	stopped, zombie = 4, 5 // SSTOP and SZOMB
)

func fromKinfo(k *unix.KinfoProc) (Process, bool) {
	pid := int(k.Proc.P_pid)
	session, _ := unix.Getsid(pid)
	return Process{
		PID: pid, Parent: int(k.Eproc.Ppid), Group: int(k.Eproc.Pgid), session: session,
		Started: uint64(k.Proc.P_starttime.Nano()), Name: unix.ByteSliceToString(k.Proc.P_comm[:]),
		IgnoresHangUp: k.Proc.P_sigignore&hangUpBit != 0, Stopped: k.Proc.P_stat == stopped,
	}, pid != 0 && k.Proc.P_stat != zombie
}

func table() []Process {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var running []Process
	for i := range all {
		if process, ok := fromKinfo(&all[i]); ok {
			running = append(running, process)
		}
	}
	return running
}

// LookUp finds a process that has not yet ended.
func LookUp(pid int) (Process, bool) {
	k, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, false
	}
	return fromKinfo(k)
}

// processStrings reads kern.procargs2: argc, the executable's path, padding,
// the arguments, then the environment up to an empty string.
func processStrings(pid int) (argv, env []string) {
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < 4 {
		return nil, nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	all := append(strings.Split(strings.TrimLeft(rest, "\x00"), "\x00"), "")
	argc := min(int(binary.NativeEndian.Uint32(data)), len(all)-1)
	argv, env = all[:argc], all[argc:]
	return argv, env[:slices.Index(env, "")]
}

// Argv returns a process's arguments, or nil if it is gone.
func Argv(pid int) []string {
	argv, _ := processStrings(pid)
	return argv
}

// Env returns the environment that a process was started with, if we may read it.
func Env(pid int) []string {
	_, env := processStrings(pid)
	return env
}

// Directory is proc_pidinfo(PROC_PIDVNODEPATHINFO), which x/sys does not wrap.
func Directory(pid int) string {
	const callPIDInfo, vnodePathInfo, pathOffset, pathSize = 2, 9, 152, 1024
	var info [2 * (pathOffset + pathSize)]byte
	n, _, _ := syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(pid), vnodePathInfo, 0,
		uintptr(unsafe.Pointer(&info)), uintptr(len(info)))
	if int(n) != len(info) {
		return ""
	}
	return unix.ByteSliceToString(info[pathOffset : pathOffset+pathSize])
}

func children(pid int) (pids []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range all {
		if int(all[i].Eproc.Ppid) == pid {
			pids = append(pids, int(all[i].Proc.P_pid))
		}
	}
	return pids
}
