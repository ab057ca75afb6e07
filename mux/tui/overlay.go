package tui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/vt"
)

// An overlay is a box over the panes that takes the keys. Keys are named as by vt.Key.String.
type overlay interface {
	// page returns what it shows, in at most width columns.
	page(m *model, width int) page
	key(m *model, name string)
}

// overlayChrome is the rows that the status line, the box and the footer take from a page.
const overlayChrome = 5

// A page is an overlay's content. If it is too tall, the rows scroll and the rest stays.
type page struct {
	title       string
	field       *string // text being typed, on the first row
	rows        [][]segment
	footer      []segment
	first, last int  // the rows to keep in sight
	top         *int // the first row shown; the page scrolls from here and updates it
	anchored    bool // to the top, so that it stays put as its height changes
	hasMore     bool // below its rows, for one that does its own scrolling
}

func (p *page) add(click func(), text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.rows = append(p.rows, []segment{{text: line, click: click}})
	}
}

// pick adds an entry of a list.
func (p *page) pick(t theme, selected bool, click func(), text string) {
	marker := "  "
	if selected {
		marker, p.first, p.last = t.key.Render("❯ "), len(p.rows), len(p.rows)
	}
	p.add(click, marker+text)
}

// buttons makes a footer from pairs of a key and what it does. Clicking one presses its key.
func (m *model) buttons(o overlay, pairs ...string) (row []segment) {
	for i := 0; i < len(pairs); i += 2 {
		label := strings.Replace(pairs[i], "escape", "esc", 1)
		row = append(row, segment{text: m.theme.keyHelp(label, pairs[i+1]), click: func() { o.key(m, pairs[i]) }})
	}
	return row
}

// buttonsWithin is buttons, for as many of the first as fit.
func (m *model) buttonsWithin(width int, o overlay, pairs ...string) []segment {
	buttons := m.buttons(o, pairs...)
	for len(buttons) > 1 && widthOf(buttons) > width {
		buttons = buttons[:len(buttons)-1]
	}
	return buttons
}

func wrap(text string, width int) string { return lipgloss.Wrap(text, max(width, 1), "/") }

func (m *model) topOverlay() overlay {
	if q := m.question(); q != nil {
		return q
	}
	return m.overlay
}

// drawDialog returns the overlay that is on top, if there is one and it fits at all.
func (m *model) drawDialog() *layer {
	open, widest := m.topOverlay(), 76
	if _, showsCode := open.(*review); showsCode {
		widest = 160
	}
	if open == nil || m.cols < 5 || m.rows < 3 {
		return nil
	}
	p := open.page(m, min(m.cols-4, widest))
	var head [][]segment
	if p.field != nil {
		head = append(head, []segment{{text: m.theme.key.Render("> ") + endOf(*p.field, min(m.cols-4, widest)-3)}})
	}
	width := max(widthOf(p.footer), lipgloss.Width(p.title)+2)
	for _, row := range append(head, p.rows...) {
		width = max(width, widthOf(row))
	}
	// A small terminal gives up the status line, and then the footer.
	room, foot := max(m.rows-3, min(m.rows-2, 3))-len(head), [][]segment{nil, p.footer}
	if p.footer == nil || room < 4 {
		foot = nil
	}
	height := min(len(p.rows), room-len(foot))
	if p.top == nil {
		p.top = new(int)
	}
	*p.top = max(min(max(*p.top, p.last+1-height), p.first, len(p.rows)-height), 0)
	rows := append(append(head, p.rows[*p.top:*p.top+height]...), foot...)

	box := layout.Rect{W: min(width+4, m.cols, widest+4), H: len(rows) + 2}
	if box.X, box.Y = (m.cols-box.W)/2, max(m.rows-1-box.H, 0)/2; p.anchored {
		box.Y = min(box.Y, m.rows/8)
	}
	l, inside := newLayer(box), layout.Rect{W: box.W, H: box.H}
	l.box(inside, lipgloss.DoubleBorder(), m.theme.accent, segment{text: m.theme.bold.Render(p.title)})
	for y, row := range rows {
		l.row(2, y+1, box.W-4, row...)
	}
	if *p.top+height < len(p.rows) || p.hasMore {
		l.label(inside, box.H-1, segment{text: m.theme.quiet.Render("↓ more")})
	}
	if p.field != nil {
		l.cursor = vt.Cursor{Col: box.X + min(2+widthOf(head[0]), box.W-2), Row: box.Y + 1, Visible: true}
	}
	return l.finish()
}

// endOf keeps in sight where a text is being typed.
func endOf(text string, width int) string {
	if extra := lipgloss.Width(text) - width; extra > 0 {
		return ansi.TruncateLeft(text, extra+2, "…") // a wide character may straddle the cut
	}
	return text
}

// movement returns how far a key moves a selection.
func movement(key string) int {
	return map[string]int{"up": -1, "ctrl+p": -1, "down": 1, "ctrl+n": 1, "pageup": -10, "pagedown": 10}[key]
}

// viMovement is movement where letters are not text.
func viMovement(key string) int { return movement(key) + map[string]int{"k": -1, "j": 1}[key] }

func closes(key string) bool { return key == "escape" || key == "ctrl+c" }
