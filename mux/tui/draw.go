package tui

import "github.com/mytty-go/mytty/vt"

// draw brings the terminal up to date, in one write.
func (m *model) draw() {
	if m.chrome == nil {
		m.chrome, m.overlay = m.drawChrome(), m.drawOverlay()
		m.painter.touchAll()
	}
	modes, cursor, title := outerModes{kitty: baseKitty}, vt.Cursor{}, "mytty"
	if p := m.focusedPane(); p.ID != "" {
		s, inner := m.screens[p.ID], p.Box.Inner()
		cursor, title = s.cursor, vt.Printable(p.Title)+" - mytty"
		cursor.Col, cursor.Row = cursor.Col+inner.X, cursor.Row+inner.Y
		// Even a hidden cursor is placed, since input methods open their window there.
		cursor.Visible = cursor.Visible && m.overlay == nil && p.ExitCode == nil && inner.Contains(cursor.Col, cursor.Row)
		modes = outerModes{kitty: baseKitty | s.modes.Kitty, shape: cursor.Shape, keypad: s.modes.AppKeypad}
		// Until a program asks for the mouse, it selects text as usual.
		if s.modes.Mouse != 0 {
			modes.mouse = max(s.modes.Mouse, vt.MouseClicks)
		}
	}
	b := m.painter.paint(m.composeRow, cursor, title)
	if b = append(m.term.appendModes(b, modes), m.outward...); len(b) > 0 {
		m.term.write(b)
	}
	m.outward = nil
}

// composeRow lays the chrome, the panes and any overlay onto row y.
func (m *model) composeRow(r row, y int) {
	r.draw(0, m.cols, m.chrome[y])
	for _, p := range m.layout.Panes {
		inner, lines := p.Box.Inner(), m.screens[p.ID].lines
		if line := y - inner.Y; line >= 0 && line < min(inner.H, len(lines)) && y < m.paneArea().Rows {
			r.draw(inner.X, inner.W, lines[line])
		}
	}
	if o := m.overlay; o != nil && y >= o.Y && y < o.Y+o.H {
		r.draw(o.X, o.W, o.lines[y-o.Y])
	}
}
