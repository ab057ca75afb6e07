package tui

import "github.com/mytty-go/mytty/vt"

// draw brings the terminal up to date, in one write.
func (m *model) draw() {
	if m.chrome == nil {
		m.chrome, m.popup = m.drawChrome(), m.drawPopup()
		m.painter.touchAll()
	}
	title := "mytty"
	if p := m.focusedPane(); p.ID != "" {
		title = vt.Printable(p.Title) + " - mytty"
	}
	cursor := m.cursor()
	b := m.painter.paint(m.composeRow, cursor, title)
	if b = append(m.term.appendModes(b, m.outerModes(cursor)), m.outward...); len(b) > 0 {
		m.term.write(b)
	}
	m.outward = nil
}

// cursor returns where typing goes. Even a hidden one is placed, since input methods open their window there.
func (m *model) cursor() vt.Cursor {
	p := m.focusedPane()
	switch c := m.copying; {
	case m.popup != nil:
		return m.popup.cursor
	case m.chrome.cursor.Visible || p.ID == "":
		return m.chrome.cursor
	case c != nil:
		col, row, visible := c.Cursor()
		return vt.Cursor{Col: c.inner.X + col, Row: c.inner.Y + row, Visible: visible && col < c.inner.W}
	}
	cursor, inner := m.screens[p.ID].cursor, p.Box.Inner()
	cursor.Col, cursor.Row = cursor.Col+inner.X, cursor.Row+inner.Y
	cursor.Visible = cursor.Visible && p.ExitCode == nil && inner.Contains(cursor.Col, cursor.Row) && cursor.Col < m.area.Cols && cursor.Row < m.area.Rows
	return cursor
}

// outerModes asks the terminal for what we need, and for whatever more the focused program does.
func (m *model) outerModes(cursor vt.Cursor) outerModes {
	modes := outerModes{kitty: baseKitty, shape: cursor.Shape}
	if m.config.Mouse {
		modes.mouse = vt.MouseDrags
	}
	if s := m.screens[m.focusedPane().ID]; s != nil && m.overlay == nil && m.copying == nil {
		modes.kitty, modes.keypad = baseKitty|s.modes.Kitty, s.modes.AppKeypad
		if s.modes.Mouse != 0 {
			modes.mouse = max(modes.mouse, s.modes.Mouse, vt.MouseClicks)
		}
	}
	return modes
}

// composeRow lays the chrome, the panes and any popup onto row y.
func (m *model) composeRow(r row, y int) {
	r.draw(0, m.cols, m.chrome.lines[y].Cells())
	for _, p := range m.shown {
		inner, lines := m.visibleBox(p).Inner(), m.screens[p.ID].lines
		switch line := y - inner.Y; {
		case line < 0 || line >= inner.H || inner.W <= 0:
		case m.copying != nil && m.copying.pane == p.ID:
			r.draw(inner.X, inner.W, m.copying.Row(line))
		case line < len(lines):
			r.draw(inner.X, inner.W, lines[line].Cells())
		}
	}
	if o := m.popup; o != nil && y >= o.Y && y < o.Y+o.H {
		r.draw(o.X, o.W, o.lines[y-o.Y].Cells())
	}
}
