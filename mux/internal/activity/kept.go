package activity

import (
	"maps"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// Kept is a Record as it passes to the next server. It never changes.
type Kept struct {
	Command   string
	Events    []ctl.SessionEvent
	Pending   int
	Processes map[int]string
	Windows   map[uint32]bool
}

// Kept returns the record as of its last change. It takes no lock.
func (r *Record) Kept() *Kept { return r.kept.Load() }

// keep follows a change, under the lock.
func (r *Record) keep() {
	r.kept.Store(&Kept{Command: r.command, Events: slices.Clone(r.events), Pending: r.pending, Processes: maps.Clone(r.processes), Windows: maps.Clone(r.windows)})
	r.changed()
}

// Recover returns the record that the last server kept of a pane, which is empty if old is nil.
func Recover(p *pane.Pane, old *Kept, changed func()) *Record {
	if old == nil {
		old = &Kept{}
	}
	r := &Record{pane: p, command: old.Command, changed: changed, events: slices.Clone(old.Events), pending: old.Pending, processes: old.Processes, windows: old.Windows}
	r.kept.Store(old)
	return r
}
