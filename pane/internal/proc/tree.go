package proc

import (
	"os"
	"slices"
	"syscall"
	"time"
)

// Process is one row of the system's process table.
type Process struct {
	PID, Parent, Group int
	Name               string
	Started            uint64 // with PID, tells it from a later process
	IgnoresHangUp      bool
	Stopped            bool
	session            int

	// On Linux: the device that controls it, and the group that has that.
	terminal   uint64
	foreground int
	hasProgram bool // it is neither exiting nor the kernel's
}

// Session returns the pid of its session's leader.
func (p Process) Session() int { return p.session }

// hangUpBit is SIGHUP in a set of signals.
const hangUpBit = 1 << (int(syscall.SIGHUP) - 1)

// Alive reports whether the process is still running.
func (p Process) Alive() bool {
	now, found := LookUp(p.PID)
	return found && now.Started == p.Started
}

// Walk visits root and then its descendants, parents first.
// It passes over the children of a process for which visit returns false.
func Walk(root int, visit func(Process) bool) {
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		process, found := LookUp(queue[0])
		if found && visit(process) {
			queue = append(queue, children(process.PID)...)
		}
	}
}

// Descendants returns the live processes of these sessions, the strays that isMarked
// recognises, and the children of both. A process in the session of one of holder's
// other children is that one's, whatever mark it has inherited.
func Descendants(holder Holder, sessions map[int]bool, isMarked func(pid int) bool) []Process {
	all := table()
	childrenOf := map[int][]Process{}
	for _, process := range all {
		childrenOf[process.Parent] = append(childrenOf[process.Parent], process)
	}
	held := map[int]bool{}
	for _, child := range childrenOf[holder.PID()] {
		held[child.PID] = true
	}

	var found []Process
	seen := map[int]bool{os.Getpid(): true, holder.PID(): true}
	var add func(Process)
	add = func(process Process) {
		if seen[process.PID] {
			return
		}
		seen[process.PID] = true
		found = append(found, process)
		for _, child := range childrenOf[process.PID] {
			add(child)
		}
	}
	for _, process := range all {
		isStray := !held[process.session] && !seen[process.PID]
		if sessions[process.session] || isStray && isMarked(process.PID) {
			add(process)
		}
	}
	return found
}

// SignalAll signals those that are still alive.
func SignalAll(processes []Process, signal syscall.Signal) {
	for _, process := range processes {
		if process.Alive() {
			_ = syscall.Kill(process.PID, signal) // it may have just ended, or changed user
		}
	}
}

// AwaitDeath returns those still alive after limit. It has to poll: only a parent is told of an exit.
func AwaitDeath(processes []Process, limit time.Duration) []Process {
	deadline := time.Now().Add(limit)
	for delay := time.Millisecond; ; delay = min(2*delay, 20*time.Millisecond) {
		processes = slices.DeleteFunc(processes, func(process Process) bool { return !process.Alive() })
		if len(processes) == 0 || time.Now().After(deadline) {
			return processes
		}
		time.Sleep(delay)
	}
}
