package tui

// Taking in what the server sends.

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// screen is a pane as last received.
type screen struct {
	lines  []vt.Line
	cursor vt.Cursor
	modes  vt.InputModes
	colors *vt.Colors
}

// onLinkUp meets a server that knows nothing of us, and sends every row that is not blank.
func (m *model) onLinkUp(up linkUp) {
	m.offline = false
	m.noteHandled(m.lag.sent)
	m.redraw()
	for _, s := range m.screens {
		clear(s.lines)
	}
	m.send(view.Input{Host: &m.host})
	m.onFrame(up.first)
	if up.problem != "" {
		m.complain(up.problem)
	}
}

func (m *model) onFrame(f view.Frame) {
	if f.Layout != nil {
		m.onLayout(*f.Layout)
	}
	m.noteHandled(f.Handled)
	for _, update := range f.Screens {
		m.onScreen(update)
	}
	for _, n := range f.Notices {
		switch n.Kind {
		case view.Bell:
			m.ring()
		case view.Notification:
			m.notifyDesktop(m.withHome(n.Title, m.paneWithID(n.Pane)), n.Text)
		case view.Clipboard:
			m.copy(n.Text, n.Primary)
		case view.Problem:
			m.complain(n.Text)
		}
	}
}

func (m *model) onLayout(l view.Layout) {
	if q, was := l.Question, m.layout.Question; q != nil && (was == nil || *q != *was) {
		m.keyAt = time.Now()
	}
	m.isFirstRelease = l.Projects == nil
	if m.isFirstRelease {
		l.FillIn()
	}
	before := m.layout.Panes
	m.layout, m.shown = l, l.Shown()
	if before != nil {
		m.announce(before, l.Panes)
	}
	if !m.isFirstRelease {
		m.server.setPane(m.focusedPane().ID)
	}
	screens := map[string]*screen{}
	for _, p := range m.shown {
		screens[p.ID] = cmp.Or(m.screens[p.ID], &screen{})
	}
	m.screens = screens
	m.fitCopies()
	m.keepTime()
}

// keepTime redraws every second while there is an agent, whose time in its state is shown.
func (m *model) keepTime() {
	if !m.ticking && slices.ContainsFunc(m.layout.Panes, isAgent) {
		m.ticking = true
		m.after(time.Second, func() {
			m.ticking = false
			m.keepTime()
		})
	}
}

func isAgent(p view.Pane) bool { return p.State != "" }

func (m *model) onScreen(update view.Screen) {
	s, inner := m.screens[update.Pane], m.shownPane(update.Pane).Inner()
	above := rowsAbove(update.Cursor, inner.H)
	if len(s.lines) != update.Rows || above != rowsAbove(s.cursor, inner.H) {
		s.lines = append(s.lines, make([]vt.Line, max(update.Rows-len(s.lines), 0))...)[:update.Rows]
		m.painter.touchAll()
	}
	for _, line := range update.Lines {
		s.lines[line.Row] = vt.Line(line.Packed)
		if line.Row >= above {
			m.painter.touch(inner.Y + line.Row - above)
		}
	}
	if !reflect.DeepEqual(s.colors, update.Colors) {
		m.painter.touchAll()
	}
	s.cursor, s.modes, s.colors = update.Cursor, update.Modes, update.Colors
}

// rowsAbove returns how many of a screen's rows a lower box leaves out, so as to keep the cursor in sight.
func rowsAbove(cursor vt.Cursor, height int) int { return max(cursor.Row+1-max(height, 1), 0) }
