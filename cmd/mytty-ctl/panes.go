package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) paneCommands() []*cobra.Command {
	return []*cobra.Command{
		a.list(), a.newTab(), a.split(), a.respawn(), a.rename(), a.focus(),
		a.command("signal PANE NAME", "Signal a pane's foreground job", 2, 2, func(args []string) (ctl.Message, error) {
			return ctl.SignalRequest{PaneID: args[0], Signal: args[1]}, nil
		}),
		a.command("park PANE", "Move a pane to a background tab for finished work", 1, 1, func(args []string) (ctl.Message, error) {
			return ctl.ParkRequest{PaneID: args[0]}, nil
		}),
		a.command("close-pane PANE", "Close a pane, ending its program and that program's descendants", 1, 1, func(args []string) (ctl.Message, error) {
			return ctl.ClosePaneRequest{PaneID: args[0]}, nil
		}),
	}
}

func (a *app) list() *cobra.Command {
	var r ctl.ListRequest
	cmd := a.command("list", "List the panes", 0, 0, func([]string) (ctl.Message, error) { return r, nil })
	cmd.Flags().StringVar(&r.Project, "project", "", "only those of `PROJECT`")
	return cmd
}

func (a *app) focus() *cobra.Command {
	var r ctl.FocusRequest
	cmd := a.command("focus PANE", "Show a pane and give it the keyboard", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Long = cmd.Short + ", in the client that was used last."
	cmd.Flags().StringVar(&r.Toward, "toward", "", "go to its neighbour on one `EDGE` instead: left, right, up or down")
	return cmd
}

func (a *app) newTab() *cobra.Command {
	var project string
	cmd := a.opening("new-tab", "Open a pane in a background tab", 0, 0, func(_ []string, start ctl.Start) ctl.Message {
		start.Project = project
		return ctl.NewTabRequest{Start: start}
	})
	projectFlag(cmd, &project)
	return cmd
}

func (a *app) split() *cobra.Command {
	var r ctl.SplitRequest
	cmd := a.opening("split PANE ["+choices(r, "direction")+"]", "Open a pane beside another", 1, 2, func(args []string, start ctl.Start) ctl.Message {
		r.PaneID = args[0]
		r.Start = start
		if len(args) > 1 {
			r.Direction = args[1]
		}
		return r
	})
	cmd.Example = `  mytty-ctl split "$MYTTY_SURFACE_ID" down --percent 25 --name logs -- tail -f app.log`
	cmd.Flags().Var((*percent)(&r.Percent), "percent", "the new pane's share (default 50)")
	return cmd
}

func (a *app) respawn() *cobra.Command {
	cmd := a.opening("respawn PANE", "End a pane's program and start another in its place", 1, 1, func(args []string, start ctl.Start) ctl.Message {
		return ctl.RespawnRequest{PaneID: args[0], Start: start}
	})
	cmd.Long += "\nThe pane keeps its id. It also keeps its name, pinned size, user and directory, unless a flag gives another."
	cmd.Example = `  mytty-ctl respawn web -- npm run dev`
	return cmd
}

func (a *app) rename() *cobra.Command {
	var r ctl.RenameRequest
	cmd := a.command("rename PANE (NAME | --clear)", "Name a pane", 1, 2, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		if len(args) > 1 {
			r.Name = args[1]
		}
		return r, nil
	})
	cmd.Flags().BoolVar(&r.Clear, "clear", false, "take its name away")
	return cmd
}

// opening returns a command that says what a new pane runs.
func (a *app) opening(use, short string, least, most int, build func([]string, ctl.Start) ctl.Message) *cobra.Command {
	var start ctl.Start
	var size string
	var cmd *cobra.Command
	cmd = a.command(use+" [flags] [-- PROGRAM ARG...]", short, 0, many, func(args []string) (_ ctl.Message, err error) {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			start.Argv = args[dash:]
			args = args[:dash]
		}
		if len(args) < least || len(args) > most {
			return nil, fmt.Errorf("usage: %s", cmd.UseLine())
		}
		if size != "" {
			start.Cols, start.Rows, err = parseSize(size)
		}
		return build(args, start), err
	})
	cmd.Long = short + `. The focus stays where it is.

With nothing to run it holds your shell, and closes when that exits.
--command runs through the shell, which then takes over the pane.
A program after -- runs directly; its last screen and exit code stay until the pane is closed.`
	flags := cmd.Flags()
	flags.StringVar(&start.Command, "command", "", "shell `TEXT` to run")
	flags.StringVar(&start.Directory, "cwd", "", "start in `DIR`")
	flags.StringVar(&start.Name, "name", "", "a `NAME` to use in place of its id")
	flags.StringVar(&size, "size", "", "pin its size, as `COLSxROWS`")
	flags.StringArrayVar(&start.Env, "env", nil, "set a variable, as `K=V`; may be repeated")
	flags.StringVar(&start.User, "user", "", "run as the user `NAME`; needs a root server")
	flags.Var((*seconds)(&start.KillAfterSeconds), "kill-after", "kill the program after this long")
	return cmd
}

func parseSize(text string) (cols, rows int, err error) {
	left, right, _ := strings.Cut(strings.ToLower(text), "x")
	cols, _ = strconv.Atoi(left)
	rows, _ = strconv.Atoi(right)
	if cols < 1 || rows < 1 {
		return 0, 0, fmt.Errorf("%q is not a size such as 80x24", text)
	}
	return cols, rows, nil
}
