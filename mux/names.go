package mux

import (
	"cmp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

func (w *Workspace) checkName(name string, owner *slot) error {
	if !names.IsLabel(name) || strings.HasPrefix(name, "pid:") || names.IsID(name) {
		return ctl.InvalidRequest.Errorf("a name is 1 to %d characters on one line, and neither a UUID nor pid:N", names.MaxLabel)
	}
	if s, _ := w.find(name); s != nil && s != owner {
		return ctl.NameTaken.Errorf("pane %s is already named %q; choose another name or close that pane", s.id, name)
	}
	return nil
}

// Rename names a pane.
func (w *Workspace) Rename(_ Call, r ctl.RenameRequest) (ctl.OK, error) {
	return w.change(r.PaneID, func(s *slot) error {
		err := w.checkName(r.Name, s)
		if err == nil {
			s.name = r.Name
		}
		return err
	})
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
	s.seat.SetNote(note)
	return ctl.OK{}, nil
}
