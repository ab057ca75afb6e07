package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/pane"
)

const maxPanes = 4096

var errStopping = ctl.ServerNotRunning.Errorf("the server is stopping")

// An opening is a pane that is to be opened.
type opening struct {
	id      string
	start   ctl.Start
	plan    launch.Plan
	worker  *team.Worker // if it is one
	screen  []byte       // what it showed before a reboot, if that was saved
	session string       // its command, if it is one

	// It goes in a tab of its own, unless it has an anchor or replaces a pane.
	anchor    *slot
	direction string
	percent   int
	replaces  *slot
}

// NewTab opens a pane in a background tab.
func (w *Workspace) NewTab(call Call, r ctl.NewTabRequest) (ctl.NewPane, error) {
	w.forgetClosed(r.Name)
	o, err := w.prepare(call, names.NewID(), r.Start)
	if err != nil {
		return ctl.NewPane{}, err
	}
	return w.openAndReply(o, ctl.NewTabFailed)
}

// Split opens a pane beside another.
func (w *Workspace) Split(call Call, r ctl.SplitRequest) (ctl.NewPane, error) {
	w.forgetClosed(r.Name)
	anchor, err := w.lookUp(r.PaneID)
	if err := cmp.Or(err, ctl.CheckChoices(r), checkPercent(r.Percent)); err != nil {
		return ctl.NewPane{}, err
	}
	if r.Directory == "" && r.User == "" {
		call.Directory = anchor.pane.Directory()
	}
	o, err := w.prepare(call, names.NewID(), r.Start)
	if err != nil {
		return ctl.NewPane{}, err
	}
	o.anchor = anchor
	o.direction = r.Direction
	o.percent = r.Percent
	return w.openAndReply(o, ctl.SplitFailed)
}

// openAndReply fails with code if the program cannot start.
func (w *Workspace) openAndReply(o opening, code ctl.Code) (ctl.NewPane, error) {
	s, err := w.open(o)
	if err != nil {
		return ctl.NewPane{}, failure.WithCode(code, err)
	}
	return ctl.NewPane{PaneID: s.id, PID: s.pane.Info().FirstPID}, nil
}

// prepare checks a request, and works out what it runs.
func (w *Workspace) prepare(call Call, id string, start ctl.Start) (opening, error) {
	base, err := w.baseProgram(call, start)
	if err != nil {
		return opening{}, err
	}
	return w.openingFor(id, base, start), nil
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

func (w *Workspace) openingFor(id string, base pane.Program, start ctl.Start) opening {
	return opening{id: id, start: start, plan: w.launcher.Plan(id, base, start)}
}

// open reserves a pane's id and name, starts its program with no lock held, and commits.
// An error with no code is the program's.
func (w *Workspace) open(o opening) (*slot, error) {
	s := w.newSlot(o)
	if err := w.reserve(s, o); err != nil {
		return nil, err
	}
	defer w.settle(s)
	if err := w.start(s, o); err != nil {
		return nil, err
	}
	return s, w.commit(func() error { return w.install(s, o) })
}

// reserve refuses what cannot open before anything runs, and gives the slot its first size.
func (w *Workspace) reserve(s *slot, o opening) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopping {
		return errStopping
	}
	if s.name != "" {
		if err := w.checkName(s.name, s.id); err != nil {
			return err
		}
	}
	if o.replaces != nil {
		s.room = o.replaces.room
	} else {
		spot, err := w.spotFor(o)
		if err != nil {
			return err
		}
		if len(w.slots)+len(w.starting) >= maxPanes {
			return ctl.LimitExceeded.Errorf("%d panes are open, which is the most; close some", maxPanes)
		}
		s.room.cols, s.room.rows = tabs.SizeIn(spot.Box)
	}
	w.beginStart(s)
	return nil
}

// spotFor chooses a place for a new pane. The lock is held.
func (w *Workspace) spotFor(o opening) (tabs.Spot, error) {
	if o.anchor != nil {
		if w.slots[o.anchor.id] == nil {
			return tabs.Spot{}, failure.PaneNotFound(o.anchor.id)
		}
		return w.tabs.SpotBeside(o.anchor.id, layout.Direction(o.direction), o.percent)
	}
	area := w.viewers.Outlook().Area
	willBeShown := area.W > 0 && len(w.slots) == 0
	if willBeShown {
		return tabs.OwnTab(area), nil
	}
	return tabs.OwnTab(tabs.UnviewedArea), nil
}

// install puts a pane whose program has started in its place. It runs in a commit.
func (w *Workspace) install(s *slot, o opening) error {
	old := o.replaces
	switch {
	case w.stopping:
		return errStopping
	case old != nil && old.closed:
		return failure.PaneNotFound(old.id)
	case old != nil:
		s.room = old.room
		s.seat.Succeed(old.seat, o.worker)
		old.vacated.Store(true)
		if o.worker != nil {
			old.resumedAs.Store(s)
		}
		w.retire(old)
		w.endPrograms(old)
	default:
		spot, err := w.spotFor(o)
		if err != nil {
			// Its place went while it started. Ending a program that may have begun its work would be worse.
			spot = tabs.OwnTab(tabs.UnviewedArea)
		}
		w.tabs.Place(s.id, spot)
		s.seat.Open(o.worker)
	}
	w.admit(s, o.start)
	return nil
}
