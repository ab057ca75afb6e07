package tmux

// A pane is opened with the ledger held, so that its program's first call finds the number that it was promised.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// argvOf returns what a command's arguments run: the shell's text if there is one, and none for a shell.
func argvOf(args []string) []string {
	if len(args) == 1 {
		return []string{cmp.Or(os.Getenv("SHELL"), "/bin/sh"), "-c", args[0]}
	}
	return args
}

// startFor returns what a pane with this id runs in a session. Near gives -c its variables, and may be nil.
func (w *world) startFor(f flags, in *row[sessionEntry], paneID string, near *pane) (ctl.Start, error) {
	variables, err := w.variablesFor(in.Number, paneID)
	start := ctl.Start{
		Argv: argvOf(f.args), Env: slices.Concat(variables, in.Entry.Env, f.values['e']), Keep: true,
		Cols: in.Entry.Cols, Rows: in.Entry.Rows, Directory: cmp.Or(f.value('c'), w.client.Caller.Directory),
	}
	if w.own != nil {
		start.LeadPaneID = w.own.PaneID
	}
	if err == nil && near != nil && f.has('c') {
		start.Directory, err = w.scopeOf(near).expand(start.Directory)
	}
	return start, err
}

func (w *world) nextPaneID() string { return "%" + strconv.Itoa(w.ledger.Panes.Next) }

// admit gives a pane that has just opened the next number, and returns it as the world now has it.
func (w *world) admit(id string, start ctl.Start) (*world, *pane, error) {
	w.ledger.Panes.of(id).Entry = paneEntry{Made: true, Argv: start.Argv}
	w.opened = append(w.opened, id)
	now, err := w.survey(w.ledger)
	if err != nil {
		return nil, nil, err
	}
	p := now.paneWithID(id)
	if p == nil {
		return nil, nil, errors.New("the new pane was closed at once")
	}
	return now, p, nil
}

// announce names a new window if that is asked for, and prints a new pane likewise.
func (w *world) announce(p *pane, f flags, usual string) error {
	if name := f.value('n'); name != "" {
		p.window.tab.Title = name
		if err := w.client.RenameTab(w.ctx, p.TabID, name); err != nil {
			return err
		}
	}
	if !f.has('P') {
		return nil
	}
	return w.printPanes([]*pane{p}, f, usual)
}

const newPaneFormat = "#{session_name}:#{window_index}.#{pane_index}"

func (s *shim) newSession(f flags) error {
	if !f.has('d') {
		return lacks("a client to attach; give new-session -d")
	}
	if err := s.client.StartServer(s.ctx); err != nil {
		return err
	}
	return s.withWorld(func(w *world) error {
		made, err := w.planSession(f)
		if made == nil {
			return err
		}
		start, err := w.startFor(f, made, w.nextPaneID(), w.current())
		if err != nil {
			return err
		}
		request := ctl.OpenProjectRequest{Name: made.Entry.Project, Directory: start.Directory}
		start.Directory = "" // which is then the project's
		request.First = &start
		opened, err := w.client.OpenProject(w.ctx, request)
		if err != nil {
			return err
		}
		w.ledger.Sessions.of(opened.Project.ProjectID).Entry = made.Entry
		w, p, err := w.admit(opened.PaneID, start)
		if err != nil {
			return err
		}
		w.focus = p.PaneID
		return w.announce(p, f, "#{session_name}:")
	})
}

// planSession returns nil if there is none to make.
func (w *world) planSession(f flags) (*row[sessionEntry], error) {
	made := &row[sessionEntry]{Number: w.ledger.Sessions.Next}
	name := sessionName(cmp.Or(f.value('s'), strconv.Itoa(made.Number)))
	if exists := w.sessionNamed("="+name) != nil; exists && f.has('A') {
		return nil, nil
	} else if exists {
		return nil, fmt.Errorf("duplicate session: %s", name)
	}
	made.Entry = sessionEntry{Made: time.Now(), Server: w.serverName, Name: name, Project: w.projectNameFor(name), Env: f.values['e']}
	if !f.has('x') && !f.has('y') {
		return made, nil
	}
	var colsErr, rowsErr error
	made.Entry.Cols, colsErr = f.count('x', 80)
	made.Entry.Rows, rowsErr = f.count('y', 24)
	if err := cmp.Or(colsErr, rowsErr); err != nil {
		return nil, err
	}
	return made, nil
}

// sessionName replaces what would end the name in a target.
func sessionName(asked string) string { return strings.NewReplacer(":", "_", ".", "_").Replace(asked) }

// projectNameFor differs from the session's name only if a project that is out of sight has that.
func (w *world) projectNameFor(name string) string {
	isTaken := func(name string) bool {
		return slices.ContainsFunc(w.projects, func(p ctl.Project) bool { return p.Name == name })
	}
	if !isTaken(name) {
		return name
	}
	return firstFree(name+"@"+filepath.Base(cmp.Or(w.serverName, Program)), isTaken)
}

func firstFree(name string, isTaken func(string) bool) string {
	free := name
	for n := 2; isTaken(free); n++ {
		free = name + "-" + strconv.Itoa(n)
	}
	return free
}

