package mux

import (
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// terminal is a slot's pane as package team uses it.
type terminal struct {
	w    *Workspace
	slot *slot
}

func (t terminal) Ready() error { return t.slot.pane.Send(pane.Text("")) }

func (t terminal) Paste(texts []string, enter bool) error {
	var parts []pane.Encoder
	for _, text := range texts {
		parts = append(parts, input.Pasted(text))
	}
	if enter {
		parts = append(parts, input.Enter)
	}
	t.w.keep()
	return t.slot.pane.Send(input.Together(parts...))
}

func (t terminal) Press(names []string) error {
	keys, err := input.ParseKeys(names, nil)
	if err != nil {
		return err
	}
	t.w.keep()
	return t.slot.press(keys)
}

func (t terminal) Explain(err error) error { return t.slot.inputError(err) }
func (t terminal) TakesPastes() bool       { return t.slot.pane.Info().Modes.BracketedPaste }
func (t terminal) Content() ctl.Content    { return screen.Content(t.slot.id, t.slot.pane.Glance()) }
func (t terminal) Lines() []string         { return vt.Rows(t.slot.pane.Glance().Lines, true, false) }

func (t terminal) Shows(pattern *regexp.Regexp) bool {
	return screen.Shows(t.slot.pane.Glance(), pattern)
}

func (t terminal) AwaitText(ctx context.Context, pattern *regexp.Regexp) {
	// The caller goes on either way.
	_, _ = t.slot.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return screen.Shows(shown, pattern) })
}

func (t terminal) AwaitOutputAfter(ctx context.Context, moment time.Time) {
	t.slot.pane.AwaitOutputAfter(ctx, moment)
}

// A key has redrawLimit to change the screen, which then counts as redrawn after redrawPause.
const redrawLimit, redrawPause = 3 * time.Second, 200 * time.Millisecond

func (t terminal) Redrawn(ctx context.Context, write func() error) error {
	before := t.slot.pane.Glance()
	if err := write(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, redrawLimit)
	defer cancel()
	// The caller finds out by other means whether the key worked.
	_, _ = t.slot.pane.WaitScreen(ctx, func(now vt.Snapshot) bool { return !slices.Equal(now.Lines, before.Lines) })
	_, _ = t.slot.pane.WaitStable(ctx, redrawPause)
	return nil
}

func (t terminal) Shell() string              { return pane.Getenv(t.slot.pane.Env(), "SHELL") }
func (t terminal) Foreground() []pane.Process { return t.slot.pane.Foreground() }
