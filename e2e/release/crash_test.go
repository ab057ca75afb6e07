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
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
)

func KillServerAndKeeper(r *Rig, pid int, signal syscall.Signal) error {
	var status struct{ KeeperPID int }
	Must(r.T, r.Client().Call(r.T.Context(), ctl.ServerStatusRequest{}, &status))
	if signal == syscall.SIGKILL && status.KeeperPID != 0 {
		r.signal(pid, syscall.SIGSTOP, "^T")
		r.signal(status.KeeperPID, signal, gone)
	}
	r.signal(pid, signal, gone)
	return nil
}

// A zombie with threads left, which ps marks with l, still has the socket open.
const gone = "\\A(Z[^l]*)?\\z"

func (r *Rig) signal(pid int, signal syscall.Signal, awaitedState string) {
	Must(r.T, syscall.Kill(pid, signal))
	check.Eventually(r.T, func() error {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
		return check.Matches(string(state), awaitedState)
	})
}
`

var serverKills = map[string][2]string{
	"e2e/internal/rig/crash.go": {"syscall.Kill(status.PID, ", "KillServerAndKeeper(r, status.PID, "},
	"e2e/server_test.go":        {"syscall.Kill(killed, ", "rig.KillServerAndKeeper(r, killed, "},
	"e2e/tui_output_test.go":    {"syscall.Kill(serverStatus(r).PID, ", "rig.KillServerAndKeeper(r, serverStatus(r).PID, "},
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
