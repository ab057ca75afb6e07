package screen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Spans cuts the screen's rows wherever the style changes.
func Spans(screen vt.Snapshot) []ctl.Span {
	out := []ctl.Span{}
	for y, line := range screen.Lines {
		span := ctl.Span{Row: y}
		var style vt.Style
		var text strings.Builder
		end := func() {
			span.Text = text.String()
			span.Style = WireStyle(style)
			isPlainBlank := style == (vt.Style{}) && strings.Trim(span.Text, " ") == ""
			if !isPlainBlank {
				out = append(out, span)
			}
			span = ctl.Span{Row: y, Col: span.Col + span.Width}
			text.Reset()
		}
		for c := range line.Cells() {
			if c.Style != style {
				end()
			}
			style = c.Style
			span.Width += c.Width
			text.WriteString(c.Text)
		}
		end()
	}
	return out
}

// WireStyle returns a style as clients are told it.
func WireStyle(s vt.Style) ctl.Style {
	has := func(a vt.Attrs) bool { return s.Attrs&a != 0 }
	_, link, _ := strings.Cut(s.Link, ";")
	return ctl.Style{
		FG: colorName(s.FG), BG: colorName(s.BG), UnderlineColor: colorName(s.UnderlineColor), Link: link,
		Bold: has(vt.Bold), Dim: has(vt.Dim), Italic: has(vt.Italic), Blink: has(vt.Blink),
		Reverse: has(vt.Reverse), Hidden: has(vt.Hidden), Strike: has(vt.Strike), Overline: has(vt.Overline),
		Underline: [8]string{"", "single", "double", "curly", "dotted", "dashed"}[s.Attrs.Underline()],
	}
}

func colorName(c vt.Color) string {
	names := [8]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
	switch i, indexed := c.Index(); {
	case c == 0:
		return ""
	case !indexed:
		r, g, b, _ := c.RGB()
		return fmt.Sprintf("#%02x%02x%02x", r, g, b)
	case i < 8:
		return names[i]
	case i < 16:
		return "bright-" + names[i-8]
	default:
		return strconv.Itoa(int(i))
	}
}
