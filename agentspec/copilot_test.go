package agentspec

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// followCopilot runs the plugin's reader on a log, and returns the moments that it reports, up to the end of a turn.
func followCopilot(t *testing.T, records []string) string {
	spec, home := builtInSpec(t, "copilot"), t.TempDir()
	for name, text := range map[string]string{
		"session-state/s/events.jsonl": strings.Join(records, "\n") + "\n",
		"ctl":                          "#!/bin/sh\n{ cat; echo; } >&3\n",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	reports, sink, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader := exec.Command("sh", "-c", spec.Hooks.LaunchFiles["follow.sh"])
	reader.Env = []string{"PATH=" + os.Getenv("PATH"), "COPILOT_HOME=" + home, "MYTTY_CTL_BIN=" + home + "/ctl", fmt.Sprint("COPILOT_LOADER_PID=", os.Getpid())}
	reader.Stdin = strings.NewReader(`{"session_id":"s","timestamp":"2030-01-02T03:04:05.100Z"}`)
	reader.ExtraFiles = []*os.File{sink}
	reader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := reader.Run(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = syscall.Kill(-reader.Process.Pid, syscall.SIGKILL), reports.Close(), sink.Close() })

	_ = reports.SetReadDeadline(time.Now().Add(30 * time.Second))
	var moments []string
	for lines := bufio.NewScanner(reports); lines.Scan(); {
		report, _ := spec.ParseHook(lines.Bytes())
		moments = append(moments, string(report.Moment))
		if report.Moment == Interrupted {
			break
		}
	}
	return strings.Join(moments, " ")
}

func TestCopilotsLogIsReadOnceThoughItsTimesAreOutOfOrder(t *testing.T) {
	t.Parallel()
	record := func(kind, data string, ms int) string {
		return fmt.Sprintf(`{"type":%q,"data":{%s},"id":"id-%d","timestamp":"2030-01-02T03:04:05.%03dZ"}`, kind, data, ms, ms)
	}
	got := followCopilot(t, []string{
		record("user.message", "", 50), // from before a resume
		record("user.message", "", 200),
		record("tool.execution_start", "", 310),
		record("user.message", "", 200), // written again by a rewind
		record("permission.requested", `"requestId":"r"`, 300),
		record("assistant.turn_end", "", 400),
		record("permission.completed", `"requestId":"r","result":{"kind":"cancelled"}`, 420),
		record("abort", "", 410),
	})
	if want := "prompt tool approval approval interrupted"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
