package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// inboxItems returns the agents that wait, oldest first, and then the outcomes that nobody has seen.
func (m *model) inboxItems() []view.Pane {
	items := slices.DeleteFunc(slices.Clone(m.layout.Panes), func(p view.Pane) bool {
		return !p.State.Waiting() && p.State != ctl.LaunchFailed && (!p.State.Completed() || !p.Unseen)
	})
	rank := func(p view.Pane) int { return map[bool]int{false: 1}[p.State.Waiting()] }
	slices.SortStableFunc(items, func(a, b view.Pane) int { return cmp.Or(rank(a)-rank(b), a.Since.Compare(b.Since)) })
	return items
}

func countWaiting(items []view.Pane) (n int) {
	for n < len(items) && items[n].State.Waiting() {
		n++
	}
	return n
}

// attend goes to the oldest item, or from that one to the next.
func (m *model) attend() {
	items := m.inboxItems()
	if len(items) == 0 {
		m.inform("no agent needs you")
		return
	}
	m.focus(items[(slices.IndexFunc(items, func(p view.Pane) bool { return p.Focused })+1)%len(items)].ID)
}

// inbox holds on to a request, not to a row. When that request goes, nothing is
// selected, so a key meant for it cannot answer whatever took its place.
type inbox struct {
	selected view.Pane
	top      int
	// A request that is taller than the box is read a part at a time.
	skipped int // of its rows
	first   int // the row that the last page asked to have at the top
}

func (m *model) openInbox() {
	in := &inbox{}
	if items := m.inboxItems(); len(items) > 0 {
		in.selected = items[0]
	}
	m.overlay = in
}

func (in *inbox) choose(p view.Pane) {
	in.selected = p
	in.skipped = 0
}

func (in *inbox) holds(p view.Pane) bool {
	return p.ID == in.selected.ID && p.Request == in.selected.Request && p.Since.Equal(in.selected.Since)
}

func approvable(p view.Pane) bool { return p.State == ctl.WaitingApproval && !p.Startup }

func (in *inbox) page(m *model, width int) page {
	t, items := m.theme, m.inboxItems()
	p := page{title: "Inbox", top: &in.top, anchored: true, footer: m.buttons(in, "down", "select", "escape", "close")}
	if len(items) == 0 {
		p.add(nil, spread(t.quiet.Render("Nothing needs you."), "", width))
		p.footer = m.buttons(in, "escape", "close")
	}
	for _, item := range items {
		selected, choose := in.holds(item), func() { in.choose(item) }
		heading := words(t.bold.Render(vt.Printable(item.Title)), t.quiet.Render(vt.Printable(item.Provider)), t.state(item, true))
		p.pick(t, selected, choose, spread(heading, t.quiet.Render(age(item.Since)), width-2))
		text := vt.Printable(item.Message)
		if !selected {
			if text != "" {
				p.add(choose, spread("    "+t.quiet.Render(text), "", width))
			}
			continue
		}
		// What is to be approved is shown whole, and line by line.
		for line := range strings.Lines(item.Message) {
			line = strings.TrimRight(vt.Printable(line), " ")
			p.add(choose, "    "+strings.ReplaceAll(wrap(line, width-4), "\n", "\n    "))
		}
		p.last = len(p.rows) - 1
		isTall := p.last-p.first >= m.rows-overlayChrome
		p.first = min(p.first+in.skipped, p.last)
		in.first = p.first
		switch {
		case approvable(item) && isTall:
			p.footer = m.buttons(in, "space", "read on", "y", "approve", "n", "deny", "enter", "go there", "escape", "close")
		case approvable(item):
			p.footer = m.buttons(in, "y", "approve", "n", "deny", "enter", "go there", "escape", "close")
		case item.State.Waiting():
			p.footer = m.buttons(in, "enter", "go there to answer", "escape", "close")
		default:
			p.footer = m.buttons(in, "enter", "go there", "x", "dismiss", "escape", "close")
		}
	}
	return p
}

func (in *inbox) key(m *model, name string) {
	items := m.inboxItems()
	i, p := slices.IndexFunc(items, in.holds), in.selected
	switch {
	case closes(name) || name == "q":
		m.overlay = nil
	case viMovement(name) != 0 && len(items) > 0:
		in.choose(items[max(min(i+viMovement(name), len(items)-1), 0)])
	case i < 0:
	case name == "space" && in.top < in.first: // its end is in sight
		in.skipped = 0
	case name == "space":
		in.skipped += max(m.rows-overlayChrome-1, 1)
	case name == "enter":
		m.overlay = nil
		m.focus(p.ID)
	case (name == "y" || name == "n") && approvable(p):
		m.command(view.Command{Op: map[string]view.Op{"y": view.Approve, "n": view.Deny}[name], Pane: p.ID, N: p.Request, Since: p.Since})
		in.selected = view.Pane{}
	case name == "x" && !p.State.Waiting():
		m.command(view.Command{Op: view.Dismiss, Pane: p.ID})
		if i+1 < len(items) {
			in.choose(items[i+1])
		}
	}
}
