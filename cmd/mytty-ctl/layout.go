package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) layoutCommands() []*cobra.Command {
	return []*cobra.Command{a.resize(), a.zoom(), a.swap(), a.move(), a.tab(), a.project()}
}

// percent is a flag for a pane's share of a split.
type percent int

func (p *percent) String() string { return strconv.Itoa(int(*p)) }
func (*percent) Type() string     { return "N" }

func (p *percent) Set(text string) error {
	n, err := strconv.Atoi(strings.TrimSuffix(text, "%"))
	if err != nil || n < 1 || n > 99 {
		return errors.New("give a whole number from 1 to 99")
	}
	*p = percent(n)
	return nil
}

func (a *app) resize() *cobra.Command {
	var r ctl.ResizeRequest
	use := "resize PANE (COLSxROWS | auto | --percent N | --edge EDGE --by CELLS)"
	cmd := a.command(use, "Pin a pane's size, unpin it, or change its share", 1, 2, func(args []string) (_ ctl.Message, err error) {
		r.PaneID = args[0]
		switch {
		case len(args) == 1 && r.Percent == 0 && r.Edge == "":
			err = fmt.Errorf("usage: %s", use)
		case len(args) == 1:
		case strings.EqualFold(args[1], "auto"):
			r.Auto = true
		default:
			r.Cols, r.Rows, err = parseSize(args[1])
		}
		return r, err
	})
	cmd.Long = cmd.Short + `.

COLSxROWS pins the size, whatever the layout gives it, and auto takes the pin off.
--percent and --edge move the dividers around it, and pin nothing.`
	cmd.Example = `  mytty-ctl resize "$pane" 80x24
  mytty-ctl resize "$pane" --percent 30
  mytty-ctl resize "$pane" --edge right --by -10`
	cmd.Flags().Var((*percent)(&r.Percent), "percent", "its share of its split")
	cmd.Flags().StringVar(&r.Edge, "edge", "", "the `EDGE` to move: left, right, up or down")
	cmd.Flags().IntVar(&r.By, "by", 0, "how many `CELLS` that gains it, or loses it if negative")
	return cmd
}

func (a *app) zoom() *cobra.Command {
	var r ctl.ZoomRequest
	cmd := a.command("zoom PANE", "Have a pane fill its tab", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nIt gets the focus within that tab. The tab that is shown stays the same."
	cmd.Example = `  mytty-ctl zoom logs
  mytty-ctl zoom logs --off`
	cmd.Flags().BoolVar(&r.Off, "off", false, "show all of its tab's panes again")
	return cmd
}

func (a *app) swap() *cobra.Command {
	cmd := a.command("swap PANE PANE", "Exchange the places of two panes, in one tab or two", 2, 2, func(args []string) (ctl.Message, error) {
		return ctl.SwapRequest{PaneID: args[0], OtherPaneID: args[1]}, nil
	})
	cmd.Example = `  mytty-ctl swap editor logs`
	return cmd
}

func (a *app) move() *cobra.Command {
	var r ctl.MoveRequest
	cmd := a.command("move PANE (--to PANE [--direction SIDE] | --new-tab)", "Move a pane beside another, or to a tab of its own", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nIts program runs on. If it has the keyboard, it keeps it."
	cmd.Example = `  mytty-ctl move logs --to editor --direction down
  mytty-ctl move logs --new-tab`
	cmd.Flags().StringVar(&r.ToPaneID, "to", "", "the `PANE` to go beside")
	cmd.Flags().StringVar(&r.Direction, "direction", "", "`SIDE`: left, right, up, down, or auto for beside the largest pane of that tab")
	cmd.Flags().BoolVar(&r.NewTab, "new-tab", false, "go to a new tab")
	return cmd
}
