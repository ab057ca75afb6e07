// Package teach writes the pointers that lead agents to the guide. It acts only when the user asks.
package teach

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mytty-go/mytty/mux/internal/atomicfile"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/skills"
)

// Pointers returns what installing would write, and where.
func Pointers() []skills.Pointer { return skills.Pointers(xdg.Guide(), os.Getenv) }

// Installed reports whether p is in its file, and up to date.
func Installed(p skills.Pointer) bool {
	old, edited, err := edit(p, true)
	return err == nil && edited == old
}

func edit(p skills.Pointer, install bool) (old, edited string, err error) {
	data, err := os.ReadFile(p.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", "", err
	}
	if edited, err = p.Edit(string(data), install); err != nil {
		err = fmt.Errorf("%s was left as it is: %w", p.Path, err)
	}
	return string(data), edited, err
}

// WriteGuide brings the file that the pointers name up to date.
func WriteGuide() error {
	if old, _ := os.ReadFile(xdg.Guide()); string(old) == skills.Guide {
		return nil
	}
	return atomicfile.Write(xdg.Guide(), []byte(skills.Guide))
}

// Set installs or removes p, and reports whether that changed its file.
func Set(p skills.Pointer, install bool) (changed bool, err error) {
	old, edited, err := edit(p, install)
	if err != nil || edited == old {
		return false, err
	}
	if _, notLink := os.Readlink(p.Path); edited != "" || p.Shared && notLink == nil {
		return true, atomicfile.Write(p.Path, []byte(edited))
	}
	err = os.Remove(p.Path)
	if !p.Shared {
		_ = os.Remove(filepath.Dir(p.Path)) // it stays if the user has put more in it
	}
	return true, err
}
