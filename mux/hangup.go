package mux

// Telling a person what closing panes would end.

import (
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
)

func (w *Workspace) foreseeHangUp(_ Call, r view.HangUpRequest) (reply view.HangUp, _ error) {
	for _, id := range r.Panes {
		s, err := w.lookUp(id)
		if err != nil {
			continue // it has closed by itself
		}
		ends, runsOn := s.pane.ForeseeHangUp()
		reply.Ends = append(reply.Ends, s.commandLines(ends)...)
		reply.RunsOn = append(reply.RunsOn, s.commandLines(runsOn)...)
	}
	return reply, nil
}

// commandLines leaves out the pane's shell, and the children of what it does name.
func (s *slot) commandLines(processes []pane.Process) (lines []string) {
	own := s.pane.Info().PID
	isShell := func(p pane.Process) bool { return s.shell != nil && p.PID == own }
	processes = slices.DeleteFunc(processes, isShell)
	for _, p := range processes {
		if !slices.ContainsFunc(processes, func(other pane.Process) bool { return other.PID == p.Parent }) {
			lines = append(lines, names.Shorten(commandName(p.Argv)+" "+strings.Join(p.Argv[1:], " ")))
		}
	}
	return lines
}
