package main

import (
	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) readCommands() []*cobra.Command { return []*cobra.Command{a.read(), a.wait()} }

func (a *app) read() *cobra.Command {
	var r ctl.ReadRequest
	cmd := a.command("read PANE", "Read what a pane shows", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Example = `  mytty-ctl read "$pane" --scrollback --grep ERROR --lines 5 | jq -r .content.text`
	flags := cmd.Flags()
	flags.BoolVar(&r.Scrollback, "scrollback", false, "include the history")
	flags.BoolVar(&r.Join, "join", false, "undo soft wraps")
	flags.StringVar(&r.Grep, "grep", "", "keep lines that match `RE`")
	flags.StringVar(&r.Lines, "lines", "", "keep the last `N` lines, or A:B from A up to but not including B")
	flags.StringVar(&r.Format, "format", "", "`FORMAT`: text, ansi, or cells for positions and styles too")
	return cmd
}

func (a *app) wait() *cobra.Command {
	var r ctl.WaitRequest
	cmd := a.command("wait PANE (--until WHAT | --text RE | --gone RE | --stable SECONDS)", "Wait for something in a pane", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nRunning out of time is a success, with \"timedOut\":true."
	cmd.Example = `  mytty-ctl wait "$pane" --text '^PASS|^FAIL' --timeout-seconds 600`
	flags := cmd.Flags()
	flags.StringVar(&r.Until, "until", "", "`WHAT`: exit of the command, or its agent being idle or needing attention")
	flags.StringVar(&r.Text, "text", "", "until the screen matches `RE`")
	flags.StringVar(&r.Gone, "gone", "", "until the screen no longer matches `RE`")
	flags.Var((*seconds)(&r.StableSeconds), "stable", "until the screen has not changed for this long")
	r.TimeoutSeconds = timeoutFlag(cmd, "timeout-seconds", 120)
	return cmd
}
