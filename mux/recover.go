package mux

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/pane"
)

// recover takes over the workspace that the last server left with the keeper, whose programs
// still run. Nothing else has the workspace yet, and no pane reads until resume.
func (w *Workspace) recover(old keptWorkspace, all kept.Records) {
	w.restoreProblem = old.RestoreProblem
	old.Host.Version = ctl.Version
	w.host = &old.Host
	if old.Logins != nil {
		w.logins = old.Logins
	}
	records := w.keeping.slots.Load(all)
	slots, seats := map[string]*slot{}, map[string]*team.Seat{}
	for id, record := range records {
		s := record.slot(id)
		s.seat = w.team.NewSeat(id, terminal{w, s})
		slots[id] = s
		seats[record.Seat] = s.seat
	}
	w.team.Recover(all, seats)
	activities := w.keeping.activities.Load(all)
	w.inParallel(slices.Collect(maps.Values(slots)), func(s *slot) {
		w.recoverPane(s, records[s.id].Token, activities[s.id])
	})

	w.mu.Lock()
	defer w.mu.Unlock()
	w.recoverTabs(old, all, slots)
	w.cursor.Recall(old.Recent)
	w.lastUsed = old.LastUsed
	w.left = leftOff{client: old.LastUsed, pane: w.cursor.Focused()}
	w.recovered = maps.Clone(w.slots)
	w.guard.After(lingerTime, "letting go of closed panes", func() { w.locked(func() { w.recovered = nil }) })
	w.closedPanes = recoverClosed(w.keeping.closed.Load(all))
}

func (k keptSlot) slot(id string) *slot {
	s := &slot{
		id: id, name: k.Name, user: k.User, encoding: k.Encoding, keep: k.Keep, session: k.Session,
		label: k.Label, origin: k.Origin, isPopup: k.IsPopup, restored: k.Restored, lead: k.Lead, staysIfFailed: k.StaysIfFailed,
		pinned: dimensions{k.Cols, k.Rows}, closeOnExit: k.CloseOnExit, deadline: k.Deadline,
		seen:    sighting{command: k.Command, dir: k.Dir, checkout: k.Checkout, idle: k.Idle},
		settled: make(chan struct{}),
	}
	if k.Shell != "" {
		s.shell = append([]string{k.Shell}, k.ShellArgs...)
	}
	close(s.settled)
	return s
}

// recoverPane leaves the slot unopened if it fails.
func (w *Workspace) recoverPane(s *slot, token string, record *activity.Kept) {
	opts := w.paneOptions(s)
	opts.Host = *w.host
	opts.Program.Encoding = encodings[s.encoding]
	p, err := pane.Recover(token, s.seat.Heard(), opts)
	if err != nil {
		w.opts.Log.Warn("cannot take over a pane, so it is closed", "pane", s.id, "error", err)
		return
	}
	info := p.Info()
	s.pane = p
	s.firstPID = info.FirstPID
	s.progress = info.Progress
	s.frozen = frozenSize(p)
	s.activity = activity.Recover(p, record, w.markUnkept)
	s.fitted = fitting{size: dimensions{info.Cols, info.Rows}, host: w.host}
	s.wanted.Store(new(s.fitted))
	s.opened = true
}

// recoverTabs puts the slots that have opened in their places. The lock is held.
func (w *Workspace) recoverTabs(old keptWorkspace, all kept.Records, slots map[string]*slot) {
	following := map[string]keptTab{}
	for _, t := range w.keeping.tabs.Load(all) {
		following[t.After] = t
	}
	saved := tabs.Saved[string]{ActiveTab: old.ActiveTab, Projects: old.Projects}
	for t, isThere := following[""]; isThere; t, isThere = following[t.ID] {
		saved.Tabs = append(saved.Tabs, t.SavedTab)
	}
	var placed []string
	tabs.Restore(w.cursor, saved, func(id *string) string {
		placed = append(placed, *id)
		return *id
	})
	for _, id := range placed {
		if slots[id] == nil || !slots[id].opened {
			w.tabs.Remove(id)
		}
	}
	for id, s := range slots {
		if !s.opened {
			s.seat.Abandon()
			continue
		}
		if w.tabs.TabOf(id) == nil { // its tab's record was damaged
			w.tabs.Place(id, tabs.OwnTab(w.tabs.Default(), tabs.UnviewedArea))
		}
		w.slots[id] = s
	}
}

func recoverClosed(records map[string]keptClosed) (all closedPanes) {
	for _, k := range records {
		all = append(all, closedPane{number: k.Number, name: k.Name, pid: k.PID, code: k.Code, content: k.Content})
	}
	slices.SortFunc(all, func(a, b closedPane) int { return cmp.Compare(a.number, b.number) })
	return all
}

// resume acts on what happened while no server ran. Each hook that is waiting
// brings on what its pane had printed by then, and exits come last.
func (w *Workspace) resume() {
	slots := w.allSlots()
	w.followViewers()
	if w.opts.BeforeResume != nil {
		w.opts.BeforeResume(w)
	}
	w.inParallel(slots, func(s *slot) { s.pane.TellMissed(time.Now()) })
	for _, s := range slots {
		s.pane.Resume()
		s.seat.Resume()
		w.whileOpen(s, func() { w.armTimeLimit(s) })
	}
}

// closeUnclaimed ends the programs that the last server was opening or closing when it died.
func (w *Workspace) closeUnclaimed() {
	var recovered []*pane.Pane
	for _, s := range w.allSlots() {
		recovered = append(recovered, s.pane)
	}
	if unclaimed := w.opts.Keeper.Unclaimed(recovered); len(unclaimed) > 0 {
		w.locked(func() { w.inBackground("closing panes", func() { pane.Close(unclaimed...) }) })
	}
}

// inParallel returns when f has run for each slot.
func (w *Workspace) inParallel(slots []*slot, f func(*slot)) {
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, s := range slots {
		turns <- struct{}{}
		w.guard.Go("taking over a pane", func() {
			defer func() { <-turns }()
			f(s)
		})
	}
	for range cap(turns) {
		turns <- struct{}{}
	}
}
