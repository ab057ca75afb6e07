package mux

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/excerpt"
	"github.com/mytty-go/mytty/pane"
)

const (
	defaultRunBytes = 30_000
	mostOutputBytes = 16 << 20
	maxCommandBytes = 1 << 20
)

func checkMaxBytes(n int) error {
	if n < 0 || n > mostOutputBytes {
		return ctl.InvalidRequest.Errorf("--max-bytes is from 1 to %d", mostOutputBytes)
	}
	return nil
}

func checkRun(r ctl.RunRequest) error {
	hasCommand := strings.Trim(r.Command, " \t\r\n\ufeff") != ""
	switch {
	case countTrue(r.Command != "", r.Input != nil, r.Continue) != 1, r.Command != "" && !hasCommand:
		return ctl.InvalidRequest.Errorf("give exactly one of a command, --input, --input-stdin and --continue")
	case r.Open && !hasCommand:
		return ctl.InvalidRequest.Errorf("--open goes with a command")
	case r.Project != "" && !r.Open:
		return ctl.InvalidRequest.Errorf("--project goes with --open")
	case strings.Contains(r.Command, "\x00"):
		return ctl.InvalidRequest.Errorf("a command cannot hold a NUL")
	case len(r.Command) > maxCommandBytes:
		return ctl.LimitExceeded.Errorf("a command is %d MiB at most; put it in a file, and run that", maxCommandBytes>>20)
	}
	return checkMaxBytes(r.MaxBytes)
}

// run runs a command in a pane's shell, answers it, or waits on it.
func (w *Workspace) run(call Call, r ctl.RunRequest) (ctl.RunResult, error) {
	limit, err := timeout(r.TimeoutSeconds, defaultTimeout)
	if err := cmp.Or(err, checkRun(r)); err != nil {
		return ctl.RunResult{}, err
	}
	s, err := w.shellFor(call, r)
	if err != nil {
		return ctl.RunResult{}, err
	}
	output := excerpt.New(cmp.Or(r.MaxBytes, defaultRunBytes))
	outcome, err := s.pane.RunCommand(call, pane.Step{
		Command: r.Command, Sentinel: r.Sentinel, Input: r.Input, Secret: r.Secret,
		Key: r.Key, WaitThrough: r.NoEarlyReturn, Timeout: limit, Output: output,
	})
	if err != nil {
		return ctl.RunResult{}, s.runError(err)
	}
	text, omitted := output.Text()
	return ctl.RunResult{
		PaneID: s.id, CommandID: outcome.ID, Activity: ctl.Activity(outcome.Activity), ExitCode: outcome.ExitCode,
		Output: text, OmittedBytes: omitted + outcome.Dropped, WorkingDirectory: outcome.DirectoryNow,
		Seconds: inSeconds(outcome.Duration), TimedOut: outcome.Activity == pane.Running,
	}, nil
}

func inSeconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// shellFor finds a run's pane, or opens it. Runs that open the same name at once share one.
func (w *Workspace) shellFor(call Call, r ctl.RunRequest) (*slot, error) {
	s, err := w.lookUp(r.PaneID)
	if err == nil {
		return s, w.checkIsIn(s, r.Project)
	}
	if !r.Open || !errors.Is(err, ctl.PaneNotFound) {
		return nil, err
	}
	_, err = w.NewTab(call, ctl.NewTabRequest{Start: ctl.Start{Name: r.PaneID, Project: r.Project}})
	if errors.Is(err, ctl.NameTaken) {
		w.awaitNamed(r.PaneID)
	} else if err != nil {
		return nil, err
	}
	return w.lookUp(r.PaneID)
}

// awaitNamed lets the pane that has reserved a name finish starting.
func (w *Workspace) awaitNamed(name string) {
	var id string
	w.locked(func() {
		for _, s := range w.starting {
			if s.name == name {
				id = s.id
			}
		}
	})
	w.awaitStart(id)
}

func (s *slot) runError(err error) error {
	switch {
	case errors.Is(err, pane.ErrBusy):
		return ctl.PaneBusy.Errorf("%v", err)
	case errors.Is(err, pane.ErrPersonTyping):
		return ctl.HumanTyping.Errorf("%v; try later, or use another pane", err)
	case errors.Is(err, pane.ErrIncomplete):
		return ctl.InvalidRequest.Errorf("%v", err)
	}
	return s.inputError(err)
}

// commands lists what a pane's shell has run.
func (w *Workspace) commands(_ Call, r ctl.CommandsRequest) (ctl.Commands, error) {
	if r.Last < 0 || r.Show < 0 || r.Last > 0 && r.Show > 0 {
		return ctl.Commands{}, ctl.InvalidRequest.Errorf("give either --last N or --show ID, and from 1 up")
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.Commands{}, err
	}
	s.pane.CatchUp()
	all := s.pane.Commands()
	if r.Show > 0 {
		return s.showCommand(all, r.Show)
	}
	if r.Last > 0 {
		all = all[max(len(all)-r.Last, 0):]
	}
	reply := ctl.Commands{Commands: []ctl.Command{}}
	for _, c := range all {
		reply.Commands = append(reply.Commands, wireCommand(c))
	}
	return reply, nil
}

func (s *slot) showCommand(all []pane.Command, id int) (ctl.Commands, error) {
	i := slices.IndexFunc(all, func(c pane.Command) bool { return c.ID == id })
	if i < 0 {
		return ctl.Commands{}, ctl.InvalidRequest.Errorf("the pane has no command %d; `mytty-ctl commands` lists those that are kept", id)
	}
	output := excerpt.New(mostOutputBytes)
	dropped := s.pane.CommandOutput(id, output)
	text, omitted := output.Text()
	shown := wireCommand(all[i])
	shown.Output = &text
	shown.OmittedBytes = dropped + omitted
	return ctl.Commands{Commands: []ctl.Command{shown}}, nil
}

func wireCommand(c pane.Command) ctl.Command {
	return ctl.Command{
		CommandID: c.ID, Command: c.Text, ExitCode: c.ExitCode, WorkingDirectory: c.Directory,
		StartedAt: c.StartedAt.UTC().Truncate(time.Millisecond), Seconds: inSeconds(c.Duration),
	}
}
