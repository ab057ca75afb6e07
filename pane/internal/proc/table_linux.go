package proc

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	getTermios, setTermios = unix.TCGETS, unix.TCSETS
	// MaxLine is the longest line that the kernel keeps whole in line mode.
	MaxLine = 4095
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// readProc returns "" for a process that is gone. It makes less than half the system calls of os.ReadFile.
func readProc(pid int, name string) string {
	fd, err := unix.Open(procPath(pid, name), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = unix.Close(fd) }()
	var text strings.Builder
	for buf := make([]byte, 4096); ; {
		n, _ := unix.Read(fd, buf)
		if n <= 0 {
			return text.String()
		}
		text.Write(buf[:n])
	}
}

func table() []Process {
	entries, _ := os.ReadDir("/proc")
	var running []Process
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if process, ok := LookUp(pid); ok {
				running = append(running, process)
			}
		}
	}
	return running
}

// LookUp finds a process that has not yet ended.
func LookUp(pid int) (Process, bool) {
	stat := readProc(pid, "stat")
	// The name is in parentheses, and may hold more of them.
	open, end := strings.IndexByte(stat, '('), strings.LastIndexByte(stat, ')')
	fields := strings.Fields(stat[end+1:])
	if open < 0 || len(fields) < 31 || fields[0] == "Z" {
		return Process{}, false
	}
	process := Process{PID: pid, Name: stat[open+1 : end], Stopped: fields[0] == "T"}
	process.Parent, _ = strconv.Atoi(fields[1])
	process.Group, _ = strconv.Atoi(fields[2])
	process.session, _ = strconv.Atoi(fields[3])
	process.terminal, _ = strconv.ParseUint(fields[4], 10, 32)
	process.foreground, _ = strconv.Atoi(fields[5])
	const exiting, kernelThread = 0x4, 0x200000
	flags, _ := strconv.ParseUint(fields[6], 10, 64)
	process.hasProgram = flags&(exiting|kernelThread) == 0
	process.Started, _ = strconv.ParseUint(fields[19], 10, 64)
	ignored, _ := strconv.ParseUint(fields[30], 10, 64)
	process.IgnoresHangUp = ignored&hangUpBit != 0
	return process, true
}

func readStrings(pid int, name string) []string {
	data := readProc(pid, name)
	if data == "" {
		return nil
	}
	return strings.Split(strings.TrimRight(data, "\x00"), "\x00")
}

// Argv returns a process's arguments, or nil if it is gone.
// They read as empty for a moment of each exec, so it waits for that to pass.
func Argv(pid int) []string {
	const execLimit, execNap = 500 * time.Millisecond, 100 * time.Microsecond
	for deadline := time.Now().Add(execLimit); ; time.Sleep(execNap) {
		if argv := readStrings(pid, "cmdline"); argv != nil {
			return argv
		}
		if process, _ := LookUp(pid); !process.hasProgram || time.Now().After(deadline) {
			return nil
		}
	}
}

// Env returns the environment that a process was started with, if we may read it.
func Env(pid int) []string { return readStrings(pid, "environ") }

// Directory returns a process's working directory, if we may read it.
func Directory(pid int) string {
	dir, _ := os.Readlink(procPath(pid, "cwd"))
	return dir
}

// children lists those of every thread.
func children(pid int) (pids []int) {
	threads, _ := os.ReadDir(procPath(pid, "task"))
	for _, thread := range threads {
		for field := range strings.FieldsSeq(readProc(pid, "task/"+thread.Name()+"/children")) {
			child, _ := strconv.Atoi(field)
			pids = append(pids, child)
		}
	}
	return pids
}
