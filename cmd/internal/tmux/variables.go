package tmux

import (
	"cmp"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// scopeOf has the variables of a pane, its window, its session and the server, and their options.
func (w *world) scopeOf(p *pane) scope {
	return func(name string) (string, error) {
		if value, isKnown := w.variablesOf(p)[name]; isKnown {
			return value, nil
		}
		switch name {
		case "cursor_x", "cursor_y", "history_size":
			return w.readVariable(p, name)
		}
		if checkOption(name) != nil {
			return "", lacks("#{" + name + "}")
		}
		value := w.optionFor(p, name)
		if isSwitch := name == "focus-events" || name == "mouse"; isSwitch {
			return bit(value == "on"), nil
		}
		return value, nil
	}
}

func (w *world) variablesOf(p *pane) map[string]string {
	win, one, n := p.window, p.window.session, strconv.Itoa
	host, _ := os.Hostname()
	shortHost, _, _ := strings.Cut(host, ".")
	cols, rows := win.size()
	var status, created, createdText string
	if p.isDead() {
		status = n(*p.ExitCode)
	}
	if one.isMade() {
		created = strconv.FormatInt(one.Entry.Made.Unix(), 10)
		createdText = one.Entry.Made.Local().Format(time.ANSIC)
	}
	return map[string]string{
		"host": host, "host_short": shortHost, "pid": n(w.ledger.Keeper), "socket_path": w.folder, "version": version,
		"client_termtype": "", "client_termname": "", "client_control_mode": "0",

		"session_id": one.id(), "session_name": one.name(), "session_path": one.project.Directory, "session_windows": n(len(one.windows)),
		"session_attached": "0", "session_created": created, "session_created_string": createdText,

		"window_id": win.id(), "window_index": n(win.tab.Number), "window_name": win.tab.Title, "window_panes": n(len(win.panes)),
		"window_active": bit(win == one.current()), "window_flags": win.flags(), "window_raw_flags": win.flags(),
		"window_width": n(cols), "window_height": n(rows), "window_zoomed_flag": bit(win.tab.ZoomedPaneID != ""), "window_bigger": "0",

		"pane_id": p.id(), "pane_index": n(p.index()), "pane_title": cmp.Or(p.Entry.Title, p.Title), "pane_active": bit(p == win.active()),
		"pane_pid": n(p.PID), "pane_current_command": p.Command, "pane_current_path": p.WorkingDirectory,
		"pane_width": n(p.Cols), "pane_height": n(p.Rows), "pane_left": n(p.box.Col), "pane_top": n(p.box.Row),
		"pane_dead": bit(p.isDead()), "pane_dead_status": status, "pane_in_mode": "0",
	}
}

func (win *window) flags() (flags string) {
	if win == win.session.current() {
		flags = "*"
	} else if win == win.session.last() {
		flags = "-"
	}
	if win.tab.ZoomedPaneID != "" {
		flags += "Z"
	}
	return flags
}

// readVariable is for those that cost a request.
func (w *world) readVariable(p *pane, name string) (string, error) {
	rows := &ctl.RowRange{}
	if name == "history_size" {
		rows.From = math.MinInt32
	}
	content, err := w.client.Read(w.ctx, ctl.ReadRequest{PaneID: p.PaneID, Rows: rows})
	values := map[string]int{"cursor_x": content.CursorColumn, "cursor_y": content.CursorRow, "history_size": strings.Count(content.Text, "\n")}
	return strconv.Itoa(values[name]), err
}
