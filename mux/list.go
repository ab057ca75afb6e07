package mux

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// ordered returns every pane, in tab order.
func (w *Workspace) ordered() (slots []*slot) {
	for _, t := range w.tabs {
		slots = append(slots, w.slotsOf(t)...)
	}
	return slots
}

// List describes every pane.
func (w *Workspace) List(Call, ctl.ListRequest) (ctl.List, error) {
	w.mu.Lock()
	slots := w.ordered()
	w.mu.Unlock()
	panes := make([]ctl.Pane, 0, len(slots))
	for _, s := range slots {
		w.observe(s)
		info := s.pane.Info()
		entry := ctl.Pane{
			PaneID: s.id, WindowID: w.windowID, WorkingDirectory: s.pane.Directory(),
			PID: info.PID, Cols: info.Cols, Rows: info.Rows, ExitCode: exitCode(info.Exit),
		}
		w.whileOpen(s, func() {
			entry.TabID, entry.TabTitle, entry.IsActive = s.tab.id, s.tab.title(), s == w.focused()
			entry.Title, entry.Command, entry.Name, entry.StatusNote = s.displayTitle(), s.command, s.name, s.note
			if a := s.agent; a != nil && (!a.gone || s.job != nil) {
				entry.Provider, entry.AgentState, entry.Unseen = a.spec.ID, a.State, s.unseen && a.State.Completed()
			}
			panes = append(panes, entry)
		})
	}
	return ctl.List{Panes: panes}, nil
}

func exitCode(exit *pane.Exit) *int {
	if exit == nil {
		return nil
	}
	return &exit.Code
}
