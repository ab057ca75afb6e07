package pane

import (
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// process is one row of the system's process table.
type process struct {
	pid, parent, group, session int
	started                     uint64 // with pid, tells it from a later process
	name                        string
}

// Process is a program running in a pane.
type Process struct {
	PID, Parent int
	Name        string
	Argv        []string
	started     uint64
}

// Env returns the environment that the process was started with, if we may read it.
func (p Process) Env() []string { return processEnv(p.PID) }

// foreground returns the terminal's foreground process group, or 0 once the program has ended.
func (p *Pane) foreground() (group int) {
	p.mu.Lock()
	r := p.current()
	exited := r.exited
	p.mu.Unlock()
	if exited {
		return 0
	}
	r.control(func(fd int) {
		if id, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP); err == nil {
			group = int(int32(id))
		}
	})
	if group <= 1 {
		return r.pid
	}
	return group
}

// Alive reports whether the process is still running.
func (p Process) Alive() bool { return process{pid: p.PID, started: p.started}.alive() }

const maxForeground, maxProcesses = 16, 1000

// Foreground returns the first few processes of the job that has the terminal, parents first.
func (p *Pane) Foreground() []Process {
	group := p.foreground()
	return family(group, maxForeground, func(proc process) bool { return proc.group == group })
}

// ForegroundArgv returns the arguments of the first of those, at a fraction of the cost.
func (p *Pane) ForegroundArgv() []string { return processArgv(p.foreground()) }

// Processes returns the program and those descendants whose parents are still alive, parents first.
func (p *Pane) Processes() []Process {
	info := p.Info()
	if info.Ended {
		return nil
	}
	return family(info.PID, maxProcesses, func(process) bool { return true })
}

func family(root, limit int, belongs func(process) bool) (found []Process) {
	for queue := []int{root}; root != 0 && len(queue) > 0 && len(found) < limit; queue = queue[1:] {
		proc, ok := lookUpProcess(queue[0])
		if argv := processArgv(queue[0]); ok && belongs(proc) && len(argv) > 0 {
			found = append(found, Process{PID: proc.pid, Parent: proc.parent, Name: proc.name, Argv: argv, started: proc.started})
			queue = append(queue, processChildren(proc.pid)...)
		}
	}
	return found
}

// Owns reports whether a process is the program or a descendant, even an orphaned one.
func (p *Pane) Owns(pid int) bool {
	return Getenv(processEnv(pid), TokenVariable) == p.token || slices.ContainsFunc(p.Processes(), func(proc Process) bool { return proc.PID == pid })
}

// Directory returns where the pane's foreground job is, or failing that where the pane was.
func (p *Pane) Directory() string {
	if pid := p.foreground(); pid != 0 {
		if dir := processDirectory(pid); isDirectory(dir) {
			return dir
		}
	}
	p.mu.Lock()
	reported := p.term.Directory()
	p.mu.Unlock()
	if isDirectory(reported) {
		return reported
	}
	return p.opts.Program.Dir
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Signal signals the foreground job, as the terminal's own keys do.
func (p *Pane) Signal(signal syscall.Signal) error {
	group := p.foreground()
	if group == 0 {
		return ErrEnded
	}
	return syscall.Kill(-group, signal)
}

// descendants returns the live processes that the panes started: those in a
// pane's session, those that carry its token, and the children of both.
func descendants(panes ...*Pane) []process {
	sessions, tokens := map[int]bool{}, map[string]bool{}
	for _, p := range panes {
		p.mu.Lock()
		tokens[p.token] = true
		// A dead leader's number may belong to a stranger by now.
		if r := p.current(); !r.exited {
			sessions[r.pid] = true
		}
		p.mu.Unlock()
	}
	self, table := os.Getpid(), processTable()
	ourChildren, childrenOf := map[int]bool{}, map[int][]process{}
	for _, proc := range table {
		childrenOf[proc.parent] = append(childrenOf[proc.parent], proc)
		ourChildren[proc.pid] = proc.parent == self
	}
	var found []process
	seen := map[int]bool{self: true}
	var add func(process)
	add = func(proc process) {
		if !seen[proc.pid] {
			seen[proc.pid], found = true, append(found, proc)
			for _, child := range childrenOf[proc.pid] {
				add(child)
			}
		}
	}
	for _, proc := range table {
		inAnyPane := ourChildren[proc.session]
		if sessions[proc.session] || !inAnyPane && !seen[proc.pid] && tokens[Getenv(processEnv(proc.pid), TokenVariable)] {
			add(proc)
		}
	}
	return found
}
