package pane

// What becomes of the terminal when a job dies or stops.

import (
	"errors"
	"maps"
	"syscall"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

// jobModes has the input modes that would garble another program's input, by the process group that asked for them.
// A shell's marks undo those too, but many shells send none, and none gives them back to a job that goes on.
type jobModes struct {
	Asked  map[int]vt.InputModes `json:",omitempty"`
	Holder int                   `json:",omitempty"` // whose are in force
}

func isGone(group int) bool { return errors.Is(syscall.Kill(-group, 0), syscall.ESRCH) }

func isStopped(group int) bool {
	leader, _ := proc.LookUp(group)
	return leader.Stopped
}

// noteModeRequest follows output that set or reset such a mode. The pane is locked.
func (p *Pane) noteModeRequest(r *run) {
	group, before := r.foreground(), maps.Clone(p.jobs.Asked)
	maps.DeleteFunc(p.jobs.Asked, func(other int, _ vt.InputModes) bool { return other == group || !isStopped(other) })
	p.jobs.Holder = 0
	// The pane's own program is there for as long as the terminal is.
	if modes := p.term.InputModes(); modes.Intrusive() && group != r.child.PID {
		p.jobs.Asked = withEntry(p.jobs.Asked, group, modes)
		p.jobs.Holder = group
	}
	if !maps.Equal(before, p.jobs.Asked) {
		p.keepState()
	}
}

func withEntry(all map[int]vt.InputModes, group int, modes vt.InputModes) map[int]vt.InputModes {
	if all == nil {
		all = map[int]vt.InputModes{}
	}
	all[group] = modes
	return all
}

// modesForInput returns those of whatever would read it. The pane is locked.
func (p *Pane) modesForInput(r *run) vt.InputModes {
	if len(p.jobs.Asked) > 0 {
		p.followJobs(r)
	}
	modes := p.term.InputModes()
	modes.LineMode = modes.Intrusive() && r.isInLineMode()
	return modes
}

func (p *Pane) followJobs(r *run) {
	group, holder, now := r.foreground(), p.jobs.Holder, p.term.InputModes()
	asked, hasAsked := p.jobs.Asked[group]
	switch {
	case hasAsked && (holder != group || !now.Intrusive()):
		p.jobs.Holder = group
		p.change(mark{Modes: &asked})
	case holder == 0 || holder == group:
	case isGone(holder) || isStopped(holder):
		p.jobs.Holder = 0
		// A line editor has set these for itself by now.
		harmless := vt.InputModes{AppCursor: now.AppCursor, AppKeypad: now.AppKeypad, BracketedPaste: now.BracketedPaste}
		if r.isInLineMode() {
			harmless = vt.InputModes{}
		}
		p.change(mark{Modes: &harmless})
	}
	maps.DeleteFunc(p.jobs.Asked, func(other int, _ vt.InputModes) bool { return other != p.jobs.Holder && isGone(other) })
}

// continueIfStopped is for the pane's own program, which has no shell to continue it.
func (p *Pane) continueIfStopped(r *run) {
	defer p.contain()
	p.mu.Lock()
	defer p.mu.Unlock()
	if !r.exited && !r.heldStill && isStopped(r.child.PID) {
		_ = syscall.Kill(-r.child.PID, syscall.SIGCONT) // it may have been killed
	}
}

// noteSignal keeps continueIfStopped from undoing a stop that was asked for.
func (p *Pane) noteSignal(group int, signal syscall.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stops := signal == syscall.SIGSTOP || signal == syscall.SIGTSTP
	if r := p.current(); group == r.child.PID && (stops || signal == syscall.SIGCONT) {
		r.heldStill = stops
		p.keepState()
	}
}
