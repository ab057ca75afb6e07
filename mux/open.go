package mux

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/descriptors"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const (
	maxPanes = 4096
	// paneReserve is the descriptors that panes leave for clients, who may have come to close some.
	paneReserve = 32
)

// NewTab opens a pane in a background tab.
func (w *Workspace) NewTab(call Call, r ctl.NewTabRequest) (ctl.NewPane, error) {
	return w.openFor(call, r.Start, nil, "", ctl.NewTabFailed)
}

// Split opens a pane beside another.
func (w *Workspace) Split(call Call, r ctl.SplitRequest) (ctl.NewPane, error) {
	anchor, err := w.lookUp(r.PaneID)
	if err = cmp.Or(err, ctl.CheckChoices(r)); err != nil {
		return ctl.NewPane{}, err
	}
	if r.Directory == "" && r.User == "" {
		call.Directory = anchor.pane.Directory()
	}
	return w.openFor(call, r.Start, anchor, r.Direction, ctl.SplitFailed)
}

func (w *Workspace) openFor(call Call, start ctl.Start, anchor *slot, direction string, code ctl.Code) (ctl.NewPane, error) {
	program, err := w.baseProgram(call, start)
	if err != nil {
		return ctl.NewPane{}, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	s := &slot{id: names.NewID()}
	if err := w.open(s, program, start, anchor, direction, nil); err != nil {
		if !errors.As(err, new(*ctl.Error)) {
			err = code.Errorf("%v", err)
		}
		return ctl.NewPane{}, err
	}
	return ctl.NewPane{PaneID: s.id, PID: s.pane.Info().FirstPID}, nil
}

// baseProgram checks a request, and returns the directory, user and environment that it asks for.
func (w *Workspace) baseProgram(call Call, start ctl.Start) (pane.Program, error) {
	dir := call.Directory
	startsAtOwnHome := start.User != "" && start.Directory == ""
	if startsAtOwnHome {
		dir = ""
	}
	return launch.Base(start, w.team.UserEnv(w.callerOf(call)), dir)
}

// open starts a pane in s and places it. An error that is not a *ctl.Error is the program's.
func (w *Workspace) open(s *slot, program pane.Program, start ctl.Start, anchor *slot, direction string, worker *team.Worker) error {
	switch {
	case len(w.slots) >= maxPanes:
		return ctl.LimitExceeded.Errorf("%d panes are open, which is the most; close some", maxPanes)
	case anchor != nil && anchor.tab == nil:
		return failure.PaneNotFound(anchor.id)
	case start.Name != "":
		if err := w.checkName(start.Name, nil); err != nil {
			return err
		}
	}
	at, err := w.spotFor(anchor, direction)
	if err != nil {
		return err
	}
	if err := w.start(s, program, start, at.box); err != nil {
		return err
	}
	w.slots[s.id] = s
	w.place(s, at)
	s.seat.Open(worker)
	return nil
}

// start starts a pane in s, sized for box. Its callbacks wait for the lock, by when s must have a tab.
func (w *Workspace) start(s *slot, program pane.Program, start ctl.Start, box layout.Rect) (err error) {
	if w.stopping {
		return ctl.ServerNotRunning.Errorf("the server is stopping")
	} else if !descriptors.Spare(paneReserve) {
		return ctl.LimitExceeded.Errorf("the server is out of file descriptors; close some panes, or start it under a higher `ulimit -n`")
	}
	plan := w.launcher.Plan(s.id, program, start)
	s.seat = w.team.NewSeat(s.id, terminal{s})
	inner := box.Inner()
	opts := pane.Options{
		Cols: cmp.Or(start.Cols, inner.W, 1), Rows: cmp.Or(start.Rows, inner.H, 1), Program: plan.Program, Then: plan.Then, History: plan.History, Host: w.host,
		OnEvent: func(e vt.Event) {
			w.locked(func() {}) // until it has its place
			w.onPaneEvent(s, e)
		},
		OnExit: func(exit pane.Exit, ended bool) {
			w.locked(func() {})
			s.seat.Exited(exit, ended)
			s.seat.SetTitle(s.pane.Info().Title)
			w.whileOpen(s, func() { w.onExit(s, exit, ended) })
			s.activity.Look()
		},
		OnActivity: func() { w.observe(s) },
		OnPanic:    func(value any, stack []byte) { w.guard.Report("pane "+s.id, value, stack) },
	}
	s.shell = plan.Shell
	if s.pane, err = pane.Start(opts); errors.Is(err, pane.ErrNoPTY) {
		return ctl.LimitExceeded.Errorf("%v; close some panes, or raise the system's limit", err)
	} else if err != nil {
		return err
	}
	s.name, s.command, s.dir, s.user = start.Name, commandName(opts.Program.Argv), program.Dir, start.User
	s.activity = activity.New(s.pane, cmp.Or(start.Command, names.Brief(strings.Join(opts.Program.Argv, " "))))
	s.idle = start.Command == "" && s.shell != ""
	s.pinned, s.keep, s.closeOnExit = layout.Rect{W: start.Cols, H: start.Rows}, start.Keep, len(start.Argv) == 0 && !start.Keep
	if start.KillAfterSeconds > 0 {
		s.killTimer = w.guard.After(duration(start.KillAfterSeconds), "a pane's time limit", func() {
			w.locked(func() { s.closeOnExit = false }) // the outcome stays readable
			_ = s.pane.Kill()
		})
	}
	return nil
}

func (w *Workspace) openWorker(worker *team.Worker, id string, anchor *slot, direction string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.open(&slot{id: id}, worker.Base, worker.Start, anchor, direction, worker)
}

// replaceByWorker starts a worker that takes over the id, name and place of old.
func (w *Workspace) replaceByWorker(old *slot, worker *team.Worker) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	s, start, t := &slot{id: old.id}, worker.Start, old.tab
	if t == nil {
		return failure.PaneNotFound(old.id)
	}
	start.Name, start.Cols, start.Rows = old.name, old.pinned.W, old.pinned.H
	if err := w.start(s, worker.Base, start, t.boxOf(old)); err != nil {
		return err
	}
	w.slots[s.id], s.tab, old.tab = s, t, nil
	for _, holder := range []**slot{&t.focus, &t.last} {
		if *holder == old {
			*holder = s
		}
	}
	s.seat.Succeed(old.seat, worker)
	w.closers.Go(func() { w.closePanes(old.pane) })
	w.arrange(t)
	return nil
}
