package mux

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// command does what a person asked for in the TUI. Unlike a request, it moves the focus.
func (v *Viewer) command(c view.Command) error {
	w := v.w
	w.mu.Lock()
	v.use()
	s := cmp.Or(w.slots[c.Pane], w.focused())
	if s == nil || c.Pane != "" && s.id != c.Pane {
		w.mu.Unlock()
		return nil // it closed meanwhile
	}
	if c.Op != view.Split && c.Op != view.NewTab {
		defer w.mu.Unlock()
		w.run(c, s)
		return nil
	}
	w.mu.Unlock()

	call := v.call
	call.Directory = s.pane.Directory()
	var opened ctl.NewPane
	var err error
	if c.Op == view.Split {
		opened, err = w.Split(call, ctl.SplitRequest{PaneID: s.id, Direction: string(c.Direction)})
	} else {
		opened, err = w.NewTab(call, ctl.NewTabRequest{})
	}
	if err == nil {
		_, err = w.Focus(call, ctl.FocusRequest{PaneID: opened.PaneID})
	}
	return err
}

// run does a command that opens nothing.
func (w *Workspace) run(c view.Command, s *slot) {
	t, next := s.tab, s
	switch c.Op {
	case view.ClosePane:
		w.close(s)
		return
	case view.CloseTab:
		w.close(w.slotsOf(t)...)
		return
	case view.Accept, view.Decline:
		for _, q := range w.questions {
			if q.N == c.N && !q.answered {
				q.answered, q.yes = true, c.Op == view.Accept
			}
		}
	case view.Zoom:
		t.zoomed = !t.zoomed && t.root.First != nil
	case view.FocusToward:
		id, _ := layout.Neighbour(t.root.Boxes(t.area), s.id, c.Direction)
		next = cmp.Or(w.slots[id], s)
	case view.FocusNext:
		slots := w.slotsOf(t)
		next = slots[(slices.Index(slots, s)+1)%len(slots)]
	case view.FocusLast:
		next = cmp.Or(t.last, s)
	case view.SelectTab:
		if c.N >= 0 && c.N < len(w.tabs) {
			next = w.tabs[c.N].focus
		}
	case view.StepTab:
		n := len(w.tabs)
		next = w.tabs[((slices.Index(w.tabs, t)+c.N)%n+n)%n].focus
	case view.LastTab:
		next = cmp.Or(w.previous, t).focus
	}
	w.focus(next)
}
