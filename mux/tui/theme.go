package tui

import (
	"fmt"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
)

// theme starts from the terminal's own sixteen colours, so it suits dark and
// light ones alike. Nothing is told by colour alone.
type theme struct {
	plain, quiet, bold, accent, key lipgloss.Style
	busy, waiting, good, bad        lipgloss.Style
}

func newTheme(c config.Config, env []string, dark bool) theme {
	if !dark && c.Theme.Waiting == config.Default().Theme.Waiting {
		c.Theme.Waiting.Value = "130" // yellow is hard to read on white
	}
	plain := lipgloss.NewStyle()
	colored := func(c config.Color) lipgloss.Style {
		if pane.Getenv(env, "NO_COLOR") != "" {
			return plain
		}
		return plain.Foreground(lipgloss.Color(c.Value))
	}
	return theme{
		plain: plain, quiet: plain.Faint(true), bold: plain.Bold(true),
		accent: colored(c.Theme.Accent), key: colored(c.Theme.Accent).Bold(true),
		busy: colored(c.Theme.Running), waiting: colored(c.Theme.Waiting).Bold(true),
		good: colored(c.Theme.Succeeded), bad: colored(c.Theme.Failed),
	}
}

type stateLook struct{ glyph, words string }

func stateOf(s ctl.State) stateLook {
	switch s {
	case ctl.Running:
		return stateLook{"●", "running"}
	case ctl.WaitingApproval:
		return stateLook{"◆", "needs approval"}
	case ctl.WaitingInput:
		return stateLook{"?", "needs an answer"}
	case ctl.Succeeded:
		return stateLook{"✓", "succeeded"}
	case ctl.Failed:
		return stateLook{"✗", "failed"}
	case ctl.LaunchFailed:
		return stateLook{"✗", "did not start"}
	case ctl.Disconnected:
		return stateLook{"■", "stopped"}
	}
	return stateLook{"○", string(s)}
}

// stateStyle is loud while the agent waits, bold for an outcome that nobody has seen, and faint after.
func (t theme) stateStyle(p view.Pane) lipgloss.Style {
	style := t.plain
	switch p.State {
	case ctl.WaitingApproval, ctl.WaitingInput:
		return t.waiting
	case ctl.Running:
		return t.busy
	case ctl.Succeeded:
		style = t.good
	case ctl.Failed, ctl.LaunchFailed:
		style = t.bad
	}
	return style.Bold(p.Unseen).Faint(!p.Unseen)
}

// state returns an agent's state as a glyph and words, or the glyph alone.
func (t theme) state(p view.Pane, words bool) string {
	look := stateOf(p.State)
	text := look.glyph
	if words {
		text += " " + look.words
	}
	if p.State.Waiting() && words {
		return t.waiting.Reverse(true).Render(" " + text + " ")
	}
	return t.stateStyle(p).Render(text)
}

// unseenMark tells what nobody has looked at yet.
func (t theme) unseenMark(p view.Pane) string {
	if p.Unseen && !p.State.Waiting() {
		return t.bold.Render("•")
	}
	return ""
}

func outcomeText(exitCode int) string {
	if exitCode == 0 {
		return "✓"
	}
	return fmt.Sprint("✗ ", exitCode)
}

// outcome tells how a long command ended.
func (t theme) outcome(exitCode int) string {
	if exitCode == 0 {
		return t.good.Render(outcomeText(exitCode))
	}
	return t.bad.Render(outcomeText(exitCode))
}

// ending tells how a pane's program ended, or else a long command that nobody saw end.
func (t theme) ending(p view.Pane) string {
	switch {
	case p.ExitCode != nil:
		return t.bad.Render(fmt.Sprintf("exited %d", *p.ExitCode))
	case p.Outcome != nil:
		return t.outcome(*p.Outcome)
	}
	return ""
}

// age returns how long ago a moment was, in one unit.
func age(since time.Time) string {
	switch d := time.Since(since); {
	case since.IsZero():
		return ""
	case d < time.Minute:
		return fmt.Sprintf("%ds", max(d/time.Second, 0))
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < 48*time.Hour:
		return fmt.Sprintf("%dh", d/time.Hour)
	default:
		return fmt.Sprintf("%dd", d/(24*time.Hour))
	}
}
