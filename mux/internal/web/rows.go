package web

import (
	"net/url"
	"reflect"
	"strings"

	styles "github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// rowOf keeps apart the characters that are not ASCII, since no font can be trusted with their widths.
func rowOf(line vt.Line, colors *vt.Colors) row {
	runs := row{}
	var style vt.Style
	var text strings.Builder
	for c := range line.Cells() {
		width := c.Width
		if len(c.Text) == 1 {
			width = 0
		}
		if len(runs) == 0 || c.Style != style || width != runs[len(runs)-1].Width {
			style = c.Style
			text.Reset()
			runs = append(runs, newRun(colors.Apply(style, vt.DefaultHost()), width))
		}
		last := &runs[len(runs)-1]
		if width > 0 {
			last.Cells = append(last.Cells, c.Text)
			continue
		}
		text.WriteString(c.Text)
		last.Text = text.String()
	}
	return runs
}

func newRun(style vt.Style, width int) run {
	r := run{Width: width, Style: styles.WireStyle(style)}
	if link, err := url.Parse(r.Link); err != nil || link.Scheme != "http" && link.Scheme != "https" {
		r.Link = ""
	}
	return r
}

// A mirror is a pane's screen as the server has sent it.
type mirror struct {
	lines  []vt.Line
	colors *vt.Colors
}

// update returns what the page must be told.
func (m *mirror) update(from view.Screen) *screen {
	isWhole := m.lines == nil || !reflect.DeepEqual(m.colors, from.Colors)
	lines := make([]vt.Line, from.Rows)
	copy(lines, m.lines)
	m.lines, m.colors = lines, from.Colors

	s := &screen{Pane: from.Pane, Height: from.Rows, Rows: map[int]row{}, Cursor: from.Cursor}
	for _, changed := range from.Lines {
		lines[changed.Row] = vt.Line(changed.Packed)
		s.Rows[changed.Row] = rowOf(lines[changed.Row], m.colors)
	}
	if isWhole {
		for y, line := range lines {
			s.Rows[y] = rowOf(line, m.colors)
		}
	}
	return s
}
