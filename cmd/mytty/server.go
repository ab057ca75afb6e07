package main

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/server"
)

func serverCommand(client func() *ctl.Client) *cobra.Command {
	var detached bool
	run := leaf("run", "Run the server in the foreground", func(*cobra.Command) error {
		if client().Host != "" {
			return errors.New("`server run` is for this machine; use `server start` with --host")
		}
		return server.Run(client().Socket, detached)
	})
	run.Flags().BoolVar(&detached, "detached", false, "log to the state folder")
	run.Flag("detached").Hidden = true

	return group("server", "Start, stop or inspect the server", run,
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
