package mux

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/pane"
)

const maxSessionEvents = 1000

// activity is the record of a pane's processes and windows. It has its own lock.
//
// Only the program is our child, so only its exit comes with a status.
// Descendants are found by looking, which happens while a session prints and at each call.
type activity struct {
	command string // set before the pane starts

	mu        sync.Mutex
	events    []ctl.SessionEvent
	pending   int // how many of the last events no result has carried
	processes map[int]string
	windows   map[uint32]bool
}

func (a *activity) add(e ctl.SessionEvent) {
	e.Time = time.Now().Truncate(time.Millisecond)
	a.events = append(a.events[max(len(a.events)+1-maxSessionEvents, 0):], e)
	a.pending = min(a.pending+1, len(a.events))
}

func (a *activity) takePending() []ctl.SessionEvent {
	a.mu.Lock()
	defer a.mu.Unlock()
	pending := append([]ctl.SessionEvent{}, a.events[len(a.events)-a.pending:]...)
	a.pending = 0
	return pending
}

func (a *activity) started(pid int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.processes = map[int]string{pid: a.command}
	a.add(ctl.SessionEvent{Type: "process_spawn", PID: pid, Info: a.command})
}

// recordProcesses notes what has started or ended since the last look, and returns what runs now.
func (s *slot) recordProcesses() []ctl.Process {
	a := &s.activity
	a.mu.Lock()
	defer a.mu.Unlock()
	running, now := []ctl.Process{}, map[int]string{}
	for _, proc := range s.pane.Processes() {
		command := names.Brief(strings.Join(proc.Argv, " "))
		running, now[proc.PID] = append(running, ctl.Process{PID: proc.PID, PPID: proc.Parent, Name: proc.Name, Command: command}), command
		if _, known := a.processes[proc.PID]; !known {
			a.add(ctl.SessionEvent{Type: "process_spawn", PID: proc.PID, Info: command})
		}
	}
	info := s.pane.Info()
	for pid, command := range a.processes {
		switch _, runs := now[pid]; {
		case runs:
		case pid != info.FirstPID:
			a.add(ctl.SessionEvent{Type: "process_exit", PID: pid, Info: command})
		case info.Exit == nil:
			now[pid] = command // its status is on the way
		case info.Exit.Code == 0:
			a.add(ctl.SessionEvent{Type: "process_exit", PID: pid, Info: command, ExitCode: &info.Exit.Code})
		default:
			a.add(ctl.SessionEvent{Type: "process_crash", PID: pid, Info: crashMessage(*info.Exit), ExitCode: &info.Exit.Code})
		}
	}
	a.processes = now
	return running
}

// crashMessage names the signal also when a shell stood between it and us.
func crashMessage(exit pane.Exit) string {
	if name := unix.SignalName(syscall.Signal(exit.Code - 128)); exit.Signal == 0 && exit.Code > 128 && name != "" {
		return fmt.Sprintf("the program %s, which is how a shell reports %s", exit, name)
	}
	return "the program " + exit.String()
}

func (s *slot) program() ctl.Program {
	info := s.pane.Info()
	p := ctl.Program{Command: s.activity.command, PID: info.PID, Running: !info.Ended}
	if info.Ended {
		if p.ExitCode = &info.Exit.Code; info.Exit.Code != 0 {
			p.ErrorMessage = new(crashMessage(*info.Exit))
		}
	}
	return p
}

// SessionEvents returns what a pane's processes have done.
func (w *Workspace) SessionEvents(_ Call, r ctl.SessionEventsRequest) (ctl.SessionEvents, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.SessionEvents{}, err
	} else if r.Last < 0 {
		return ctl.SessionEvents{}, ctl.InvalidRequest.Errorf("--last cannot be negative")
	}
	s.recordProcesses()
	windows := s.watchWindows()
	defer windows.Close()
	windows.look()

	reply := ctl.SessionEvents{SessionID: w.sessionID(s)}
	s.activity.mu.Lock()
	defer s.activity.mu.Unlock()
	reply.Events = slices.DeleteFunc(slices.Clone(s.activity.events), func(e ctl.SessionEvent) bool {
		return e.Time.Before(r.Since) || !r.Until.IsZero() && e.Time.After(r.Until)
	})
	if r.Last > 0 {
		reply.Events = reply.Events[max(len(reply.Events)-r.Last, 0):]
	}
	return reply, nil
}
