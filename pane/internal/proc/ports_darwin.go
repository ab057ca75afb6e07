package proc

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Listens reports whether one of some processes listens on a TCP port. It asks for them only if anyone does.
func Listens(port int, processes func() []Process) bool {
	out, _ := exec.Command("/usr/sbin/lsof", "-t", "-n", "-iTCP:"+strconv.Itoa(port), "-sTCP:LISTEN").Output() // it exits 1 for none
	listeners := strings.Fields(string(out))
	return len(listeners) > 0 && slices.ContainsFunc(processes(), func(process Process) bool {
		return slices.Contains(listeners, strconv.Itoa(process.PID))
	})
}

// OpenFiles returns what a process's descriptors lead to.
func OpenFiles(pid int) (names []string) {
	out, _ := exec.Command("/usr/sbin/lsof", "-n", "-P", "-Fn", "-p", strconv.Itoa(pid)).Output() // it exits 1 for none
	for line := range strings.SplitSeq(string(out), "\n") {
		if name, isName := strings.CutPrefix(line, "n"); isName {
			names = append(names, name)
		}
	}
	return names
}
