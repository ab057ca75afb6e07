package mux

// Requests about whole tabs. Package tabs does the work.

import (
	"errors"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/tabs"
)

// findTab takes a tab's id, or a pane in it as resolve has returned it. The lock is held.
func (w *Workspace) findTab(target string) (*tabs.Tab, error) {
	if t := w.tabs.Find(strings.ToUpper(target)); t != nil {
		return t, nil
	}
	s, err := w.find(target)
	switch {
	case errors.Is(err, ctl.PaneNotFound):
		return nil, ctl.PaneNotFound.Errorf("no tab or pane %q; give a tab's id from `mytty-ctl tab list`, or any pane in it", target)
	case err != nil:
		return nil, ctl.InvalidRequest.Errorf("name a tab by its id, or by any pane in it; `mytty-ctl tab list` shows them")
	}
	return w.tabs.TabOf(s.id), nil
}

// commitToTab is commit for a request about one tab.
func (w *Workspace) commitToTab(target string, change func(*tabs.Tab) error) (ctl.OK, error) {
	target = w.resolve(target)
	return ctl.OK{}, w.commit(func() error {
		t, err := w.findTab(target)
		if err != nil {
			return err
		}
		return change(t)
	})
}

// titleOf is titleAt for the client last used.
func (w *Workspace) titleOf(t *tabs.Tab) string { return w.titleAt(w.cursor, t) }

// titleAt returns a tab's name, or else the title of the lead whose workers share it, or else that of its focused pane. The lock is held.
func (w *Workspace) titleAt(cursor *tabs.Cursor, t *tabs.Tab) string {
	if t.Name() != "" {
		return t.Name()
	}
	if lead := w.slots[t.Lead()]; lead != nil && len(t.Panes()) > 1 {
		return "↳" + lead.title()
	}
	return w.slots[cursor.FocusIn(t)].title()
}

func (w *Workspace) listTabs(call Call, r ctl.ListTabsRequest) (ctl.Tabs, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	reply := ctl.Tabs{Tabs: []ctl.Tab{}}
	for _, t := range w.tabs.Tabs() {
		entry := ctl.Tab{
			TabID: t.ID(), Number: t.Number(), Title: w.titleOf(t), PaneIDs: t.Panes(),
			IsActive: t == w.cursorOf(call).Active(), ZoomedPaneID: t.Zoomed(),
		}
		if !t.Project().IsDefault() {
			entry.Project = t.Project().Name()
		}
		if r.Boxes {
			entry.Boxes = boxesOf(t)
		}
		reply.Tabs = append(reply.Tabs, entry)
	}
	return reply, nil
}

func boxesOf(t *tabs.Tab) (boxes []ctl.Box) {
	for _, box := range t.Boxes() {
		boxes = append(boxes, ctl.Box{Col: box.X, Row: box.Y, Cols: box.W, Rows: box.H})
	}
	return boxes
}

func (w *Workspace) renameTab(_ Call, r ctl.RenameTabRequest) (ctl.OK, error) {
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error { return w.tabs.Rename(t, r.Name) })
}

func (w *Workspace) moveTab(_ Call, r ctl.MoveTabRequest) (ctl.OK, error) {
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error {
		if r.Free {
			return w.tabs.TakeNumber(t, r.Number)
		}
		return w.tabs.Renumber(t, r.Number)
	})
}

func (w *Workspace) layoutTab(_ Call, r ctl.LayoutTabRequest) (ctl.OK, error) {
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.OK{}, err
	}
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error { return w.tabs.Arrange(t, r.Layout) })
}

func (w *Workspace) rotateTab(_ Call, r ctl.RotateTabRequest) (ctl.OK, error) {
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error {
		w.tabs.Rotate(t)
		return nil
	})
}

func (w *Workspace) closeTab(call Call, r ctl.CloseTabRequest) (ctl.OK, error) {
	target := w.resolve(r.TabID)
	return w.closeFor(call, func() ([]*slot, error) {
		t, err := w.findTab(target)
		if err != nil {
			return nil, err
		}
		return w.slotsOf(t.Panes()), nil
	})
}
