package tui

import (
	"fmt"
	"slices"
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	prefixKey   = "ctrl+b"
	prefixLabel = "Ctrl-B"
	// answerPause is the quiet before a y or n that makes it an answer, and not part of a word.
	answerPause = 500 * time.Millisecond
)

// An action is something that a key does after the prefix.
type action struct {
	keys  []string
	label string // of the keys, for help
	help  string
	run   func(m *model, key int) // key is an index into keys
}

func sends(c view.Command) func(*model, int) { return func(m *model, _ int) { m.command(c) } }

// actions is the one table behind the keys and the help. The keys are tmux's.
func actions() []action {
	return []action{
		{[]string{"%"}, "%", "split to the right", sends(view.Command{Op: view.Split, Direction: layout.Right})},
		{[]string{`"`}, `"`, "split below", sends(view.Command{Op: view.Split, Direction: layout.Down})},
		{[]string{"left", "right", "up", "down"}, "arrows", "focus that way", func(m *model, key int) {
			m.command(view.Command{Op: view.FocusToward, Direction: []layout.Direction{layout.Left, layout.Right, layout.Up, layout.Down}[key]})
		}},
		{[]string{"o"}, "o", "focus the next pane", sends(view.Command{Op: view.FocusNext})},
		{[]string{";"}, ";", "focus the last pane", sends(view.Command{Op: view.FocusLast})},
		{[]string{"z"}, "z", "zoom or unzoom", sends(view.Command{Op: view.Zoom})},
		{[]string{"x"}, "x", "close the pane", func(m *model, _ int) { m.confirmClose("pane", view.ClosePane) }},
		{[]string{"c"}, "c", "new tab", sends(view.Command{Op: view.NewTab})},
		{[]string{"n", "p"}, "n p", "next or previous tab", func(m *model, key int) {
			m.command(view.Command{Op: view.StepTab, N: 1 - 2*key})
		}},
		{[]string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}, "0-9", "go to that tab", func(m *model, key int) {
			m.command(view.Command{Op: view.SelectTab, N: key})
		}},
		{[]string{"l"}, "l", "last tab", sends(view.Command{Op: view.LastTab})},
		{[]string{"&"}, "&", "close the tab", func(m *model, _ int) { m.confirmClose("tab", view.CloseTab) }},
		{[]string{"d"}, "d", "detach; programs run on", func(m *model, _ int) { m.left.goodbye = "detached" }},
		{[]string{"?"}, "?", "this help", func(m *model, _ int) { m.dialog = &dialog{title: "After " + prefixLabel, body: m.theme.help()} }},
	}
}

// A dialog takes the next key. A y runs accept, if it has one.
type dialog struct {
	title, body string
	accept      func()
}

func (m *model) confirmClose(what string, op view.Op) {
	m.dialog = &dialog{
		title:  "Close (y/n)", // a small terminal cuts the body short
		body:   m.theme.question(fmt.Sprintf("Close this %s and end what runs in it?", what), m.cols),
		accept: func() { m.command(view.Command{Op: op}) },
	}
}

func (m *model) onKey(k keyPressed) {
	if k.key.Action == vt.Release || k.key.IsModifier() {
		return
	}
	name, paused := k.key.String(), time.Since(m.keyAt) >= answerPause
	m.keyAt, m.chrome = time.Now(), nil
	yes := name == "y" || name == "Y"
	switch open, q := m.dialog, m.layout.Question; {
	case open != nil:
		if m.dialog = nil; yes && open.accept != nil {
			open.accept()
		}
	case m.prefixed && name != prefixKey:
		m.prefixed = false
		for _, a := range actions() {
			if i := slices.Index(a.keys, name); i >= 0 {
				a.run(m, i)
			}
		}
	case name == prefixKey && !m.prefixed:
		m.prefixed = true
	// A question comes unbidden, so typing goes on to the pane underneath it.
	case q != nil && paused && yes:
		m.command(view.Command{Op: view.Accept, N: q.N})
	case q != nil && paused && (name == "n" || name == "N" || name == "escape"):
		m.command(view.Command{Op: view.Decline, N: q.N})
	default:
		m.prefixed = false
		m.send(view.Input{Keys: k.raw})
	}
}
