package agentspec

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOnlySubagentsAndWorkflowsKeepClaudesRunGoing(t *testing.T) {
	for task, busy := range map[string]bool{"subagent": true, "workflow": true, "shell": false, "monitor": false, "teammate": false, "MCP task": false} {
		r, _ := builtInSpec(t, "claude").ParseHook(fmt.Appendf(nil, `{"hook_event_name":"Stop","background_tasks":[{"type":%q}]}`, task))
		if r.Busy != busy || r.Passive == busy {
			t.Errorf("%s gives %+v", task, r)
		}
	}
}

func TestLastModeSaysWhenItHeld(t *testing.T) {
	const (
		prompt  = `{"permissionMode":"auto","timestamp":"2030-01-02T03:04:05Z"}` + "\n"
		entered = `{"message":{"content":[{"type":"tool_use","name":"EnterPlanMode"}]},"timestamp":"2030-01-02T03:04:05Z"}`
	)
	for transcript, want := range map[string]string{prompt: "auto", prompt + `{"permissionMode":"plan"}`: "plan", prompt + entered: "plan"} {
		mode := builtInSpec(t, "claude").LastMode([]byte(transcript))
		if mode.Args[1] != want || !mode.At.Equal(time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)) {
			t.Errorf("%s gives %+v", transcript, mode)
		}
	}
}

func TestCodexsHookRunsInAnyShell(t *testing.T) {
	bin := filepath.Join(t.TempDir(), "mytty ctl")
	if err := os.WriteFile(bin, []byte("#!/bin/sh\necho \"$@\"; cat\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, shell := range []string{"sh", "zsh", "fish", "tcsh"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil && os.Getenv("MYTTY_TEST_ALL") == "" {
				t.Skip(err)
			}
			for variable, want := range map[string]string{"MYTTY_CTL_BIN=" + bin: "hook codex\n{}", "OUTSIDE=a pane": ""} {
				cmd := exec.Command(shell, "-c", builtInSpec(t, "codex").HookCommand())
				cmd.Env = []string{variable, "HOME=" + t.TempDir(), "PATH=/usr/bin:/bin"}
				cmd.Stdin = strings.NewReader("{}")
				if output, err := cmd.CombinedOutput(); err != nil || string(output) != want {
					t.Errorf("with %s: %q, %v", variable, output, err)
				}
			}
		})
	}
}

func TestAFailedToolEndsClaudesRequest(t *testing.T) {
	if r, _ := builtInSpec(t, "claude").ParseHook([]byte(`{"hook_event_name":"PostToolUseFailure"}`)); r.Moment != Resumed {
		t.Errorf("got %+v", r)
	}
}
