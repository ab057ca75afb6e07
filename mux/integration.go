package mux

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/hookfile"
	"github.com/mytty-go/mytty/mux/internal/team"
)

const questionLimit = 180 * time.Second

// Integration lists or changes the providers' global hooks.
func (w *Workspace) Integration(call Call, r ctl.IntegrationRequest) (reply ctl.Integrations, err error) {
	specs, env := w.team.LoadSpecs(), w.team.UserEnv(w.callerOf(call))
	var files []hookfile.File
	for _, spec := range specs.Specs {
		isNamed := strings.EqualFold(spec.Name, r.Provider)
		if spec.Hooks.File != "" && (isNamed || team.ListsHooks(spec, env)) {
			files = append(files, team.HookFile(spec, env))
		}
	}
	if r.Action != ctl.IntegrationList {
		chosen := files
		if r.Provider != "" || r.Action != ctl.IntegrationRepair {
			spec, err := specs.Find(r.Provider)
			if err != nil {
				return reply, ctl.InvalidRequest.Errorf("%v", err)
			} else if spec.Hooks.File == "" {
				return reply, ctl.InvalidRequest.Errorf("%s has no global hooks; set hooks.file in its file", spec.Name)
			}
			chosen = []hookfile.File{team.HookFile(spec, env)}
		}
		if err := w.changeHooks(call, r.Action, chosen); err != nil {
			return reply, err
		}
	}
	for _, f := range files {
		state := f.Check()
		reply.Integrations = append(reply.Integrations, ctl.Integration{Provider: f.Spec.ID, Status: state.Status, File: f.Path, Problem: state.Problem})
	}
	return reply, nil
}

// changeHooks edits those of files that need it, after a person's yes.
func (w *Workspace) changeHooks(ctx context.Context, action ctl.IntegrationAction, files []hookfile.File) error {
	install := action != ctl.IntegrationDisable
	var due []hookfile.File
	var paths []string
	for _, f := range files {
		state := f.Check()
		if install && state.Status == hookfile.Installed || action != ctl.IntegrationEnable && state.Status == hookfile.NotInstalled {
			continue
		}
		if state.Unreadable {
			return ctl.InvalidRequest.Errorf("%s was left as it is: %s; mend it and try again", f.Path, state.Problem)
		}
		due, paths = append(due, f), append(paths, f.Path)
	}
	if len(due) == 0 {
		return nil
	}
	text := "Remove mytty's hooks from %s?"
	if install {
		text = "Add mytty's hooks to %s?"
	}
	if err := w.ask(ctx, fmt.Sprintf(text, strings.Join(paths, ", "))); err != nil {
		return err
	}
	for _, f := range due {
		if err := f.Set(install); err != nil {
			return ctl.InvalidRequest.Errorf("%s was left as it is: %v", f.Path, err)
		}
	}
	return nil
}

// ask waits for a yes from a person in an attached TUI.
func (w *Workspace) ask(ctx context.Context, text string) error {
	ctx, cancel := context.WithTimeout(ctx, questionLimit)
	defer cancel()
	yes, err := w.viewers.Ask(ctx, text)
	switch {
	case err != nil:
		return ctl.IntegrationDeclined.Errorf("nobody answered in %.0f s; attach with `mytty` and try again", questionLimit.Seconds())
	case !yes:
		return ctl.IntegrationDeclined.Errorf("the person at the TUI said no")
	}
	return nil
}
