package proc

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Listens reports whether one of some processes listens on a TCP port. It asks for them only if anyone does.
func Listens(port int, processes func() []Process) bool {
	sockets := listeners(port)
	return len(sockets) > 0 && slices.ContainsFunc(processes(), func(process Process) bool {
		return slices.ContainsFunc(OpenFiles(process.PID), func(name string) bool { return sockets[name] })
	})
}

// OpenFiles returns what a process's descriptors lead to.
func OpenFiles(pid int) (names []string) {
	entries, _ := os.ReadDir(procPath(pid, "fd"))
	for _, entry := range entries {
		if name, err := os.Readlink(procPath(pid, "fd/"+entry.Name())); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// listeners returns the sockets that listen on a port, as descriptors' links name them.
func listeners(port int) map[string]bool {
	const localAddress, state, inode, listening = 1, 3, 9, "0A"
	suffix := fmt.Sprintf(":%04X", port)
	sockets := map[string]bool{}
	for line := range strings.Lines(readProc(os.Getpid(), "net/tcp") + readProc(os.Getpid(), "net/tcp6")) {
		fields := strings.Fields(line)
		if len(fields) > inode && fields[state] == listening && strings.HasSuffix(fields[localAddress], suffix) {
			sockets["socket:["+fields[inode]+"]"] = true
		}
	}
	return sockets
}
