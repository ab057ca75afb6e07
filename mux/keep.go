package mux

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/vt"
)

// What the workspace leaves with the keeper, for the next server. recover.go reads it.
//
// It is written just before anyone outside could learn of a change: ahead of a reply, a frame, an agent's
// input, or the end of a program. A change that was never written was never seen, and happens again:
// output is replayed, the keeper still has the exit, and a hook that got no reply is sent again.

type keeping struct {
	changed atomic.Bool // the tables may be out of date; it is set before the change can be seen

	writing    sync.Mutex // held from a capture until it is written
	workspace  kept.Table[keptWorkspace]
	tabs       kept.Table[keptTab]
	slots      kept.Table[keptSlot]
	activities kept.Table[*activity.Kept]
	closed     kept.Table[keptClosed]
}

func newKeeping() *keeping {
	k := &keeping{}
	k.workspace.Kind = "workspace"
	k.tabs.Kind = "tab"
	k.slots.Kind = "slot"
	k.activities.Kind = "activity"
	k.closed.Kind = "closed"
	return k
}

type keptWorkspace struct {
	WindowID, ActiveTab string
	LastUsed            string
	Projects            []tabs.SavedProject
	Recent              tabs.Recent
	Host                vt.Host
	RestoreProblem      string
	Logins              launch.Logins
}

// A keptTab names the one before it, so that opening or closing a tab rewrites no more than its neighbour.
type keptTab struct {
	tabs.SavedTab[string]
	After string
}

type keptSlot struct {
	Token, Seat                      string
	Name, Shell, User, Encoding      string
	ShellArgs                        []string
	Label, Origin, Lead              string
	Keep, Session, CloseOnExit       bool
	IsPopup, Restored, StaysIfFailed bool
	Cols, Rows                       int // if pinned
	Command, Dir                     string
	Checkout                         repo.Checkout
	Idle                             bool
	Deadline                         time.Time
}

type keptClosed struct {
	Number, PID, Code int
	Name              string
	Content           ctl.Content
}

func (w *Workspace) markUnkept() { w.keeping.changed.Store(true) }

// keep brings the keeper's records up to date. No lock of the workspace's or the team's may be held.
func (w *Workspace) keep() {
	if w.opts.Keeper == nil {
		return
	}
	w.keeping.writing.Lock()
	defer w.keeping.writing.Unlock()
	changes := kept.Records{}
	w.locked(func() {
		if w.keeping.changed.Swap(false) {
			w.updateTables(changes)
		}
		w.alerts.Keep(changes) // before the events, so that its cursor is never ahead of them
		w.team.Keep(changes)
	})
	if len(changes) > 0 {
		w.opts.Keeper.Write(changes)
	}
}

// updateTables is called under the lock.
func (w *Workspace) updateTables(changes kept.Records) {
	saved := tabs.Save(w.cursor, func(id string) *string { return &id })
	allTabs, after := map[string]keptTab{}, ""
	for _, t := range saved.Tabs {
		allTabs[t.ID] = keptTab{SavedTab: t, After: after}
		after = t.ID
	}
	slots, activities := map[string]keptSlot{}, map[string]*activity.Kept{}
	for id, s := range w.slots {
		slots[id] = s.kept()
		activities[id] = s.activity.Kept()
	}
	closed := map[string]keptClosed{}
	for _, p := range w.closedPanes {
		closed[p.content.PaneID] = keptClosed{Number: p.number, PID: p.pid, Code: p.code, Name: p.name, Content: p.content}
	}
	k := w.keeping
	k.workspace.Update(changes, map[string]keptWorkspace{"": {
		WindowID: w.tabs.Default().ID(), ActiveTab: saved.ActiveTab, Projects: saved.Projects, Recent: w.cursor.Recent(),
		LastUsed: w.lastUsed, Host: *w.host, RestoreProblem: w.restoreProblem, Logins: w.logins,
	}})
	k.tabs.Update(changes, allTabs)
	k.slots.Update(changes, slots)
	k.activities.Update(changes, activities)
	k.closed.Update(changes, closed)
}

func (s *slot) kept() keptSlot {
	k := keptSlot{
		Token: s.pane.Token(), Seat: s.seat.Key(), Name: s.name, User: s.user, Encoding: s.encoding, Label: s.label, Origin: s.origin,
		Lead: s.lead, StaysIfFailed: s.staysIfFailed,
		Keep: s.keep, Session: s.session, CloseOnExit: s.closeOnExit, IsPopup: s.isPopup, Restored: s.restored, Cols: s.pinned.cols, Rows: s.pinned.rows,
		Command: s.seen.command, Dir: s.seen.dir, Checkout: s.seen.checkout, Idle: s.seen.idle, Deadline: s.deadline,
	}
	if s.shell != nil {
		k.Shell, k.ShellArgs = s.shell[0], s.shell[1:]
	}
	return k
}

// HandOver leaves all that is left, queued input included, to the next server. The process must then exit.
func (w *Workspace) HandOver() {
	w.stopAlerts()
	w.keep()
	w.saver.Flush()
	for _, s := range w.allSlots() {
		s.pane.HandOver()
	}
}

const keeperLost = "the keeper was killed, so programs now end with this server, and those that are running will have no exit status; " +
	"when their work is done, `mytty server restart --layout-only` brings a keeper back"

func (w *Workspace) keeperProblem() string {
	if w.opts.Keeper != nil && w.opts.Keeper.PID() == 0 {
		return keeperLost
	}
	return ""
}

func (w *Workspace) watchKeeper() {
	<-w.opts.Keeper.Lost()
	var isExpected bool
	w.locked(func() { isExpected = w.stopping })
	if !isExpected {
		w.warn(keeperLost)
	}
}
