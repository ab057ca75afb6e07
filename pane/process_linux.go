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
	data, _ := os.ReadFile(procPath(pid, "stat"))
	// The name is in parentheses, and may hold more of them.
	stat := string(data)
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

func readStrings(path string) []string {
	data, _ := os.ReadFile(path)
	if len(data) == 0 {
		return nil
	}
	return strings.Split(strings.TrimRight(string(data), "\x00"), "\x00")
}

func processArgv(pid int) []string { return readStrings(procPath(pid, "cmdline")) }

func processEnv(pid int) []string { return readStrings(procPath(pid, "environ")) }

func processDirectory(pid int) string {
	dir, _ := os.Readlink(procPath(pid, "cwd"))
	return dir
}

// processChildren lists those of every thread.
func processChildren(pid int) (children []int) {
	threads, _ := os.ReadDir(procPath(pid, "task"))
	for _, thread := range threads {
		data, _ := os.ReadFile(procPath(pid, "task/"+thread.Name()+"/children"))
		for field := range strings.FieldsSeq(string(data)) {
			child, _ := strconv.Atoi(field)
			children = append(children, child)
		}
	}
	return children
}
