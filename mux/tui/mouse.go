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
	clicks  int // in a row, at that place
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
	if e.Action == vt.Press && !e.IsWheel() {
		m.onPress(e)
	}
	p := m.paneAt(e)
	switch {
	case m.dialog != nil:
		m.onDialogMouse(e)
	case p.ID != "" && !p.Floats && m.focusedPane().Floats: // it is behind a popup
	case p.ID != "" && p.Inner().Contains(e.Col, e.Row):
		return m.onPaneMouse(p, e)
	case e.Action != vt.Press || e.IsWheel():
		return false
	case p.ID != "":
		m.onBorderPress(p, e)
	default:
		m.onChromePress(e)
	}
	return e.Action == vt.Press
}

func (m *model) onPress(e vt.Mouse) {
	clicks := 1
	if e == m.pointer.press && time.Since(m.pointer.pressAt) < doubleClick {
		clicks = m.pointer.clicks + 1
	}
	m.pointer = pointer{press: e, pressAt: time.Now(), clicks: clicks}
	m.prefixed, m.numbering = false, false
}

// paneAt returns the pane under the pointer, a popup's first.
func (m *model) paneAt(e vt.Mouse) view.Pane {
	isUnder := func(p view.Pane) bool {
		return p.Box.Contains(e.Col, e.Row) && e.Col < m.area.Cols && e.Row < m.area.Rows
	}
	if p := firstThat(m.shown, func(p view.Pane) bool { return p.Floats && isUnder(p) }); p.ID != "" {
		return p
	}
	return firstThat(m.shown, isUnder)
}

// tabAt returns a pane of the tab whose label is under the pointer, if one is.
func (m *model) tabAt(e vt.Mouse) string {
	if e.Row != m.rows-1 {
		return ""
	}
	return m.chrome.spotAt(e).pane
}

// onChromePress clicks what is there. A tab may then be dropped on another.
func (m *model) onChromePress(e vt.Mouse) {
	m.chrome.click(e)
	carried, pressedAt := m.tabAt(e), e.Col
	if carried == "" {
		return
	}
	m.pointer.held = func(e vt.Mouse) bool {
		// The labels shift as the active one grows, so a pointer that has not moved may be on another.
		if other := m.tabAt(e); e.Action == vt.Release && e.Col != pressedAt && other != "" && other != carried {
			m.command(view.Command{Op: view.ShiftTab, Pane: carried, Other: other})
		}
		return false
	}
}

func (m *model) onDialogMouse(e vt.Mouse) {
	switch open := m.topOverlay(); {
	case e.Action != vt.Press:
	case e.Button == vt.WheelUp:
		open.key(m, "up")
	case e.Button == vt.WheelDown:
		open.key(m, "down")
	case m.dialog.Contains(e.Col, e.Row):
		m.dialog.click(e)
	case m.question() == nil && !e.IsWheel():
		m.overlay = nil
	}
}

func (m *model) onPaneMouse(p view.Pane, e vt.Mouse) (redraw bool) {
	inner, modes := p.Inner(), m.screens[p.ID].modes
	above := rowsAbove(m.screens[p.ID].cursor, inner.H)
	within := func(e vt.Mouse) vt.Mouse {
		e.Col, e.Row = e.Col-inner.X, e.Row-inner.Y
		return e
	}
	forward := func(e vt.Mouse) bool {
		e = within(e)
		e.Col, e.Row = min(max(e.Col, 0), inner.W-1), above+min(max(e.Row, 0), inner.H-1)
		m.send(view.Input{Mouse: &view.Mouse{Pane: p.ID, Event: e}})
		return false
	}
	copying := m.copies[p.ID] != nil
	programs := !copying && !m.readOnly && p.ExitCode == nil
	pressed := e.Action == vt.Press && !e.IsWheel()
	// Copy mode takes the keys, so scrolling back moves the focus as a click does.
	scrollsBack := e.Button == vt.WheelUp && !copying && (!programs || modes.Mouse == 0 && !modes.AlternateScroll)
	if (pressed || scrollsBack) && !p.Focused {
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
	case e.IsWheel() && (copying || scrollsBack):
		if c := m.startCopying(p); c != nil {
			m.onCopyResult(c, c.Mouse(within(e)))
		}
	case !pressed:
		return false
	case e.Button == vt.RightButton:
		m.openMenu()
	case e.Button == vt.MiddleButton:
		delete(m.copies, p.ID)
		m.whenCaughtUp(m.pasteCopied)
	case m.pointer.clicks > 1:
		m.selectAround(p, within(e))
		m.pointer.held = m.selectFrom(p, nil, within)
	default:
		m.pointer.held = m.selectFrom(p, new(within(e)), within)
	}
	return true
}

// selectAround copies a word or a path for a double click, and a line for a triple one.
func (m *model) selectAround(p view.Pane, e vt.Mouse) {
	switch c := m.startCopying(p); {
	case c == nil:
	case m.pointer.clicks == 2:
		m.onCopyResult(c, c.SelectWord(e.Col, e.Row))
	default:
		m.onCopyResult(c, c.SelectLine(e.Col, e.Row))
	}
}

// selectFrom returns the drag that selects text. Copy mode starts, and gets
// the press, only once the pointer moves: a plain click leaves the pane live.
func (m *model) selectFrom(p view.Pane, press *vt.Mouse, within func(vt.Mouse) vt.Mouse) func(vt.Mouse) bool {
	return func(e vt.Mouse) bool {
		c := m.copies[p.ID]
		if c == nil && press != nil && e.Action == vt.Repeat {
			c = m.startCopying(p)
		}
		if c == nil {
			return true
		}
		if press != nil {
			c.Mouse(*press)
			press = nil
		}
		m.onCopyResult(c, c.Mouse(within(e)))
		return true
	}
}

// onBorderPress starts to carry a pane by its title, or to move a divider.
func (m *model) onBorderPress(p view.Pane, e vt.Mouse) {
	m.focus(p.ID)
	side, offset := layout.Up, 0
	switch b := p.Box; {
	case e.Button == vt.RightButton:
		m.openMenu()
		return
	case p.Floats:
		return
	case m.pointer.clicks == 2 && e.Row == b.Y:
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
	if other := m.tabAt(e); other != "" {
		m.command(view.Command{Op: view.MoveToTab, Pane: carried.ID, Other: other})
	} else if p := m.paneAt(e); p.ID != "" && p.ID != carried.ID {
		m.command(view.Command{Op: view.Swap, Pane: carried.ID, Other: p.ID})
	}
	return false
}
