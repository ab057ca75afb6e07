package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// The statuses of `run --plain` for a command that has none. The first is timeout(1)'s.
const (
	statusTimedOut    = 124
	statusAsking      = 125
	statusInterrupted = 130
)

// exitStatus is a command's outcome that has already been printed.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func (a *app) shellCommands() []*cobra.Command {
	return []*cobra.Command{a.runCommand(), a.listCommands()}
}

func (a *app) runCommand() *cobra.Command {
	var r ctl.RunRequest
	var input string
	var plain bool
	var cmd *cobra.Command
	cmd = action("run PANE (COMMAND | --input TEXT | --input-stdin | --continue)", "Run a command in a pane's shell, and get its output and status", 1, many, func(args []string) (err error) {
		r.PaneID, r.Command = args[0], strings.Join(args[1:], " ")
		hasInput := cmd.Flags().Changed("input")
		switch {
		case r.MaxBytes < 1:
			return errors.New("--max-bytes is at least 1")
		case hasInput && r.Secret:
			return errors.New("give either --input or --input-stdin")
		case hasInput:
			r.Input = &input
		case r.Secret:
			r.Input, err = a.readLine()
			if err != nil {
				return err
			}
		}
		if !utf8.ValidString(r.Command) || r.Input != nil && !utf8.ValidString(*r.Input) { // JSON would change it
			return errors.New("the text is not UTF-8; `send --stdin` takes any bytes")
		}
		result, err := a.client().Run(context.Background(), r)
		if err != nil || !plain {
			return a.print(result, err)
		}
		return a.printPlain(result)
	})
	cmd.Long = cmd.Short + `.

It returns when the command ends, stops to ask, or time runs out; "activity" says which.
The shell keeps its directory and variables from one call to the next. Anything but a known flag is part of the command.`
	cmd.Example = `  mytty-ctl run work --open 'cd app && make test' --timeout 600
  mytty-ctl run work 'git add -p'
  mytty-ctl run work --input y`
	flags := cmd.Flags()
	flags.BoolVar(&r.Open, "open", false, "first open a background shell named PANE, if there is none")
	projectFlag(cmd, &r.Project)
	flags.BoolVar(&r.Sentinel, "sentinel", false, "the shell sends no marks, as behind ssh or docker exec")
	flags.StringVar(&input, "input", "", "answer the running command with a line of `TEXT`, and wait on")
	flags.BoolVar(&r.Secret, "input-stdin", false, "answer with standard input, which the terminal does not echo")
	flags.BoolVar(&r.Continue, "continue", false, "only wait on the last command")
	flags.BoolVar(&r.NoEarlyReturn, "no-early-return", false, "wait through questions, as for a server that also reads keys")
	flags.IntVar(&r.MaxBytes, "max-bytes", 30_000, "past `N` bytes, leave out the middle of the output")
	flags.BoolVar(&plain, "plain", false, "print only the output, and exit with the command's code; 124 if time ran out, 125 if it is asking")
	r.TimeoutSeconds = timeoutFlags(cmd, 120)
	return takesText(cmd)
}

// readLine returns standard input without the line break that ends it.
func (a *app) readLine() (*string, error) {
	data, err := readInput(a.stdin)
	line := strings.TrimPrefix(string(data), "\ufeff")
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	return &line, err
}

func (a *app) printPlain(result ctl.RunResult) error {
	if result.Output != "" {
		if _, err := fmt.Fprintln(a.stdout, result.Output); err != nil {
			return err
		}
	}
	switch {
	case result.TimedOut:
		return exitStatus(statusTimedOut)
	case result.ExitCode != nil:
		return exitStatus(*result.ExitCode)
	case result.Activity == ctl.ActivityPrompt:
		return exitStatus(statusInterrupted)
	}
	return exitStatus(statusAsking)
}

func (a *app) listCommands() *cobra.Command {
	var r ctl.CommandsRequest
	cmd := a.command("commands PANE [--last N | --show ID]", "List what a pane's shell has run, for anyone", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		return r, nil
	})
	cmd.Example = `  mytty-ctl commands work --last 5
  mytty-ctl commands work --show 12 | jq -r '.commands[0].output' | grep FAIL`
	cmd.Flags().IntVar(&r.Last, "last", 0, "keep the last `N`")
	cmd.Flags().IntVar(&r.Show, "show", 0, "give the command with this `NUMBER` as its id, and all of its output that the log holds")
	return cmd
}
