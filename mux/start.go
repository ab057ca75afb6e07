package mux

// A slot's life until it is open: newSlot, beginStart, start, admit, settle.

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/descriptors"
	"github.com/mytty-go/mytty/mux/internal/disk"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// paneReserve is the descriptors that panes leave for clients, who may have come to close some.
const paneReserve = 32

var errNoDescriptors = ctl.LimitExceeded.Errorf("the server is out of file descriptors; close some panes, or start it under a higher `ulimit -n`")

func (w *Workspace) newSlot(o opening) *slot {
	program := o.plan.Program
	s := &slot{
		id: o.id, name: o.start.Name, shell: o.plan.Shell, user: o.start.User, keep: o.start.Keep,
		isPopup: o.isPopup, label: o.label, origin: o.origin, restored: o.restored, lead: o.start.LeadPaneID,
		session:     o.session != "",
		encoding:    nameOf(program.Encoding),
		pinned:      dimensions{o.start.Cols, o.start.Rows},
		closeOnExit: o.plan.Shell != nil && !o.start.Keep || o.isPopup,
		seen:        sighting{command: commandName(program.Argv), dir: program.Dir, checkout: repo.Of(program.Dir), idle: program.Prompts},
		settled:     make(chan struct{}),
	}
	s.seat = w.team.NewSeat(s.id, terminal{w, s})
	return s
}

// beginStart takes a slot's id and name, and fixes what its terminal starts with. The lock is held.
// The caller must settle the slot.
func (w *Workspace) beginStart(s *slot) {
	w.starting[s.id] = s
	w.unsettled.Add(1)
	s.fitted = fitting{size: s.size(), host: w.host}
}

// start starts a slot's program, with no lock held.
func (w *Workspace) start(s *slot, o opening) (err error) {
	if !descriptors.Spare(paneReserve) {
		return errNoDescriptors
	}
	opts := w.paneOptions(s)
	opts.Program, opts.Then, opts.History, opts.Screen = o.plan.Program, o.plan.Then, o.plan.History, o.screen
	opts.MarksDir = o.plan.MarksDir
	opts.Cols, opts.Rows, opts.Host = s.fitted.size.cols, s.fitted.size.rows, *s.fitted.host
	s.pane, err = pane.Start(opts)
	if errors.Is(err, pane.ErrNoDescriptors) {
		return errNoDescriptors
	}
	if errors.Is(err, pane.ErrNoPTY) {
		return ctl.LimitExceeded.Errorf("%v; close some panes, or raise the system's limit", err)
	}
	if err != nil {
		return err
	}
	s.firstPID = s.pane.Info().FirstPID
	s.activity = activity.New(s.pane, cmp.Or(o.session, o.start.Command, names.Brief(strings.Join(o.plan.Program.Argv, " "))), w.markUnkept)
	return nil
}

// paneOptions returns what ties a pane to its slot.
func (w *Workspace) paneOptions(s *slot) pane.Options {
	// The program may print or end at once. News of it waits until it has its place.
	onceOpen := func(tell func()) {
		<-s.settled
		if s.opened {
			tell()
		}
	}
	var forOldOutput pane.Disk
	if w.opts.StateDir != "" {
		forOldOutput = disk.Folder{Path: w.opts.StateDir, Reserve: paneReserve}
	}
	return pane.Options{
		Disk:             forOldOutput,
		Keeper:           w.opts.Keeper,
		BeforeCheckpoint: w.keep,
		OnEventAt:        func(e vt.Event, at pane.Position) { onceOpen(func() { w.onPaneEvent(s, e, at) }) },
		OnCommand:        func(c pane.Command, at pane.Position) { onceOpen(func() { s.seat.CommandFinished(c, at) }) },
		OnExit:           func(exit pane.Exit, ended bool) { onceOpen(func() { w.onExit(s, exit, ended) }) },
		OnActivity:       func() { onceOpen(func() { w.onActivity(s) }) },
		OnPanic:          func(value any, stack []byte) { w.guard.Report("pane "+s.id, value, stack) },
	}
}

// admit makes a slot that has its place in a tab one of the workspace's. It runs in a commit.
func (w *Workspace) admit(s *slot, start ctl.Start) {
	w.slots[s.id] = s
	s.opened = true
	s.seat.SetProject(jobProject(w.tabs.TabOf(s.id).Project()))
	w.refit(s)
	w.closedPanes.forgetName(s.name)
	w.closedPanes.forgetPID(s.firstPID)
	w.casualties.dropOld()
	if start.KillAfterSeconds > 0 {
		s.deadline = time.Now().Add(duration(start.KillAfterSeconds))
		w.armTimeLimit(s)
	}
}

// settle ends a slot's start, however it went. A program that got no place is ended.
func (w *Workspace) settle(s *slot) {
	defer w.unsettled.Done()
	w.locked(func() { delete(w.starting, s.id) })
	close(s.settled)
	if !s.opened && s.pane != nil {
		pane.Close(s.pane)
	}
}
