package pane

import (
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
)

// Process is a program running in a pane.
type Process struct {
	PID, Parent int
	Name        string
	Argv        []string
	Started     uint64 // in the system's own unit; with PID, it tells the process from a later one
}

// Env returns the environment that the process was started with, if we may read it.
func (p Process) Env() []string { return proc.Env(p.PID) }

// OpenFiles returns the paths of the files that the process has open, if we may see them.
func (p Process) OpenFiles() []string { return proc.OpenFiles(p.PID) }

// foreground returns the terminal's foreground process group, or 0 once the program has ended.
func (p *Pane) foreground() (group int) {
	p.mu.Lock()
	r := p.current()
	exited := r.exited
	p.mu.Unlock()
	if exited {
		return 0
	}
	return r.foreground()
}

func (r *run) foreground() (group int) {
	r.control(func(fd int) {
		if id, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP); err == nil {
			group = int(int32(id))
		}
	})
	if group <= 1 {
		return r.child.PID
	}
	return group
}

// Alive reports whether the process is still running.
func (p Process) Alive() bool { return proc.Process{PID: p.PID, Started: p.Started}.Alive() }

const maxForeground, maxProcesses = 16, 1000

// Foreground returns the first few processes of the job that has the terminal, parents first.
func (p *Pane) Foreground() []Process {
	group := p.foreground()
	return family(group, maxForeground, func(member proc.Process) bool { return member.Group == group })
}

// ForegroundArgv returns the arguments of the first of those, at a fraction of the cost.
func (p *Pane) ForegroundArgv() []string { return proc.Argv(p.foreground()) }

// Processes returns the program and those descendants whose parents are still alive, parents first.
func (p *Pane) Processes() []Process {
	info := p.Info()
	if info.Ended {
		return nil
	}
	return family(info.PID, maxProcesses, func(proc.Process) bool { return true })
}

func family(root, limit int, belongs func(proc.Process) bool) (found []Process) {
	if root == 0 {
		return nil
	}
	proc.Walk(root, func(member proc.Process) bool {
		if len(found) >= limit || !belongs(member) {
			return false
		}
		described, isThere := processOf(member)
		if isThere {
			found = append(found, described)
		}
		return isThere
	})
	return found
}

func processOf(p proc.Process) (_ Process, isThere bool) {
	argv := shell.WithoutMarks(proc.Argv(p.PID))
	return Process{PID: p.PID, Parent: p.Parent, Name: p.Name, Argv: argv, Started: p.Started}, len(argv) > 0
}

// Owns reports whether a process is the program or a descendant, even an orphaned one.
func (p *Pane) Owns(pid int) bool {
	return tokenOf(pid) == p.token || slices.ContainsFunc(p.Processes(), func(member Process) bool { return member.PID == pid })
}

// Controls reports whether the pane is a process's terminal.
func (p *Pane) Controls(pid int) bool {
	info := p.Info()
	session, err := unix.Getsid(pid)
	return err == nil && session == info.PID && !info.Ended && !p.OnPipes()
}

// AsReported returns a directory by the path that the pane's shell has for it, which may lead through links.
func (p *Pane) AsReported(dir string) string {
	p.mu.Lock()
	reported := []string{p.term.Directory(), p.shell.Directory, p.opts.Program.Dir}
	p.mu.Unlock()
	for _, path := range reported {
		if path == dir || path != "" && isSameFile(path, dir) {
			return path
		}
	}
	return dir
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Directory returns where the pane's foreground job is, or failing that where the pane was.
func (p *Pane) Directory() string {
	if pid := p.foreground(); pid != 0 {
		if dir := proc.Directory(pid); isDirectory(dir) {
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
	if signal == syscall.SIGINT {
		p.noteInterrupt()
	}
	p.noteSignal(group, signal)
	return syscall.Kill(-group, signal)
}

// descendants returns the live processes that the panes started: those in a
// pane's session, those that carry its token or its brand, and the children of both.
func descendants(panes ...*Pane) []proc.Process {
	if len(panes) == 0 {
		return nil
	}
	sessions, tokens, brands := map[int]bool{}, map[string]bool{}, map[uint64]bool{}
	for _, p := range panes {
		p.mu.Lock()
		tokens[p.token] = true
		brands[proc.BrandFor(p.token)] = true
		// A dead leader's number may belong to a stranger by now.
		if r := p.current(); !r.exited {
			sessions[r.child.PID] = true
		}
		p.mu.Unlock()
	}
	return proc.Descendants(panes[0].holder, sessions, func(pid int) bool {
		env := proc.Env(pid)
		if token := Getenv(env, TokenVariable); token != "" {
			return tokens[token]
		}
		return brands[proc.BrandOf(pid, env)]
	})
}

func tokenOf(pid int) string { return Getenv(proc.Env(pid), TokenVariable) }