func (s *shim) newWindow(f flags) error {
	return s.withWorld(func(w *world) error {
		near, number, err := w.placeForWindow(f)
		if err != nil {
			return err
		}
		one := near.window.session
		start, err := w.startFor(f, one.row, w.nextPaneID(), near)
		if err != nil {
			return err
		}
		start.Project = one.project.ProjectID
		opened, err := w.client.NewTab(w.ctx, start)
		if err != nil {
			return err
		}
		if number >= 0 {
			err = w.do(ctl.MoveTabRequest{TabID: opened.PaneID, Number: number, Free: one.windowNumbered(strconv.Itoa(number)) == nil})
		}
		w, p, admitErr := w.admit(opened.PaneID, start)
		if err := cmp.Or(err, admitErr); err != nil {
			return err
		}
		if !f.has('d') {
			one.selectWindow(p.TabID)
			w.focus = p.PaneID
		}
		return w.announce(p, f, newPaneFormat)
	})
}

// placeForWindow returns a pane of the session, and the new window's number or else -1.
func (w *world) placeForWindow(f flags) (near *pane, number int, err error) {
	target := f.value('t')
	if f.has('a') {
		near, err = w.target(target, windowLevel)
		if err != nil {
			return nil, 0, err
		}
		return near, near.window.tab.Number + 1, nil
	}
	name, index, _ := strings.Cut(target, ":")
	if _, err := strconv.Atoi(target); err == nil && w.sessionNamed(target) == nil {
		name, index = "", target
	}
	near, err = w.target(name, sessionLevel)
	if err != nil || index == "" {
		return near, -1, err
	}
	if taken := w.inWindow(near.window.session, index); taken != nil {
		return nil, 0, fmt.Errorf("create window failed: index %d in use", taken.window.tab.Number)
	}
	number, err = strconv.Atoi(index)
	if err != nil || number < 0 {
		return nil, 0, cannotFind("window", index)
	}
	return near, number, nil
}

func (s *shim) splitWindow(f flags) error {
	return s.withTarget(f, paneLevel, func(w *world, old *pane) error {
		start, err := w.startFor(f, old.window.session.row, w.nextPaneID(), old)
		if err != nil {
			return err
		}
		split, left, err := splitOf(old, f, start)
		if err != nil {
			return err
		}
		opened, err := w.client.SplitPane(w.ctx, split)
		if err != nil {
			return err
		}
		if start.Cols != 0 {
			err = w.client.ResizePane(w.ctx, left)
		}
		old.window.Entry.Active = old.window.active().PaneID // which might have been so only by coming first
		w, p, admitErr := w.admit(opened.PaneID, start)
		if err := cmp.Or(err, admitErr); err != nil {
			return err
		}
		if !f.has('d') {
			p.window.Entry.Active = p.PaneID
			w.focus = p.PaneID
		}
		return w.announce(p, f, newPaneFormat)
	})
}

// splitOf also returns the size that is left to the old pane, for a session whose sizes are pinned.
func splitOf(old *pane, f flags, start ctl.Start) (split ctl.SplitRequest, left ctl.ResizeRequest, err error) {
	split = ctl.SplitRequest{PaneID: old.PaneID, Start: start}
	left = ctl.ResizeRequest{PaneID: old.PaneID, Cols: old.Cols, Rows: old.Rows}
	if start.Cols != 0 {
		split.Cols, split.Rows = old.Cols, old.Rows
	}
	after, before, taken, kept := "down", "up", &split.Rows, &left.Rows
	if f.has('h') {
		after, before, taken, kept = "right", "left", &split.Cols, &left.Cols
	}
	split.Direction = after
	if f.has('b') {
		split.Direction = before
	}
	whole := *kept
	size := (whole+1)/2 - 1
	if f.has('l') || f.has('p') {
		size, err = cells(cmp.Or(f.value('l'), f.value('p')+"%"), whole)
		size = min(size, whole-2)
		split.Percent = percentOf(size, whole)
	}
	if start.Cols != 0 {
		*taken = size
		*kept = whole - size - 1
	}
	return split, left, err
}

func percentOf(part, whole int) int { return min(max((100*part+whole/2)/whole, 1), 99) }

func (s *shim) respawnPane(f flags) error {
	var request ctl.RespawnRequest
	err := s.withTarget(f, paneLevel, func(w *world, p *pane) (err error) {
		if !p.isDead() && !f.has('k') {
			return fmt.Errorf("respawn pane failed: pane %s:%d.%d still active", p.window.session.name(), p.window.tab.Number, p.index())
		}
		request.PaneID = p.PaneID
		request.Start, err = w.startFor(f, p.window.session.row, p.id(), p)
		request.Cols, request.Rows, request.LeadPaneID = 0, 0, "" // which the pane keeps
		if !f.has('c') {
			request.Directory = ""
		}
		if len(f.args) == 0 {
			request.Argv = p.Entry.Argv
		}
		p.Entry.Made = true
		p.Entry.Argv = request.Argv
		return err
	})
	if err != nil {
		return err
	}
	s.opened = append(s.opened, request.PaneID)
	_, err = s.client.Respawn(s.ctx, request.PaneID, request.Start)
	return err
}

// letOpenedGo has the panes that were opened close with their programs, as remain-on-exit says.
func (s *shim) letOpenedGo() error {
	if len(s.opened) == 0 {
		return nil
	}
	return s.withWorld(func(w *world) error {
		panes := slices.DeleteFunc(panesOf(w.windows()), func(p *pane) bool { return !slices.Contains(s.opened, p.PaneID) })
		s.opened = nil
		return w.applyRemainOnExit(panes)
	})
}
