// Command example is a small Bubble Tea app. It is here for main_test.go, which shows how to test one.
package main

import (
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
)

type item struct {
	name string
	done bool
}

type list struct {
	items         []item
	cursor, width int
	draft         string
}

func (list) Init() tea.Cmd { return nil }

func (l list) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		l.width = msg.Width
	case tea.MouseClickMsg:
		if i := msg.Y - 1; i >= 0 && i < len(l.items) {
			l.cursor, l.items[i].done = i, !l.items[i].done
		}
	case tea.KeyPressMsg:
		switch msg.String() {
		case "ctrl+c":
			return l, tea.Quit
		case "up":
			l.cursor = max(l.cursor-1, 0)
		case "down":
			l.cursor = min(l.cursor+1, len(l.items)-1)
		case "tab":
			l.items[l.cursor].done = !l.items[l.cursor].done
		case "enter":
			l.items, l.draft = append(l.items, item{name: l.draft}), ""
		default:
			l.draft += msg.Text
		}
	}
	return l, nil
}

func (l list) View() tea.View {
	var rows []string
	for i, it := range l.items {
		box := "[ ] "
		if it.done {
			box = "[x] "
		}
		rows = append(rows, lipgloss.NewStyle().Reverse(i == l.cursor).Render(box+it.name))
	}
	frame := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(l.width)
	view := tea.NewView(frame.Render(strings.Join(rows, "\n")) + "\nAdd: " + l.draft)
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

func main() {
	if _, err := tea.NewProgram(list{items: []item{{name: "Buy milk"}, {name: "Write tests"}}}).Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
