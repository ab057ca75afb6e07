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
	p.add(nil, wrap(vt.Printable(c.text), min(width, widest)))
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
	return &confirmation{"Confirm", q.Text, func(yes bool) {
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
	var busy []string
	for _, p := range panes {
		if p.Busy {
			busy = append(busy, p.Title)
		}
	}
	if busy == nil {
		m.command(view.Command{Op: op})
		return
	}
	m.overlay = &confirmation{"Close", fmt.Sprintf("Close this %s and end %s?", what, strings.Join(busy, ", ")), func(yes bool) {
		if m.overlay = nil; yes {
			m.command(view.Command{Op: op, Pane: panes[0].ID, Confirmed: true})
		}
	}}
}

// A field is one line of text being typed.
type field struct{ text string }

func (f *field) insert(text string) {
	const longest = 200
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

// A renaming asks for a name. An empty one brings the automatic title back.
type renaming struct {
	field
	title   string
	command view.Command
}

func (m *model) renamePane() {
	m.overlay = &renaming{field{m.focusedPane().Name}, "Rename the pane", view.Command{Op: view.Rename}}
}

func (m *model) renameTab() {
	m.overlay = &renaming{title: "Rename the tab", command: view.Command{Op: view.RenameTab}}
}

func (r *renaming) page(m *model, _ int) page {
	return page{title: r.title, field: &r.text, footer: m.buttons(r, "enter", "rename", "ctrl+u", "clear", "escape", "cancel")}
}

func (r *renaming) key(m *model, name string) {
	if r.edit(name); name == "enter" {
		r.command.Text = strings.TrimSpace(r.text)
		m.command(r.command)
	}
	if name == "enter" || closes(name) {
		m.overlay = nil
	}
}
