package pane

import (
	"slices"
	"syscall"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
)

// HangUp closes panes as one closes a terminal's window, and returns when their own programs are gone.
// Unlike Close, it leaves running what was started with nohup, setsid or disown.
func HangUp(panes ...*Pane) {
	var programs []proc.Process
	for _, p := range panes {
		program, told := p.toHangUpOn()
		programs = append(programs, program...)
		runs := p.markClosed()
		proc.SignalAll(told, syscall.SIGHUP)
		proc.SignalAll(told, syscall.SIGCONT)
		for _, r := range runs {
			r.child.Close()
		}
		p.forget()
	}
	stubborn := proc.AwaitDeath(programs, hangUpGrace)
	proc.SignalAll(stubborn, syscall.SIGKILL)
	proc.AwaitDeath(stubborn, killGrace)
}

// toHangUpOn returns the pane's own program if that runs, and the processes that get the signal.
// Those are all on its terminal, unless a shell will pass it on to the jobs that it has not disowned.
func (p *Pane) toHangUpOn() (program, told []proc.Process) {
	info, foreground := p.Info(), p.foreground()
	kind := shell.KindOf(proc.Argv(info.PID))
	passesItOn := kind == shell.Bash || kind == shell.Zsh || kind == shell.Fish
	for _, process := range descendants(p) {
		switch {
		case info.Ended || process.Session() != info.PID:
		case process.PID == info.PID:
			program = append(program, process)
			told = append(told, process)
		case !passesItOn || process.Group == foreground:
			told = append(told, process)
		}
	}
	return program, told
}

// ForeseeHangUp returns the processes that HangUp would end, and those that it would leave.
// A job that was only disowned counts among the first, since no other process can tell.
func (p *Pane) ForeseeHangUp() (ends, runsOn []Process) {
	info := p.Info()
	all := descendants(p)
	slices.SortFunc(all, func(a, b proc.Process) int { return a.PID - b.PID })
	for _, process := range all {
		described, isThere := processOf(process)
		outlives := info.Ended || process.Session() != info.PID || process.IgnoresHangUp && process.PID != info.PID
		switch {
		case !isThere:
		case outlives:
			runsOn = append(runsOn, described)
		default:
			ends = append(ends, described)
		}
	}
	return ends, runsOn
}
