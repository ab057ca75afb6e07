package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mytty-go/mytty/ctl"
)

// builtInProviders repeats agentspec's, which is too heavy to link. A test compares the two.
var builtInProviders = []string{"claude", "codex", "cursor", "opencode", "gemini", "copilot", "pi", "qwen"}

func (a *app) agentSpawn() *cobra.Command {
	var r ctl.SpawnRequest
	var taskFile string
	cmd := a.command("spawn --provider P (--task TEXT | --task-file FILE)", "Start a worker on a task, in a visible pane", 0, 0, func([]string) (_ ctl.Message, err error) {
		if taskFile != "" && r.Task != "" {
			return nil, ctl.InvalidTask.Errorf("give --task or --task-file, not both")
		} else if taskFile != "" {
			r.Task, err = a.readTask(taskFile)
		}
		return r, err
	})
	cmd.Example = `  mytty-ctl agent spawn --provider claude --label review --access review --task 'Review the latest commit.'`
	flags := cmd.Flags()
	flags.StringVar(&r.Provider, "provider", "", "`P`: "+strings.Join(builtInProviders, ", ")+", or one of your own")
	flags.StringVar(&r.Task, "task", "", "the task, as `TEXT`")
	flags.StringVar(&taskFile, "task-file", "", "read the task from `FILE`, or - for standard input")
	flags.StringVar(&r.AnchorPaneID, "anchor", "", "open beside `PANE` (default the one that this runs in)")
	flags.StringVar(&r.Direction, "direction", "", "`SIDE`: left, right, up, down or auto")
	flags.StringVar(&r.Directory, "cwd", "", "work in `DIR`")
	flags.StringVar(&r.Access, "access", "", "`LEVEL`: review, workspace-write or inherit (default the lead's own, if it is the same provider)")
	flags.StringVar(&r.Model, "model", "", "the provider's `MODEL`")
	flags.StringVar(&r.Label, "label", "", "a `LABEL` for its border, and to use in place of its id")
	flags.StringVar(&r.WorktreeBranch, "worktree", "", "work in a git worktree of `BRANCH`")
	flags.StringVar(&r.Base, "base", "", "start that branch, if it is new, at `REF` (default HEAD)")
	flags.StringVar(&r.Setup, "setup", "", "run the shell's `COMMAND` in the pane first; if it fails, so does the launch")
	flags.BoolVar(&r.Notify, "notify", false, "prompt the agent in your pane when the worker settles")
	flags.StringArrayVar(&r.Env, "env", nil, "set a variable, as `K=V`; may be repeated")
	projectFlag(cmd, &r.Project)
	return cmd
}

func (a *app) readTask(path string) (string, error) {
	source := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", ctl.InvalidTask.Errorf("%v", err)
		}
		defer file.Close()
		source = file
	}
	text, err := readInput(transform.NewReader(source, unicode.BOMOverride(encoding.UTF8Validator)))
	if err != nil {
		return "", ctl.InvalidTask.Errorf("cannot read %s as UTF-8 text: %v", path, err)
	}
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
}
