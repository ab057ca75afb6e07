package main

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/server"
)

func serverCommand(client func() *ctl.Client) *cobra.Command {
	return group("server", "Start, restart, stop or inspect the server", runCommand(client), keepCommand(client), restartCommand(client),
		leaf("start", "Start the server, with only the panes that it restores, unless it is running", func(cmd *cobra.Command) error {
			if err := client().StartServer(cmd.Context()); err != nil {
				return err
			}
			status, err := client().ServerStatus(cmd.Context())
			if status.Warning != "" {
				cmd.PrintErrln("mytty:", status.Warning)
			}
			return err
		}),
		leaf("stop", "End every pane and the server, and forget the saved workspace", func(cmd *cobra.Command) error {
			if err := client().StopServer(cmd.Context()); !errors.Is(err, ctl.ServerNotRunning) {
				return err
			}
			cmd.PrintErrln("mytty: no server was running")
			return nil
		}),
		leaf("status", "Describe the server in JSON, or exit 1 if there is none", func(cmd *cobra.Command) error {
			var reply json.RawMessage
			err := client().Call(cmd.Context(), ctl.ServerStatusRequest{}, &reply)
			if err == nil {
				cmd.Println(string(reply))
			}
			return err
		}),
	)
}

func runCommand(client func() *ctl.Client) *cobra.Command {
	var detached, inherit bool
	var format int
	run := leaf("run", "Run the server in the foreground", func(*cobra.Command) error {
		switch {
		case client().Host != "":
			return errors.New("`server run` is for this machine; use `server start` with --host")
		case format != 0:
			return server.Rehearse(format)
		case inherit:
			return server.Succeed(client().Socket)
		}
		return server.Run(client().Socket, detached)
	})
	run.Flags().BoolVar(&detached, "detached", false, "log to the state folder")
	run.Flags().BoolVar(&inherit, "inherit", false, "take over from the last server, for the keeper that runs this")
	run.Flags().IntVar(&format, "rehearse", 0, "only say whether this program could take over records of this format")
	for _, name := range []string{"detached", "inherit", "rehearse"} {
		run.Flag(name).Hidden = true
	}
	return run
}

func keepCommand(client func() *ctl.Client) *cobra.Command {
	keep := leaf("keep", "Be the keeper, for the server that runs this", func(*cobra.Command) error { return server.Keep(client().Socket) })
	keep.Hidden = true
	return keep
}

func restartCommand(client func() *ctl.Client) *cobra.Command {
	var layoutOnly bool
	restart := leaf("restart", "Replace the server with this mytty, and keep every program running", func(cmd *cobra.Command) error {
		warning, err := server.Restart(cmd.Context(), client(), layoutOnly)
		if warning != "" {
			cmd.PrintErrln("mytty:", warning)
		}
		return err
	})
	restart.Long = restart.Short + `.
Screens, jobs and waits carry on, and attached terminals reconnect. If this mytty cannot start, the old server serves on.`
	restart.Example = "  make install && mytty server restart"
	restart.Flags().BoolVar(&layoutOnly, "layout-only", false, "end the programs, and bring the tabs back with new shells; for a server with no keeper")
	return restart
}
