package mux

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/saved"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// A restoration brings back what an earlier server saved, with a new shell in each pane. Nothing else has the workspace yet.
type restoration struct {
	w        *Workspace
	old      saved.Workspace
	settings config.Restore
	env      []string
	panes    map[string]*saved.Pane
	started  []*slot
	failures []error
	badShell error // why the user's shell did not start, where /bin/sh did
	problems []error
}

// restore returns what could not be brought back.
func (w *Workspace) restore(old saved.Workspace) error {
	r := &restoration{w: w, old: old, settings: w.launcher.Settings().Restore, env: w.team.UserEnv(w.callerOf(Call{})), panes: map[string]*saved.Pane{}}
	r.startShells()
	agents := r.admitAll()
	if r.settings.Agents.Mode == "auto" {
		for _, job := range agents {
			if err := w.reopen(job); err != nil {
				r.problems = append(r.problems, fmt.Errorf("the agent of job %s was not resumed (%w)", job, err))
			}
		}
	}
	if r.badShell != nil {
		r.problems = append(r.problems, fmt.Errorf("%w, so the restored panes have %s; check $SHELL, and shell in config.toml", r.badShell, launch.LastShell))
	}
	if len(r.failures) > 0 {
		r.problems = append(r.problems, saved.SetAside(w.opts.StateDir, fmt.Errorf("%d saved panes could not start (%w)", len(r.failures), r.failures[0])))
	}
	return errors.Join(r.problems...)
}

func (r *restoration) startShells() {
	w := r.w
	tabs.Restore(w.cursor, r.old.Saved, func(p *saved.Pane) string {
		r.panes[p.ID] = p
		return p.ID
	})
	for _, size := range w.tabs.TakeSizes() {
		s, err := r.startShell(r.panes[size.Pane], dimensions{size.Cols, size.Rows})
		if err != nil {
			r.failures = append(r.failures, err)
			w.tabs.Remove(size.Pane)
			continue
		}
		r.started = append(r.started, s)
	}
}

// startShell starts one where a pane was, or at home if that folder is gone. The caller must settle it.
func (r *restoration) startShell(old *saved.Pane, room dimensions) (*slot, error) {
	start := ctl.Start{Name: old.Name, User: old.User, Cols: old.Cols, Rows: old.Rows, Keep: old.Keep}
	base, err := launch.Base(start, r.env, old.Directory)
	if err != nil {
		return nil, err
	}
	o := r.w.openingFor(old.ID, base, start)
	o.origin = old.Origin
	o.restored = true
	if r.settings.Screens {
		o.screen = r.w.screens.Load(old.ID)
	}
	s, shellErr := r.start(o, room)
	if shellErr == nil {
		return s, nil
	}
	o.plan = o.plan.WithLastShell()
	s, err = r.start(o, room)
	if err != nil {
		return nil, shellErr
	}
	r.badShell = shellErr
	return s, nil
}

func (r *restoration) start(o opening, room dimensions) (*slot, error) {
	w := r.w
	s := w.newSlot(o)
	s.room = room
	w.locked(func() { w.beginStart(s) })
	if err := w.start(s, o); err != nil {
		w.settle(s)
		return nil, err
	}
	return s, nil
}

// admitAll opens the panes and brings back the jobs. It returns those whose agents were running.
func (r *restoration) admitAll() (agents []ctl.ID) {
	w, jobs, offers := r.w, r.old.Jobs, r.settings.Agents.Mode != "off"
	seats := map[string]*team.Seat{}
	for _, s := range r.started {
		seats[s.id] = s.seat
		switch agent := r.panes[s.id].Agent; {
		case agent == nil || !offers:
		case agent.JobID != "":
			agents = append(agents, ctl.ID(agent.JobID))
		default:
			job := team.SavedJob{
				ID: names.NewID(), PaneID: s.id, Provider: agent.Provider, Label: s.name, ByHand: true,
				State: ctl.Running, ChangedAt: r.old.SavedAt, Session: agent.Session, Launch: agent.Launch,
			}
			jobs = append(jobs, job)
			agents = append(agents, ctl.ID(job.ID))
		}
	}
	_ = w.commit(func() error {
		w.team.Restore(jobs, seats)
		for _, s := range r.started {
			w.admit(s, ctl.Start{})
		}
		return nil
	})
	for _, s := range r.started {
		w.settle(s)
		s.seat.SettleOffer(offers)
	}
	return agents
}

// describeProblems returns them on one line.
func describeProblems(problems ...error) string {
	err := errors.Join(problems...)
	if err == nil {
		return ""
	}
	return strings.ReplaceAll(err.Error(), "\n", "; ")
}
