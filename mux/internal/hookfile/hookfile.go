// Package hookfile adds our hooks to an agent's global settings, and takes them out again.
//
// The file is the user's. Edits go through a syntax tree that keeps its order,
// spacing and comments, and touch only entries that hold our command.
package hookfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/mux/internal/atomicfile"
)

// The statuses.
const (
	Installed    = "installed"
	NotInstalled = "not-installed"
	NeedsRepair  = "needs-repair"
)

// File is one provider's global hooks file.
type File struct {
	Spec *agentspec.Spec
	Path string
}

// State is how a File stands.
type State struct {
	Status, Problem string
	Unreadable      bool // and so never written
}

// Check reads the file and changes nothing.
func (f File) Check() State {
	old, err := f.read()
	var added, removed []byte
	if err == nil {
		added, err = f.edit(old, true)
	}
	if err == nil {
		removed, err = f.edit(old, false)
	}
	switch {
	case err != nil:
		return State{NeedsRepair, err.Error(), true}
	case bytes.Equal(removed, old):
		return State{Status: NotInstalled}
	case bytes.Equal(added, old):
		return State{Status: Installed}
	}
	return State{Status: NeedsRepair, Problem: "some hooks are missing or out of date"}
}

// Set makes our hooks be in the file, exactly once each, or not be.
func (f File) Set(install bool) error {
	old, err := f.read()
	if err != nil {
		return err
	}
	switch edited, err := f.edit(old, install); {
	case err != nil || bytes.Equal(edited, old):
		return err
	case edited == nil:
		return os.Remove(f.Path)
	default:
		return atomicfile.Write(f.Path, edited)
	}
}

func (f File) read() ([]byte, error) {
	data, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// edit returns the file's new content, or nil if it is not to exist.
func (f File) edit(old []byte, install bool) ([]byte, error) {
	if f.Spec.IsPlugin() {
		if len(old) > 0 && !bytes.Contains(old, []byte(agentspec.HookMarker)) {
			return nil, errors.New("a file that is not mytty's has this name")
		} else if install {
			return []byte(f.Spec.Hooks.Plugin), nil
		}
		return nil, nil
	}
	text := bytes.TrimPrefix(old, []byte("\ufeff"))
	bom := old[:len(old)-len(text)]
	if len(bytes.TrimSpace(text)) == 0 {
		if !install {
			return old, nil
		}
		text = []byte(f.Spec.EmptyHooksFile())
	}
	root, err := hujson.Parse(slices.Clone(text))
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	e := editor{spec: f.Spec, newline: "\n"}
	if bytes.Contains(text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	if err := e.setHooks(&root, install); err != nil {
		return nil, err
	}
	return slices.Concat(bom, root.Pack()), nil
}
