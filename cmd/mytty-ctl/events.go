package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) events() *cobra.Command {
	var r ctl.EventsRequest
	var after uint64
	var cmd *cobra.Command
	cmd = a.command("events", "Get the event cursor, or wait for what comes after one", 0, 0, func([]string) (ctl.Message, error) {
		if cmd.Flags().Changed("after") {
			r.AfterSequence = &after
		}
		return r, nil
	})
	cmd.Example = `  cursor=$(mytty-ctl events | jq -r .latestSequence)
  mytty-ctl events --after "$cursor" --timeout 60`
	cmd.Flags().Uint64Var(&after, "after", 0, "return events newer than `SEQ`")
	cmd.Flags().BoolVar(&r.All, "all", false, "include pane events, bells, notifications and notes")
	r.TimeoutSeconds = timeoutFlags(cmd, 30)
	return cmd
}

func (a *app) status() *cobra.Command {
	var r ctl.StatusRequest
	var remove bool
	cmd := a.command("status (TEXT | --clear)", "Put a note on a pane's border", 0, many, func(args []string) (ctl.Message, error) {
		if remove == (len(args) > 0) {
			return nil, errors.New("give either text or --clear")
		} else if !remove {
			r.Status = new(strings.Join(args, " "))
		}
		return r, nil
	})
	cmd.Flags().BoolVar(&remove, "clear", false, "remove the note")
	cmd.Flags().StringVar(&r.PaneID, "pane", "", "the `PANE` (default the one that this runs in)")
	return takesText(cmd)
}
