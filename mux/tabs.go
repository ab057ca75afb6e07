package mux

// Requests about whole tabs. Package tabs does the work.

import (
	"errors"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/tabs"
)

// commitToTab is commit for a request about one tab, named by its id or by a pane in it.
func (w *Workspace) commitToTab(target string, change func(*tabs.Tab) error) (ctl.OK, error) {
	resolved := w.resolve(target)
	return ctl.OK{}, w.commit(func() error {
		if t := w.tabs.Find(strings.ToUpper(resolved)); t != nil {
			return change(t)
		}
		s, err := w.find(resolved)
		switch {
		case errors.Is(err, ctl.PaneNotFound):
			return ctl.PaneNotFound.Errorf("no tab or pane %q; give a tab's id from `mytty-ctl tab list`, or any pane in it", target)
		case err != nil:
			return ctl.InvalidRequest.Errorf("name a tab by its id, or by any pane in it; `mytty-ctl tab list` shows them")
		}
		return change(w.tabs.TabOf(s.id))
	})
}

func (w *Workspace) listTabs(call Call, _ ctl.ListTabsRequest) (ctl.Tabs, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	reply := ctl.Tabs{Tabs: []ctl.Tab{}}
	for number, t := range w.tabs.Tabs() {
		reply.Tabs = append(reply.Tabs, ctl.Tab{
			TabID: t.ID(), Number: number, Title: w.titleOf(t), PaneIDs: t.Panes(),
			IsActive: t == w.cursorOf(call).Active(), ZoomedPaneID: t.Zoomed(),
		})
	}
	return reply, nil
}

func (w *Workspace) renameTab(_ Call, r ctl.RenameTabRequest) (ctl.OK, error) {
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error { return w.tabs.Rename(t, r.Name) })
}

func (w *Workspace) moveTab(_ Call, r ctl.MoveTabRequest) (ctl.OK, error) {
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error { return w.tabs.Renumber(t, r.Number) })
}

func (w *Workspace) layoutTab(_ Call, r ctl.LayoutTabRequest) (ctl.OK, error) {
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.OK{}, err
	}
	return w.commitToTab(r.TabID, func(t *tabs.Tab) error { return w.tabs.Arrange(t, r.Layout) })
}

func (w *Workspace) closeTab(call Call, r ctl.CloseTabRequest) (ctl.OK, error) {
	var gone <-chan struct{}
	ok, err := w.commitToTab(r.TabID, func(t *tabs.Tab) error {
		gone = w.close(w.slotsOf(t.Panes())...)
		return nil
	})
	if err == nil {
		awaitGone(call, gone)
	}
	return ok, err
}
