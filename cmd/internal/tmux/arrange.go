package tmux

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

func (s *shim) selectPane(f flags) error {
	return s.withTarget(f, paneLevel, func(w *world, p *pane) error {
		if !f.has('T') {
			p.window.Entry.Active = p.PaneID
			w.focus = p.PaneID
			return nil
		}
		p.Entry.Title = f.value('T')
		return w.nameAfterTitle(p)
	})
}

// nameAfterTitle shows a title as the pane's name, if it can be one. A name that others may be using for it stays.
func (w *world) nameAfterTitle(p *pane) error {
	if p.Name != "" && !p.Entry.Made {
		return nil
	}
	all, err := w.client.List(w.ctx)
	if err != nil {
		return err
	}
	name := firstFree(p.Entry.Title, func(name string) bool {
		return slices.ContainsFunc(all, func(other ctl.Pane) bool { return other.Name == name && name != "" && other.PaneID != p.PaneID })
	})
	if err := w.do(ctl.RenameRequest{PaneID: p.PaneID, Name: name, Clear: name == ""}); !errors.Is(err, ctl.InvalidRequest) {
		return err
	}
	return nil
}

func (s *shim) selectWindow(f flags) error {
	return s.withTarget(f, windowLevel, func(w *world, p *pane) error {
		p.window.session.selectWindow(p.TabID)
		w.focus = p.PaneID
		return nil
	})
}

func (s *shim) selectLayout(f flags) error {
	_, p, err := s.find(f, paneLevel)
	if err != nil {
		return err
	}
	layout := strings.Join(f.args, "")
	if f.has('E') {
		layout = "equalize"
	}
	if !slices.Contains(ctl.Allowed(ctl.LayoutTabRequest{}, "layout"), layout) {
		return lacks("the layout", strconv.Quote(layout))
	}
	return s.client.LayoutTab(s.ctx, p.TabID, layout)
}

func (s *shim) resizePane(f flags) error {
	_, p, err := s.find(f, paneLevel)
	switch {
	case err != nil:
		return err
	case len(p.window.panes) == 1: // it fills its window
		return nil
	case f.has('Z'):
		return s.do(ctl.ZoomRequest{PaneID: p.PaneID, Off: p.window.tab.ZoomedPaneID != ""})
	}
	wider, taller, err := growthOf(p, f)
	if err != nil {
		return err
	}
	if p.window.session.Entry.Cols != 0 {
		return s.client.Resize(s.ctx, p.PaneID, p.Cols+wider, p.Rows+taller)
	}
	across, down := farEdges(p)
	for edge, by := range map[string]int{across: wider, down: taller} {
		if edge != "" && by != 0 {
			err = cmp.Or(err, s.client.ResizePane(s.ctx, ctl.ResizeRequest{PaneID: p.PaneID, Edge: edge, By: by}))
		}
	}
	return err
}

// farEdges returns the edges that tmux would move: the right and the bottom, or else their opposites. One with no neighbour is "".
func farEdges(p *pane) (across, down string) {
	if p.box.Col > 0 {
		across = "left"
	}
	if p.box.Row > 0 {
		down = "up"
	}
	for _, other := range p.window.panes {
		if other.box.Col >= p.box.Col+p.box.Cols {
			across = "right"
		}
		if other.box.Row >= p.box.Row+p.box.Rows {
			down = "down"
		}
	}
	return across, down
}

// growthOf returns by how many cells a pane is to grow.
func growthOf(p *pane, f flags) (wider, taller int, _ error) {
	step, err := cells(cmp.Or(strings.Join(f.args, ""), "1"), 0)
	windowCols, windowRows := p.window.size()
	cols, colsErr := cells(cmp.Or(f.value('x'), strconv.Itoa(p.Cols)), windowCols)
	rows, rowsErr := cells(cmp.Or(f.value('y'), strconv.Itoa(p.Rows)), windowRows)
	// These move an edge, which makes the pane larger or smaller by which edge that is.
	moved := func(forward, back rune, edge string) (by int) {
		if f.has(forward) {
			by = step
		} else if f.has(back) {
			by = -step
		}
		if edge == "left" || edge == "up" {
			return -by
		}
		return by
	}
	across, down := farEdges(p)
	return cols - p.Cols + moved('R', 'L', across), rows - p.Rows + moved('D', 'U', down), cmp.Or(err, colsErr, rowsErr)
}

func (s *shim) resizeWindow(f flags) error {
	_, p, err := s.find(f, windowLevel)
	if err != nil {
		return err
	}
	if len(p.window.panes) > 1 {
		return lacks("resize-window for a window that is split")
	}
	cols, colsErr := f.count('x', p.Cols)
	rows, rowsErr := f.count('y', p.Rows)
	if err := cmp.Or(colsErr, rowsErr); err != nil {
		return err
	}
	return s.client.Resize(s.ctx, p.PaneID, cols, rows)
}

func (s *shim) renameWindow(f flags) error {
	_, p, err := s.find(f, windowLevel)
	if err != nil {
		return err
	}
	return s.client.RenameTab(s.ctx, p.TabID, f.args[0])
}

func (s *shim) renameSession(f flags) error {
	return s.withTarget(f, sessionLevel, func(w *world, p *pane) error {
		one, name := p.window.session, sessionName(f.args[0])
		if holder := w.sessionNamed("=" + name); holder == one {
			return nil
		} else if holder != nil {
			return fmt.Errorf("duplicate session: %s", name)
		}
		project := w.projectNameFor(name)
		if err := w.client.RenameProject(w.ctx, one.project.ProjectID, project); err != nil {
			return err
		}
		one.Entry.Name = name
		one.Entry.Project = project
		return nil
	})
}
