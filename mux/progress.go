package mux

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// noteProgress passes on a pane's latest report. It is called as output settles, so a few times a second at most.
func (w *Workspace) noteProgress(s *slot) {
	now := s.pane.Info().Progress
	w.whileOpen(s, func() {
		if now == s.progress {
			return
		}
		s.progress = now
		s.seat.Progressed(describeProgress(now))
		w.viewers.Refresh()
	})
}

var progressStates = map[vt.ProgressState]string{
	vt.Progressing: "running", vt.ProgressFailed: "failed", vt.ProgressUnknown: "indeterminate", vt.ProgressPaused: "paused",
}

// describeProgress returns nil for no report.
func describeProgress(p vt.Progress) *ctl.Progress {
	if p.State == vt.NoProgress {
		return nil
	}
	return &ctl.Progress{State: progressStates[p.State], Percent: p.Percent}
}
