// Package activity owns the record of a pane's processes and X11 windows, which sessions report.
//
// Only the program is our child, so only its exit comes with a status.
// Descendants are found by looking, which happens while a session prints and at each call.
package activity

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const maxEvents = 1000

// Record is one pane's. Its methods look at the pane, so call them with no lock held.
type Record struct {
	pane    *pane.Pane
	command string
	changed func() // is told when Kept has
	kept    atomic.Pointer[Kept]

	mu        sync.Mutex
	events    []ctl.SessionEvent
	pending   int // how many of the last events no result has carried
	processes map[int]string
	windows   map[uint32]bool
}

// New returns the record of a pane that has just started this command.
func New(p *pane.Pane, command string, changed func()) *Record {
	pid := p.Info().FirstPID
	r := &Record{pane: p, command: command, changed: changed, processes: map[int]string{pid: command}}
	r.add(ctl.SessionEvent{Type: "process_spawn", PID: pid, Info: command})
	r.keep()
	return r
}

func (r *Record) add(e ctl.SessionEvent) {
	e.Time = time.Now().Truncate(time.Millisecond)
	if len(r.events) == maxEvents {
		r.events = r.events[1:]
	}
	r.events = append(r.events, e)
	r.pending = min(r.pending+1, len(r.events))
}

// Events returns a copy of all that are kept, oldest first.
func (r *Record) Events() []ctl.SessionEvent {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.events)
}

// TakePending returns the events since its last call.
func (r *Record) TakePending() []ctl.SessionEvent {
	r.mu.Lock()
	defer r.mu.Unlock()
	pending := append([]ctl.SessionEvent{}, r.events[len(r.events)-r.pending:]...)
	if r.pending > 0 {
		r.pending = 0
		r.keep()
	}
	return pending
}

// Look notes what has started or ended since the last look, and returns what runs now.
func (r *Record) Look() []ctl.Process {
	r.mu.Lock()
	defer r.mu.Unlock()
	running, now := []ctl.Process{}, map[int]string{}
	for _, process := range r.pane.Processes() {
		command := names.Brief(strings.Join(process.Argv, " "))
		running = append(running, ctl.Process{PID: process.PID, PPID: process.Parent, Name: process.Name, Command: command})
		now[process.PID] = command
		if _, known := r.processes[process.PID]; !known {
			r.add(ctl.SessionEvent{Type: "process_spawn", PID: process.PID, Info: command})
		}
	}
	info := r.pane.Info()
	for pid, command := range r.processes {
		switch _, runs := now[pid]; {
		case runs:
		case pid != info.FirstPID:
			r.add(ctl.SessionEvent{Type: "process_exit", PID: pid, Info: command})
		case info.Exit == nil:
			now[pid] = command // its status is on the way
		case info.Exit.Code == 0:
			r.add(ctl.SessionEvent{Type: "process_exit", PID: pid, Info: command, ExitCode: &info.Exit.Code})
		default:
			r.add(ctl.SessionEvent{Type: "process_crash", PID: pid, Info: crashMessage(*info.Exit), ExitCode: &info.Exit.Code})
		}
	}
	isNews := !maps.Equal(r.processes, now)
	r.processes = now
	if isNews {
		r.keep()
	}
	return running
}

// crashMessage names the signal also when a shell stood between it and us.
func crashMessage(exit pane.Exit) string {
	name := unix.SignalName(syscall.Signal(exit.Code - 128))
	isShellsReport := exit.Signal == 0 && exit.Code > 128 && name != ""
	if isShellsReport {
		return fmt.Sprintf("the program %s, which is how a shell reports %s", exit, name)
	}
	return "the program " + exit.String()
}

// Program returns how the pane's program stands.
func (r *Record) Program() ctl.Program {
	info := r.pane.Info()
	program := ctl.Program{Command: r.command, PID: info.PID, Running: !info.Ended}
	if !info.Ended {
		return program
	}
	program.ExitCode = &info.Exit.Code
	if info.Exit.Code != 0 {
		program.ErrorMessage = new(crashMessage(*info.Exit))
	}
	return program
}
