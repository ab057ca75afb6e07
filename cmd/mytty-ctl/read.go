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
	flags.IntVar(&r.Context, "context", 0, "with --grep, also keep `N` lines on each side")
	flags.StringVar(&r.Lines, "lines", "", "keep the last `N` lines, or A:B from A up to but not including B")
	flags.StringVar(&r.Format, "format", "", "`FORMAT`: text, ansi, or cells for positions and styles too")
	return cmd
}

func (a *app) wait() *cobra.Command {
	var r ctl.WaitRequest
	cmd := a.command("wait PANE (--until WHAT | --text RE | --gone RE | --stable SECONDS | --port N)", "Wait for something in a pane", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nRunning out of time is a success, with \"timedOut\":true. \"reason\" is matched, fail-text, exited or timeout."
	cmd.Example = `  mytty-ctl wait "$pane" --text '^PASS|^FAIL' --timeout 600
  mytty-ctl wait web --port 3000 --fail-text EADDRINUSE --or-exit`
	flags := cmd.Flags()
	flags.StringVar(&r.Until, "until", "", "`WHAT`: exit of the command, the prompt of the shell, a program asking for input, or an agent being idle or needing attention")
	flags.StringVar(&r.Text, "text", "", "until the screen, or anything printed meanwhile, matches `RE`")
	flags.StringVar(&r.Gone, "gone", "", "until the screen no longer matches `RE`")
	flags.Var((*seconds)(&r.StableSeconds), "stable", "until the screen has not changed for this long")
	flags.IntVar(&r.Port, "port", 0, "until one of the pane's own processes listens on TCP port `N`")
	flags.BoolVar(&r.New, "new", false, "count only text that is printed from now on")
	flags.BoolVar(&r.Literal, "literal", false, "take the patterns as plain text")
	flags.StringVar(&r.FailText, "fail-text", "", "also stop at text that matches `RE`")
	flags.BoolVar(&r.OrExit, "or-exit", false, "also stop when the pane's command ends")
	r.TimeoutSeconds = timeoutFlags(cmd, 120)
	return cmd
}
