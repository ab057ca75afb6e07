package tui

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/copymode"
	"github.com/mytty-go/mytty/vt"
)

// copying is a pane held still for scrolling and selecting. Its program runs on. It lasts while the person is elsewhere.
type copying struct {
	*copymode.View
	pane  string
	width int // of the box that it was frozen in
}

func (c *copying) searching() bool {
	_, editing := c.Prompt()
	return editing
}

func (c *copying) position() string {
	above, total := c.Position()
	return fmt.Sprintf(" copy mode %d/%d ", above, total)
}

// copying returns the focused pane's copy mode, or nil.
func (m *model) copying() *copying { return m.copies[m.focusedPane().ID] }

func (m *model) copyFocused() { m.startCopying(m.focusedPane()) }

// startCopying returns a pane's copy mode, or nil if that cannot start.
func (m *model) startCopying(p view.Pane) *copying {
	if c := m.copies[p.ID]; c != nil {
		return c
	}
	return m.freeze(p, false)
}

func (m *model) freeze(p view.Pane, whole bool) *copying {
	if m.offline {
		return nil
	}
	var reply view.Scrollback
	if err := m.client.Call(m.ctx, view.ScrollbackRequest{Pane: p.ID, Whole: whole}, &reply); err != nil {
		m.complain(err.Error())
		return nil
	}
	lines := make([]vt.Line, len(reply.Lines))
	for i, line := range reply.Lines {
		lines[i] = vt.Line(line)
	}
	// The view ends at the last line, so a pane of another size is cropped or padded as it is shown.
	inner := p.Inner()
	screenRows := inner.H + rowsAbove(reply.Cursor, inner.H)
	if whole {
		screenRows = max(screenRows, reply.Rows)
	}
	lines = append(lines, make([]vt.Line, max(screenRows-reply.Rows, 0))...)[:len(lines)-reply.Rows+screenRows]
	m.copies[p.ID] = &copying{copymode.New(lines, reply.Cols, screenRows, inner.H, reply.Cursor), p.ID, inner.W}
	return m.copies[p.ID]
}

// fitCopies follows the panes' boxes. A narrower one would cut lines off, so that ends the mode.
func (m *model) fitCopies() {
	for id, c := range m.copies {
		switch p := m.paneWithID(id); {
		case p.ID == "", p.Shown && p.Inner().W < c.width:
			delete(m.copies, id)
		case p.Shown:
			c.SetHeight(p.Inner().H)
		}
	}
}

func (m *model) onCopyResult(c *copying, r copymode.Result) {
	if r.Copied != "" {
		m.copy(r.Copied, false)
		m.inform(fmt.Sprintf("copied %d characters", utf8.RuneCountInString(r.Copied)))
	}
	if r.Exit {
		delete(m.copies, c.pane)
	}
}

// paste ends the focused pane's copy mode, so that the text is seen to arrive.
func (m *model) paste(text []byte) {
	delete(m.copies, m.focusedPane().ID)
	m.send(view.Input{Paste: text})
}

func (m *model) pasteCopied() {
	if m.copied == "" {
		m.inform("nothing has been copied yet")
		return
	}
	m.paste([]byte(strings.ReplaceAll(m.copied, "\n", "\r"))) // as a terminal pastes
}
