package tui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/detect"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// model is the TUI's state. The workspace itself lives in the server; this is the latest copy.
type model struct {
	ctx            context.Context
	client         *ctl.Client
	server         *link
	term           *terminal
	painter        *painter
	shared         shared
	readOnly       bool
	offline        bool // the link is down
	isFirstRelease bool // the server is, and so knows no projects
	lag            lag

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
	numbering   bool                // the panes show their numbers
	copies      map[string]*copying // by pane
	copied      string
	pointer     pointer
	sidebar     sidebar

	notice  string // for the status line, styled
	notices int    // counts them, so that only the latest one's timer clears it
	ticking bool

	chrome       *layer            // nil when out of date
	floats       map[string]*layer // the borders of a popup's panes
	badges       []*layer
	dialog       *layer
	handledInput []chan<- struct{} // to close once this message is done
	outward      []byte            // sequences for the terminal itself
	hasRung      bool              // among those
	cmds         []tea.Cmd         // to start once this message is done
	left         leave
}

// later is work that a command hands back to the update loop.
type later func()

func newModel(ctx context.Context, client *ctl.Client, server *link, term *terminal, readOnly bool) *model {
	m := &model{ctx: ctx, client: client, server: server, term: term, readOnly: readOnly, painter: &painter{profile: detect.Colours(), kind: term.kind}, host: vt.DefaultHost()}
	m.copies = map[string]*copying{}
	m.sidebar.folded = map[string]bool{}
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
	return view.Size{Cols: m.cols - m.sidebarWidth(), Rows: max(m.rows-1, 1), AutoBorders: m.config.Borders.Auto}
}

func (m *model) send(in view.Input) { m.server.send(in) }

// ask makes a request without holding up the loop, and has the loop take the reply.
func ask[Reply any](ctx context.Context, m *model, request ctl.Message, take func(Reply, error)) {
	m.cmds = append(m.cmds, func() tea.Msg {
		var reply Reply
		err := m.client.Call(ctx, request, &reply)
		return later(func() { take(reply, err) })
	})
}

func (m *model) after(d time.Duration, f later) {
	m.cmds = append(m.cmds, tea.Tick(d, func(time.Time) tea.Msg { return f }))
}

func (*model) Init() tea.Cmd { return nil }

// View is empty, since Update paints.
func (*model) View() tea.View { return tea.View{} }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	defer m.releaseReader()
	switch msg := msg.(type) {
	case view.Frame:
		m.redrawIf(msg.Layout != nil || msg.Notices != nil)
		m.onFrame(msg)
		defer m.send(view.Input{Painted: true})
	case keyPressed:
		m.takeInput(msg.done, func() bool {
			m.onKey(msg)
			return true
		})
	case pasted:
		m.takeInput(msg.done, func() bool {
			m.onPaste(msg.text)
			return true
		})
	case mouseUsed:
		m.takeInput(msg.done, func() bool { return m.onMouse(msg.event) })
	case replied:
		dark := m.host.Dark()
		m.onReply(string(msg))
		m.redrawIf(dark != m.host.Dark())
	case resized:
		m.onResized(msg)
	case linkDown:
		m.offline = true
		m.redraw()
	case linkUp:
		m.onLinkUp(msg)
		m.tellArea(msg.rejoins)
		defer m.send(view.Input{Painted: true})
	case later:
		msg()
		m.redraw()
	case leave:
		m.left = msg
	default:
		return m, nil
	}
	m.catchUp()
	if m.left != (leave{}) {
		return m, tea.Quit
	}
	m.shared.capturing.Store(m.takesAllKeys())
	m.draw()
	cmd := tea.Batch(m.cmds...)
	m.cmds = nil
	return m, cmd
}

// redraw has everything around the screens drawn again, once this message is done.
func (m *model) redraw() { m.chrome = nil }

func (m *model) redrawIf(changed bool) {
	if changed {
		m.redraw()
	}
}

// takeInput acts on something from the reader, which reads on only after that.
func (m *model) takeInput(done chan<- struct{}, act func() (redraw bool)) {
	m.whenCaughtUp(func() {
		m.drawLayers() // a click goes by what they hold
		m.redrawIf(act())
		m.handledInput = append(m.handledInput, done)
	})
}

func (m *model) releaseReader() {
	for _, done := range m.handledInput {
		close(done)
	}
	m.handledInput = nil
}

func (m *model) onResized(news resized) {
	if news.continued {
		m.term.resume()
	}
	m.fitTerminal()
	m.tellArea(false)
	m.redraw()
}

// tellArea tells the server of a new size. One that a person caused also makes this the client last used.
func (m *model) tellArea(passive bool) {
	area := m.paneArea()
	if area == m.area && passive {
		return
	}
	m.area = area
	area.Passive = passive
	m.send(view.Input{Size: &area})
}

// firstThat returns the first item that fits, or the zero one.
func firstThat[T any](items []T, fits func(T) bool) (none T) {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return none
}

func (m *model) shownPane(id string) view.Pane {
	return firstThat(m.shown, func(p view.Pane) bool { return p.ID == id })
}

func (m *model) focusedPane() view.Pane {
	return firstThat(m.shown, func(p view.Pane) bool { return p.Focused })
}

func (m *model) paneWithID(id string) view.Pane {
	return firstThat(m.layout.Panes, func(p view.Pane) bool { return p.ID == id })
}

func (m *model) focus(pane string) { m.command(view.Command{Op: view.Focus, Pane: pane}) }

// focusLive also ends the pane's copy mode, for a person who goes there to see what is new.
func (m *model) focusLive(pane string) {
	delete(m.copies, pane)
	m.focus(pane)
}
