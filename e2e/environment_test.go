package e2e

import (
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// paneVariables opens a pane with flags, and returns its id and its environment.
func paneVariables(r *rig.Rig, flags ...string) (string, map[string]string) {
	r.T.Helper()
	pane := r.Open(append(flags, "--", "/usr/bin/env")...)
	r.Wait(pane, "--until", "exit")
	env := map[string]string{}
	for line := range strings.SplitSeq(r.Read(pane, "--scrollback", "--join"), "\n") {
		name, value, _ := strings.Cut(line, "=")
		env[name] = value
	}
	return pane, env
}

func TestPaneGetsTheCallersEnvironment(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	plain := slices.Clip(r.Env)
	r.Env = append(plain, "OF_SERVER=1")
	runMytty(r, "server", "start")
	r.Env = append(plain, "OF_CALLER=a=b c", "REPLACED=old", "PATH=/usr/bin:/bin", "TERM=vt100", "MYTTY_SURFACE_ID=stale",
		"TMUX=/tmp/t,1,0", "TMUX_PANE=%1", "KITTY_WINDOW_ID=3", "COLUMNS=7", "CLAUDECODE=1")
	pane, env := paneVariables(r, "--env", "REPLACED=new,one", "--env", "ADDED=日本")
	for name, want := range map[string]string{
		"MYTTY_CONTROL_SOCKET": r.Socket, "MYTTY_SURFACE_ID": pane, "TERM": "xterm-256color", "COLORTERM": "truecolor",
		"PATH": filepath.Dir(env["MYTTY_CTL_BIN"]) + ":/usr/bin:/bin", "PWD": r.Dir,
		"OF_CALLER": "a=b c", "REPLACED": "new,one", "ADDED": "日本",
		"OF_SERVER": "", "TMUX": "", "TMUX_PANE": "", "KITTY_WINDOW_ID": "", "COLUMNS": "", "CLAUDECODE": "",
	} {
		check.Equal(t, name+"="+env[name], name+"="+want)
	}
	check.Match(t, env["MYTTY_CTL_BIN"], "^/.*/mytty-ctl$")
	check.Match(t, env["LANG"], `\.UTF-8$`)

	r.Env = append(plain, "LC_ALL=C")
	_, env = paneVariables(r, "--env", "TERM=dumb")
	check.Equal(t, []string{env["LC_ALL"], env["LANG"], env["TERM"]}, []string{"C", "", "dumb"})
}

func TestUserStartsFromALoginEnvironment(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "OF_CALLER=1")
	r.Fails(ctl.InvalidRequest, "new-tab", "--user", "no-such-user")
	if os.Getuid() != 0 {
		check.Match(t, r.Fails(ctl.InvalidRequest, "new-tab", "--user", "root"), "root")
		return
	}
	nobody, err := user.Lookup("nobody")
	rig.Must(t, err)
	_, env := paneVariables(r, "--user", "nobody", "--env", "ADDED=1")
	check.Equal(t, []string{env["USER"], env["HOME"], env["OF_CALLER"], env["ADDED"]}, []string{"nobody", nobody.HomeDir, "", "1"})
	pane := r.Open("--user", "nobody", "--", "sh", "-c", `id -un > "$(tty)"`)
	check.Equal(t, r.Wait(pane, "--until", "exit").Content.Text, "nobody")
}
