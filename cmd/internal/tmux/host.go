package tmux

// What makes a program, and the panes that it opens through tmux, take us for tmux.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// Program is the name under which the shim must be run.
const Program = "tmux"

// Variables returns what to add to the caller's environment for that. It starts the server if need be.
func Variables(client *ctl.Client) (variables []string, err error) {
	s := &shim{ctx: context.Background(), client: client}
	s.folder, err = folderOf(client)
	if err != nil {
		return nil, err
	}
	if err := client.StartServer(s.ctx); err != nil {
		return nil, err
	}
	err = s.withWorld(func(w *world) (err error) {
		if w.own == nil {
			variables, err = w.variablesFor(0, "")
		} else {
			variables, err = w.variablesFor(w.own.window.session.Number, w.own.id())
		}
		return err
	})
	return append(variables, "MYTTY_CONTROL_SOCKET="+strings.TrimSuffix(s.folder, folderSuffix)), err
}

// variablesFor names the ledger's folder as the socket, where a real tmux can neither connect nor start.
func (w *world) variablesFor(session int, paneID string) ([]string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return nil, err
	}
	bin := filepath.Join(w.folder, "bin")
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return dir == bin })
	if !slices.Contains(path, filepath.Dir(self)) {
		path = append(path, filepath.Dir(self))
	}
	return []string{
		fmt.Sprintf("TMUX=%s,%d,%d", w.folder, w.ledger.Keeper, session), "TMUX_PANE=" + paneID,
		"PATH=" + strings.Join(append([]string{bin}, path...), ":"),
		"MYTTY_TMUX_BIN=" + bin, // so that the server leaves it out of any other pane's PATH
	}, link(self, filepath.Join(bin, Program))
}

// link replaces any link that leads elsewhere, as after an upgrade.
func link(target, path string) error {
	if now, _ := os.Readlink(path); now == target {
		return nil
	}
	os.Remove(path + ".new")
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.Symlink(target, path+".new"), os.Rename(path+".new", path))
}
