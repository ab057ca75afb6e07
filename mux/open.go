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

	// As in a slot.
	label, origin     string
	isPopup, restored bool

	// It goes in a tab of its own in project, unless it has an anchor or replaces a pane.
	project   *tabs.Project
	anchor    *slot
	direction string
	percent   int
	replaces  *slot

	showFor *Viewer // the client that goes there, if any
}

// NewTab opens a pane in a background tab.
func (w *Workspace) NewTab(call Call, r ctl.NewTabRequest) (ctl.NewPane, error) {
	w.forgetClosed(r.Name)
	project, err := w.projectFor(call, r.Project, &r.Directory)
	if err != nil {
		return ctl.NewPane{}, err
	}
	r.Project = ""
	return w.newTabIn(call, project, r.Start)
}

func (w *Workspace) newTabIn(call Call, project *tabs.Project, start ctl.Start) (ctl.NewPane, error) {
	o, err := w.prepare(call, names.NewID(), start)
	if err != nil {
		return ctl.NewPane{}, err
	}
	o.project = project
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
		call.Directory = anchor.directory()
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
	if start.Project != "" {
		return opening{}, ctl.InvalidRequest.Errorf("a project goes with a new tab; this pane is placed by the one that you name")
	}
	base, err := w.baseProgram(call, start)
	if err != nil {
		return opening{}, err
	}
	if start.LeadPaneID != "" {
		lead, err := w.lookUp(start.LeadPaneID)
		if err != nil {
			return opening{}, err
		}
		start.LeadPaneID = lead.id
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
	base, err := launch.Base(start, w.team.UserEnv(w.callerOf(call)), dir)
	if err != nil || start.User != "" {
		return base, err
	}
	return w.asChildOf(call, base), nil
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
	switch {
	case o.anchor == nil:
		return w.ownTab(o), nil
	case w.slots[o.anchor.id] == nil:
		return tabs.Spot{}, failure.PaneNotFound(o.anchor.id)
	case o.isPopup:
		return w.tabs.PopupOver(o.anchor.id), nil
	}
	direction, home := layout.Direction(o.direction), w.tabs.TabOf(o.anchor.id).Project()
	project := cmp.Or(o.project, home)
	mayOverflow := !direction.Valid() && o.percent == 0
	if o.worker != nil && (mayOverflow || project != home) {
		return w.tabs.SpotForWorker(o.anchor.id, project), nil
	}
	return w.tabs.SpotBeside(o.anchor.id, direction, o.percent)
}

func (w *Workspace) ownTab(o opening) tabs.Spot {
	project, area := cmp.Or(o.project, w.tabs.Default()), w.viewers.Outlook().Area
	willBeShown := area.W > 0 && (len(w.slots) == 0 || o.showFor != nil)
	if willBeShown {
		return tabs.OwnTab(project, area)
	}
	return tabs.OwnTab(project, tabs.UnviewedArea)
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
			spot = w.ownTab(o)
		}
		w.tabs.Place(s.id, spot)
		s.seat.Open(o.worker)
	}
	w.admit(s, o.start)
	if o.showFor != nil {
		o.showFor.place().Focus(s.id)
	}
	return nil
}
