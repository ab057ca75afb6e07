package proc

import (
	"encoding/binary"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// waits is the ways in which some threads sleep on one input.
type waits uint8

const (
	reads        waits = 1 << iota // in a read of it
	watches                        // in a select, poll or epoll that has it
	watchesAlone                   // and has nothing else
	// Yama, as on Ubuntu, shows a system call only to the process's ancestors, and the server is none.
	hidden
	hiddenInPoll
)

// ofTerminal counts a poll among others only in raw mode, since ssh and the like watch their input without asking for any.
func (w waits) ofTerminal(isRaw bool) Want {
	switch {
	case w&(reads|watchesAlone) != 0, isRaw && w&(watches|hiddenInPoll) != 0:
		return WantsInput
	case w&hidden != 0:
		return WantUnknown
	}
	return WantsNothing
}

func waitsOf(processes []Process, isInput func(*unix.Stat_t) bool) (all waits) {
	for _, process := range processes {
		threads, _ := os.ReadDir(procPath(process.PID, "task"))
		for _, entry := range threads {
			all |= thread{process.PID, "task/" + entry.Name(), isInput}.waits()
		}
	}
	return all
}

type thread struct {
	pid     int
	dir     string
	isInput func(*unix.Stat_t) bool
}

// newerCalls has what later processors use in place of x86-64's poll, select and epoll_wait.
var newerCalls = map[string]map[uint64]uint64{"amd64": {7: unix.SYS_PPOLL, 23: unix.SYS_PSELECT6, 232: unix.SYS_EPOLL_PWAIT}}[runtime.GOARCH]

func (t thread) waits() waits {
	fields := strings.Fields(readProc(t.pid, t.dir+"/syscall"))
	if len(fields) == 0 {
		return t.hiddenWaits()
	}
	var words [3]uint64 // the call's number and its first arguments
	if len(fields) <= len(words) {
		return 0 // it is running, or in no call
	}
	for i := range words {
		words[i], _ = strconv.ParseUint(fields[i], 0, 64)
	}
	call, first, second := words[0], words[1], words[2]
	if newer, isOlder := newerCalls[call]; isOlder {
		call = newer
	}
	switch call {
	case unix.SYS_READ, unix.SYS_READV, unix.SYS_SPLICE:
		if t.hasInputAt(int(first)) {
			return reads
		}
	case unix.SYS_PSELECT6:
		return t.watching(t.selected(first, second))
	case unix.SYS_PPOLL:
		return t.watching(t.polled(first, second))
	case unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_PWAIT2:
		return t.watching(t.epolled(first))
	}
	return 0
}

// hiddenWaits goes by the name of the kernel's function that the thread sleeps in.
func (t thread) hiddenWaits() waits {
	function := readProc(t.pid, t.dir+"/wchan")
	if strings.Contains(function, "poll") || strings.Contains(function, "select") {
		return hidden | hiddenInPoll
	}
	return hidden
}

func (t thread) hasInputAt(fd int) bool {
	var file unix.Stat_t
	return unix.Stat(procPath(t.pid, "fd/"+strconv.Itoa(fd)), &file) == nil && t.isInput(&file)
}

func (t thread) watching(fds []int) waits {
	switch {
	case !slices.ContainsFunc(fds, t.hasInputAt):
		return 0
	case len(fds) == 1:
		return watches | watchesAlone
	}
	return watches
}

// maxWatched is plenty: a program's input is among the first that it watches.
const maxWatched = 64

func (t thread) memory(address, size uint64) []byte {
	file, err := os.Open(procPath(t.pid, "mem"))
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, size)
	n, _ := file.ReadAt(data, int64(address))
	return data[:n]
}

func (t thread) selected(count, address uint64) (fds []int) {
	word := t.memory(address, maxWatched/8)
	for fd := 0; len(word) == maxWatched/8 && fd < int(min(count, maxWatched)); fd++ {
		if binary.NativeEndian.Uint64(word)>>fd&1 != 0 {
			fds = append(fds, fd)
		}
	}
	return fds
}

func (t thread) polled(address, count uint64) (fds []int) {
	const entrySize = 8 // a descriptor, the events asked for, and those that came
	for entry := range slices.Chunk(t.memory(address, min(count, maxWatched)*entrySize), entrySize) {
		if len(entry) == entrySize && binary.NativeEndian.Uint16(entry[4:])&unix.POLLIN != 0 {
			fds = append(fds, int(int32(binary.NativeEndian.Uint32(entry))))
		}
	}
	return fds
}

// epolled reads lines such as "tfd: 0 events: 19 data: 0".
func (t thread) epolled(epoll uint64) (fds []int) {
	for line := range strings.Lines(readProc(t.pid, "fdinfo/"+strconv.FormatUint(epoll, 10))) {
		fields := strings.Fields(line)
		if len(fields) < 4 || fields[0] != "tfd:" || len(fds) == maxWatched {
			continue
		}
		fd, _ := strconv.Atoi(fields[1])
		if events, _ := strconv.ParseUint(fields[3], 16, 32); events&unix.EPOLLIN != 0 {
			fds = append(fds, fd)
		}
	}
	return fds
}
