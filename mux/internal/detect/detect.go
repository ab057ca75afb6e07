// Package detect finds what this process's surroundings offer. The doctor reports the same answers that the server and the TUI act on.
package detect

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Ctl returns the mytty-ctl beside this program, else the one on PATH, else "".
func Ctl() string {
	self, _ := os.Executable()
	for _, name := range []string{filepath.Join(filepath.Dir(self), "mytty-ctl"), "mytty-ctl"} {
		if path, err := exec.LookPath(name); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// Colours returns what the terminal can show.
func Colours() colorprofile.Profile {
	if direct := os.Getenv("COLORTERM"); direct == "truecolor" || direct == "24bit" {
		return colorprofile.TrueColor
	}
	// NO_COLOR is for our chrome. A pane's program makes its own choice.
	return colorprofile.Env(slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "NO_COLOR=") }))
}
