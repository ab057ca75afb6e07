package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) tab() *cobra.Command {
	cmd := group("tab", "List, name, order, arrange and close tabs", a.tabList(), a.tabRename(), a.tabMove(), a.tabLayout(), a.tabRotate(), a.tabClose())
	cmd.Long = cmd.Short + ".\n\nTAB is a tab's id, or any pane in it."
	return cmd
}

func (a *app) tabList() *cobra.Command {
	cmd := a.command("list", "List the tabs and their panes", 0, 0, func([]string) (ctl.Message, error) {
		return ctl.ListTabsRequest{}, nil
	})
	cmd.Example = `  mytty-ctl tab list | jq -r '.tabs[] | "\(.number) \(.title)"'`
	return cmd
}

func (a *app) tabRename() *cobra.Command {
	cmd := a.command("rename TAB NAME", "Name a tab", 2, 2, func(args []string) (ctl.Message, error) {
		return ctl.RenameTabRequest{TabID: args[0], Name: args[1]}, nil
	})
	cmd.Long = cmd.Short + ".\n\nAn empty name brings its automatic title back."
	cmd.Example = `  mytty-ctl tab rename "$MYTTY_SURFACE_ID" review`
	return cmd
}

func (a *app) tabMove() *cobra.Command {
	cmd := a.command("move TAB NUMBER", "Give a tab another number within its project, counting from 0", 2, 2, func(args []string) (ctl.Message, error) {
		number, err := strconv.Atoi(args[1])
		if err != nil {
			return nil, fmt.Errorf("%q is not a tab's number", args[1])
		}
		return ctl.MoveTabRequest{TabID: args[0], Number: number}, nil
	})
	cmd.Example = `  mytty-ctl tab move logs 0`
	return cmd
}

func (a *app) tabLayout() *cobra.Command {
	cmd := a.command("layout TAB LAYOUT", "Rearrange a tab's panes", 2, 2, func(args []string) (ctl.Message, error) {
		return ctl.LayoutTabRequest{TabID: args[0], Layout: args[1]}, nil
	})
	cmd.Long = cmd.Short + `. They keep their order.

  even-horizontal   side by side
  even-vertical     one above another
  main-horizontal   the first on top, the others side by side below it
  main-vertical     the first at the left, the others one above another beside it
  tiled             a grid
  equalize          the splits as they are, with even shares`
	cmd.Example = `  mytty-ctl tab layout "$MYTTY_SURFACE_ID" main-vertical`
	return cmd
}

func (a *app) tabRotate() *cobra.Command {
	cmd := a.command("rotate TAB", "Give each of a tab's panes the place of the one before it", 1, 1, func(args []string) (ctl.Message, error) {
		return ctl.RotateTabRequest{TabID: args[0]}, nil
	})
	cmd.Example = `  mytty-ctl tab rotate logs`
	return cmd
}

func (a *app) tabClose() *cobra.Command {
	cmd := a.command("close TAB", "Close every pane of a tab, as close-pane does", 1, 1, func(args []string) (ctl.Message, error) {
		return ctl.CloseTabRequest{TabID: args[0]}, nil
	})
	cmd.Example = `  mytty-ctl tab close logs`
	return cmd
}
