package mux

import (
	"cmp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/pane"
)

// onExit follows the end of a pane's program. Ended means that no other follows it.
func (w *Workspace) onExit(s *slot, exit pane.Exit, ended bool) {
	defer s.activity.Look()
	info := s.pane.Info()
	s.seat.Exited(exit, ended)
	s.seat.SetTitle(info.Title, pane.Position{})
	if !ended {
		// The limit was the command's. The shell that takes over has none.
		w.locked(s.cancelTimeLimit)
		w.markUnkept()
		w.touch()
		return
	}
	last := terminal{w, s}.Content()
	frozen := frozenSize(s.pane)
	w.noteProgress(s)
	_ = w.commit(func() error {
		s.exit = &exit
		s.frozen = frozen
		if s.closed || !s.closesAfter(exit) {
			return nil
		}
		if exit.Code != 0 && s.isPopup {
			w.reportPopup(s, exit, last.Text)
		} else if exit.Code != 0 {
			w.noteCasualty(s)
		}
		w.removeEnded(s, last)
		return nil
	})
}

// frozenSize returns the size of a pane that has ended on the alternate screen. A resize would crop that, and nothing would draw it again.
func frozenSize(p *pane.Pane) dimensions {
	if !p.Info().Ended {
		return dimensions{}
	}
	if last := p.Glance(); last.Alternate {
		return dimensions{last.Cols, len(last.Lines)}
	}
	return dimensions{}
}

func (s *slot) closesAfter(exit pane.Exit) bool {
	return s.closeOnExit && (exit.Code == 0 || !s.staysIfFailed)
}

// removeEnded removes a pane whose program has ended, and leaves what that started. It runs in a commit.
func (w *Workspace) removeEnded(s *slot, last ctl.Content) {
	w.closedPanes.add(closedPane{name: s.name, pid: s.firstPID, code: s.exit.Code, content: last})
	w.remove(s)
	w.inBackground("releasing a pane", func() {
		s.seat.KeepScreen()
		w.keep()
		s.pane.Detach()
	})
}

func (w *Workspace) keepPane(_ Call, r ctl.KeepPaneRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.PaneID)
	if err := cmp.Or(err, ctl.CheckChoices(r)); err != nil {
		return ctl.OK{}, err
	}
	var closesNow bool
	w.whileOpen(s, func() {
		s.closeOnExit = r.When != "always"
		s.staysIfFailed = r.When == "failed"
		closesNow = s.exit != nil && s.closesAfter(*s.exit)
		w.markUnkept()
	})
	if !closesNow {
		return ctl.OK{}, nil
	}
	last := terminal{w, s}.Content()
	return ctl.OK{}, w.commit(func() error {
		if !s.closed && !s.replacing {
			w.removeEnded(s, last)
		}
		return nil
	})
}

// armTimeLimit is called under the lock.
func (w *Workspace) armTimeLimit(s *slot) {
	if !s.deadline.IsZero() {
		s.killTimer = w.guard.After(time.Until(s.deadline), "a pane's time limit", func() { w.onTimeLimit(s) })
	}
}

// onTimeLimit carries out --kill-after.
func (w *Workspace) onTimeLimit(s *slot) {
	var stillApplies bool
	w.locked(func() {
		stillApplies = s.killTimer != nil
		if stillApplies {
			s.closeOnExit = false // the outcome stays readable
		}
	})
	if stillApplies {
		w.markUnkept()
		w.keep()
		s.pane.KillFirst()
	}
}

func (s *slot) cancelTimeLimit() {
	s.deadline = time.Time{}
	if s.killTimer != nil {
		s.killTimer.Stop()
		s.killTimer = nil
	}
}

// retire ends a slot, whose id may live on in another. It runs in a commit.
func (w *Workspace) retire(s *slot) {
	s.cancelTimeLimit()
	s.closed = true
	delete(w.slots, s.id)
}

// remove takes a pane out of the workspace. Its program is the caller's to end. It runs in a commit.
func (w *Workspace) remove(s *slot) {
	s.seat.Close()
	w.tabs.Remove(s.id)
	w.retire(s)
	w.screens.Changed()
}

// close removes panes at once and ends their programs in the background. It runs in a commit.
func (w *Workspace) close(slots ...*slot) (gone <-chan struct{}) {
	return w.closeBy(pane.Close, slots)
}

func (w *Workspace) closeBy(end func(...*pane.Pane), slots []*slot) (gone <-chan struct{}) {
	for _, s := range slots {
		w.remove(s)
	}
	return w.endProgramsBy(end, slots)
}

func (w *Workspace) endPrograms(slots ...*slot) (gone <-chan struct{}) {
	return w.endProgramsBy(pane.Close, slots)
}

func (w *Workspace) endProgramsBy(end func(...*pane.Pane), slots []*slot) (gone <-chan struct{}) {
	return w.inBackground("closing panes", func() {
		panes := make([]*pane.Pane, len(slots))
		for i, s := range slots {
			s.seat.KeepScreen()
			panes[i] = s.pane
		}
		w.keep()
		end(panes...)
	})
}

// inBackground runs f without the lock, which is held now, and has Stop wait for it.
func (w *Workspace) inBackground(what string, f func()) (done <-chan struct{}) {
	finished := make(chan struct{})
	w.unsettled.Add(1)
	w.guard.Go(what, func() {
		defer w.unsettled.Done()
		defer close(finished)
		f()
	})
	return finished
}

// ClosePane returns once a pane's program and its descendants are gone.
func (w *Workspace) ClosePane(call Call, r ctl.ClosePaneRequest) (ctl.OK, error) {
	target := w.resolve(r.PaneID)
	return w.closeFor(call, func() ([]*slot, error) {
		s, err := w.find(target)
		return []*slot{s}, err
	})
}

// closeFor closes the panes that pick returns, which runs in a commit. A program's call returns when their
// programs and all descendants are gone. A person's hangs up, as closing a terminal does, and holds up no typing.
func (w *Workspace) closeFor(call Call, pick func() ([]*slot, error)) (ctl.OK, error) {
	var gone <-chan struct{}
	var incomplete error
	err := w.commit(func() error {
		slots, err := pick()
		switch {
		case err != nil:
			return err
		case viewerOf(call) != nil:
			w.closeBy(pane.HangUp, slots)
		default:
			gone = w.closeBy(func(panes ...*pane.Pane) { incomplete = pane.CloseAndCheck(panes...) }, slots)
		}
		return nil
	})
	if gone != nil {
		<-gone
	}
	if incomplete != nil {
		return ctl.OK{}, ctl.CloseIncomplete.Errorf("the pane is closed, but %v", incomplete)
	}
	return ctl.OK{}, err
}

// Stop closes every pane, refuses new ones, and returns once their programs are gone.
// With keep, the next start restores the workspace as it was; otherwise that one is empty.
func (w *Workspace) Stop(keep bool) {
	w.stopAlerts() // whoever stops the server knows that its agents end
	w.screens.Finish(keep)
	w.saver.Finish(func() (last saved.Workspace) {
		_ = w.commit(func() error {
			w.stopping = true
			if keep {
				last = w.captureAtShutdown()
			}
			w.close(w.ordered()...)
			last.Sequence = w.events.Latest()
			return nil
		})
		return last
	})
	w.unsettled.Wait()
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

// Kill kills a pane's program and its descendants.
func (w *Workspace) Kill(_ Call, r ctl.KillRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	return ctl.OK{}, s.inputError(s.pane.Kill())
}
