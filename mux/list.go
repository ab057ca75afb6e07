package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/pane"
)

// List describes every pane, or those of one project.
func (w *Workspace) List(_ Call, r ctl.ListRequest) (ctl.List, error) {
	only, err := w.projectFilter(r.Project)
	if err != nil {
		return ctl.List{}, err
	}
	dirs := map[*slot]string{}
	for _, s := range w.allSlots() {
		dirs[s] = s.pane.Directory()
		if !w.isAsLastSeen(s, dirs[s]) {
			w.observe(s)
		}
	}
	entries, slots := w.listEntries(only)
	checkouts := map[string]repo.Checkout{} // a branch may change with no output in any pane
	for i, s := range slots {
		s.fit() // which a commit that has just ended may not have reached
		info, entry := s.pane.Info(), &entries[i]
		entry.WorkingDirectory = cmp.Or(dirs[s], entry.WorkingDirectory)
		checkout, isKnown := checkouts[entry.WorkingDirectory]
		if !isKnown {
			checkout = repo.Of(entry.WorkingDirectory)
			checkouts[entry.WorkingDirectory] = checkout
		}
		entry.WorkingDirectory = s.pane.AsReported(entry.WorkingDirectory)
		entry.Repository, entry.Branch = checkout.Name, checkout.Branch
		entry.PID = info.PID
		entry.Cols, entry.Rows = info.Cols, info.Rows
		entry.ExitCode = exitCode(info.Exit)
		entry.Progress = describeProgress(info.Progress)
		entry.Activity = s.activityFor(entry.AgentState)
	}
	return ctl.List{Panes: entries}, nil
}

// activityFor goes by an agent's own word, since one at work reads keys all the same.
func (s *slot) activityFor(agent ctl.State) ctl.Activity {
	if agent == ctl.Running || agent == ctl.Launching {
		return ctl.ActivityRunning
	}
	return ctl.Activity(s.pane.Activity())
}

// listEntries returns what can be said of each pane without asking it. Given a project, it leaves out the others.
func (w *Workspace) listEntries(only *tabs.Project) ([]ctl.Pane, []*slot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	entries := make([]ctl.Pane, 0, len(w.slots))
	slots := make([]*slot, 0, len(w.slots))
	for _, t := range w.tabs.Tabs() {
		if only != nil && t.Project() != only {
			continue
		}
		tabTitle := w.titleOf(t)
		for _, s := range w.slotsOf(t.Panes()) {
			seat := s.describeSeat()
			slots = append(slots, s)
			entries = append(entries, ctl.Pane{
				PaneID: s.id, WindowID: t.Project().ID(), Project: t.Project().Name(),
				TabID: t.ID(), TabNumber: new(t.Number()), TabTitle: tabTitle, IsActive: s.id == w.cursor.Focused(),
				Title: s.titleWith(seat), Name: s.name, StatusNote: seat.Note, Command: s.seen.command, WorkingDirectory: s.seen.dir,
				Provider: seat.ProviderID, AgentState: seat.State, Unseen: seat.Unseen && seat.State.Completed(),
				LeadPaneID: seat.Agent.Lead, Usage: seat.Agent.Usage,
			})
		}
	}
	return entries, slots
}

// isAsLastSeen spares most of a long list the walk through each pane's processes.
func (w *Workspace) isAsLastSeen(s *slot, dir string) bool {
	printed, argv := s.pane.Info().Printed, s.pane.ForegroundArgv()
	if printed == 0 || len(argv) == 0 || s.seat.AgentState() != nil {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return printed == s.seen.printed && dir == s.seen.dir && commandName(argv) == s.seen.command
}

func exitCode(exit *pane.Exit) *int {
	if exit == nil {
		return nil
	}
	return &exit.Code
}
