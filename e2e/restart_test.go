package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// buildOther returns a mytty of version 99.0.0, which dies outright when a pane prints POISON.
func buildOther(t *testing.T) string {
	dir, replaced := t.TempDir(), map[string]string{}
	for file, change := range map[string][2]string{
		"ctl/client.go":  {fmt.Sprintf("Version = %q", ctl.Version), `Version = "99.0.0"`},
		"pane/output.go": {"_, _ = p.term.Write(data)", `if bytes.Contains(data, []byte("POISON")) { _ = unix.Kill(unix.Getpid(), unix.SIGABRT); select {} }; _, _ = p.term.Write(data)`},
	} {
		path, err := filepath.Abs("../" + file)
		rig.Must(t, err)
		source, err := os.ReadFile(path)
		rig.Must(t, err)
		check.Equal(t, strings.Count(string(source), change[0]), 1)
		replaced[path] = filepath.Join(dir, filepath.Base(file))
		rig.Must(t, os.WriteFile(replaced[path], []byte(strings.Replace(string(source), change[0], change[1], 1)), 0o600))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	rig.Must(t, err)
	rig.Must(t, os.WriteFile(dir+"/overlay.json", overlay, 0o600))
	check.Equal(t, rig.Finish(exec.Command("go", "build", "-overlay", dir+"/overlay.json", "-o", dir+"/", "../cmd/mytty")), rig.Result{})
	return dir + "/mytty"
}

func TestAnotherBuild(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it compiles a second mytty")
	}
	other := buildOther(t)

	t.Run("takes over, and gives way again", func(t *testing.T) {
		r := rig.New(t)
		pane := r.Open("--", "sh", "-c", "seq 20000; cat")
		r.Wait(pane, "--text", "^20000")
		pid, text := r.Pane(pane).PID, r.Read(pane, "--scrollback")
		for _, step := range [][2]string{{other, "99.0.0"}, {"mytty", ctl.Version}} {
			check.Equal(t, r.Run(step[0], "server", "restart"), rig.Result{})
			check.Equal(t, r.Status().Version, step[1])
			r.KillServer()
			check.Equal(t, []any{r.Status().Version, r.Pane(pane).PID, r.Read(pane, "--scrollback")}, []any{step[1], pid, text})
		}
	})

	t.Run("a pane that crashes it loses only its screen", func(t *testing.T) {
		r := rig.New(t)
		check.Equal(t, r.Run(other, "server", "start"), rig.Result{})
		innocent := r.Open("--", "sh", "-c", "echo spared; cat")
		guilty := r.Open("--", "sh", "-c", "echo doomed; read x; printf 'POI%s' SON; while read line; do echo got $line; done")
		r.Wait(innocent, "--text", "spared")
		pids := []int{r.Pane(innocent).PID, r.Pane(guilty).PID}
		r.Run("mytty-ctl", "send-key", guilty, "enter") // its reply may be lost
		r.Wait(guilty, "--text", `\Amytty: this screen kept crashing the server`)
		r.Ctl("send", guilty, "on", "--enter")
		r.KillServer()
		r.Wait(guilty, "--text", `crashing.*\non\ngot on\z`)
		check.Equal(t, r.Read(innocent), "spared")
		check.Equal(t, []int{r.Pane(innocent).PID, r.Pane(guilty).PID}, pids)
		delays := regexp.MustCompile(`starting another.* after=(\S+)`).FindAllStringSubmatch(r.Log(), -1)
		check.Equal(t, []string{delays[0][1], delays[3][1]}, []string{"0s", "50ms"})
	})
}

func TestRestartOntoAProgramThatFails(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", "echo shown; cat")
	r.Wait(pane, "--text", "shown")
	server, pid := r.Status().PID, r.Pane(pane).PID
	for program, complaint := range map[string]string{
		r.Dir + "/missing":                 "no such file",
		r.Write("junk", "\x7fELF"):         "format",
		r.Write("quiet", "#!/bin/sh\n:\n"): "did not say",
		r.Write("broken", "#!/bin/sh\necho 'mytty: no libc' >&2; exit 1\n"): "no libc",
	} {
		check.Eventually(t, func() error { // a script is busy while another test forks
			return check.Matches(fmt.Sprint(r.Client().RestartServer(t.Context(), program)), "^spawn-failed: .*the old server serves on: .*"+complaint)
		})
		check.Equal(t, r.Status().PID, server)
	}

	// This one fails only once the old server has gone, so another like that is started.
	late := r.Write("late", "#!/bin/sh\ncase $* in *--rehearse*) exec mytty \"$@\";; esac\nexit 1\n")
	check.Eventually(t, func() error { return r.Client().RestartServer(t.Context(), late) })
	check.Match(t, r.Status().Warning, "late could not take over")
	check.Equal(t, []any{r.Pane(pane).PID, r.Read(pane)}, []any{pid, "shown"})
}

func TestAServerWhoseProgramWasDeletedIsStillReplaced(t *testing.T) {
	t.Parallel()
	if !rig.Exists("/proc/self/exe") {
		t.Skip("only Linux can run a deleted program")
	}
	r := rig.New(t)
	program := r.StartOwnCopy()
	pid := r.Pane(r.Open()).PID
	rig.Must(t, os.Remove(program))
	for range 2 {
		r.KillServer()
		check.Equal(t, listPanes(r)[0].PID, pid)
	}
}

func TestRestartKeepsQueuedInput(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rig.Must(t, syscall.Mkfifo(r.Dir+"/go", 0o600))
	const size = 200_000 // far more than a terminal holds
	pane := r.Open("--", "sh", "-c", fmt.Sprintf("stty raw -echo; printf ready; cat go; head -c %d > typed", size+2))
	term := attachTUI(r, 80, 24)
	term.Expect("ready")
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		fmt.Fprintf(&text, "%09d ", n)
	}
	term.Type("\x1b[200~" + text.String() + "\x1b[201~<\x02,marker\r")
	check.Eventually(t, func() error { return check.Same(r.Pane(pane).TabTitle, "marker") })

	runMytty(r, "server", "restart")
	term.Type(">")
	rig.Must(t, os.WriteFile(r.Dir+"/go", nil, 0o600))
	r.Wait(pane, "--until", "exit")
	check.Equal(t, string(fileIn(r, "typed")) == text.String()+"<>", true)
}

func TestRestartFromOneOfItsOwnPanes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane, before := r.Open(), r.Status().PID
	r.Ctl("send", pane, "mytty server restart; echo status $?; mytty server restart --layout-only; echo status $?", "--enter")
	r.Wait(pane, "--text", `^status 0\n.*would end the pane that it runs in.*\nstatus 1$`)
	check.Equal(t, r.Status().PID == before, false)
}
