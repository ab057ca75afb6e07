package main

import (
	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/mcp"
)

func mcpCommand(client func() *ctl.Client) *cobra.Command {
	cmd := leaf("mcp", "Serve panes, sessions and workers as MCP tools, on standard input and output", func(cmd *cobra.Command) error {
		return mcp.Serve(cmd.Context(), client())
	})
	cmd.Long = cmd.Short + ".\n\nAn agent starts this itself, once you add it to that agent's settings.\nThe tools run any command as you, outside the agent's sandbox."
	return cmd
}
