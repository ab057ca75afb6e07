package pane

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
	// maxLine is the longest line that the kernel keeps whole in line mode.
	maxLine = 1023

	zombie = 5 // SZOMB
)

func fromKinfo(k *unix.KinfoProc) (process, bool) {
	pid := int(k.Proc.P_pid)
	session, _ := unix.Getsid(pid)
	return process{
		pid: pid, parent: int(k.Eproc.Ppid), group: int(k.Eproc.Pgid), session: session,
		started: uint64(k.Proc.P_starttime.Nano()), name: unix.ByteSliceToString(k.Proc.P_comm[:]),
	}, pid != 0 && k.Proc.P_stat != zombie
}

func processTable() []process {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var table []process
	for i := range all {
		if proc, ok := fromKinfo(&all[i]); ok {
			table = append(table, proc)
		}
	}
	return table
}

// lookUpProcess finds a process that has not yet ended.
func lookUpProcess(pid int) (process, bool) {
	k, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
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

func processArgv(pid int) []string {
	argv, _ := processStrings(pid)
	return argv
}

func processEnv(pid int) []string {
	_, env := processStrings(pid)
	return env
}

// processDirectory is proc_pidinfo(PROC_PIDVNODEPATHINFO), which x/sys does not wrap.
func processDirectory(pid int) string {
	const callPIDInfo, vnodePathInfo, pathOffset, pathSize = 2, 9, 152, 1024
	var info [2 * (pathOffset + pathSize)]byte
	n, _, _ := syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(pid), vnodePathInfo, 0,
		uintptr(unsafe.Pointer(&info)), uintptr(len(info)))
	if int(n) != len(info) {
		return ""
	}
	return unix.ByteSliceToString(info[pathOffset : pathOffset+pathSize])
}

func processChildren(pid int) (children []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range all {
		if int(all[i].Eproc.Ppid) == pid {
			children = append(children, int(all[i].Proc.P_pid))
		}
	}
	return children
}
