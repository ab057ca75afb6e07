package tui

// A number on each pane, to go there with one key.

import (
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
)

const paneKeys = "0123456789abcdefghijklmnopqrstuvwxyz"

func (m *model) showNumbers() { m.numbering = true }

func (m *model) numberedPanes() []view.Pane {
	tab := m.focusedPane().Tab
	panes := slices.DeleteFunc(slices.Clone(m.shown), func(p view.Pane) bool { return p.Tab != tab })
	return panes[:min(len(panes), len(paneKeys))]
}

func (m *model) onNumber(key string) {
	m.numbering = false
	panes := m.numberedPanes()
	if i := strings.Index(paneKeys, key); len(key) == 1 && i >= 0 && i < len(panes) {
		m.focus(panes[i].ID)
	}
}

func (m *model) drawNumbers() (badges []*layer) {
	const w, h = 7, 3
	for i, p := range m.numberedPanes() {
		box := m.visibleBox(p)
		size := layout.Rect{W: min(w, box.W), H: min(h, box.H)}
		if size.W < 1 || size.H < 1 {
			continue
		}
		style := m.theme.bold.Reverse(true)
		if p.Focused {
			style = m.theme.key.Reverse(true)
		}
		l := newLayer(layout.Rect{X: box.X + (box.W-size.W)/2, Y: box.Y + (box.H-size.H)/2, W: size.W, H: size.H})
		for y := range size.H {
			l.put(0, y, style.Render(strings.Repeat(" ", size.W)))
		}
		l.put(size.W/2, size.H/2, style.Render(paneKeys[i:i+1]))
		badges = append(badges, l.finish())
	}
	return badges
}
