package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/tui"
)

func hasTerminal() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

// onThisTerminal forgets the client's pane if this is some other terminal, which has only inherited that one's variables.
func onThisTerminal(ctx context.Context, client *ctl.Client) *ctl.Client {
	if client.Caller.PaneID == "" || !hasTerminal() {
		return client
	}
	panes, _ := client.List(ctx) // with no server there is no pane
	session, _ := unix.Getsid(0)
	client.Caller.PaneID = ""
	for _, p := range panes {
		if p.PID == session {
			client.Caller.PaneID = p.PaneID
		}
	}
	return client
}

func openCommand(client func() *ctl.Client) *cobra.Command {
	request := ctl.OpenProjectRequest{Show: true}
	cmd := &cobra.Command{
		Use:   "open [DIR]",
		Short: "Attach to a directory's project, making it if need be",
		Long: `Attach to a directory's project, making it if need be.

It is named after the git repository or the folder. Inside a pane, this switches the client that shows it.`,
		Example: "  mytty open ~/src/shop",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			request.Directory = args[0]
		}
		if !hasTerminal() && client().Caller.PaneID == "" {
			return errors.New("attaching needs a terminal; a script makes a project with `mytty-ctl project open`")
		}
		opened, err := onThisTerminal(cmd.Context(), client()).OpenProject(cmd.Context(), request)
		if err != nil || opened.Shown {
			return err
		}
		return attach(cmd, client(), tui.Options{Pane: opened.PaneID})
	}
	cmd.Flags().StringVar(&request.Name, "name", "", "call it `NAME`")
	return cmd
}

func upCommand(client func() *ctl.Client) *cobra.Command {
	return &cobra.Command{
		Use:   "up [FILE]",
		Short: "Open the project that a file describes",
		Long: `Open the project that a file describes, by default .mytty.toml, and run its commands.

Run again, it adds only what is missing. With no terminal it does not attach.

  name = "shop"

  [[tabs]]
  name = "code"

  [[tabs.panes]]
  command = "vim"

  [[tabs.panes]]
  agent = "claude"
  split = "right"
  percent = 40`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			request := ctl.BuildProjectRequest{Show: hasTerminal()}
			if len(args) > 0 {
				request.File = args[0]
			}
			var opened ctl.OpenProject
			if err := onThisTerminal(cmd.Context(), client()).Call(cmd.Context(), request, &opened); err != nil {
				return err
			}
			if opened.Shown || !hasTerminal() {
				cmd.Printf("%s: %d started, %d open\n", opened.Project.Name, opened.Started, opened.Project.Panes)
				return nil
			}
			return attach(cmd, client(), tui.Options{Pane: opened.PaneID})
		},
	}
}
