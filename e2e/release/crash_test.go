//go:build release

package release

import (
	"os"
	"path/filepath"
	"strings"
)

// A release with no keeper tests a power cut by killing its server, which today's keeper would replace.
// So where its tests kill one, they kill that server's keeper too. What they then expect stays as it is.

const killBoth = `package rig

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func KillServerAndKeeper(pid int, signal syscall.Signal) error {
	children, _ := exec.Command("pgrep", "-P", strconv.Itoa(pid), "-f", " server keep$").Output()
	keeper, err := strconv.Atoi(strings.TrimSpace(string(children)))
	if err == nil && signal == syscall.SIGKILL {
		_ = syscall.Kill(pid, syscall.SIGSTOP)
		_ = syscall.Kill(keeper, signal)
		for exec.Command("pgrep", "-P", strconv.Itoa(pid), "-f", " server keep$").Run() == nil {
			time.Sleep(time.Millisecond)
		}
	}
	return syscall.Kill(pid, signal)
}
`

var serverKills = map[string][2]string{
	"e2e/internal/rig/crash.go": {"syscall.Kill(status.PID, ", "KillServerAndKeeper(status.PID, "},
	"e2e/server_test.go":        {"syscall.Kill(killed, ", "rig.KillServerAndKeeper(killed, "},
	"e2e/tui_output_test.go":    {"syscall.Kill(serverStatus(r).PID, ", "rig.KillServerAndKeeper(serverStatus(r).PID, "},
}

func (old release) killKeepersToo() error {
	if _, err := os.Stat(filepath.Join(old.tree, "pane/internal/keeper")); err == nil {
		return nil
	}
	for name, change := range serverKills {
		path := filepath.Join(old.tree, name)
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(string(source), change[0], change[1])), 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(old.tree, "e2e/internal/rig/keeper.go"), []byte(killBoth), 0o600)
}
