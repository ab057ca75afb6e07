package mux

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/mytty-go/mytty/ctl"
)

const maxLabel = 100

// isLabel reports whether text is 1 to maxLabel characters on one line.
func isLabel(text string) bool {
	n := utf8.RuneCountInString(text)
	return n <= maxLabel && strings.TrimSpace(text) != "" && !strings.ContainsFunc(text, unicode.IsControl)
}

func (w *Workspace) checkName(name string, owner *slot) error {
	if !isLabel(name) || strings.HasPrefix(name, "pid:") || len(name) == 36 && uuid.Validate(name) == nil {
		return ctl.InvalidRequest.Errorf("a name is 1 to %d characters on one line, and neither a UUID nor pid:N", maxLabel)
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
	if r.Status != nil && !isLabel(*r.Status) {
		return ctl.OK{}, ctl.InvalidStatus.Errorf("a note is 1 to %d characters with no control character; --clear removes it", maxLabel)
	}
	if r.PaneID == "" && call.PaneID == "" {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("this is not running in a pane; name one with --pane")
	}
	return w.change(cmp.Or(r.PaneID, call.PaneID), func(s *slot) error {
		if s.note = ""; r.Status != nil {
			s.note = *r.Status
		}
		w.logPane(s, "status", s.note)
		return nil
	})
}
