// Package projectfile reads the file that describes a project for `mytty up`. It runs and opens nothing.
package projectfile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/tomlfile"
)

// DefaultName is the file that is read in a directory.
const DefaultName = ".mytty.toml"

// Project is a whole file. Once it is loaded, every directory in it is absolute and exists.
type Project struct {
	Name      string `toml:"name"`
	Directory string `toml:"directory"`
	Tabs      []*Tab `toml:"tabs"`
	Entry     `toml:"-"`
}

// Tab has at least one pane once it is loaded.
type Tab struct {
	Name      string  `toml:"name"`
	Directory string  `toml:"directory"`
	Layout    string  `toml:"layout"`
	Panes     []*Pane `toml:"panes"`
	Entry     `toml:"-"`
}

// Pane holds a shell, a command or an agent.
type Pane struct {
	Name      string            `toml:"name"`
	Directory string            `toml:"directory"`
	Env       map[string]string `toml:"env"`
	Command   string            `toml:"command"`

	Split   string `toml:"split"`
	Of      string `toml:"of"`
	Percent *int   `toml:"percent"`

	Agent    string `toml:"agent"`
	Task     string `toml:"task"`
	Model    string `toml:"model"`
	Access   string `toml:"access"`
	Worktree string `toml:"worktree"`

	// Beside is the earlier pane of its tab that it splits. The first has none.
	Beside *Pane `toml:"-"`
	// Origin tells its pane from all others, for as long as the file's path and its name, or what it runs, stay the same.
	Origin string `toml:"-"`
	Entry  `toml:"-"`
}

// Share returns the percentage that the pane takes of the one that it splits.
func (p *Pane) Share() int {
	if p.Percent == nil {
		return 50
	}
	return *p.Percent
}

// Variables returns Env as NAME=value.
func (p *Pane) Variables() (entries []string) {
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		entries = append(entries, name+"="+p.Env[name])
	}
	return entries
}

// An Entry is a table of the file.
type Entry struct {
	file *tomlfile.File
	path string // with a final dot, unless it is the top
}

// Blame returns err with the line of one of the entry's keys in front. Nil stays nil.
func (e Entry) Blame(key string, err error) error {
	if err == nil {
		return nil
	}
	failure := &ctl.Error{Code: ctl.InvalidRequest, Message: err.Error()}
	errors.As(err, &failure)
	return failure.Code.Errorf("%s: %s", e.file.Place(e.path+key), failure.Message)
}

func (e Entry) refuse(key, format string, args ...any) error {
	return e.Blame(key, fmt.Errorf(format, args...))
}

func (e Entry) element(array string, i int) Entry {
	return Entry{file: e.file, path: fmt.Sprintf("%s%s.%d.", e.path, array, i)}
}

// Load reads and checks the file at an absolute path. Env says where ~ is.
func Load(path string, env []string) (*Project, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, ctl.InvalidRequest.Errorf("there is no file %s; write one, or name another", path)
	}
	project := &Project{}
	file, err := tomlfile.Decode(path, project)
	if err != nil {
		return nil, ctl.InvalidRequest.Errorf("%v", err)
	}
	if len(file.Unknown) > 0 {
		return nil, ctl.InvalidRequest.Errorf("%s", file.Unknown[0])
	}
	project.Entry = Entry{file: file}
	c := &checker{path: path, env: env, paneNames: map[string]bool{}, tabNames: map[string]bool{}, alike: map[string]int{}}
	return project, c.checkProject(project)
}

// digest keeps commands out of the saved workspace.
func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:12])
}
