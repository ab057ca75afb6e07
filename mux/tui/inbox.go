package tui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// answeredIn returns the pane that has an item's dialog.
func (m *model) answeredIn(p view.Pane) string {
	if p.AsksInLead {
		return cmp.Or(m.paneWithID(p.Lead).ID, p.ID)
	}
	return p.ID
}

func countWaiting(items []view.Pane) (n int) {
	for n < len(items) && items[n].State.Waiting() {
		n++
	}
	return n
}

// attend goes to the oldest item, or from that one to the next.
func (m *model) attend() {
	items := m.layout.Inbox()
	if len(items) == 0 {
		m.inform("no agent needs you")
		return
	}
	var places []string
	for _, p := range items {
		if !slices.Contains(places, m.answeredIn(p)) {
			places = append(places, m.answeredIn(p))
		}
	}
	m.focusLive(places[(slices.Index(places, m.focusedPane().ID)+1)%len(places)])
}

// inbox holds on to a request, not to a row. When that request goes, nothing is
// selected, so a key meant for it cannot answer whatever took its place.
type inbox struct {
	selected view.Pane
	top      int
	// A request that is taller than the box is read a part at a time.
	skipped int // of its rows
	first   int // the row that the last page asked to have at the top

	lastLines []string // of the selected pane, if they were asked for
}

func (m *model) openInbox() {
	in := &inbox{}
	if items := m.layout.Inbox(); len(items) > 0 {
		in.selected = items[0]
	}
	m.overlay = in
}

func (in *inbox) choose(p view.Pane) {
	in.selected = p
	in.skipped = 0
	in.lastLines = nil
}

// peek shows the end of the selected pane's screen, or hides that again.
func (in *inbox) peek(m *model) {
	const most = 12
	p := in.selected
	if in.lastLines != nil {
		in.choose(p)
		return
	}
	ask(m.ctx, m, ctl.ReadRequest{PaneID: p.ID, Join: true}, func(reply ctl.ReadReply, err error) {
		if err != nil {
			m.complain(err.Error())
		} else if in.holds(p) {
			isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
			lines := slices.DeleteFunc(strings.Split(reply.Content.Text, "\n"), isBlank)
			in.lastLines = lines[max(len(lines)-most, 0):]
		}
	})
}

func (in *inbox) holds(p view.Pane) bool {
	return p.ID == in.selected.ID && p.Request == in.selected.Request && p.Since.Equal(in.selected.Since)
}

func approvable(p view.Pane) bool { return p.State == ctl.WaitingApproval && !p.Startup }

func (in *inbox) page(m *model, width int) page {
	t, items := m.theme, m.layout.Inbox()
	p := page{title: "Inbox", top: &in.top, anchored: true, footer: m.buttons(in, "down", "select", "escape", "close")}
	if len(items) == 0 {
		p.add(nil, spread(t.quiet.Render("Nothing needs you."), "", width))
		p.footer = m.buttons(in, "escape", "close")
	}
	for _, item := range items {
		selected, choose := in.holds(item), func() { in.choose(item) }
		heading := words(t.bold.Render(vt.Printable(item.Title)), t.quiet.Render(vt.Printable(item.Provider)), t.state(item, true), t.workBriefly(item))
		p.pick(t, selected, choose, spread(heading, t.quiet.Render(age(item.Since)), width-2))
		if where := m.whereIs(item); where != "" && selected {
			p.add(choose, indented(t.accent, where, "    ", width))
		} else if where != "" {
			p.add(choose, spread("    "+t.accent.Render(where), "", width))
		}
		text := vt.Printable(item.Message)
		if !selected {
			if text != "" {
				p.add(choose, spread("    "+t.quiet.Render(text), "", width))
			}
			continue
		}
		// What is to be approved is shown whole, and line by line.
		for line := range strings.Lines(item.Message) {
			p.add(choose, indented(t.plain, line, "    ", width))
		}
		for _, line := range in.lastLines {
			p.add(choose, indented(t.quiet, line, "    │ ", width))
		}
		p.last = len(p.rows) - 1
		isTall := p.last-p.first >= m.rows-overlayChrome
		p.first = min(p.first+in.skipped, p.last)
		in.first = p.first
		p.footer = in.footer(m, item, isTall, width)
	}
	return p
}

// indented wraps a line, with a margin before each of its rows.
func indented(style lipgloss.Style, line, margin string, width int) string {
	rows := strings.Split(wrap(strings.TrimRight(vt.Printable(line), " "), width-lipgloss.Width(margin)), "\n")
	for i, row := range rows {
		rows[i] = style.Render(margin + row)
	}
	return strings.Join(rows, "\n")
}

// footer offers as many of an item's keys as fit, the most needed first.
func (in *inbox) footer(m *model, item view.Pane, isTall bool, width int) []segment {
	var pairs []string
	if isTall {
		pairs = []string{"space", "read on"}
	}
	switch {
	case approvable(item):
		pairs = append(pairs, "y", "approve", "n", "deny", "p", "peek", "enter", "go there")
	case item.State.Waiting():
		pairs = append(pairs, "enter", "go there to answer", "p", "peek")
	case item.Job != "":
		pairs = append(pairs, "enter", "go there", "v", "review", "x", "dismiss", "p", "peek")
	default:
		pairs = append(pairs, "enter", "go there", "x", "dismiss", "p", "peek")
	}
	return m.buttonsWithin(width, in, append(pairs, "escape", "close")...)
}

func (in *inbox) key(m *model, name string) {
	items := m.layout.Inbox()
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
	case name == "p":
		in.peek(m)
	case name == "v" && p.Job != "":
		m.openReview(items[i])
	case name == "enter":
		m.overlay = nil
		m.focusLive(m.answeredIn(p))
	case (name == "y" || name == "n") && approvable(p):
		m.command(view.Command{Op: map[string]view.Op{"y": view.Approve, "n": view.Deny}[name], Pane: p.ID, N: p.Request, Since: p.Since})
		in.choose(view.Pane{})
	case name == "x" && !p.State.Waiting():
		m.command(view.Command{Op: view.Dismiss, Pane: p.ID})
		if i+1 < len(items) {
			in.choose(items[i+1])
		}
	}
}
