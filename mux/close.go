package mux

import (
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/pane"
)

// final is what an exit wait needs of a pane that closed by itself, so that
// sending "exit" and then waiting is no race.
type final struct {
	name    string
	pid     int
	code    int
	content ctl.Content
}

const maxDeparted = 256

func (w *Workspace) onExit(s *slot, exit pane.Exit, ended bool) {
	if ended {
		s.exit = &exit
	}
	if ended && s.closeOnExit {
		if exit.Code != 0 {
			w.beforeDeath()
		}
		info := s.pane.Info()
		w.departed = append(w.departed[max(len(w.departed)+1-maxDeparted, 0):],
			&final{s.name, info.FirstPID, info.Exit.Code, content(s.id, s.pane.Snapshot())})
		w.remove(s)
		w.closers.Go(s.pane.Detach)
	}
	w.touch()
}

func (w *Workspace) findDeparted(target string) *final {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range slices.Backward(w.departed) {
		if strings.EqualFold(f.content.PaneID, target) || f.name == target && target != "" || target == "pid:"+strconv.Itoa(f.pid) {
			return f
		}
	}
	return nil
}

// remove takes a pane out of the workspace. Its program is the caller's to end.
func (w *Workspace) remove(s *slot) {
	if s.killTimer != nil {
		s.killTimer.Stop()
	}
	s.seat.Close()
	w.unplace(s)
	delete(w.slots, s.id)
}

// close removes panes at once and ends their programs in the background.
func (w *Workspace) close(slots ...*slot) (gone <-chan struct{}) {
	panes := make([]*pane.Pane, len(slots))
	for i, s := range slots {
		w.remove(s)
		panes[i] = s.pane
	}
	done := make(chan struct{})
	w.intact = nil
	w.closers.Go(func() {
		defer close(done)
		for _, s := range slots {
			s.seat.KeepScreen()
		}
		w.closePanes(panes...)
	})
	return done
}

func (w *Workspace) closePanes(panes ...*pane.Pane) {
	defer w.guard.Contain("closing panes")
	pane.Close(panes...)
}

// ClosePane returns once a pane's program and its descendants are gone.
func (w *Workspace) ClosePane(_ Call, r ctl.ClosePaneRequest) (ctl.OK, error) {
	var gone <-chan struct{}
	ok, err := w.change(r.PaneID, func(s *slot) error {
		gone = w.close(s)
		return nil
	})
	if err == nil {
		<-gone
	}
	return ok, err
}

// Stop closes every pane, refuses new ones, and returns once their programs are gone.
// With keep, the next start restores the workspace as it was; otherwise that one is empty.
func (w *Workspace) Stop(keep bool) {
	w.saver.Finish(func() (last saved.Workspace) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.stopping = true
		if keep {
			last = w.frozen()
		}
		w.close(w.ordered()...)
		last.Sequence = w.events.Latest()
		w.touch()
		return last
	})
	w.closers.Wait()
}

// Signal signals a pane's foreground job.
func (w *Workspace) Signal(_ Call, r ctl.SignalRequest) (ctl.OK, error) {
	signal := unix.SignalNum("SIG" + strings.TrimPrefix(strings.ToUpper(r.Signal), "SIG"))
	if n, err := strconv.Atoi(r.Signal); err == nil && unix.SignalName(syscall.Signal(n)) != "" {
		signal = syscall.Signal(n)
	}
	if signal == 0 {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("unknown signal %q; use a name such as INT, TERM or KILL", r.Signal)
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	return ctl.OK{}, s.inputError(s.pane.Signal(signal))
}
