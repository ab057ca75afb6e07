package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/doctor"
)

func doctorCommand(client func() *ctl.Client) *cobra.Command {
	cmd := leaf("doctor", "Check the socket, the terminal, the agents and the config", func(cmd *cobra.Command) (err error) {
		for _, finding := range doctor.Run(cmd.Context(), client()) {
			cmd.Println(finding)
			if finding.Level == doctor.Problem {
				err = errors.New("the lines marked problem say what to mend")
			}
		}
		return err
	})
	cmd.Long = cmd.Short + `.

Each line is ok, a warning or a problem, and a problem makes it exit 1. It starts no server and changes nothing.
With --host it checks that host's server, and this terminal and config. For the rest, run it there.`
	return cmd
}
