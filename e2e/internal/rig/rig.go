// Package rig runs the real binaries for a test, with a socket, a home and
// XDG folders of its own and an environment built from nothing.
package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Bin is the folder that holds mytty and mytty-ctl, once Main has begun.
var Bin = os.Getenv("MYTTY_TEST_BIN")

// Main is a TestMain that builds the binaries, and any other packages named, unless MYTTY_TEST_BIN has them.
// Under go test -race, they get the race detector too.
func Main(m *testing.M, packages ...string) int {
	if Bin == "" {
		var err error
		if Bin, err = os.MkdirTemp("", "mytty-bin"); err == nil {
			defer os.RemoveAll(Bin)
			build := exec.Command("go", append([]string{"build", fmt.Sprint("-race=", hasRaceDetector()), "-o", Bin + "/", "github.com/mytty-go/mytty/cmd/..."}, packages...)...)
			build.Stderr = os.Stderr
			err = build.Run()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "cannot build the binaries:", err)
			return 1
		}
	}
	return m.Run()
}

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Rig is one test's world. No server runs until a command starts one.
type Rig struct {
	T      testing.TB
	Home   string
	Dir    string // where commands run
	Socket string
	Env    []string // append to it before the command that should see more
}

// New returns a rig whose server is stopped, and whose files are removed, when the test ends.
func New(t testing.TB) *Rig {
	t.Helper()
	// t.TempDir is too long for a socket on macOS.
	root, err := os.MkdirTemp("/tmp", "mytty")
	Must(t, err)
	root, err = filepath.EvalSymlinks(root)
	Must(t, err)
	r := &Rig{T: t, Home: filepath.Join(root, "home"), Dir: filepath.Join(root, "work"), Socket: filepath.Join(root, "s.sock")}
	r.Env = []string{
		"HOME=" + r.Home, "MYTTY_CONTROL_SOCKET=" + r.Socket, "PATH=" + Bin + ":" + os.Getenv("PATH"),
		"XDG_CONFIG_HOME=" + r.Home + "/.config", "XDG_DATA_HOME=" + r.Home + "/.local/share",
		"XDG_STATE_HOME=" + r.Home + "/.local/state", "XDG_RUNTIME_DIR=" + root, "SHELL=" + Need(t, "bash"),
		// A report on stderr would be lost from a TUI, or from a client in a pane.
		"GORACE=atexit_sleep_ms=0 log_path=" + root + "/race",
	}
	Must(t, os.Mkdir(r.Dir, 0o700))
	r.Write(filepath.Join(r.Home, ".bashrc"), "PS1='$ '\n")
	t.Cleanup(func() {
		if res := r.Run("mytty", "server", "stop"); res.Code != 0 {
			t.Errorf("server stop: %s", res.Stderr)
		}
		logs, _ := filepath.Glob(r.Home + "/.local/state/mytty/*/server.log")
		for _, path := range logs {
			if log, _ := os.ReadFile(path); bytes.Contains(log, []byte("panic")) || bytes.Contains(log, []byte("DATA RACE")) {
				t.Errorf("the server's log shows a bug:\n%s", log)
			}
		}
		races, _ := filepath.Glob(root + "/race.*")
		for _, path := range races {
			report, _ := os.ReadFile(path)
			t.Errorf("a program had a data race:\n%s", report)
		}
		Must(t, os.RemoveAll(root))
	})
	return r
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Need returns a program's path. Without it the test is skipped, except in CI, which installs them all.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("MYTTY_TEST_ALL") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// Write makes an executable file, at a path taken from Dir if it is relative, and returns that path.
func (r *Rig) Write(path, content string) string {
	r.T.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Dir, path)
	}
	Must(r.T, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(r.T, os.WriteFile(path, []byte(content), 0o700))
	return path
}

// Exists reports whether there is anything at a path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// From returns the same world, whose commands run as if in a pane.
func (r *Rig) From(pane string) *Rig {
	inside := *r
	inside.Env = append(slices.Clone(r.Env), "MYTTY_SURFACE_ID="+pane)
	return &inside
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

const commandLimit = 150 * time.Second

// Command returns a command set to run in the rig. Our own programs come from Bin.
func (r *Rig) Command(program string, args ...string) *exec.Cmd {
	if strings.HasPrefix(program, "mytty") {
		program = filepath.Join(Bin, program)
	}
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	r.T.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = r.Dir, slices.Clone(r.Env), 20*time.Second
	return cmd
}

// Run runs a program to its end. It may be called from any goroutine.
func (r *Rig) Run(program string, args ...string) Result { return Finish(r.Command(program, args...)) }

// Finish runs cmd to its end. One that cannot start has code -1.
func Finish(cmd *exec.Cmd) Result {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return Result{stdout.String(), stderr.String() + err.Error(), -1}
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Ctl runs mytty-ctl, which must succeed, and returns its output.
func (r *Rig) Ctl(args ...string) string {
	r.T.Helper()
	res := r.Run("mytty-ctl", args...)
	if res.Code != 0 {
		r.T.Fatalf("mytty-ctl %.300q exited %d: %s%s", args, res.Code, res.Stdout, res.Stderr)
	}
	return res.Stdout
}

// Reply runs mytty-ctl, which must succeed, and decodes its line.
func Reply[T any](r *Rig, args ...string) (reply T) {
	r.T.Helper()
	Must(r.T, json.Unmarshal([]byte(r.Ctl(args...)), &reply))
	return reply
}

// Fails runs mytty-ctl, which must fail with code, and returns the message.
func (r *Rig) Fails(code ctl.Code, args ...string) string {
	r.T.Helper()
	res := r.Run("mytty-ctl", args...)
	message, ok := strings.CutPrefix(res.Stderr, "mytty-ctl: "+string(code)+": ")
	if !ok || res.Code != 1 || res.Stdout != "" {
		r.T.Fatalf("mytty-ctl %.300q: want %s, got exit %d: %s%s", args, code, res.Code, res.Stdout, res.Stderr)
	}
	return strings.TrimSpace(message)
}

// Client returns a Go client of the rig's server, with the rig's environment.
func (r *Rig) Client() *ctl.Client {
	return &ctl.Client{Socket: r.Socket, Caller: ctl.Caller{Directory: r.Dir, Env: r.Env}}
}

// Open runs new-tab and returns the pane's id.
func (r *Rig) Open(args ...string) string {
	r.T.Helper()
	return Reply[ctl.NewPane](r, append([]string{"new-tab"}, args...)...).PaneID
}

// Read returns a pane's text.
func (r *Rig) Read(pane string, flags ...string) string {
	r.T.Helper()
	return Reply[ctl.ReadReply](r, append([]string{"read", pane}, flags...)...).Content.Text
}

// Wait runs wait, which must not time out.
func (r *Rig) Wait(pane string, condition ...string) ctl.WaitResult {
	r.T.Helper()
	result := Reply[ctl.WaitResult](r, append([]string{"wait", pane, "--timeout-seconds", "30"}, condition...)...)
	if result.TimedOut {
		r.T.Fatalf("wait %q timed out on this screen:\n%s", condition, result.Content.Text)
	}
	return result
}

// Pane returns a pane's entry in the list.
func (r *Rig) Pane(id string) ctl.Pane {
	r.T.Helper()
	panes := Reply[ctl.List](r, "list").Panes
	i := slices.IndexFunc(panes, func(p ctl.Pane) bool { return p.PaneID == id })
	if i < 0 {
		r.T.Fatalf("pane %s is not listed in %+v", id, panes)
	}
	return panes[i]
}
