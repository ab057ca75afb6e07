package mcp

import (
	"cmp"
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
)

func (t tools) addShell(server *sdk.Server) {
	add(server, "shell_run", runsAny, t.shellRun,
		"Run a command in a shell that lasts, on a real terminal, and get its output and exit code. "+
			"It returns early if the command asks: activity is then input, password or fullscreen, and you answer with input. "+
			"With neither command nor input, it waits on the last command. Each result has only new output.")
}

// defaultShell is the pane of a model that names none.
const defaultShell = "shell"

type runInput struct {
	Command string  `json:"command,omitempty" jsonschema:"Shell text, of any number of lines"`
	Input   *string `json:"input,omitempty" jsonschema:"In place of command: a line for the running one"`
	Pane    string  `json:"pane,omitempty" jsonschema:"The shell's pane; 'shell' by default. A name that no pane has opens a new one"`
	// The flags of run that a model has a use for.
	Sentinel      bool `json:"sentinel,omitempty" jsonschema:"The shell is behind ssh or docker exec"`
	NoEarlyReturn bool `json:"no_early_return,omitempty" jsonschema:"Wait through questions, as for a server that also reads keys"`
	timeLimit
}

type runFacts struct {
	Activity  ctl.Activity `json:"activity"`
	ExitCode  *int         `json:"exitCode,omitempty"`
	Directory string       `json:"cwd,omitempty"`
	TimedOut  bool         `json:"timedOut,omitempty"`
}

func (t tools) shellRun(ctx context.Context, in runInput) (sdk.Content, error) {
	result, err := t.client.Run(ctx, ctl.RunRequest{
		PaneID: cmp.Or(in.Pane, defaultShell), Command: in.Command, Input: in.Input, Continue: in.Command == "" && in.Input == nil,
		Open: in.Command != "", Sentinel: in.Sentinel, NoEarlyReturn: in.NoEarlyReturn, MaxBytes: maxText, TimeoutSeconds: in.seconds(),
	})
	return reply(runFacts{result.Activity, result.ExitCode, result.WorkingDirectory, result.TimedOut}, result.Output), err
}
