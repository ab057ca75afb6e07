package tui

import (
	"fmt"
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// theme uses only the terminal's own sixteen colours, so it suits dark and
// light ones alike. Nothing is told by colour alone.
type theme struct {
	plain, quiet, accent lipgloss.Style
	busy, waiting        lipgloss.Style
	good, bad            lipgloss.Style
}

func newTheme(env []string) theme {
	plain := lipgloss.NewStyle()
	colored := func(c color.Color) lipgloss.Style {
		if pane.Getenv(env, "NO_COLOR") != "" {
			return plain
		}
		return plain.Foreground(c)
	}
	return theme{
		plain: plain, quiet: plain.Faint(true), accent: colored(lipgloss.Blue),
		busy: colored(lipgloss.Cyan), waiting: colored(lipgloss.Yellow).Bold(true),
		good: colored(lipgloss.Green), bad: colored(lipgloss.Red),
	}
}

// state returns an agent's state as a glyph and a word.
func (t theme) state(s ctl.State) string {
	switch s {
	case "":
		return ""
	case ctl.Running:
		return t.busy.Render("● running")
	case ctl.WaitingApproval:
		return t.waiting.Reverse(true).Render(" ◆ needs approval ")
	case ctl.WaitingInput:
		return t.waiting.Reverse(true).Render(" ? needs an answer ")
	case ctl.Succeeded:
		return t.good.Render("✓ succeeded")
	case ctl.Failed:
		return t.bad.Render("✗ failed")
	case ctl.Disconnected:
		return t.quiet.Render("■ disconnected")
	}
	return t.quiet.Render("○ " + string(s))
}

func (t theme) help() string {
	var rows []string
	for _, a := range actions() {
		rows = append(rows, t.accent.Bold(true).Render(fmt.Sprintf("%-7s", a.label))+a.help)
	}
	return strings.Join(append(rows, t.accent.Bold(true).Render(prefixLabel+" ")+"send "+prefixLabel+" to the pane"), "\n")
}

func (t theme) question(text string, cols int) string {
	const widest = 60
	key := t.accent.Bold(true)
	return lipgloss.Wrap(vt.Printable(text), max(min(cols-4, widest), 1), "/") + "\n\n" + key.Render("y") + " yes   " + key.Render("n") + " no"
}
