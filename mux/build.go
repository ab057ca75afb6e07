package mux

// `mytty up`: opening what a project file describes.

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/projectfile"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// A building is one run of a file. It checks all that it can before it opens anything.
type building struct {
	w       *Workspace
	call    Call
	caller  team.Caller
	file    *projectfile.Project
	project *tabs.Project
	open    map[*projectfile.Pane]*slot
	missing map[*projectfile.Pane]opening
	added   []*slot
}

func (w *Workspace) buildProject(call Call, r ctl.BuildProjectRequest) (ctl.OpenProject, error) {
	caller := w.callerOf(call)
	file, err := projectfile.Load(projectFilePath(r.File, call.Directory), caller.Env)
	if err != nil {
		return ctl.OpenProject{}, err
	}
	w.openingOnce.Lock()
	defer w.openingOnce.Unlock()
	b := &building{w: w, call: call, caller: caller, file: file, open: map[*projectfile.Pane]*slot{}, missing: map[*projectfile.Pane]opening{}}
	if err := b.check(); err != nil {
		return ctl.OpenProject{}, err
	}
	defer b.release()
	if err := b.prepare(); err != nil {
		return ctl.OpenProject{}, err
	}
	defer w.saver.Flush() // as for any job
	for _, t := range file.Tabs {
		if err := b.buildTab(t); err != nil {
			b.undo()
			return ctl.OpenProject{}, err
		}
	}
	restarted, err := b.restartCommands()
	if err != nil {
		return ctl.OpenProject{}, err
	}
	return w.projectReply(call, b.project, len(b.added)+restarted, r.Show)
}

func projectFilePath(asked, base string) string {
	path := asked
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, asked)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, projectfile.DefaultName)
	}
	// The file itself may be a link to one that is kept elsewhere.
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return path
	}
	return filepath.Join(dir, filepath.Base(path))
}

func (b *building) panes() (all []*projectfile.Pane) {
	for _, t := range b.file.Tabs {
		all = append(all, t.Panes...)
	}
	return all
}

// check finds the project and the panes that are open already, and refuses any other that could not open.
func (b *building) check() (err error) {
	b.w.locked(b.findEarlierRun)
	switch {
	case b.project != nil:
	case b.file.Name != "":
		b.project, err = b.w.projectNamed(b.file.Name, b.file.Directory, true)
	default:
		b.project, err = b.w.projectAt(b.file.Directory, b.file.Directory)
	}
	if err != nil {
		return b.file.Blame("name", err)
	}
	for _, p := range b.panes() {
		b.w.locked(func() { err = b.findByName(p) })
		if err != nil {
			return p.Blame("name", err)
		}
		if err := b.checkAgent(p); err != nil {
			return err
		}
	}
	return nil
}

// findEarlierRun goes by the panes, since their project may have been renamed. The lock is held.
func (b *building) findEarlierRun() {
	byOrigin := map[string]*slot{}
	for _, s := range b.w.slots {
		byOrigin[s.origin] = s
	}
	for _, p := range b.panes() {
		if s := byOrigin[p.Origin]; s != nil {
			b.open[p] = s
			b.project = cmp.Or(b.project, b.w.tabs.TabOf(s.id).Project())
		}
	}
}

// findByName counts a pane of the project that has the entry's name as that entry's. The lock is held.
func (b *building) findByName(p *projectfile.Pane) error {
	if p.Name == "" || b.open[p] != nil {
		return nil
	}
	if s, err := b.w.find(p.Name); err == nil && b.w.tabs.TabOf(s.id).Project() == b.project {
		b.open[p] = s
		return nil
	}
	return b.w.checkName(p.Name, "")
}

// checkAgent also turns an agent with no task into the command that a person would type.
func (b *building) checkAgent(p *projectfile.Pane) error {
	if p.Agent == "" {
		return nil
	}
	command, err := b.w.team.CheckProvider(spawnRequestFor(p), b.caller)
	if p.Task == "" {
		p.Command = command
	}
	if b.open[p] != nil {
		return nil
	}
	return p.Blame("agent", err)
}

