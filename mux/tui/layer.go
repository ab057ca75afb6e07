package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/vt"
)

// A layer is something of our own on the screen, and the parts of it that can be clicked.
// Lip Gloss output becomes its Lines by being printed on a terminal of our own.
type layer struct {
	layout.Rect
	sheet  *vt.Terminal
	lines  []vt.Line
	spots  []spot
	cursor vt.Cursor // in a text field
}

type spot struct {
	layout.Rect // within the layer
	click       func()
	pane        string // that it stands for
}

func newLayer(r layout.Rect) *layer {
	l := &layer{Rect: r, sheet: vt.New(r.W, r.H, 0)}
	l.put(0, 0, "\x1b[?7l")
	return l
}

func (l *layer) put(x, y int, text string) {
	_, _ = fmt.Fprintf(l.sheet, "\x1b[%d;%dH%s", y+1, x+1, text)
}

// A segment is a piece of a row, which may be clicked.
type segment struct {
	text  string
	click func()
	pane  string
}

func widthOf(segments []segment) (width int) {
	for _, s := range segments {
		width += lipgloss.Width(s.text)
	}
	return width
}

// row puts segments side by side, cut to a width.
func (l *layer) row(x, y, width int, segments ...segment) {
	for _, s := range segments {
		if width <= 0 {
			return
		}
		text := ansi.Truncate(s.text, width, "…")
		w := lipgloss.Width(text)
		l.put(x, y, text)
		l.spots = append(l.spots, spot{layout.Rect{X: x, Y: y, W: w, H: 1}, s.click, s.pane})
		x, width = x+w, width-w
	}
}

// box draws a border with a label in its top edge.
func (l *layer) box(r layout.Rect, border lipgloss.Border, style lipgloss.Style, label segment) {
	l.put(r.X, r.Y, style.Render(border.TopLeft+strings.Repeat(border.Top, r.W-2)+border.TopRight))
	side := style.Render(border.Left)
	for y := r.Y + 1; y < r.Y+r.H-1; y++ {
		l.put(r.X, y, side)
		l.put(r.X+r.W-1, y, side)
	}
	l.put(r.X, r.Y+r.H-1, style.Render(border.BottomLeft+strings.Repeat(border.Bottom, r.W-2)+border.BottomRight))
	l.label(r, r.Y, label)
}

// label writes in the top or bottom edge of a box.
func (l *layer) label(r layout.Rect, y int, label segment) {
	if room := r.W - 6; room > 0 && label.text != "" {
		label.text = " " + ansi.Truncate(label.text, room, "…") + " "
		l.row(r.X+2, y, room+2, label)
	}
}

func (l *layer) finish() *layer {
	l.lines, l.sheet = l.sheet.Glance().Lines, nil
	return l
}

// drawOn lays its part of row y onto r. A nil layer has none.
func (l *layer) drawOn(r row, y int) {
	if l != nil && y >= l.Y && y < l.Y+l.H {
		r.draw(l.X, l.W, l.lines[y-l.Y].Cells())
	}
}

func (l *layer) spotAt(e vt.Mouse) spot {
	for _, s := range slices.Backward(l.spots) {
		if s.Contains(e.Col-l.X, e.Row-l.Y) {
			return s
		}
	}
	return spot{}
}

func (l *layer) click(e vt.Mouse) {
	if s := l.spotAt(e); s.click != nil {
		s.click()
	}
}

// words joins the parts that are not empty.
func words(parts ...string) string { return joinShown(parts, " ") }

// dotted is words with a dot between them.
func dotted(parts ...string) string { return joinShown(parts, " · ") }

func joinShown(parts []string, between string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return ansi.Strip(part) == "" }), between)
}

// spread returns left and right at the two ends of a width. Left gives way.
func spread(left, right string, width int) string {
	room := max(width-lipgloss.Width(right), 0)
	left = ansi.Truncate(left, max(room-1, 0), "…")
	return left + strings.Repeat(" ", max(room-lipgloss.Width(left), 0)) + right
}
