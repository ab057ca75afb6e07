package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/tui"
)

func teamsCommand(newClient func() *ctl.Client) *cobra.Command {
	return &cobra.Command{
		Use:   "teams [-- ARG...]",
		Short: "Start Claude Code so that its teammates open as panes",
		Long: `Start Claude Code so that its teammates open as panes. It gets the arguments after --.

In a pane it starts right there. Elsewhere it starts in a new tab of this directory's project, and mytty attaches.`,
		Example: "  mytty teams -- --model sonnet",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, client := cmd.Context(), onThisTerminal(cmd.Context(), newClient())
			if client.Host != "" {
				return errors.New("attach with --host first, and run `mytty teams` in a pane there")
			}
			var lead ctl.TeamsCommand
			if err := client.Call(ctx, ctl.TeamsCommandRequest{Args: args}, &lead); err != nil {
				return err
			}
			panes, err := client.List(ctx)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(panes, func(p ctl.Pane) bool { return strings.EqualFold(p.PaneID, client.Caller.PaneID) }) {
				return becomeLead(lead)
			}
			pane, err := openLead(ctx, client, args)
			if err != nil {
				return err
			}
			if !hasTerminal() {
				cmd.Println(pane)
				return nil
			}
			return attach(cmd, client, tui.Options{Pane: pane})
		},
	}
}

func becomeLead(lead ctl.TeamsCommand) error {
	ctlBin := os.Getenv("MYTTY_CTL_BIN")
	if ctlBin == "" {
		return errors.New("the server found no mytty-ctl; install it beside mytty")
	}
	for _, entry := range lead.Env {
		name, value, _ := strings.Cut(entry, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return syscall.Exec(ctlBin, append([]string{ctlBin, "with-tmux", "--"}, lead.Argv...), os.Environ())
}

// openLead runs this same command in a new pane, and returns that.
func openLead(ctx context.Context, client *ctl.Client, args []string) (pane string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	start := ctl.Start{Argv: append([]string{self, "teams", "--"}, args...), Directory: client.Caller.Directory}
	opened, err := client.OpenProject(ctx, ctl.OpenProjectRequest{First: &start})
	if errors.Is(err, ctl.NameTaken) {
		opened, err = addTab(ctx, client, start)
	}
	if err != nil {
		return "", err
	}
	return opened.PaneID, client.Call(ctx, ctl.KeepPaneRequest{PaneID: opened.PaneID, When: "failed"}, &ctl.OK{})
}

// addTab is for a project that is open already.
func addTab(ctx context.Context, client *ctl.Client, start ctl.Start) (ctl.OpenProject, error) {
	opened, err := client.OpenProject(ctx, ctl.OpenProjectRequest{})
	if err != nil {
		return opened, err
	}
	start.Project = opened.Project.ProjectID
	tab, err := client.NewTab(ctx, start)
	opened.PaneID = tab.PaneID
	return opened, err
}
