package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// Directory returns the folder asked for, taken from base if it is relative.
// With none asked for, it is base or else home, whichever exists.
func Directory(asked, base string, env []string) (string, error) {
	home := pane.Getenv(env, "HOME")
	base = firstThatExists(base, home)
	if asked == "" {
		return base, nil
	}
	if rest, inHome := strings.CutPrefix(asked+"/", "~/"); inHome { // quoted, so no shell expanded it
		asked = filepath.Join(home, rest)
	} else if !filepath.IsAbs(asked) {
		asked = filepath.Join(base, asked)
	}
	info, err := os.Stat(asked)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		return "", ctl.InvalidCwd.Errorf("%s: %v; give a directory that exists", asked, pathErr.Err)
	}
	if !info.IsDir() {
		return "", ctl.InvalidCwd.Errorf("%s is not a directory", asked)
	}
	return filepath.Clean(asked), nil
}

// RealDirectory is Directory with links followed, so that a folder has one name by whatever path it is reached.
func RealDirectory(asked, base string, env []string) (string, error) {
	dir, err := Directory(asked, base, env)
	if err != nil {
		return "", err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return "", ctl.InvalidCwd.Errorf("%v", err)
	}
	return dir, nil
}

func firstThatExists(dirs ...string) string {
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	return "/"
}

// IsWithin reports whether a path is dir, or lies under it.
func IsWithin(path, dir string) bool { return path == dir || strings.HasPrefix(path, dir+"/") }
