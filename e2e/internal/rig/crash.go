package rig

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
)

// SavedPath returns where the rig's server, which must have run, saves its workspace.
func (r *Rig) SavedPath() string {
	r.T.Helper()
	folders, _ := filepath.Glob(r.Home + "/.local/state/mytty/*")
	check.Equal(r.T, len(folders), 1)
	return filepath.Join(folders[0], "workspace.json")
}

// AwaitSaved returns the saved workspace once it holds text.
func (r *Rig) AwaitSaved(text string) (file string) {
	r.T.Helper()
	check.Eventually(r.T, func() error {
		data, _ := os.ReadFile(r.SavedPath())
		file = string(data)
		return check.Matches(file, regexp.QuoteMeta(text))
	})
	return file
}

// Status returns that of the rig's server.
func (r *Rig) Status() ctl.ServerStatus {
	r.T.Helper()
	status, err := r.Client().ServerStatus(r.T.Context())
	Must(r.T, err)
	return status
}

// EndServer signals the rig's server, and waits until it and its keeper are gone.
// SIGKILL goes to both, as a power cut would.
func (r *Rig) EndServer(signal syscall.Signal) {
	r.T.Helper()
	status := r.Status()
	if signal == syscall.SIGKILL && status.KeeperPID != 0 {
		r.Pause(status.PID) // or it would see the keeper go
		r.end(status.KeeperPID, signal)
	}
	r.end(status.PID, signal)
	if status.KeeperPID != 0 {
		r.end(status.KeeperPID, 0)
	}
}

// KillServer kills only the rig's server, and returns once the next one answers.
func (r *Rig) KillServer() {
	r.T.Helper()
	before := r.Status()
	r.end(before.PID, syscall.SIGKILL)
	check.Equal(r.T, r.Status().KeeperPID, before.KeeperPID)
}

// Pause stops a process, and waits for that: its other threads run on until one has taken the signal.
func (r *Rig) Pause(pid int) {
	r.T.Helper()
	Must(r.T, syscall.Kill(pid, syscall.SIGSTOP))
	check.Eventually(r.T, func() error { return check.Matches(check.ProcessState(pid), "^T") })
}

// end sends a signal, unless that is 0, and waits until the process is gone.
func (r *Rig) end(pid int, signal syscall.Signal) {
	r.T.Helper()
	if signal != 0 {
		Must(r.T, syscall.Kill(pid, signal))
	}
	check.Eventually(r.T, func() error { return check.Same(check.Alive(pid), false) })
}
