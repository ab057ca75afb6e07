package main

import (
	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) project() *cobra.Command {
	cmd := group("project", "List, open, name and close projects", a.projectList(), a.projectOpen(), a.projectRename(), a.projectClose())
	cmd.Long = cmd.Short + `.

A project is a named set of tabs with a directory. A new pane opens in its caller's,
or outside a pane in the default one. PROJECT is a project's name or id.`
	return cmd
}

// projectFlag is for a command that opens a pane.
func projectFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "project", "", "open it in `PROJECT`, and by default in that one's directory")
}

func (a *app) projectList() *cobra.Command {
	cmd := a.command("list", "List the projects, and how many agents wait in each", 0, 0, func([]string) (ctl.Message, error) {
		return ctl.ListProjectsRequest{}, nil
	})
	cmd.Example = `  mytty-ctl project list | jq -r '.projects[] | select(.waiting > 0) | .name'`
	return cmd
}

func (a *app) projectOpen() *cobra.Command {
	var r ctl.OpenProjectRequest
	cmd := a.command("open NAME", "Make a project with one shell, unless it exists", 1, 1, func(args []string) (ctl.Message, error) {
		r.Name = args[0]
		if r.Name == "" {
			return nil, ctl.InvalidRequest.Errorf("a project needs a name")
		}
		return r, nil
	})
	cmd.Long = cmd.Short + ". No client switches to it."
	cmd.Example = `  mytty-ctl project open shop --cwd ~/src/shop`
	cmd.Flags().StringVar(&r.Directory, "cwd", "", "its `DIR` (default the current one)")
	return cmd
}

func (a *app) projectRename() *cobra.Command {
	cmd := a.command("rename PROJECT NAME", "Give a project another name", 2, 2, func(args []string) (ctl.Message, error) {
		return ctl.RenameProjectRequest{Project: args[0], Name: args[1]}, nil
	})
	cmd.Example = `  mytty-ctl project rename shop store`
	return cmd
}

func (a *app) projectClose() *cobra.Command {
	cmd := a.command("close PROJECT", "Close every pane of a project, as close-pane does", 1, 1, func(args []string) (ctl.Message, error) {
		return ctl.CloseProjectRequest{Project: args[0]}, nil
	})
	cmd.Example = `  mytty-ctl project close shop`
	return cmd
}
