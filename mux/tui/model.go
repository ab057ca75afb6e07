package tui

import (
	"encoding/base64"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const problemTime = 4 * time.Second

// model is the TUI's state. The workspace itself lives in the server; this is the latest copy.
type model struct {
	server  *ctl.Conn
	term    *terminal
	painter *painter
	theme   theme
	shared  shared

	cols, rows     int
	layout         view.Layout
	screens        map[string]*screen
	host, sentHost vt.Host
	dragging       string // the pane that got the last press

	prefixed bool
	dialog   *dialog
	problem  string
	problems int       // counts them, so that only the latest one's timer clears it
	keyAt    time.Time // of the last key, or of the question's arrival

	chrome  []vt.Line // borders and status line; nil when out of date
	overlay *overlay
	outward []byte // sequences for the terminal itself
	left    leave
}

// screen is a pane as last received.
type screen struct {
	lines  []vt.Line
	cursor vt.Cursor
	modes  vt.InputModes
}

type problemExpired int

func newModel(term *terminal, env []string) *model {
	m := &model{term: term, painter: newPainter(env), theme: newTheme(env), screens: map[string]*screen{}, host: vt.DefaultHost()}
	m.sentHost = m.host
	m.shared.askedAt.Store(time.Now().UnixNano())
	m.fitTerminal()
	return m
}

func (m *model) fitTerminal() {
	m.cols, m.rows = m.term.size()
	m.painter.reset(m.cols, m.rows)
	m.chrome = nil
}

// paneArea is the terminal less the status line, which a single row has no room for.
func (m *model) paneArea() view.Size { return view.Size{Cols: m.cols, Rows: max(m.rows-1, 1)} }

// send has no error to return: a lost server ends the frames, and so the TUI.
func (m *model) send(in view.Input) { _ = m.server.Send(in) }

func (m *model) command(c view.Command) { m.send(view.Input{Command: &c}) }

func (*model) Init() tea.Cmd { return nil }

// View is empty, since Update paints.
func (*model) View() tea.View { return tea.View{} }

func (m *model) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case view.Frame:
		cmd = m.onFrame(msg)
		defer m.send(view.Input{Painted: true})
	case keyPressed:
		m.onKey(msg)
		defer close(msg.done)
	case mouseUsed:
		m.onMouse(msg.event)
		close(msg.done)
		return m, nil
	case replied:
		m.onReply(string(msg))
		return m, nil
	case resized:
		if msg.continued {
			m.term.resume()
		}
		m.fitTerminal()
		m.send(view.Input{Size: new(m.paneArea())})
	case problemExpired:
		if int(msg) == m.problems {
			m.problem, m.chrome = "", nil
		}
	case leave:
		m.left = msg
	default:
		return m, nil
	}
	if m.left != (leave{}) {
		return m, tea.Quit
	}
	m.shared.capturing.Store(m.prefixed || m.dialog != nil || m.layout.Question != nil)
	m.draw()
	return m, cmd
}

func (m *model) onFrame(f view.Frame) (cmd tea.Cmd) {
	if f.Layout != nil {
		if q, was := f.Layout.Question, m.layout.Question; q != nil && (was == nil || *q != *was) {
			m.keyAt = time.Now()
		}
		m.layout, m.chrome = *f.Layout, nil
		shown := map[string]*screen{}
		for _, p := range m.layout.Panes {
			if shown[p.ID] = m.screens[p.ID]; shown[p.ID] == nil {
				shown[p.ID] = &screen{}
			}
		}
		m.screens = shown
	}
	for _, update := range f.Screens {
		m.onScreen(update)
	}
	for _, n := range f.Notices {
		switch n.Kind {
		case view.Bell:
			m.outward = append(m.outward, '\a')
		case view.Notification:
			// Starting with the title keeps text such as "4;1" from being read as a command.
			m.outward = append(m.outward, "\x1b]9;"+strings.ReplaceAll(vt.Printable(n.Title), ";", ",")+": "+vt.Printable(n.Text)+"\a"...)
		case view.Clipboard:
			m.outward = append(m.outward, "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(n.Text))+"\a"...)
		case view.Problem:
			cmd = m.report(n.Text)
		}
	}
	return cmd
}

func (m *model) onScreen(update view.Screen) {
	i := slices.IndexFunc(m.layout.Panes, func(p view.Pane) bool { return p.ID == update.Pane })
	s, top := m.screens[update.Pane], m.layout.Panes[i].Box.Inner().Y
	if len(s.lines) != update.Rows {
		s.lines = append(s.lines, make([]vt.Line, max(update.Rows-len(s.lines), 0))...)[:update.Rows]
		m.painter.touchAll()
	}
	for _, line := range update.Lines {
		s.lines[line.Row] = vt.Line(line.Packed)
		m.painter.touch(top + line.Row)
	}
	s.cursor, s.modes = update.Cursor, update.Modes
}

// report shows text in the status line for a while.
func (m *model) report(text string) tea.Cmd {
	m.problems++
	m.problem, m.chrome = text, nil
	n := m.problems
	return tea.Tick(problemTime, func(time.Time) tea.Msg { return problemExpired(n) })
}

func (m *model) focusedPane() view.Pane {
	for _, p := range m.layout.Panes {
		if p.Focused {
			return p
		}
	}
	return view.Pane{}
}

// onMouse gives an event to the pane under it, or to the one where a drag began.
func (m *model) onMouse(e vt.Mouse) {
	held := e.Action == vt.Release || e.Action == vt.Repeat && e.Button != vt.NoButton
	for _, p := range m.layout.Panes {
		inner := p.Box.Inner()
		if held && p.ID != m.dragging || !held && !p.Box.Contains(e.Col, e.Row) {
			continue
		}
		if e.Action == vt.Press && !e.IsWheel() {
			if m.dragging = ""; !p.Focused {
				m.command(view.Command{Op: view.Focus, Pane: p.ID})
			}
		}
		if !held && !inner.Contains(e.Col, e.Row) {
			return
		} else if e.Action == vt.Press {
			m.dragging = p.ID
		}
		e.Col, e.Row = min(max(e.Col-inner.X, 0), inner.W-1), min(max(e.Row-inner.Y, 0), inner.H-1)
		m.send(view.Input{Mouse: &view.Mouse{Pane: p.ID, Event: e}})
		return
	}
}
