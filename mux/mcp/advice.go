package mcp

import (
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// ownWords has what a model calls the commands and flags that the server's advice names. The longer come first.
var ownWords = strings.NewReplacer(
	"--until, --text, --gone, --stable and --port", "wait_until, wait_text, wait_gone, wait_stable_seconds and wait_port",
	"--new goes with --text or --fail-text", "only_new goes with wait_text or fail_text",
	"--context is a number of lines, and goes with --grep", "context is a number of lines, and goes with grep",
	"a command, --input, --input-stdin and --continue", "command and input, or neither",
	"with --continue", "by a call with no command", "--continue says", "a call with no command says",
	"with --input", "with input", "--sentinel if", "sentinel if",
	"COL,ROW or --text", "at or on_text", "--command or a program after --", "command or argv",
	"--task or --task-file", "task", "as --task", "as text", "options or --text", "options or text", "--text answers", "text answers",
	"use --access", "use access", "with --worktree", "with worktree", "--worktree needs", "worktree needs",
	", or use `agent send --force`", "", "`agent resume`", "agent_steer's resume",
	"run `agent update`", "use how=update", "with --onto", "with onto", "use --keep", "use how=keep", "`agent close`", "agent_steer's close",
	"--base goes with --worktree", "base goes with worktree", "with --base", "with base", "--notify prompts", "notify prompts", "`agent next`", "agent_next",
	"`session send`", "session_send", "`send-key ctrl+c`", "ctrl+c through pane_input", "`wait --until prompt`", "pane_read with wait_until",
)

// inOwnWords leaves alone a failure that quotes a screen or a pattern.
func inOwnWords(failure *ctl.Error) error {
	if failure.Code == ctl.ExpectationFailed || failure.Code == ctl.InvalidPattern {
		return failure
	}
	return failure.Code.Errorf("%s", ownWords.Replace(failure.Message))
}
