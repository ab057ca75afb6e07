package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/skills"
)

func (a *app) integration() *cobra.Command {
	action := func(use, short string, least, most int, action ctl.IntegrationAction) *cobra.Command {
		return a.command(use, short, least, most, func(args []string) (ctl.Message, error) {
			return ctl.IntegrationRequest{Action: action, Provider: append(args, "")[0]}, nil
		})
	}
	cmd := group("integration", "Manage global hooks, for agents that are started by hand",
		action("list", "Show each provider's status", 0, 0, ctl.IntegrationList),
		action("enable PROVIDER", "Add mytty's hooks to a provider's settings", 1, 1, ctl.IntegrationEnable),
		action("disable PROVIDER", "Remove them", 1, 1, ctl.IntegrationDisable),
		action("repair [PROVIDER]", "Bring installed hooks up to date", 0, 1, ctl.IntegrationRepair),
	)
	cmd.Long = cmd.Short + ".\n\nA change waits up to 180 s for a person's yes in an attached mytty."
	return cmd
}

// hookLimit is inside the 3 s that the agents give a hook.
const hookLimit = 2 * time.Second

// hook is run by agents, which act on a hook's output and status. So it prints
// nothing, and succeeds in time whatever happens.
func (a *app) hook() *cobra.Command {
	return &cobra.Command{
		Use: "hook PROVIDER", Short: "Report an agent's hook, read from standard input", Hidden: true, DisableFlagParsing: true,
		Run: func(_ *cobra.Command, args []string) {
			ctx, finish := context.WithTimeout(context.Background(), hookLimit)
			go func() {
				defer finish()
				payload, err := readInput(a.stdin)
				if client := a.client(); err == nil && len(args) == 1 && client.Caller.PaneID != "" {
					sendHook(ctx, client, ctl.HookRequest{Provider: args[0], Payload: string(payload)})
				}
			}()
			<-ctx.Done()
		},
	}
}

// sendHook reports no failure, since that would only disturb the agent.
func sendHook(ctx context.Context, client *ctl.Client, hook ctl.HookRequest) {
	dated := hook
	dated.SentAt = time.Now()
	if err := client.Call(ctx, dated, &ctl.OK{}); errors.Is(err, ctl.VersionMismatch) {
		_ = client.Call(ctx, hook, &ctl.OK{})
	}
}

func (a *app) guide() *cobra.Command {
	return &cobra.Command{
		Use: "guide", Short: "Print the playbook for agents", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := io.WriteString(a.stdout, skills.Guide)
			return err
		},
	}
}
