package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/mux/server"
)

// statusNotFound is a shell's, for a program that is not there.
const statusNotFound = 127

func withServerCommand() *cobra.Command {
	var noConfig bool
	cmd := &cobra.Command{
		Use:   "with-server -- PROGRAM ARG...",
		Short: "Run a program with a private server that ends with it",
		Long: `Run a program with a private server that ends with it, and exit with its code.
Its mytty-ctl commands go to that server, whose panes and their programs end when it does.`,
		Example: "  mytty with-server -- ./test-my-tui.sh",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, argv []string) error {
			if cmd.Flags().Changed("socket") || cmd.Flags().Changed("host") {
				return errors.New("with-server makes a socket of its own, so it takes neither --socket nor --host")
			}
			run := server.RunWith
			if noConfig {
				run = server.RunWithDefaults
			}
			code, err := run(argv)
			if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
				cmd.PrintErrln("mytty:", err)
				os.Exit(statusNotFound)
			}
			if err == nil {
				os.Exit(code)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&noConfig, "no-config", false, "neither read nor write your own folders")
	cmd.Flags().SetInterspersed(false)
	return cmd
}
