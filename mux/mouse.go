package mux

import (
	"cmp"
	"regexp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

var mouseButtons = map[string]vt.Button{"click": vt.LeftButton, "drag": vt.LeftButton, "scroll-up": vt.WheelUp, "scroll-down": vt.WheelDown}

// Mouse clicks, scrolls or drags in a pane.
func (w *Workspace) Mouse(call Call, r ctl.MouseRequest) (ctl.OK, error) {
	pattern, err := compile(r.Text)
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
	screen := s.pane.Snapshot()
	if pattern != nil {
		if r.At = locate(screen, pattern); r.At == nil {
			return ctl.OK{}, ctl.ExpectationFailed.Errorf("no row matches `%s`. The screen:\n%s", r.Text, framed(screen.Text(false)))
		}
	}
	for _, p := range []*ctl.Point{r.At, r.To} {
		if p != nil && (p.Col < 0 || p.Col >= screen.Cols || p.Row < 0 || p.Row >= len(screen.Lines)) {
			return ctl.OK{}, ctl.InvalidRequest.Errorf("%d,%d is outside the pane, which is %dx%d and counts from 0,0", p.Col, p.Row, screen.Cols, len(screen.Lines))
		}
	}
	host := w.currentHost()
	heard := false
	err = s.pane.Send(func(m vt.InputModes) (data []byte) {
		for _, e := range gesture(mouseButtons[r.Action], *r.At, r.To) {
			if data = m.AppendMouse(data, e, host); data == nil {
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

// locate returns the middle of the first match, which is inside it even if it starts with padding.
func locate(screen vt.Snapshot, pattern *regexp.Regexp) *ctl.Point {
	for y, line := range screen.Lines {
		match := pattern.FindStringIndex(line.Text())
		if match == nil {
			continue
		}
		var columns []int
		at, col := 0, 0
		for c := range line.Cells() {
			if at+len(c.Text) > match[0] && at < match[1] {
				columns = append(columns, col)
			}
			at, col = at+len(c.Text), col+c.Width
		}
		if len(columns) > 0 {
			return &ctl.Point{Col: columns[(len(columns)-1)/2], Row: y}
		}
	}
	return nil
}

// gesture returns a press, a move through each cell on the way to `to`, and a release.
func gesture(button vt.Button, from ctl.Point, to *ctl.Point) []vt.Mouse {
	e := vt.Mouse{Button: button, Col: from.Col, Row: from.Row}
	events := []vt.Mouse{e}
	if to != nil {
		dx, dy := to.Col-from.Col, to.Row-from.Row
		steps := max(dx, -dx, dy, -dy)
		for i := 1; i <= steps; i++ {
			e.Action, e.Col, e.Row = vt.Repeat, from.Col+dx*i/steps, from.Row+dy*i/steps
			events = append(events, e)
		}
	}
	e.Action = vt.Release
	return append(events, e)
}
