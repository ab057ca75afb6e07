package tui

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/copymode"
	"github.com/mytty-go/mytty/vt"
)

// copying is a pane held still for scrolling and selecting. Its program runs on.
type copying struct {
	*copymode.View
	pane  string
	inner layout.Rect
}

func (c *copying) searching() bool {
	_, editing := c.Prompt()
	return editing
}

func (m *model) copyFocused() { m.startCopying(m.focusedPane()) }

// startCopying reports whether p is in copy mode now.
func (m *model) startCopying(p view.Pane) bool {
	if m.copying != nil && m.copying.pane == p.ID {
		return true
	} else if m.offline {
		return false
	}
	var reply view.Scrollback
	if err := m.client.Call(m.ctx, view.ScrollbackRequest{Pane: p.ID}, &reply); err != nil {
		m.complain(err.Error())
		return false
	}
	lines := make([]vt.Line, len(reply.Lines))
	for i, line := range reply.Lines {
		lines[i] = vt.Line(line)
	}
	// The view ends at the last line, so a pinned pane is cropped or padded as it is shown.
	inner := p.Box.Inner()
	lines = append(lines, make([]vt.Line, max(inner.H-reply.Rows, 0))...)[:len(lines)-reply.Rows+inner.H]
	m.copying = &copying{copymode.New(lines, reply.Cols, inner.H, inner.H, reply.Cursor), p.ID, inner}
	return true
}

// fitCopying follows the pane's box. At another width its lines would wrap differently, so the mode ends.
func (m *model) fitCopying() {
	if c := m.copying; c != nil {
		if inner := m.shownPane(c.pane).Box.Inner(); inner.W != c.inner.W {
			m.copying = nil
		} else {
			c.inner = inner
			c.SetHeight(inner.H)
		}
	}
}

func (m *model) onCopyResult(r copymode.Result) {
	if r.Copied != "" {
		m.copy(r.Copied)
		m.inform(fmt.Sprintf("copied %d characters", utf8.RuneCountInString(r.Copied)))
	}
	if r.Exit {
		m.copying = nil
	}
}

func (m *model) pasteCopied() {
	if m.copied == "" {
		m.inform("nothing has been copied yet")
		return
	}
	m.send(view.Input{Paste: []byte(strings.ReplaceAll(m.copied, "\n", "\r"))}) // as a terminal pastes
}
