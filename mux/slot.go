package mux

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/activity"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// A slot is one program's pane, and what the workspace knows of it. A respawn makes a new slot with the same id.
type slot struct {
	// These do not change once it has opened.
	id       string
	pane     *pane.Pane
	seat     *team.Seat
	activity *activity.Record
	firstPID int
	shell    []string // its interactive shell's arguments, if it has or will have one
	user     string   // whom it runs as, if not us
	encoding string   // of its output, if a session named one
	keep     bool
	session  bool   // started by session exec
	isPopup  bool   // it goes when its program ends
	label    string // the title of the key's command that it runs
	origin   string // the entry of a project file that opened it
	lead     string // the pane that an agent here is listed under, unless its job has one
	restored bool   // it has a shell in place of what ran before a reboot

	settled chan struct{} // closed once it has opened, or failed to
	opened  bool          // which of those
	vacated atomic.Bool   // its program was ended for a respawn or a resume

	resumedAs atomic.Pointer[slot] // the resumed agent that took its place

	wanted  atomic.Pointer[fitting]
	fitting sync.Mutex // held while the pane is told
	fitted  fitting

	// Guarded by the workspace's lock.
	name          string
	room          dimensions // what its tab gives it
	pinned        dimensions // what it has instead, if anything
	frozen        dimensions // or what it ended with, if that must stay
	seen          sighting
	progress      vt.Progress // as last passed on
	exit          *pane.Exit  // set once nothing runs in it
	closeOnExit   bool
	staysIfFailed bool      // all the same
	deadline      time.Time // of --kill-after, if that applies
	killTimer     *time.Timer
	replacing     bool // another program is about to take its place
	closed        bool
}

func (s *slot) size() dimensions { return cmp.Or(s.pinned, s.frozen, s.room) }

// directory returns where a pane that is opened from this one starts.
func (s *slot) directory() string { return s.pane.AsReported(s.pane.Directory()) }

func (s *slot) title() string { return s.titleWith(s.seat.Describe()) }

func (s *slot) titleWith(seat team.Description) string {
	return cmp.Or(s.name, s.label, seat.Title, s.seen.command)
}

// describeSeat adds what the slot knows of its agent.
func (s *slot) describeSeat() team.Description {
	seat := s.seat.Describe()
	if seat.Agent.State != "" && s.lead != s.id {
		seat.Agent.Lead = cmp.Or(seat.Agent.Lead, s.lead)
	}
	return seat
}

// find returns the pane that target names exactly. The lock is held.
func (w *Workspace) find(target string) (*slot, error) {
	if s := w.slots[strings.ToUpper(target)]; s != nil {
		return s, nil
	}
	if target == "" {
		return nil, ctl.InvalidRequest.Errorf("name a pane by its id, its name or pid:N; `mytty-ctl list` shows them")
	}
	for _, s := range w.slots {
		if s.name == target {
			return s, nil
		}
	}
	return nil, failure.PaneNotFound(target)
}

// resolve returns target in a form that find takes, once any pane with that id has finished starting.
// It is called without the lock, since only a pane can say which pid it has now.
func (w *Workspace) resolve(target string) string {
	w.awaitStart(target)
	number, byPID := strings.CutPrefix(target, "pid:")
	if !byPID {
		return target
	}
	pid, _ := strconv.Atoi(number)
	for _, s := range w.allSlots() {
		info := s.pane.Info()
		if info.PID != pid && info.FirstPID != pid {
			continue
		}
		target = s.id
		// An ended program's pid may since have gone to a newer pane's.
		if !info.Ended {
			break
		}
	}
	return target
}

// awaitStart lets a pane finish starting. Its program may ask about it, or run a hook, before that.
func (w *Workspace) awaitStart(id string) {
	if id == "" {
		return
	}
	var s *slot
	w.locked(func() { s = w.starting[strings.ToUpper(id)] })
	if s != nil {
		<-s.settled
	}
}

// lookUp returns the pane that target names exactly. It takes the lock.
func (w *Workspace) lookUp(target string) (*slot, error) {
	target = w.resolve(target)
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.find(target)
}

// callerPane returns the pane that a call comes from, or nil.
func (w *Workspace) callerPane(call Call) *slot {
	if call.PaneID == "" {
		return nil
	}
	s, _ := w.lookUp(call.PaneID) // it may be another server's
	return s
}

// slotsOf returns the panes with these ids. The lock is held.
func (w *Workspace) slotsOf(ids []string) []*slot {
	slots := make([]*slot, len(ids))
	for i, id := range ids {
		slots[i] = w.slots[id]
	}
	return slots
}

// ordered returns every pane, in tab order. The lock is held.
func (w *Workspace) ordered() (slots []*slot) {
	for _, t := range w.tabs.Tabs() {
		slots = append(slots, w.slotsOf(t.Panes())...)
	}
	return slots
}

// allSlots is ordered, and takes the lock.
func (w *Workspace) allSlots() []*slot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.ordered()
}
