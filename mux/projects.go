package mux

// Requests about projects. Package tabs does the work.

import (
	"cmp"
	"path/filepath"
	"strconv"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/mux/internal/tabs"
)

// findProject takes a name or an id. The lock is held.
func (w *Workspace) findProject(target string) (*tabs.Project, error) {
	if p := w.tabs.FindProject(target); p != nil {
		return p, nil
	}
	return nil, ctl.ProjectNotFound.Errorf("no project %q; `mytty-ctl project list` shows them, and `project open` makes one", target)
}

// projectFilter returns the project that a list is to be narrowed to, or nil if none is named. It takes the lock.
func (w *Workspace) projectFilter(target string) (*tabs.Project, error) {
	if target == "" {
		return nil, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.findProject(target)
}

// callerProject returns that of the person or the pane that a call comes from, or else the default one. It takes the lock.
func (w *Workspace) callerProject(call Call) *tabs.Project {
	if viewerOf(call) == nil {
		return w.projectOf(w.callerPane(call))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.cursorOf(call).Project()
}

// projectOf returns a pane's project, or the default one if it is nil or closed. It takes the lock.
func (w *Workspace) projectOf(s *slot) *tabs.Project {
	w.mu.Lock()
	defer w.mu.Unlock()
	if s == nil || w.slots[s.id] == nil {
		return w.tabs.Default()
	}
	return w.tabs.TabOf(s.id).Project()
}

// projectFor returns the project that a new pane goes in. One that is named also gives the directory, if none was asked for.
func (w *Workspace) projectFor(call Call, target string, directory *string) (*tabs.Project, error) {
	if target == "" {
		return w.callerProject(call), nil
	}
	p, err := w.projectFilter(target)
	if err == nil && *directory == "" {
		*directory = p.Directory()
	}
	return p, err
}

// checkIsIn refuses a pane that is not in the project that a request names, if it names one. It takes the lock.
func (w *Workspace) checkIsIn(s *slot, target string) error {
	p, err := w.projectFilter(target)
	if p == nil {
		return err
	}
	w.whileOpen(s, func() {
		if actual := w.tabs.TabOf(s.id).Project(); actual != p {
			err = ctl.InvalidRequest.Errorf("the pane %q is in the project %q, not %q; name another pane", s.title(), actual.Name(), p.Name())
		}
	})
	return err
}

// jobProject returns a project as package team knows it.
func jobProject(p *tabs.Project) string {
	if p.IsDefault() {
		return ""
	}
	return p.ID()
}

// slotsIn returns a project's panes. The lock is held.
func (w *Workspace) slotsIn(p *tabs.Project) (slots []*slot) {
	for _, t := range w.tabs.TabsOf(p) {
		slots = append(slots, w.slotsOf(t.Panes())...)
	}
	return slots
}

func (w *Workspace) listProjects(Call, ctl.ListProjectsRequest) (reply ctl.Projects, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range w.tabs.Projects() {
		reply.Projects = append(reply.Projects, w.wireProject(p))
	}
	return reply, nil
}

// wireProject is called under the lock.
func (w *Workspace) wireProject(p *tabs.Project) ctl.Project {
	entry := ctl.Project{ProjectID: p.ID(), Name: p.Name(), Directory: p.Directory()}
	for _, s := range w.slotsIn(p) {
		entry.Panes++
		if s.seat.Describe().State.Waiting() {
			entry.Waiting++
		}
	}
	return entry
}

func (w *Workspace) openProject(call Call, r ctl.OpenProjectRequest) (ctl.OpenProject, error) {
	dir, err := launch.RealDirectory(r.Directory, call.Directory, w.callerOf(call).Env)
	if err != nil {
		return ctl.OpenProject{}, err
	}
	w.openingOnce.Lock()
	defer w.openingOnce.Unlock()
	var p *tabs.Project
	if r.Name == "" {
		p, err = w.projectAt(dir, cmp.Or(repo.Of(dir).Root, dir))
	} else {
		p, err = w.projectNamed(r.Name, dir, r.Directory != "")
	}
	if err != nil {
		return ctl.OpenProject{}, err
	}
	var isOpen bool
	w.locked(func() { isOpen = len(w.tabs.TabsOf(p)) > 0 })
	if isOpen && r.First != nil {
		return ctl.OpenProject{}, ctl.NameTaken.Errorf("the project %q is open already", p.Name())
	}
	if isOpen {
		return w.projectReply(call, p, 0, r.Show)
	}
	call.Directory = cmp.Or(p.Directory(), dir)
	if _, err := w.newTabIn(call, p, *cmp.Or(r.First, &ctl.Start{})); err != nil {
		return ctl.OpenProject{}, err
	}
	return w.projectReply(call, p, 1, r.Show)
}

// projectNamed finds or makes a project. With mustBeThere, one in another directory will not do. It takes the lock.
func (w *Workspace) projectNamed(name, dir string, mustBeThere bool) (*tabs.Project, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	p := w.tabs.FindProject(name)
	if p == nil {
		return w.tabs.NewProject(name, dir)
	}
	if mustBeThere && !p.IsDefault() && p.Directory() != dir {
		return nil, ctl.NameTaken.Errorf("the project %q is in %s; choose another name for %s", name, p.Directory(), dir)
	}
	return p, nil
}

// projectAt finds the project of dir or else of root, or makes root's and names it after the folder. It takes the lock.
func (w *Workspace) projectAt(dir, root string) (*tabs.Project, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, wanted := range []string{dir, root} {
		for _, p := range w.tabs.Projects() {
			if p.Directory() == wanted {
				return p, nil
			}
		}
	}
	const roomForSuffix = 10
	folder := names.Cut(names.Shorten(filepath.Base(root)), names.MaxLabel-roomForSuffix)
	if p, err := w.tabs.NewProject(folder, root); err == nil {
		return p, nil
	}
	withParent := names.Cut(names.Shorten(filepath.Join(filepath.Base(filepath.Dir(root)), folder)), names.MaxLabel-roomForSuffix)
	name := withParent
	for n := 2; w.tabs.FindProject(name) != nil; n++ {
		name = withParent + "-" + strconv.Itoa(n)
	}
	return w.tabs.NewProject(name, root)
}

// projectReply describes a project that has just been opened, and with show switches the caller's client to it.
func (w *Workspace) projectReply(call Call, p *tabs.Project, started int, show bool) (reply ctl.OpenProject, err error) {
	from := w.callerPane(call)
	err = w.commit(func() error {
		cursor := w.cursorOf(call)
		if from != nil {
			cursor = w.cursorShowing(from.id)
		}
		t := cursor.TabIn(p)
		if t == nil {
			return ctl.NewTabFailed.Errorf("the project's shell ended at once; check $SHELL, and shell in config.toml")
		}
		reply = ctl.OpenProject{Project: w.wireProject(p), PaneID: cursor.FocusIn(t), Started: started}
		reply.Shown = show && (from != nil || viewerOf(call) != nil)
		if reply.Shown {
			cursor.Focus(reply.PaneID)
		}
		return nil
	})
	return reply, err
}

func (w *Workspace) renameProject(_ Call, r ctl.RenameProjectRequest) (ctl.OK, error) {
	return ctl.OK{}, w.commit(func() error {
		p, err := w.findProject(r.Project)
		if err != nil {
			return err
		}
		return w.tabs.RenameProject(p, r.Name)
	})
}

func (w *Workspace) closeProject(call Call, r ctl.CloseProjectRequest) (ctl.OK, error) {
	return w.closeFor(call, func() ([]*slot, error) {
		p, err := w.findProject(r.Project)
		if err != nil {
			return nil, err
		}
		return w.slotsIn(p), nil
	})
}
