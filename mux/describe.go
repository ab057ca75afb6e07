package mux

import (
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/pane"
)

// scene returns what the viewers show.
func (w *Workspace) scene() viewer.Scene {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopping:
		return viewer.Scene{Goodbye: "the server stopped"}
	case len(w.slots) == 0:
		return viewer.Scene{Goodbye: "exited"}
	}
	scene := viewer.Scene{Layout: w.describe(), Shown: map[string]*pane.Pane{}}
	for _, p := range scene.Layout.Shown() {
		scene.Shown[p.ID] = w.slots[p.ID].pane
	}
	return scene
}

// describe returns everything that a viewer draws around the screens.
func (w *Workspace) describe() *view.Layout {
	l := &view.Layout{}
	for n, t := range w.tabs {
		l.Tabs = append(l.Tabs, view.Tab{Title: t.title(), Focus: t.focus.id, Active: t == w.active, Zoomed: t.zoomed})
		for _, box := range t.root.Boxes(t.area) {
			s := w.slots[box.Pane]
			seat := s.seat.Describe()
			p := view.Pane{
				ID: s.id, Tab: n, Title: s.displayTitle(), Name: s.name, Note: seat.Note, ExitCode: exitCode(s.exit), Agent: seat.Agent,
				Focused: s == w.focused(), Attended: s == w.attended, Unseen: seat.Unseen, Busy: !s.idle && s.exit == nil,
			}
			if p.Shown = t == w.active && (!t.zoomed || p.Focused); p.Shown && t.zoomed {
				p.Box = t.area
			} else if p.Shown {
				p.Box = box.Rect
			}
			l.Panes = append(l.Panes, p)
		}
	}
	return l
}
