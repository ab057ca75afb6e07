// Command mytty-ctl drives a mytty server. Each command makes one request and prints the reply.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/cmd/internal/completion"
	"github.com/mytty-go/mytty/cmd/internal/tmux"
	"github.com/mytty-go/mytty/ctl"
)

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	if filepath.Base(os.Args[0]) == tmux.Program {
		os.Exit(a.runTmux(os.Args[1:]))
	}
	os.Exit(a.run(os.Args[1:]))
}

// commands returns the tree, and the family that reports its own errors. Making all of it would
// be an eighth of a call, so it stops at the first part that has the command named first, if any.
func (a *app) commands(first string) (*cobra.Command, *sessions) {
	root, family := a.root(), &sessions{app: a, settings: settings{timeout: 120}}
	for _, part := range []func() []*cobra.Command{
		a.readCommands, a.inputCommands, a.shellCommands, only(a.hook), only(family.command), a.paneCommands,
		only(a.agent), a.driveCommands, a.layoutCommands, a.otherCommands,
	} {
		commands := part()
		root.AddCommand(commands...)
		if slices.ContainsFunc(commands, func(c *cobra.Command) bool { return c.Name() == first }) {
			break
		}
	}
	return root, family
}

func only(command func() *cobra.Command) func() []*cobra.Command {
	return func() []*cobra.Command { return []*cobra.Command{command()} }
}

// otherCommands come last, since some describe the whole tree.
func (a *app) otherCommands() []*cobra.Command {
	return []*cobra.Command{
		a.stream(), a.record(), a.events(), a.status(), a.tmux(), a.withTmux(), a.integration(), a.guide(), a.schema(), a.relay(), completion.Command(),
	}
}

// run does one command, and returns the status to exit with.
func (a *app) run(args []string) int {
	var first string
	if len(args) > 0 {
		first = args[0]
	}
	root, family := a.commands(first)
	found, _, _ := root.Find(joinSettings(args))
	inSession := found.Name() == "session" || found.HasParent() && found.Parent().Name() == "session"
	if inSession {
		args = joinSettings(args)
	} else if len(args) > 1 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd) {
		args = a.prepareCompletion(root, args)
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if status := exitStatus(0); err == nil || errors.As(err, &status) {
		return int(status)
	}
	failure := &ctl.Error{Code: ctl.InvalidRequest, Message: fmt.Sprintf("%v; see `%s --help`", err, cmd.CommandPath())}
	errors.As(err, &failure)
	if inSession {
		_ = family.say(note{kind: "error", Code: failure.Code, Message: failure.Message}, nil)
	} else {
		_, _ = fmt.Fprintln(a.stderr, "mytty-ctl:", failure)
	}
	return 1
}
