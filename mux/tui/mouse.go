package tui

import (
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	doubleClick = 400 * time.Millisecond
	wheelRows   = 3
)

// pointer is the mouse between events.
type pointer struct {
	// held takes every move, and the release, of the button that is down.
	held    func(vt.Mouse) (redraw bool)
	press   vt.Mouse
	pressAt time.Time
}

// onMouse acts on an event, and reports whether more than a pane's own screen may have changed.
func (m *model) onMouse(e vt.Mouse) (redraw bool) {
	if e.Action == vt.Release || e.Action == vt.Repeat && e.Button != vt.NoButton {
		held := m.pointer.held
		if e.Action == vt.Release {
			m.pointer.held = nil
		}
		return held != nil && held(e)
	}
	double := false
	if e.Action == vt.Press && !e.IsWheel() {
		double = e == m.pointer.press && time.Since(m.pointer.pressAt) < doubleClick
		m.pointer, m.prefixed = pointer{press: e, pressAt: time.Now()}, false
	}
	p := firstPane(m.shown, func(p view.Pane) bool {
		return p.Box.Contains(e.Col, e.Row) && e.Col < m.area.Cols && e.Row < m.area.Rows
	})
	switch {
	case m.popup != nil:
		m.onPopupMouse(e)
	case p.ID != "" && p.Box.Inner().Contains(e.Col, e.Row):
		return m.onPaneMouse(p, e, double)
	case e.Action != vt.Press || e.IsWheel():
		return false
	case p.ID != "":
		m.onBorderPress(p, e, double)
	default:
		m.chrome.click(e)
	}
	return e.Action == vt.Press
}

func (m *model) onPopupMouse(e vt.Mouse) {
	switch open := m.topOverlay(); {
	case e.Action != vt.Press:
	case e.Button == vt.WheelUp:
		open.key(m, "up")
	case e.Button == vt.WheelDown:
		open.key(m, "down")
	case m.popup.Contains(e.Col, e.Row):
		m.popup.click(e)
	case m.question() == nil && !e.IsWheel():
		m.overlay = nil
	}
}

func (m *model) onPaneMouse(p view.Pane, e vt.Mouse, double bool) (redraw bool) {
	inner, modes := p.Box.Inner(), m.screens[p.ID].modes
	within := func(e vt.Mouse) vt.Mouse {
		e.Col, e.Row = e.Col-inner.X, e.Row-inner.Y
		return e
	}
	forward := func(e vt.Mouse) bool {
		e = within(e)
		e.Col, e.Row = min(max(e.Col, 0), inner.W-1), min(max(e.Row, 0), inner.H-1)
		m.send(view.Input{Mouse: &view.Mouse{Pane: p.ID, Event: e}})
		return false
	}
	copying := m.copying != nil && m.copying.pane == p.ID
	programs := !copying && !m.readOnly && p.ExitCode == nil
	pressed := e.Action == vt.Press && !e.IsWheel()
	// Copy mode takes the keys, so scrolling back moves the focus as a click does.
	scrollsBack := e.Button == vt.WheelUp && !copying && (!programs || modes.Mouse == 0 && !modes.AlternateScroll)
	if (pressed || scrollsBack) && !p.Focused && !m.readOnly {
		m.focus(p.ID)
	}
	switch {
	case programs && modes.Mouse != 0:
		if pressed {
			m.pointer.held = forward
		}
		forward(e)
		return pressed
	case programs && modes.AlternateScroll && e.IsWheel():
		for range wheelRows {
			forward(e)
		}
		return false
	case e.IsWheel() && (copying || scrollsBack && m.startCopying(p)):
		m.onCopyResult(m.copying.Mouse(within(e)))
	case !pressed:
		return false
	case e.Button == vt.RightButton:
		m.openMenu()
	case e.Button == vt.MiddleButton:
		m.pasteCopied()
	case double && m.startCopying(p):
		m.onCopyResult(m.copying.SelectWord(within(e).Col, within(e).Row))
		m.pointer.held = m.selectFrom(p, nil, within)
	default:
		m.pointer.held = m.selectFrom(p, new(within(e)), within)
	}
	return true
}

// selectFrom returns the drag that selects text. Copy mode starts, and gets
// the press, only once the pointer moves: a plain click leaves the pane live.
func (m *model) selectFrom(p view.Pane, press *vt.Mouse, within func(vt.Mouse) vt.Mouse) func(vt.Mouse) bool {
	return func(e vt.Mouse) bool {
		if press != nil && (e.Action == vt.Repeat || m.copying != nil) && m.startCopying(p) {
			m.copying.Mouse(*press)
			press = nil
		}
		if m.copying != nil {
			m.onCopyResult(m.copying.Mouse(within(e)))
		}
		return true
	}
}

// onBorderPress starts to carry a pane by its title, or to move a divider.
func (m *model) onBorderPress(p view.Pane, e vt.Mouse, double bool) {
	m.focus(p.ID)
	side, offset := layout.Up, 0
	switch b := p.Box; {
	case e.Button == vt.RightButton:
		m.openMenu()
		return
	case double && e.Row == b.Y:
		m.command(view.Command{Op: view.Zoom, Pane: p.ID})
		return
	case e.Row == b.Y && (b.Y == 0 || m.chrome.spotAt(e).pane == p.ID):
		m.pointer.held = func(e vt.Mouse) bool { return e.Action == vt.Release && m.drop(p, e) }
		return
	case e.Col == b.X:
		side = layout.Left
	case e.Col == b.X+b.W-1:
		side, offset = layout.Right, 1
	case e.Row != b.Y:
		side, offset = layout.Down, 1
	}
	m.pointer.held = func(e vt.Mouse) bool {
		to := e.Row
		if side == layout.Left || side == layout.Right {
			to = e.Col
		}
		if e.Action == vt.Repeat {
			m.command(view.Command{Op: view.MoveEdge, Pane: p.ID, Direction: side, N: to + offset})
		}
		return false
	}
}

// drop swaps a carried pane with the one under the pointer, or moves it to the tab there.
func (m *model) drop(carried view.Pane, e vt.Mouse) bool {
	if other := m.chrome.spotAt(e).pane; e.Row == m.rows-1 && other != "" {
		m.command(view.Command{Op: view.MoveToTab, Pane: carried.ID, Other: other})
	} else if p := firstPane(m.shown, func(p view.Pane) bool { return p.Box.Contains(e.Col, e.Row) }); p.ID != "" && p.ID != carried.ID {
		m.command(view.Command{Op: view.Swap, Pane: carried.ID, Other: p.ID})
	}
	return false
}
