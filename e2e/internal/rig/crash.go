package rig

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"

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

// EndServer signals the rig's server, and waits until it is gone.
func (r *Rig) EndServer(signal syscall.Signal) {
	r.T.Helper()
	status, err := r.Client().ServerStatus(r.T.Context())
	Must(r.T, err)
	Must(r.T, syscall.Kill(status.PID, signal))
	check.Eventually(r.T, func() error { return check.Same(check.Alive(status.PID), false) })
}
