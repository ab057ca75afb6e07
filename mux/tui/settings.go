package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/teach"
	"github.com/mytty-go/mytty/skills"
	"github.com/mytty-go/mytty/vt"
)

// settings has two pages: teaching agents about mytty, and their global hooks.
type settings struct {
	onAgents      bool
	taught        bool
	previewing    bool
	hooks         []ctl.Integration
	selected, top int
}

func (m *model) openSettings() {
	s := &settings{}
	m.overlay = s
	s.refresh(m)
}

// refresh reads how things stand, and writes nothing.
func (s *settings) refresh(m *model) {
	s.taught = !slices.ContainsFunc(teach.Pointers(), func(p skills.Pointer) bool { return !teach.Installed(p) })
	var err error
	if s.hooks, err = m.client.Integration(m.ctx, ctl.IntegrationRequest{Action: ctl.IntegrationList}); err != nil {
		m.complain(err.Error())
	}
}

func (s *settings) page(m *model, width int) page {
	t := m.theme
	p := page{title: "Settings", top: &s.top, anchored: true}
	tab := func(name string, agents bool) segment {
		style := t.plain
		if agents == s.onAgents {
			style = t.key.Reverse(true)
		}
		return segment{text: style.Render(" "+name+" ") + " ", click: func() { s.onAgents, s.top = agents, 0 }}
	}
	p.rows = [][]segment{{tab("Orchestration", false), tab("Agents", true)}, {{text: strings.Repeat(" ", width)}}}
	if s.onAgents {
		s.addAgents(m, &p, width)
	} else {
		s.addOrchestration(m, &p, width)
	}
	return p
}

var exampleRequests = []string{
	"Use Mytty to have a Codex worker review this diff while you fix the tests.",
	"Mytty でペインを開いて、この TUI を実際に動かして確かめて。",
	"用 Mytty 启动三个 worker，各自在独立的 worktree 里排查一个原因。",
}

func (s *settings) addOrchestration(m *model, p *page, width int) {
	t, box, arrow := m.theme, "[ ]", "▸"
	if s.taught {
		box = t.good.Render("[x]")
	}
	if s.previewing {
		arrow = "▾"
	}
	p.add(func() { s.key(m, "space") }, box+" Teach agents to use mytty when a request mentions it")
	p.add(func() { s.key(m, "p") }, " "+arrow+"  What that writes")
	for _, pointer := range teach.Pointers() {
		if s.previewing {
			p.add(nil, "\n"+t.bold.Render(wrap(vt.Printable(pointer.Path), width)))
			for line := range strings.Lines(pointer.Text) {
				p.add(nil, wrap(vt.Printable(strings.TrimSuffix(line, "\n")), width))
			}
		}
	}
	p.add(nil, "\n"+t.bold.Render("Then ask, for example:"))
	for _, request := range exampleRequests {
		p.add(nil, wrap(request, width))
	}
	p.first, p.last = s.top, s.top
	p.footer = m.buttons(s, "space", "turn on or off", "p", "preview", "tab", "next page", "escape", "close")
}

func (s *settings) addAgents(m *model, p *page, width int) {
	t := m.theme
	p.add(nil, wrap("Global hooks are for agents that you start by hand. Workers that mytty spawns get their own where the agent allows it.", width)+"\n")
	for i, hook := range s.hooks {
		status := map[string]string{"installed": t.good.Render("✓ installed"), "needs-repair": t.bad.Render("✗ needs repair")}[hook.Status]
		if status == "" {
			status = t.quiet.Render("○ not installed")
		}
		p.pick(t, i == s.selected, func() { s.selected = i }, fmt.Sprintf("%-14s%s", vt.Printable(hook.Provider), status))
	}
	if s.selected == 0 {
		p.first = 0
	}
	if s.selected < len(s.hooks) {
		hook := s.hooks[s.selected]
		p.add(nil, "\n"+wrap(vt.Printable(words(hook.File, hook.Problem)), width))
	}
	p.footer = m.buttons(s, "e", "enable", "r", "repair", "d", "disable", "tab", "next page", "escape", "close")
}

var hookKeys = map[string]ctl.IntegrationAction{"e": ctl.IntegrationEnable, "r": ctl.IntegrationRepair, "d": ctl.IntegrationDisable}

func (s *settings) key(m *model, name string) {
	toggles, changesHooks := !s.onAgents && (name == "space" || name == "enter"), s.onAgents && hookKeys[name] != "" && s.selected < len(s.hooks)
	switch {
	case closes(name) || name == "q":
		m.overlay = nil
	case slices.Contains([]string{"tab", "shift+tab", "left", "right"}, name):
		s.onAgents, s.top = !s.onAgents, 0
	case m.readOnly && (toggles || changesHooks):
		m.complain(onlyWatches)
	case toggles && m.client.Host != "":
		m.complain("run `mytty skills install` on " + m.client.Host)
	case toggles:
		s.teach(m, !s.taught)
	case changesHooks:
		s.changeHooks(m, ctl.IntegrationRequest{Action: hookKeys[name], Provider: s.hooks[s.selected].Provider})
	case s.onAgents:
		s.selected = max(min(s.selected+viMovement(name), len(s.hooks)-1), 0)
	case name == "p":
		s.previewing = !s.previewing
	default:
		s.top = max(s.top+viMovement(name), 0)
	}
}

func (s *settings) teach(m *model, on bool) {
	for _, pointer := range teach.Pointers() {
		if _, err := teach.Set(pointer, on); err != nil {
			m.complain(err.Error())
		}
	}
	s.refresh(m)
}

// changeHooks asks the server, which asks back for a yes, so the call cannot block the loop.
func (s *settings) changeHooks(m *model, request ctl.IntegrationRequest) {
	ask(m.ctx, m, request, func(_ ctl.Integrations, err error) {
		s.refresh(m)
		if err != nil && !errors.Is(err, ctl.IntegrationDeclined) {
			m.complain(err.Error())
		}
	})
}
