package tui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

// help lists the keys, in two columns where there is room.
type help struct{ top int }

func (m *model) openHelp() { m.overlay = &help{} }

var keyRuns = strings.NewReplacer("0 1 2 3 4 5 6 7 8 9", "0-9", "left right up down", "arrows", "H L K J", "H J K L", "Alt-1 Alt-2 Alt-3 Alt-4 Alt-5", "Alt-1…5")

func (h *help) page(m *model, width int) page {
	var entries, keys []string
	entry := func(keys, text string) {
		const keyWidth = 8
		entries = append(entries, m.theme.key.Render(keys)+strings.Repeat(" ", max(keyWidth-lipgloss.Width(keys), 1))+text)
	}
	for i, a := range m.actions {
		if len(a.keys) > 0 {
			keys = append(keys, keyLabel(a.keys[0]))
		}
		if sharesRow := a.help != "" && i+1 < len(m.actions) && m.actions[i+1].help == a.help; !sharesRow && keys != nil {
			entry(keyRuns.Replace(strings.Join(keys, " ")), cmp.Or(a.help, a.title))
			keys = nil
		}
	}
	prefix := keyLabel(m.config.Prefix.Name)
	entry(prefix, "send "+prefix+" to the pane")

	const columnWidth = 35
	p := page{title: "After " + prefix, first: h.top, last: h.top, top: &h.top}
	if half := (len(entries) + 1) / 2; width >= 2*columnWidth {
		right := append(slices.Clone(entries[half:]), "")
		for i := range half {
			entries[i] = spread(entries[i], "", columnWidth) + right[i]
		}
		entries = entries[:half]
	}
	p.add(nil, strings.Join(entries, "\n"))
	entries = nil
	for _, a := range m.actions {
		if len(a.direct) > 0 {
			entry(keyLabel(a.direct[0]), cmp.Or(a.title, a.name))
		}
	}
	if entries != nil {
		p.add(nil, "\n"+m.theme.bold.Render("With no prefix")+"\n"+strings.Join(entries, "\n"))
	}
	if m.config.Mouse {
		p.add(nil, "\n"+wrap("Mouse: drag a border to resize, a title to swap or move, a tab to reorder, and text to copy. Right-click for a pane's menu.", width))
	}
	return p
}

func (h *help) key(m *model, name string) {
	if n := viMovement(name); n != 0 {
		h.top = max(h.top+n, 0)
	} else {
		m.overlay = nil
	}
}
