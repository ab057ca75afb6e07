package tui

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/outer"
	"github.com/mytty-go/mytty/vt"
)

// onReply learns the real terminal's colours and cell size, for programs that ask for them.
func (m *model) onReply(reply string) {
	var height, width int
	switch body, isOSC := strings.CutPrefix(strings.TrimRight(reply, "\a\x1b\\"), "\x1b]"); {
	case isOSC:
		m.onColor(body)
	case strings.HasPrefix(reply, "\x1b[?997;"): // it switched between dark and light
		m.shared.askedAt.Store(time.Now().UnixNano())
		m.term.write([]byte(m.term.queries()))
	case endsReplies(reply):
		m.shared.askedAt.Store(0)
	case strings.HasPrefix(reply, "\x1b[>"), strings.HasPrefix(reply, "\x1bP"):
		m.learnKind(m.term.kind.Told(reply))
	default:
		if n, _ := fmt.Sscanf(reply, "\x1b[6;%d;%dt", &height, &width); n == 2 && height > 0 && width > 0 {
			m.host.CellHeight, m.host.CellWidth = height, width
		}
	}
	if m.host != m.sentHost {
		m.sentHost, m.theme = m.host, newTheme(m.config, os.Environ(), m.host.Dark())
		m.send(view.Input{Host: &m.host})
	}
}

// learnKind draws all again if what was drawn may not have suited the terminal.
func (m *model) learnKind(kind outer.Terminal) {
	hasMoreColors := kind.UnderstatesColors() && m.painter.profile == colorprofile.ANSI
	if hasMoreColors {
		m.painter.profile = colorprofile.ANSI256
	}
	if hasMoreColors || kind.DrawsOtherwise(m.term.kind) {
		m.fitTerminal()
		m.redraw()
	}
	m.term.kind, m.painter.kind = kind, kind
}

// endsReplies reports whether reply answers DA1, the last of our queries.
func endsReplies(reply string) bool {
	return strings.HasPrefix(reply, "\x1b[?") && strings.HasSuffix(reply, "c")
}

func (m *model) onColor(body string) {
	cut := strings.LastIndexByte(body, ';')
	parsed := ansi.XParseColor(body[cut+1:])
	if cut < 0 || parsed == nil {
		return
	}
	r, g, b, _ := parsed.RGBA()
	color := vt.RGB(uint8(r>>8), uint8(g>>8), uint8(b>>8))
	switch name := body[:cut]; name {
	case "10":
		m.host.FG = color
	case "11":
		m.host.BG = color
	default:
		if i, err := strconv.ParseUint(strings.TrimPrefix(name, "4;"), 10, 4); err == nil && name[0] == '4' {
			m.host.Palette[i] = color
		}
	}
}