func spawnRequestFor(p *projectfile.Pane) ctl.SpawnRequest {
	return ctl.SpawnRequest{
		Provider: p.Agent, Task: p.Task, Directory: p.Directory, Access: p.Access, Model: p.Model,
		Label: p.Name, WorktreeBranch: p.Worktree, Env: p.Variables(),
	}
}

func startFor(p *projectfile.Pane) ctl.Start {
	return ctl.Start{Command: p.Command, Directory: p.Directory, Env: p.Variables()}
}

// prepare works out what each missing pane runs, which makes any worktrees.
func (b *building) prepare() (err error) {
	for _, p := range b.panes() {
		if b.open[p] == nil {
			b.missing[p], err = b.openingFor(p)
		}
		if err != nil {
			return p.Blame("worktree", err)
		}
	}
	return nil
}

func (b *building) release() {
	for _, o := range b.missing {
		if o.worker != nil {
			o.worker.Release()
		}
	}
}

// buildTab names a tab only if it is new, and arranges it only if it has gained a pane.
func (b *building) buildTab(t *projectfile.Tab) error {
	var survivor *slot
	for _, p := range t.Panes {
		survivor = cmp.Or(survivor, b.open[p])
	}
	addedBefore := len(b.added)
	for _, p := range t.Panes {
		if b.open[p] != nil {
			continue
		}
		s, err := b.openPane(p, cmp.Or(b.open[p.Beside], survivor))
		if err != nil {
			return p.Blame("", err)
		}
		b.open[p] = s
		b.added = append(b.added, s)
	}
	if len(b.added) == addedBefore {
		return nil
	}
	_, err := b.w.commitToTab(b.added[addedBefore].id, func(tab *tabs.Tab) error {
		if t.Layout != "" {
			_ = b.w.tabs.Arrange(tab, t.Layout) // a small client may have left no room for it
		}
		if survivor != nil {
			return nil
		}
		return b.w.tabs.Rename(tab, t.Name)
	})
	return t.Blame("", err)
}

func (b *building) openPane(p *projectfile.Pane, anchor *slot) (*slot, error) {
	o := b.missing[p]
	o.start.Name = p.Name
	o.origin = p.Origin
	o.project = b.project
	if anchor != nil {
		o.project = nil
		o.anchor = anchor
		o.direction = p.Split
		o.percent = p.Share()
	}
	b.w.forgetClosed(p.Name)
	return b.w.open(o)
}

func (b *building) openingFor(p *projectfile.Pane) (opening, error) {
	if p.Task == "" {
		return b.w.prepare(b.call, names.NewID(), startFor(p))
	}
	caller := b.caller
	caller.PaneID = "" // the shell that this was typed in leads nobody
	caller.Project = jobProject(b.project)
	worker, err := b.w.team.PrepareSpawn(spawnRequestFor(p), caller)
	if err != nil {
		return opening{}, err
	}
	return b.w.openingForWorker(worker.PaneID, worker), nil
}

// undo closes what this run has opened.
func (b *building) undo() {
	_, _ = b.w.closeFor(Call{}, func() ([]*slot, error) {
		return slices.DeleteFunc(b.added, func(s *slot) bool { return s.closed }), nil
	})
}

// restartCommands starts those that a reboot ended, where the shell that came back is untouched and no agent waits to be resumed.
func (b *building) restartCommands() (restarted int, _ error) {
	for _, p := range b.panes() {
		s := b.open[p]
		isUntouched := s.restored && !s.pane.Info().HadInput && s.seat.Describe().StoppedJob == ""
		if p.Command == "" || !isUntouched {
			continue
		}
		if _, err := b.w.respawn(b.call, ctl.RespawnRequest{PaneID: s.id, Start: startFor(p)}); err != nil {
			return restarted, p.Blame("command", err)
		}
		restarted++
	}
	return restarted, nil
}
