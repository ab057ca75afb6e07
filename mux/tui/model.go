package tui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/detect"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A notice stays for noticeTime, and readingTime more for each column.
const noticeTime, readingTime = 2 * time.Second, 80 * time.Millisecond

// model is the TUI's state. The workspace itself lives in the server; this is the latest copy.
type model struct {
	ctx      context.Context
	client   *ctl.Client
	server   *link
	term     *terminal
	painter  *painter
	shared   shared
	readOnly bool
	offline  bool // the link is down

	config  config.Config
	theme   theme
	actions []action

	cols, rows     int
	area           view.Size // for panes, as the server was last told
	layout         view.Layout
	shown          []view.Pane
	screens        map[string]*screen
	host, sentHost vt.Host

	prefixed    bool
	repeatUntil time.Time // a repeating action's key needs no prefix before then
	keyAt       time.Time // of the last key, or of a question's arrival
	overlay     overlay
	copying     *copying
	copied      string
	pointer     pointer
	sidebarMode string

	notice  string // for the status line, styled
	notices int    // counts them, so that only the latest one's timer clears it
	ticking bool

	chrome  *layer // nil when out of date
	popup   *layer
	outward []byte    // sequences for the terminal itself
	cmds    []tea.Cmd // to start once this message is done
	left    leave
}

// screen is a pane as last received.
type screen struct {
	lines  []vt.Line
	cursor vt.Cursor
	modes  vt.InputModes
}

// later is work that a command hands back to the update loop.
type later func()

func newModel(ctx context.Context, client *ctl.Client, server *link, term *terminal, readOnly bool) *model {
	m := &model{ctx: ctx, client: client, server: server, term: term, readOnly: readOnly, painter: &painter{profile: detect.Colours()}, host: vt.DefaultHost()}
	m.sentHost = m.host
	m.shared.askedAt.Store(time.Now().UnixNano())
	m.useConfig(config.Default())
	m.loadConfig()
	m.fitTerminal()
	m.area = m.paneArea()
	return m
}

func (m *model) fitTerminal() {
	m.cols, m.rows = m.term.size()
	m.painter.reset(m.cols, m.rows)
}

// paneArea is the terminal less the sidebar and the status line, which a single row has no room for.
func (m *model) paneArea() view.Size {
	return view.Size{Cols: m.cols - m.sidebarWidth(), Rows: max(m.rows-1, 1)}
}

func (m *model) send(in view.Input) { m.server.send(in) }

func (m *model) command(c view.Command) { m.send(view.Input{Command: &c}) }

func (m *model) after(d time.Duration, f later) {
	m.cmds = append(m.cmds, tea.Tick(d, func(time.Time) tea.Msg { return f }))
}

func (*model) Init() tea.Cmd { return nil }

// View is empty, since Update paints.
func (*model) View() tea.View { return tea.View{} }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	chromeStands, passive := false, true
	switch msg := msg.(type) {
	case view.Frame:
		chromeStands = msg.Layout == nil && msg.Notices == nil
		m.onFrame(msg)
		defer m.send(view.Input{Painted: true})
	case keyPressed:
		m.onKey(msg)
		defer close(msg.done)
	case pasted:
		m.onPaste(msg.text)
		defer close(msg.done)
	case mouseUsed:
		chromeStands = !m.onMouse(msg.event)
		defer close(msg.done)
	case replied:
		dark := m.host.Dark()
		m.onReply(string(msg))
		chromeStands = dark == m.host.Dark()
	case resized:
		if passive = false; msg.continued {
			m.term.resume()
		}
		m.fitTerminal()
	case linkDown:
		m.offline = true
	case linkUp:
		passive = msg.rejoins
		m.onLinkUp(msg)
		defer m.send(view.Input{Painted: true})
	case later:
		msg()
	case leave:
		m.left = msg
	default:
		return m, nil
	}
	if m.left != (leave{}) {
		return m, tea.Quit
	}
	if !chromeStands {
		m.chrome = nil
		if area := m.paneArea(); area != m.area || !passive {
			m.area, area.Passive = area, passive
			m.send(view.Input{Size: &area})
		}
	}
	m.shared.capturing.Store(m.prefixed || !m.repeatUntil.IsZero() || m.overlay != nil || m.copying != nil || m.layout.Question != nil)
	m.draw()
	cmd := tea.Batch(m.cmds...)
	m.cmds = nil
	return m, cmd
}

// onLinkUp meets a server that knows nothing of us, and sends every row that is not blank.
func (m *model) onLinkUp(up linkUp) {
	m.offline = false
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
	for _, update := range f.Screens {
		m.onScreen(update)
	}
	for _, n := range f.Notices {
		switch n.Kind {
		case view.Bell:
			m.ring()
		case view.Notification:
			m.notifyDesktop(n.Title, n.Text)
		case view.Clipboard:
			m.copy(n.Text)
		case view.Problem:
			m.complain(n.Text)
		}
	}
}

func (m *model) onLayout(l view.Layout) {
	if q, was := l.Question, m.layout.Question; q != nil && (was == nil || *q != *was) {
		m.keyAt = time.Now()
	}
	if m.layout.Tabs != nil {
		m.announce(m.layout.Panes, l.Panes)
	}
	m.layout, m.shown = l, l.Shown()
	screens := map[string]*screen{}
	for _, p := range m.shown {
		if screens[p.ID] = m.screens[p.ID]; screens[p.ID] == nil {
			screens[p.ID] = &screen{}
		}
	}
	m.screens = screens
	m.fitCopying()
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
	s, top := m.screens[update.Pane], m.shownPane(update.Pane).Box.Inner().Y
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

// inform shows text in the status line for a while.
func (m *model) inform(text string) {
	m.show(m.theme.plain.Reverse(true).Render(" " + vt.Printable(text) + " "))
}

func (m *model) complain(text string) {
	m.show(m.theme.bad.Reverse(true).Render(" " + vt.Printable(text) + " "))
}

func (m *model) show(notice string) {
	m.notices++
	m.notice = notice
	n := m.notices
	m.after(noticeTime+time.Duration(lipgloss.Width(notice))*readingTime, func() {
		if n == m.notices {
			m.notice = ""
		}
	})
}

// firstPane returns the first that fits, or the zero Pane.
func firstPane(panes []view.Pane, fits func(view.Pane) bool) view.Pane {
	if i := slices.IndexFunc(panes, fits); i >= 0 {
		return panes[i]
	}
	return view.Pane{}
}

func (m *model) shownPane(id string) view.Pane {
	return firstPane(m.shown, func(p view.Pane) bool { return p.ID == id })
}

func (m *model) focusedPane() view.Pane {
	return firstPane(m.shown, func(p view.Pane) bool { return p.Focused })
}

func (m *model) focus(pane string) {
	m.copying = nil
	m.command(view.Command{Op: view.Focus, Pane: pane})
}
