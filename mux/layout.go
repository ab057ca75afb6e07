package mux

// Requests that arrange panes. Package tabs does the work.

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
)

// Focus shows a pane and gives it the keyboard.
func (w *Workspace) Focus(call Call, r ctl.FocusRequest) (ctl.OK, error) {
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.OK{}, err
	}
	return w.commitTo(r.PaneID, func(s *slot) error {
		var neighbour string
		if r.Toward != "" {
			neighbour, _ = layout.Neighbour(w.tabs.TabOf(s.id).Boxes(), s.id, layout.Direction(r.Toward))
		}
		w.cursorOf(call).Focus(cmp.Or(neighbour, s.id))
		return nil
	})
}

// Park moves a pane to the background tab that holds its own tab's finished work.
func (w *Workspace) Park(_ Call, r ctl.ParkRequest) (ctl.OK, error) {
	return w.commitTo(r.PaneID, func(s *slot) error { return w.tabs.Park(s.id, w.titleOf(w.tabs.TabOf(s.id))) })
}

// Resize pins a pane's size, takes the pin off, or moves the dividers around it.
func (w *Workspace) Resize(_ Call, r ctl.ResizeRequest) (ctl.OK, error) {
	if err := checkResize(r); err != nil {
		return ctl.OK{}, err
	}
	return w.commitTo(r.PaneID, func(s *slot) error {
		switch {
		case r.Percent != 0:
			return w.tabs.SetShare(s.id, r.Percent)
		case r.Edge != "":
			return w.tabs.Grow(s.id, layout.Direction(r.Edge), r.By)
		}
		s.pinned = dimensions{r.Cols, r.Rows} // which are 0 with Auto
		w.refit(s)
		return nil
	})
}

func checkResize(r ctl.ResizeRequest) error {
	pins := r.Cols != 0 || r.Rows != 0
	movesEdge := r.Edge != "" || r.By != 0
	switch given := countTrue(pins, r.Auto, r.Percent != 0, movesEdge); {
	case given > 1:
		return ctl.InvalidRequest.Errorf("give only one of a size, auto, --percent and --edge")
	case given == 0 || pins:
		return launch.CheckSize(r.Cols, r.Rows)
	case movesEdge && (r.Edge == "" || r.By == 0):
		return ctl.InvalidRequest.Errorf("--edge and --by go together")
	}
	return cmp.Or(ctl.CheckChoices(r), checkPercent(r.Percent))
}

// checkPercent takes 0 for none.
func checkPercent(percent int) error {
	if percent < 0 || percent > 99 {
		return ctl.InvalidRequest.Errorf("a share is 1 to 99 percent")
	}
	return nil
}

func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func (w *Workspace) zoom(call Call, r ctl.ZoomRequest) (ctl.OK, error) {
	return w.commitTo(r.PaneID, func(s *slot) error {
		if r.Off {
			w.tabs.Unzoom(s.id)
		} else {
			w.cursorOf(call).Zoom(s.id)
		}
		return nil
	})
}

// commitToBoth is commit for a request about two panes, whose ids it passes on.
func (w *Workspace) commitToBoth(target, otherTarget string, change func(id, otherID string) error) (ctl.OK, error) {
	otherTarget = w.resolve(otherTarget)
	return w.commitTo(target, func(s *slot) error {
		other, err := w.find(otherTarget)
		if err != nil {
			return err
		}
		return change(s.id, other.id)
	})
}

func (w *Workspace) swap(_ Call, r ctl.SwapRequest) (ctl.OK, error) {
	return w.commitToBoth(r.PaneID, r.OtherPaneID, func(a, b string) error {
		w.tabs.Swap(a, b)
		return nil
	})
}

func (w *Workspace) move(_ Call, r ctl.MoveRequest) (ctl.OK, error) {
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.OK{}, err
	}
	goesBeside := r.ToPaneID != "" || r.Direction != ""
	if goesBeside == r.NewTab {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("give either --to, with any direction, or --new-tab")
	}
	if goesBeside {
		return w.commitToBoth(r.PaneID, r.ToPaneID, func(id, to string) error { return w.tabs.Move(id, to, layout.Direction(r.Direction)) })
	}
	return w.commitTo(r.PaneID, func(s *slot) error {
		w.tabs.MoveToOwnTab(s.id)
		return nil
	})
}
