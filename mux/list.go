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
		dir := s.pane.Directory()
		if !w.asLastObserved(s, dir) {
			w.observe(s)
		}
		info := s.pane.Info()
		entry := ctl.Pane{
			PaneID: s.id, WindowID: w.windowID, WorkingDirectory: dir,
			PID: info.PID, Cols: info.Cols, Rows: info.Rows, ExitCode: exitCode(info.Exit),
		}
		w.whileOpen(s, func() {
			entry.TabID, entry.TabTitle, entry.IsActive = s.tab.id, s.tab.title(), s == w.focused()
			seat := s.seat.Describe()
			entry.Title, entry.Command, entry.Name, entry.StatusNote = s.displayTitle(), s.command, s.name, seat.Note
			entry.Provider, entry.AgentState, entry.Unseen = seat.ProviderID, seat.State, seat.Unseen && seat.State.Completed()
			panes = append(panes, entry)
		})
	}
	return ctl.List{Panes: panes}, nil
}

// asLastObserved spares most of a long list the walk through each pane's processes.
func (w *Workspace) asLastObserved(s *slot, dir string) bool {
	printed, argv := s.pane.Info().Printed, s.pane.ForegroundArgv()
	w.mu.Lock()
	defer w.mu.Unlock()
	return printed > 0 && printed == s.observedTo && s.seat.AgentState() == nil && dir == s.dir && len(argv) > 0 && commandName(argv) == s.command
}

func exitCode(exit *pane.Exit) *int {
	if exit == nil {
		return nil
	}
	return &exit.Code
}
