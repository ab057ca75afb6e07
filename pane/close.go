package pane

import (
	"slices"
	"syscall"
	"time"
)

const (
	hangUpGrace = 1500 * time.Millisecond
	killRounds  = 5
	killGrace   = 100 * time.Millisecond
)

// Close ends the panes' programs and their descendants, with a hang-up and
// then a kill, and returns when they are gone. Panes closed in one call share
// the grace period and the scans of the process table.
func Close(panes ...*Pane) {
	var runs []*run
	for _, p := range panes {
		p.mu.Lock()
		p.closed, runs = true, append(runs, p.runs...)
		p.notify()
		p.mu.Unlock()
	}
	// Look first: a parent's death cuts the line to its children.
	doomed := descendants(panes...)
	signalAll(doomed, syscall.SIGHUP)
	signalAll(doomed, syscall.SIGCONT)
	for _, r := range runs {
		r.close()
	}
	doomed = awaitDeath(doomed, hangUpGrace)
	for range killRounds {
		if doomed = append(doomed, descendants(panes...)...); len(doomed) == 0 {
			return
		}
		signalAll(doomed, syscall.SIGKILL)
		doomed = awaitDeath(doomed, killGrace)
	}
}

// Detach releases a pane whose program has ended. What that left running in
// the background goes on, as after logging out.
func (p *Pane) Detach() {
	p.mu.Lock()
	p.closed = true
	runs := p.runs
	p.notify()
	p.mu.Unlock()
	for _, r := range runs {
		r.close()
	}
}

// Kill ends the program and its descendants at once. The pane stays readable.
func (p *Pane) Kill() error {
	ended := p.Info().Ended
	signalAll(descendants(p), syscall.SIGKILL)
	if ended {
		return ErrEnded
	}
	return nil
}

func (proc process) alive() bool {
	now, ok := lookUpProcess(proc.pid)
	return ok && now.started == proc.started
}

func signalAll(procs []process, signal syscall.Signal) {
	for _, proc := range procs {
		if proc.alive() {
			_ = syscall.Kill(proc.pid, signal) // it may have just ended, or changed user
		}
	}
}

// awaitDeath returns those still alive after limit. It has to poll: only a parent is told of an exit.
func awaitDeath(procs []process, limit time.Duration) []process {
	deadline := time.Now().Add(limit)
	for delay := time.Millisecond; ; delay = min(2*delay, 20*time.Millisecond) {
		procs = slices.DeleteFunc(procs, func(proc process) bool { return !proc.alive() })
		if len(procs) == 0 || time.Now().After(deadline) {
			return procs
		}
		time.Sleep(delay)
	}
}
