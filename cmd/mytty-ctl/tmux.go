package main

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/cmd/internal/tmux"
	"github.com/mytty-go/mytty/ctl"
)

func (a *app) tmux() *cobra.Command {
	return &cobra.Command{
		Use: "tmux ARG...", Short: "Run tmux's commands on mytty's panes", DisableFlagParsing: true,
		Long: `Run tmux's commands on mytty's panes. A session is a project, and a window is a tab.

It prints and fails as tmux does. What is not listed here fails by name.

` + tmux.Synopsis(),
		Example: `  mytty-ctl tmux new-session -d -s build 'make; tmux wait-for -S built; cat'
  mytty-ctl tmux wait-for built
  mytty-ctl tmux capture-pane -p -t build`,
		RunE: func(cmd *cobra.Command, args []string) error {
			// Our own flags may come first, and tmux has no long ones.
			own := cmd.InheritedFlags()
			own.SetInterspersed(false)
			for len(args) > 0 && strings.HasPrefix(args[0], "--") && args[0] != "--" && args[0] != "--help" {
				length := min(2, len(args))
				if strings.Contains(args[0], "=") {
					length = 1
				}
				if err := own.Parse(args[:length]); err != nil {
					return err
				}
				args = args[length:]
			}
			if len(args) == 0 || args[0] == "--help" || args[0] == "-h" {
				return cmd.Help()
			}
			return exitStatus(a.runTmux(args))
		},
	}
}

func (a *app) runTmux(args []string) int {
	return tmux.Run(a.client(), args, a.stdin, a.stdout, a.stderr)
}

func (a *app) withTmux() *cobra.Command {
	cmd := action("with-tmux -- PROGRAM ARG...", "Run a program whose tmux is mytty", 1, many, func(argv []string) error {
		variables, err := tmux.Variables(a.client())
		if err != nil {
			return err
		}
		for _, entry := range variables {
			name, value, _ := strings.Cut(entry, "=")
			err = errors.Join(err, os.Setenv(name, value))
		}
		path, lookErr := exec.LookPath(argv[0])
		if err := errors.Join(err, lookErr); err != nil {
			return ctl.SpawnFailed.Errorf("%v", err)
		}
		env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return entry == "TMUX_PANE=" }) // outside a pane
		return ctl.SpawnFailed.Errorf("%s: %v", argv[0], syscall.Exec(path, argv, env))
	})
	cmd.Long = cmd.Short + `.

Its tmux is "mytty-ctl tmux", and TMUX and TMUX_PANE are set to match. So it is in the panes that it opens that way, and in no other.`
	cmd.Example = `  mytty-ctl with-tmux -- ./dev-layout.sh`
	cmd.Flags().SetInterspersed(false)
	return cmd
}
