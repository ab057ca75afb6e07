package tui

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/mytty-go/mytty/mux/tui/internal/outer"
)

// copy puts text on the terminal's clipboard or primary selection, and keeps it for the paste key.
// If the terminal may not take a copy, the desktop's own program is tried too.
func (m *model) copy(text string, primary bool) {
	m.copied = text
	m.outward = append(m.outward, m.term.kind.Copy(text, primary)...)
	if m.term.kind.Has(outer.Clipboard) {
		return
	}
	m.cmds = append(m.cmds, func() tea.Msg {
		ctx, cancel := context.WithTimeout(m.ctx, 5*time.Second)
		defer cancel()
		for _, argv := range copiers(primary) {
			cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
			cmd.Stdin = strings.NewReader(text)
			if cmd.Run() == nil {
				break
			}
		}
		return nil
	})
}

// copiers returns the commands that may reach the clipboard of the person's desktop.
func copiers(primary bool) (commands [][]string) {
	selection, wayland := "clipboard", []string{"wl-copy"}
	if primary {
		selection, wayland = "primary", []string{"wl-copy", "--primary"}
	}
	if runtime.GOOS == "darwin" && os.Getenv("SSH_CONNECTION") == "" && !primary {
		commands = append(commands, []string{"pbcopy"})
	}
	if os.Getenv("WAYLAND_DISPLAY") != "" {
		commands = append(commands, wayland)
	}
	if os.Getenv("DISPLAY") != "" {
		commands = append(commands, []string{"xclip", "-selection", selection}, []string{"xsel", "--input", "--" + selection})
	}
	return commands
}
