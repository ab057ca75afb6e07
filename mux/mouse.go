package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/vt"
)

// Mouse clicks, scrolls or drags in a pane.
func (w *Workspace) Mouse(call Call, r ctl.MouseRequest) (ctl.OK, error) {
	pattern, err := screen.Compile(r.Text)
	if err := cmp.Or(err, ctl.CheckChoices(r)); err != nil {
		return ctl.OK{}, err
	}
	hasOneStart := (r.At != nil) != (pattern != nil)
	endFitsAction := (r.To != nil) == (r.Action == "drag")
	if !hasOneStart || !endFitsAction {
		return ctl.OK{}, ctl.InvalidRequest.Errorf("give COL,ROW or --text, and for a drag also where it ends")
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	} else if err := s.pane.Ready(); err != nil {
		return ctl.OK{}, s.inputError(err)
	}
	if pattern != nil {
		s.pane.AwaitAnswer(call)
	}
	shown := s.pane.Glance()
	if pattern != nil {
		r.At = screen.Locate(shown, pattern)
		if r.At == nil {
			return ctl.OK{}, ctl.ExpectationFailed.Errorf("no row matches `%s`. The screen:\n%s", r.Text, screen.Framed(shown.Text(false)))
		}
	}
	for _, p := range []*ctl.Point{r.At, r.To} {
		if p != nil && (p.Col < 0 || p.Col >= shown.Cols || p.Row < 0 || p.Row >= len(shown.Lines)) {
			return ctl.OK{}, ctl.InvalidRequest.Errorf("%d,%d is outside the pane, which is %dx%d and counts from 0,0", p.Col, p.Row, shown.Cols, len(shown.Lines))
		}
	}
	host := w.currentHost()
	heard := false
	err = s.pane.Send(func(m vt.InputModes) (data []byte) {
		for _, e := range input.Gesture(r.Action, *r.At, r.To) {
			data = m.AppendMouse(data, e, host)
			if data == nil {
				break // a release or a move means nothing without its press
			}
		}
		heard = data != nil
		return data
	})
	if err == nil && !heard {
		return ctl.OK{}, ctl.InputNotDelivered.Errorf("the program has not asked for mouse events at that position; use send-key")
	}
	return ctl.OK{}, s.inputError(err)
}
