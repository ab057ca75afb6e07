// Package xdg names the folders where mytty keeps things.
package xdg

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mytty-go/mytty/ctl"
)

func folder(variable, fallback string) string {
	base := os.Getenv(variable)
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			home = filepath.Join(os.TempDir(), fmt.Sprintf("mytty-%d", os.Getuid()))
		}
		base = filepath.Join(home, fallback)
	}
	return filepath.Join(base, "mytty")
}

// Config is where the user's settings are.
func Config() string { return folder("XDG_CONFIG_HOME", ".config") }

// Data is where the server puts files for agents to read.
func Data() string { return folder("XDG_DATA_HOME", ".local/share") }

// Guide is the playbook that the server writes at each start.
func Guide() string { return filepath.Join(Data(), "mytty-ctl.md") }

// State is the folder of the server on one socket, given by its absolute path.
func State(socket string) string { return ctl.StateFolder(socket, os.Environ()) }
