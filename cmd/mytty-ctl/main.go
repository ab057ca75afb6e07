// Command mytty-ctl drives a mytty server. Each command makes one request and prints the reply.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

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

// commands returns the whole tree, and the family that reports its own errors.
func (a *app) commands() (*cobra.Command, *sessions) {
	root, family := a.root(), &sessions{app: a, settings: settings{timeout: 120}}
	root.AddCommand(family.command())
	return root, family
}

// run does one command, and returns the status to exit with.
func (a *app) run(args []string) int {
	root, family := a.commands()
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
