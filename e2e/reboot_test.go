package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestPanesComeBackWithoutTheirShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--name", "work")
	r.EndServer(syscall.SIGTERM)
	check.Match(t, r.Run("env", "SHELL=/no/such/shell", "mytty", "server", "start").Stderr, "/no/such/shell.*/bin/sh")
	r.Ctl("send", "work", "echo $((6*7))", "--enter")
	r.Wait(pane, "--text", "42$")
	aside, _ := filepath.Glob(r.SavedPath() + "*damaged")
	check.Equal(t, aside, nil)
}

func TestStopOnAFullDiskLeavesNothingToRestore(t *testing.T) {
	t.Parallel()
	needLinuxRoot(t)
	r := rig.New(t)
	const script = `mkdir -p "$XDG_STATE_HOME"; mount -t tmpfs -o size=64k tmpfs "$XDG_STATE_HOME"
mytty-ctl new-tab --name old > /dev/null
until grep -qs old "$XDG_STATE_HOME"/mytty/*/workspace.json; do sleep 0.01; done
cat /dev/zero 2> /dev/null > "$XDG_STATE_HOME/hog" || :
mytty server stop; rm "$XDG_STATE_HOME/hog"; mytty server start; mytty-ctl list; mytty server stop`
	result := r.Run(rig.Need(t, "unshare"), "--user", "--map-root-user", "--mount", "sh", "-ec", script)
	check.Equal(t, result, rig.Result{Stdout: `{"type":"list","panes":[]}` + "\n"})
}

// stored returns the names and contents of the files in the rig's home.
func stored(r *rig.Rig) (all string) {
	rig.Must(r.T, filepath.WalkDir(filepath.Dir(r.Home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path) // it may have just been renamed
			all += path + "\n" + string(data)
		}
		return nil
	}))
	return all
}

func TestScreensReachTheDiskOnlyIfAskedFor(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const config = ".config/mytty/config.toml"
	show := func() string {
		pane := r.Open("--", "sh", "-c", `printf '\033[31mclass%s\033[m\n' ified; seq 100; printf '\033[?1000h\033[?2004h'; cat`)
		r.Wait(pane, "--text", "^100$")
		return pane
	}
	pane := show()
	r.KillServer()
	runMytty(r, "server", "restart")
	r.EndServer(syscall.SIGTERM)
	check.Equal(t, strings.Contains(stored(r), "classified") || strings.Contains(stored(r), "/screens/"), false)
	runMytty(r, "server", "start")
	check.Equal(t, strings.Contains(r.Read(pane, "--scrollback"), "100"), false)

	r.Write(filepath.Join(r.Home, config), "[restore]\nscreens = true\n")
	pane = show()
	file := filepath.Join(filepath.Dir(r.SavedPath()), "screens", pane)
	check.Eventually(t, func() error { return check.Same(rig.Exists(file), true) })
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		r.EndServer(signal)
		runMytty(r, "server", "start")
		r.Wait(pane, "--text", `^100\n(?s:.*)\$\z`)
		r.KillServer()
		check.Match(t, r.Read(pane, "--scrollback", "--format", "ansi"), `\A\x1b\[[\d;]*mclassified\x1b\[0?m\n1\n2\n`)
		check.Match(t, r.Run("mytty-ctl", "mouse", pane, "click", "0,0").Stderr, "input-not-delivered")
	}

	r.EndServer(syscall.SIGTERM)
	r.Write(file, "damaged")
	check.Equal(t, r.Run("mytty", "server", "start"), rig.Result{})
	check.Equal(t, r.Wait(pane, "--text", `\$`).Content.Text, "$")

	r.Write(filepath.Join(r.Home, config), "")
	r.Open()
	check.Eventually(t, func() error { return check.Same(rig.Exists(filepath.Dir(file)), false) })
}
