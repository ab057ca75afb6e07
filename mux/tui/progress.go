package tui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// progress returns the report that stands for the whole window: the focused pane's, or else the first.
func (m *model) progress() vt.Progress {
	reports := func(p view.Pane) bool { return p.Progress != vt.Progress{} }
	return cmp.Or(m.focusedPane().Progress, firstThat(m.layout.Panes, reports).Progress)
}

// inWords returns a report for a border or a title, or "" for none.
func inWords(p vt.Progress) string {
	percent := fmt.Sprintf("%d%%", p.Percent)
	switch p.State {
	case vt.Progressing:
		return percent
	case vt.ProgressFailed:
		return percent + " failed"
	case vt.ProgressPaused:
		return percent + " paused"
	case vt.ProgressUnknown:
		return "busy"
	}
	return ""
}

// progress returns the fullest form of a report that fits a width, or "".
func (t theme) progress(p vt.Progress, width int) string {
	const cells = 10
	style := t.accent
	switch p.State {
	case vt.NoProgress:
		return ""
	case vt.ProgressUnknown:
		return fitting(width, style.Render(inWords(p)))
	case vt.ProgressFailed:
		style = t.bad
	case vt.ProgressPaused:
		style = t.waiting
	}
	filled := p.Percent * cells / 100
	bar := strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
	return fitting(width, style.Render(bar+" "+inWords(p)), style.Render(inWords(p)), style.Render(fmt.Sprintf("%d%%", p.Percent)))
}
