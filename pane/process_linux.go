package pane

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	getTermios, setTermios = unix.TCGETS, unix.TCSETS
	// maxLine is the longest line that the kernel keeps whole in line mode.
	maxLine = 4095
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

func processTable() []process {
	entries, _ := os.ReadDir("/proc")
	var table []process
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if proc, ok := lookUpProcess(pid); ok {
				table = append(table, proc)
			}
		}
	}
	return table
}

// lookUpProcess finds a process that has not yet ended.
func lookUpProcess(pid int) (process, bool) {
	stat := readProc(pid, "stat")
	// The name is in parentheses, and may hold more of them.
	open, end := strings.IndexByte(stat, '('), strings.LastIndexByte(stat, ')')
	fields := strings.Fields(stat[end+1:])
	if open < 0 || len(fields) < 20 || fields[0] == "Z" {
		return process{}, false
	}
	proc := process{pid: pid, name: stat[open+1 : end]}
	proc.parent, _ = strconv.Atoi(fields[1])
	proc.group, _ = strconv.Atoi(fields[2])
	proc.session, _ = strconv.Atoi(fields[3])
	proc.started, _ = strconv.ParseUint(fields[19], 10, 64)
	return proc, true
}

func readStrings(pid int, name string) []string {
	data := readProc(pid, name)
	if data == "" {
		return nil
	}
	return strings.Split(strings.TrimRight(data, "\x00"), "\x00")
}

func processArgv(pid int) []string { return readStrings(pid, "cmdline") }

func processEnv(pid int) []string { return readStrings(pid, "environ") }

func processDirectory(pid int) string {
	dir, _ := os.Readlink(procPath(pid, "cwd"))
	return dir
}

// processChildren lists those of every thread.
func processChildren(pid int) (children []int) {
	threads, _ := os.ReadDir(procPath(pid, "task"))
	for _, thread := range threads {
		for field := range strings.FieldsSeq(readProc(pid, "task/"+thread.Name()+"/children")) {
			child, _ := strconv.Atoi(field)
			children = append(children, child)
		}
	}
	return children
}
