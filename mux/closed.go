package mux

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

const maxClosedPanes = 256

// A closedPane is what an exit wait needs of a pane that closed by itself, so
// that sending "exit" and then waiting is no race.
type closedPane struct {
	number  int    // higher than an earlier one's
	name    string // empty once another pane has asked for it
	pid     int    // likewise 0
	code    int
	content ctl.Content
}

// closedPanes are the latest of those, oldest first. A name or a pid stands
// only for the last pane that had it, or a wait would report an earlier one's success.
type closedPanes []closedPane

func (all *closedPanes) add(p closedPane) {
	if n := len(*all); n > 0 {
		p.number = (*all)[n-1].number + 1
	}
	if len(*all) == maxClosedPanes {
		*all = slices.Delete(*all, 0, 1)
	}
	*all = append(*all, p)
}

func (all closedPanes) forgetName(name string) {
	for i := range all {
		if all[i].name == name {
			all[i].name = ""
		}
	}
}

func (all closedPanes) forgetPID(pid int) {
	for i := range all {
		if all[i].pid == pid {
			all[i].pid = 0
		}
	}
}

func (p closedPane) answersTo(target string) bool {
	byName := p.name != "" && p.name == target
	byPID := p.pid != 0 && target == "pid:"+strconv.Itoa(p.pid)
	return byName || byPID || strings.EqualFold(p.content.PaneID, target)
}

func (p closedPane) waitResult() ctl.WaitResult {
	return ctl.WaitResult{Reason: ctl.ReasonExited, ExitCode: &p.code, Content: p.content}
}

// forgetClosed is called as soon as a name is asked for. Even if that pane
// then fails to open, its caller does not mean an earlier one by the name.
func (w *Workspace) forgetClosed(name string) {
	w.locked(func() { w.closedPanes.forgetName(name) })
	w.markUnkept()
}

func (w *Workspace) findClosed(target string) (_ closedPane, found bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range slices.Backward(w.closedPanes) {
		if p.answersTo(target) {
			return p, true
		}
	}
	return closedPane{}, false
}
