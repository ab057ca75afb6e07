package mux

import (
	"cmp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

// checkName refuses a name that the pane with this id cannot have. The lock is held.
func (w *Workspace) checkName(name, id string) error {
	looksLikeTarget := strings.HasPrefix(name, "pid:") || names.IsID(name)
	if !names.IsLabel(name) || looksLikeTarget {
		return ctl.InvalidRequest.Errorf("a name is 1 to %d characters on one line, and neither a UUID nor pid:N", names.MaxLabel)
	}
	for _, slots := range []map[string]*slot{w.slots, w.starting} {
		for _, s := range slots {
			if s.name == name && s.id != id {
				return ctl.NameTaken.Errorf("pane %s is already named %q; choose another name or close that pane", s.id, name)
			}
		}
	}
	return nil
}

// Rename names a pane, or takes its name away.
func (w *Workspace) Rename(_ Call, r ctl.RenameRequest) (ctl.OK, error) {
	if r.Clear && r.Name != "" {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("give a name or --clear, not both")
	}
	return w.commitTo(r.PaneID, func(s *slot) error {
		if r.Clear {
			s.name = ""
			return nil
		}
		return w.setName(s, r.Name)
	})
}

func (w *Workspace) setName(s *slot, name string) error {
	if err := w.checkName(name, s.id); err != nil {
		return err
	}
	s.name = name
	w.closedPanes.forgetName(name)
	return nil
}

// SetStatus sets or clears a pane's note.
func (w *Workspace) SetStatus(call Call, r ctl.StatusRequest) (ctl.OK, error) {
	if r.Status != nil && !names.IsLabel(*r.Status) {
		return ctl.OK{}, ctl.InvalidStatus.Errorf("a note is 1 to %d characters with no control character; --clear removes it", names.MaxLabel)
	}
	if r.PaneID == "" && call.PaneID == "" {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("this is not running in a pane; name one with --pane")
	}
	s, err := w.lookUp(cmp.Or(r.PaneID, call.PaneID))
	if err != nil {
		return ctl.OK{}, err
	}
	note := ""
	if r.Status != nil {
		note = *r.Status
	}
	s.pane.CatchUp() // or the end of a run that it has just reported would clear the note
	s.seat.SetNote(note)
	return ctl.OK{}, nil
}
