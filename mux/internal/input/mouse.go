package input

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

var mouseButtons = map[string]vt.Button{
	"click": vt.LeftButton, "double-click": vt.LeftButton, "right-click": vt.RightButton,
	"drag": vt.LeftButton, "scroll-up": vt.WheelUp, "scroll-down": vt.WheelDown,
}

// Gesture returns a mouse action's press, a move through each cell on the way to `to`, and a release.
func Gesture(action string, from ctl.Point, to *ctl.Point) []vt.Mouse {
	e := vt.Mouse{Button: mouseButtons[action], Col: from.Col, Row: from.Row}
	events := []vt.Mouse{e}
	if to != nil {
		e.Action = vt.Repeat
		dx, dy := to.Col-from.Col, to.Row-from.Row
		steps := max(dx, -dx, dy, -dy)
		for i := 1; i <= steps; i++ {
			e.Col = from.Col + dx*i/steps
			e.Row = from.Row + dy*i/steps
			events = append(events, e)
		}
	}
	e.Action = vt.Release
	events = append(events, e)
	if action == "double-click" {
		return append(events, events...)
	}
	return events
}
