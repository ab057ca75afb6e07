package tmux

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// A world is the workspace in tmux's terms, as one server's name sees it.
type world struct {
	*shim
	ledger     *ledger
	serverName string
	sessions   []*session // by name
	projects   []ctl.Project
	own        *pane // that the caller runs in, even if it is out of sight
}

type session struct {
	*row[sessionEntry]
	project ctl.Project
	windows []*window
}

type window struct {
	*row[windowEntry]
	session *session
	tab     ctl.Tab
	panes   []*pane
}

type pane struct {
	*row[paneEntry]
	ctl.Pane
	window *window
	box    ctl.Box
}

// withWorld holds the ledger while use runs, so that must not wait on a program.
func (s *shim) withWorld(use func(*world) error) error {
	return s.withLedger(func(l *ledger) error {
		w, err := s.survey(l)
		if err != nil {
			return err
		}
		return use(w)
	})
}

// look returns the world as it was a moment ago, for a command that changes nothing in the ledger.
func (s *shim) look() (seen *world, err error) {
	err = s.withWorld(func(w *world) error {
		seen = w
		return nil
	})
	return seen, err
}

func (s *shim) survey(l *ledger) (*world, error) {
	var tabs ctl.Tabs
	tabsErr := s.client.Call(s.ctx, ctl.ListTabsRequest{Boxes: true}, &tabs)
	listed, listErr := s.client.List(s.ctx)
	projects, err := s.client.Projects(s.ctx)
	if err := cmp.Or(tabsErr, listErr, err); err != nil {
		return nil, err
	}
	w := &world{shim: s, ledger: l, projects: projects}
	panes, open := map[string]ctl.Pane{}, map[string]bool{}
	for _, p := range listed {
		panes[p.PaneID] = p
		open[p.PaneID], open[p.TabID], open[p.WindowID] = true, true, true
	}
	for _, project := range projects {
		if open[project.ProjectID] {
			w.addSession(project, tabs.Tabs, panes)
		}
	}
	l.Sessions.keepOnly(open)
	l.Windows.keepOnly(open)
	l.Panes.keepOnly(open)

	if s.named != nil {
		w.serverName = *s.named
	} else if w.own != nil {
		w.serverName = w.own.window.session.Entry.Server
	}
	w.sessions = slices.DeleteFunc(w.sessions, func(one *session) bool { return one.Entry.Server != w.serverName || len(one.windows) == 0 })
	slices.SortFunc(w.sessions, func(a, b *session) int { return strings.Compare(a.name(), b.name()) })
	return w, nil
}

// addSession passes over a pane that opened, moved or closed between the lists.
func (w *world) addSession(project ctl.Project, tabs []ctl.Tab, panes map[string]ctl.Pane) {
	one := &session{row: w.ledger.Sessions.of(project.ProjectID), project: project}
	w.sessions = append(w.sessions, one)
	for _, tab := range tabs {
		win := &window{session: one, tab: tab}
		for i, id := range tab.PaneIDs {
			if panes[id].WindowID != project.ProjectID || panes[id].TabID != tab.TabID {
				continue
			}
			p := &pane{row: w.ledger.Panes.of(id), Pane: panes[id], window: win, box: tab.Boxes[i]}
			win.panes = append(win.panes, p)
			if strings.EqualFold(id, w.client.Caller.PaneID) {
				w.own = p
			}
		}
		if len(win.panes) > 0 {
			win.row = w.ledger.Windows.of(tab.TabID)
			one.windows = append(one.windows, win)
		}
	}
}

func (w *world) server() *server { return w.ledger.server(w.serverName) }

func (w *world) windows() (all []*window) {
	for _, one := range w.sessions {
		all = append(all, one.windows...)
	}
	return all
}

func panesOf(windows []*window) (all []*pane) {
	for _, win := range windows {
		all = append(all, win.panes...)
	}
	return all
}

func (w *world) paneWithID(id string) *pane {
	return first(panesOf(w.windows()), func(p *pane) bool { return p.PaneID == id })
}

// first returns the first that fits, or nil.
func first[T any](all []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i]
	}
	return nil
}

func (one *session) name() string {
	if one.Entry.Project == one.project.Name {
		return one.Entry.Name
	}
	return one.project.Name
}

func (one *session) isMade() bool { return !one.Entry.Made.IsZero() }

func (one *session) windowWithID(id string) *window {
	return first(one.windows, func(win *window) bool { return win.tab.TabID == id })
}

// selected returns the open windows that have been current, the latest first. Until one is selected, that is its first.
func (one *session) selected() (windows []*window) {
	for _, id := range one.Entry.Selected {
		if win := one.windowWithID(id); win != nil {
			windows = append(windows, win)
		}
	}
	if windows == nil {
		return one.windows[:1]
	}
	return windows
}

func (one *session) current() *window { return one.selected()[0] }

// last returns the window that was current before, or nil.
func (one *session) last() *window {
	if windows := one.selected(); len(windows) > 1 {
		return windows[1]
	}
	return nil
}

func (one *session) selectWindow(tabID string) {
	order := []string{tabID}
	for _, win := range one.selected() {
		if win.tab.TabID != tabID {
			order = append(order, win.tab.TabID)
		}
	}
	one.Entry.Selected = order
}

func (win *window) active() *pane {
	return cmp.Or(first(win.panes, func(p *pane) bool { return p.PaneID == win.Entry.Active }), win.panes[0])
}

// size is that of all its panes, with a cell between each two as in tmux.
func (win *window) size() (cols, rows int) {
	for _, p := range win.panes {
		if p.box.Row == 0 {
			cols += p.Cols + 1
		}
		if p.box.Col == 0 {
			rows += p.Rows + 1
		}
	}
	return cols - 1, rows - 1
}

func (p *pane) index() int { return slices.Index(p.window.panes, p) }

func (p *pane) isDead() bool { return p.ExitCode != nil }
