// Command mytty attaches a terminal to the server, and manages that server.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/cmd/internal/completion"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/tui"
)

func main() {
	if err := root().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "mytty:", err)
		os.Exit(1)
	}
}

func root() *cobra.Command {
	var socket, host string
	var opts tui.Options
	client := func() *ctl.Client {
		if host != "" {
			return ctl.Remote(host, socket)
		}
		return ctl.New(socket)
	}
	cmd := &cobra.Command{
		Use:   "mytty",
		Short: "A terminal multiplexer that programs drive as well as people do",
		Long: `A terminal multiplexer that programs drive as well as people do.

With no command, mytty attaches this terminal, starting the server if there is none.
Ctrl-B ? lists the keys, and Ctrl-B d detaches. Scripts and agents use mytty-ctl.`,
		Version: ctl.Version, Args: cobra.NoArgs, SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return attach(cmd, client(), opts) },
	}
	cmd.SetOut(os.Stdout)
	cmd.Flags().BoolVar(&opts.ReadOnly, "read-only", false, "only watch: send no input, and leave the panes' sizes alone")
	cmd.Flags().BoolVar(&opts.Mirror, "mirror", false, "follow the client that was used last, for pairing")
	cmd.PersistentFlags().StringVar(&socket, "socket", "", "the server's socket `PATH` (default $MYTTY_CONTROL_SOCKET)")
	cmd.PersistentFlags().StringVar(&host, "host", "", "use the server on `HOST`, through ssh")
	cmd.AddCommand(openCommand(client), upCommand(client), teamsCommand(client), webCommand(client))
	cmd.AddCommand(serverCommand(client), withServerCommand(), mcpCommand(client), doctorCommand(client), skillsCommand(), completion.Command())
	return cmd
}

func attach(cmd *cobra.Command, client *ctl.Client, opts tui.Options) error {
	goodbye, err := tui.Attach(cmd.Context(), client, os.Stdin, os.Stdout, opts)
	if err == nil {
		cmd.Printf("[%s]\n", goodbye)
	}
	return err
}

// group returns a command that only holds others, and fails on a name that it does not hold.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := leaf(use, short, (*cobra.Command).Help)
	cmd.AddCommand(commands...)
	return cmd
}

func leaf(use, short string, run func(*cobra.Command) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return run(cmd) }}
}
