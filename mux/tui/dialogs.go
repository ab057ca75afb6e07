package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A confirmation takes y for yes and any other key for no.
type confirmation struct {
	title, text string
	answer      func(yes bool)
}

func (c *confirmation) page(m *model, width int) page {
	const widest = 60
	p := page{title: c.title + " (y/n)", footer: m.buttons(c, "y", "yes", "n", "no")} // a small terminal cuts the footer
	for line := range strings.Lines(c.text) {
		p.add(nil, wrap(vt.Printable(strings.TrimSuffix(line, "\n")), min(width, widest)))
	}
	return p
}

func (c *confirmation) key(_ *model, name string) {
	if movement(name) == 0 { // the wheel is no answer
		c.answer(name == "y" || name == "Y")
	}
}

// question returns the change that the server wants a yes to, unless the person is busy with something else.
func (m *model) question() *confirmation {
	q := m.layout.Question
	if _, inSettings := m.overlay.(*settings); q == nil || m.readOnly || m.overlay != nil && !inSettings {
		return nil
	}
	return &confirmation{"Confirm", vt.Printable(q.Text), func(yes bool) {
		m.command(view.Command{Op: map[bool]view.Op{true: view.Accept, false: view.Decline}[yes], N: q.N})
	}}
}

func (m *model) closePane() {
	p := m.focusedPane()
	m.confirmClose(view.ClosePane, "pane", []view.Pane{p})
}

func (m *model) closeTab() {
	tab := m.focusedPane().Tab
	m.confirmClose(view.CloseTab, "tab", slices.DeleteFunc(slices.Clone(m.layout.Panes), func(p view.Pane) bool { return p.Tab != tab }))
}

// confirmClose asks first if more than idle shells would end. The server checks that again.
func (m *model) confirmClose(op view.Op, what string, panes []view.Pane) {
	var ids, busy []string
	for _, p := range panes {
		ids = append(ids, p.ID)
		if p.Busy {
			busy = append(busy, p.Title)
		}
	}
	if busy == nil {
		m.command(view.Command{Op: op})
		return
	}
	question := &confirmation{title: "Close", text: fmt.Sprintf("Close this %s and end %s?", what, strings.Join(busy, ", "))}
	question.answer = func(yes bool) {
		m.overlay = nil
		if yes {
			m.command(view.Command{Op: op, Pane: panes[0].ID, Confirmed: true})
		}
	}
	m.overlay = question
	// If the server cannot say more, the question stands as it is.
	ask(m.ctx, m, view.HangUpRequest{Panes: ids}, func(outcome view.HangUp, _ error) {
		question.text += listed("Ends", outcome.Ends) + listed("Runs on", outcome.RunsOn)
	})
}

// listed returns a paragraph with the first few items, or nothing if there are none.
func listed(heading string, items []string) string {
	const most = 5
	if len(items) == 0 {
		return ""
	}
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return "\n\n" + heading + ":\n  " + strings.Join(items, "\n  ")
}

// A field is one line of text being typed.
type field struct {
	text   string
	isLong bool // it is for an agent's prompt, and not a name
}

func (f *field) insert(text string) {
	longest := 200
	if f.isLong {
		longest = 30_000
		text = strings.NewReplacer("\r\n", " ", "\r", " ").Replace(text)
	}
	if text = vt.Printable(text); utf8.RuneCountInString(f.text+text) <= longest {
		f.text += text
	}
}

func (f *field) edit(key string) {
	switch {
	case key == "backspace" || key == "ctrl+h":
		last := ""
		for c := range vt.Characters(f.text) {
			last = c.Text
		}
		f.text = strings.TrimSuffix(f.text, last)
	case key == "ctrl+u":
		f.text = ""
	case key == "ctrl+w":
		f.text = f.text[:strings.LastIndexByte(strings.TrimRight(f.text, " "), ' ')+1]
	case key == "space":
		f.insert(" ")
	case utf8.RuneCountInString(key) == 1:
		f.insert(key)
	}
}

// A prompt asks for one line.
type prompt struct {
	field
	title, verb string
	submit      func(text string)
	back        overlay // that it gives way to, if any
}

func (p *prompt) page(m *model, _ int) page {
	return page{title: p.title, field: &p.text, footer: m.buttons(p, "enter", p.verb, "ctrl+u", "clear", "escape", "cancel")}
}

func (p *prompt) key(m *model, name string) {
	p.edit(name)
	if name == "enter" || closes(name) {
		m.overlay = p.back
	}
	if name == "enter" {
		p.submit(strings.TrimSpace(p.text))
	}
}

// askName renames something. For a pane or a tab, no name brings the automatic title back.
func (m *model) askName(op view.Op, what, name string) {
	m.overlay = &prompt{field: field{text: name}, title: "Rename the " + what, verb: "rename", submit: func(text string) { m.command(view.Command{Op: op, Text: text}) }}
}

func (m *model) renamePane() { m.askName(view.Rename, "pane", m.focusedPane().Name) }
func (m *model) renameTab()  { m.askName(view.RenameTab, "tab", "") }

func (m *model) renameProject() {
	m.askName(view.RenameProject, "project", m.projectOf(m.focusedPane()).Name)
}
