package pane

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"
	"weak"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

const (
	hangUpGrace = 1500 * time.Millisecond
	killRounds  = 5
	killGrace   = 100 * time.Millisecond
)

// Close ends the panes' programs and their descendants, with a hang-up and
// then a kill, and returns when they are gone. Panes closed in one call share
// the grace period and the scans of the process table.
func Close(panes ...*Pane) { _ = CloseAndCheck(panes...) }

// CloseAndCheck is Close, with an error that names what may be left running.
func CloseAndCheck(panes ...*Pane) error {
	var runs []*run
	for _, p := range panes {
		runs = append(runs, p.markClosed()...)
		defer p.forget() // last, so that a next server would finish the job
	}
	// Look first: a parent's death cuts the line to its children.
	doomed := descendants(panes...)
	proc.SignalAll(doomed, syscall.SIGHUP)
	proc.SignalAll(doomed, syscall.SIGCONT)
	for _, r := range runs {
		r.child.Close()
	}
	doomed = proc.AwaitDeath(doomed, hangUpGrace)
	for range killRounds {
		doomed = append(doomed, descendants(panes...)...)
		if len(doomed) == 0 {
			break
		}
		proc.SignalAll(doomed, syscall.SIGKILL)
		doomed = proc.AwaitDeath(doomed, killGrace)
	}
	return explainSurvivors(doomed)
}

// explainSurvivors passes over those that a kill has reached, and that are only slow to go.
func explainSurvivors(survivors []proc.Process) error {
	if _, canLook := proc.LookUp(os.Getpid()); !canLook {
		return errors.New("the server has no file descriptor left to look for what it started, which may still run")
	}
	var left []string
	for _, process := range survivors {
		if errors.Is(syscall.Kill(process.PID, 0), syscall.EPERM) {
			left = append(left, fmt.Sprintf("%s (pid %d)", vt.Printable(process.Name), process.PID))
		}
	}
	if left == nil {
		return nil
	}
	slices.Sort(left)
	return fmt.Errorf("it may not end what runs as another user: %s", strings.Join(slices.Compact(left), ", "))
}

// Detach releases a pane whose program has ended. What that left running in
// the background goes on, as after logging out.
func (p *Pane) Detach() {
	for _, r := range p.markClosed() {
		r.child.Close()
	}
	p.forget()
}

// forget lets go of what a closed pane has left with the keeper, and soon of its log.
func (p *Pane) forget() {
	if p.opts.Keeper != nil {
		p.opts.Keeper.forget(p.token)
	}
	if p.log.Log != nil && p.log.End() >= worthResting {
		trimUntilFreed(weak.Make(p), 2*trimAfter)
	}
}

// markClosed ends the pane's waits and refuses more input, and returns the runs to close.
func (p *Pane) markClosed() []*run {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.notify()
	return p.runs
}

// Kill ends the program and its descendants at once. The pane stays readable.
func (p *Pane) Kill() error {
	ended := p.Info().Ended
	proc.SignalAll(descendants(p), syscall.SIGKILL)
	if ended {
		return ErrEnded
	}
	return nil
}

// KillFirst is Kill, unless Options.Then has taken over from the first program.
func (p *Pane) KillFirst() {
	doomed := descendants(p)
	// Asked after the look, since the next program may start during it.
	p.mu.Lock()
	tookOver := len(p.runs) > 1
	p.mu.Unlock()
	if !tookOver {
		proc.SignalAll(doomed, syscall.SIGKILL)
	}
}
