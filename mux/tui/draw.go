package tui

import (
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/outer"
	"github.com/mytty-go/mytty/vt"
)

// draw brings the terminal up to date, in one write.
func (m *model) draw() {
	m.drawLayers()
	cursor := m.cursor()
	b := m.painter.paint(m.composeRow, cursor, m.title())
	b = m.term.appendModes(b, m.outerModes(cursor))
	b = append(b, m.outward...)
	if len(b) > 0 {
		m.term.write(b)
	}
	m.outward, m.hasRung = nil, false
}

// title has the progress too, for a terminal that has no place of its own for that.
func (m *model) title() string {
	title := "mytty"
	if p := m.focusedPane(); p.ID != "" {
		title = vt.Printable(p.Title) + " - mytty"
	}
	if progress := inWords(m.progress()); progress != "" && !m.term.kind.Has(outer.Progress) {
		title = progress + " " + title
	}
	return title
}

// drawLayers draws everything but the screens, if that is out of date.
func (m *model) drawLayers() {
	if m.chrome != nil {
		return
	}
	m.tellArea(true) // the sidebar may have come or gone
	m.chrome = m.drawChrome()
	m.floats = m.drawFloats()
	m.dialog = m.drawDialog()
	m.badges = nil
	if m.numbering {
		m.badges = m.drawNumbers()
	}
	m.painter.touchAll()
}

// cursor returns where typing goes. Even a hidden one is placed, since input methods open their window there.
func (m *model) cursor() vt.Cursor {
	p := m.focusedPane()
	inner := p.Inner()
	switch c := m.copying(); {
	case m.dialog != nil:
		return m.dialog.cursor
	case m.chrome.cursor.Visible || p.ID == "":
		return m.chrome.cursor
	case c != nil:
		col, row, visible := c.Cursor()
		return vt.Cursor{Col: inner.X + col, Row: inner.Y + row, Visible: visible && col < inner.W}
	}
	cursor := m.screens[p.ID].cursor
	cursor.Col, cursor.Row = cursor.Col+inner.X, cursor.Row+inner.Y-rowsAbove(cursor, inner.H)
	cursor.Visible = cursor.Visible && p.ExitCode == nil && inner.Contains(cursor.Col, cursor.Row) && cursor.Col < m.area.Cols && cursor.Row < m.area.Rows
	return cursor
}

// outerModes asks the terminal for what we need, and for whatever more the focused program does.
func (m *model) outerModes(cursor vt.Cursor) outerModes {
	modes := outerModes{kitty: baseKitty, shape: cursor.Shape, blinks: cursor.Blinks, progress: m.progress()}
	if m.config.Mouse && m.term.kind.Has(outer.EscapeWithMouse) {
		modes.mouse = vt.MouseDrags
	}
	if s := m.screens[m.focusedPane().ID]; s != nil && m.overlay == nil && m.copying() == nil {
		modes.kitty, modes.keypad = baseKitty|s.modes.Kitty, s.modes.AppKeypad
		if s.colors != nil {
			modes.cursorColor = s.colors.Cursor
		}
		if s.modes.Mouse != 0 {
			modes.mouse = max(modes.mouse, s.modes.Mouse, vt.MouseClicks)
		}
	}
	return modes
}

// composeRow lays onto row y the chrome, the panes, any popup, and any dialog.
func (m *model) composeRow(r row, y int) {
	m.chrome.drawOn(r, y)
	for _, p := range m.shown {
		if !p.Floats {
			m.composePane(r, y, p)
		}
	}
	for _, p := range m.shown {
		if p.Floats {
			m.floats[p.ID].drawOn(r, y)
			m.composePane(r, y, p)
		}
	}
	for _, badge := range m.badges {
		badge.drawOn(r, y)
	}
	m.dialog.drawOn(r, y)
}

func (m *model) composePane(r row, y int, p view.Pane) {
	s := m.screens[p.ID]
	above := rowsAbove(s.cursor, p.Inner().H)
	p.Box = m.visibleBox(p)
	inner := p.Inner()
	line := y - inner.Y
	if line < 0 || line >= inner.H || inner.W <= 0 {
		return
	}
	if c := m.copies[p.ID]; c != nil {
		r.draw(inner.X, inner.W, c.Row(line))
	} else if above+line < len(s.lines) {
		r.draw(inner.X, inner.W, s.lines[above+line].Cells())
	}
	for x := inner.X; s.colors != nil && x < min(inner.X+inner.W, len(r)); x++ {
		if r[x].Width > 0 {
			r[x].Style = s.colors.Apply(r[x].Style, m.host)
		}
	}
}
