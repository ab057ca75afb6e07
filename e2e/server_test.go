package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func serverStatus(r *rig.Rig, flags ...string) (status ctl.ServerStatus) {
	r.T.Helper()
	rig.Must(r.T, json.Unmarshal([]byte(runMytty(r, append(flags, "server", "status")...)), &status))
	return status
}

// runMytty runs mytty, which must succeed.
func runMytty(r *rig.Rig, args ...string) string {
	r.T.Helper()
	res := r.Run("mytty", args...)
	if res.Code != 0 {
		r.T.Fatalf("mytty %q: %+v", args, res)
	}
	return res.Stdout
}

func listPanes(r *rig.Rig) []ctl.Pane {
	r.T.Helper()
	return rig.Reply[ctl.List](r, "list").Panes
}

func TestServerStartStatusStop(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, r.Run("mytty", "server", "status").Code, 1)
	runMytty(r, "server", "start")
	status := serverStatus(r)
	check.Equal(t, status, ctl.ServerStatus{PID: status.PID, KeeperPID: status.KeeperPID, Version: ctl.Version, Protocol: ctl.Protocol, Socket: r.Socket})
	check.Equal(t, r.Ctl("list"), `{"type":"list","panes":[]}`+"\n")
	info, err := os.Stat(r.Socket)
	rig.Must(t, err)
	check.Equal(t, info.Mode().Perm(), 0o600)

	runMytty(r, "server", "start")
	check.Equal(t, serverStatus(r).PID, status.PID)

	stubborn := r.Open("--", "sh", "-c", "trap '' HUP; echo ready; exec sleep 600")
	r.Wait(stubborn, "--text", "ready")
	pid := r.Pane(stubborn).PID
	runMytty(r, "server", "stop")
	check.Equal(t, check.Alive(pid), false)
	r.Fails(ctl.ServerNotRunning, "list")
	_, err = os.Stat(r.Socket)
	check.Equal(t, os.IsNotExist(err), true)
	check.Eventually(t, func() error { return check.Same(check.Alive(status.PID), false) })
	check.Eventually(t, func() error { return check.Same(status.KeeperPID > 0 && !check.Alive(status.KeeperPID), true) })
}

func TestServerRunStaysInTheForegroundUntilSignalled(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	server := r.Command("mytty", "server", "run")
	rig.Must(t, server.Start())
	check.Eventually(t, func() error { return check.Same(r.Run("mytty", "server", "status").Code, 0) })
	check.Equal(t, serverStatus(r).PID, server.Process.Pid)

	second := r.Run("mytty", "server", "run")
	check.Equal(t, second.Code, 1)
	check.Match(t, second.Stderr, "already running")

	pid := r.Pane(r.Open("--", "cat")).PID
	rig.Must(t, server.Process.Signal(syscall.SIGTERM))
	rig.Must(t, server.Wait())
	check.Equal(t, check.Alive(pid), false)
}

func TestTwentyClientsStartOneServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var clients sync.WaitGroup
	for range 20 {
		clients.Go(func() {
			if res := r.Run("mytty-ctl", "new-tab", "--", "cat"); res.Code != 0 {
				t.Errorf("new-tab: %+v", res)
			}
		})
	}
	clients.Wait()
	check.Equal(t, serverStatus(r).Panes, 20)
	check.Eventually(t, func() error {
		return check.Same(strings.Count(r.Run("ps", "-Aww", "-o", "args").Stdout, r.Socket+" server run"), 1)
	})
}

func TestStaleSocketIsCleared(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	runMytty(r, "server", "start")
	r.EndServer(syscall.SIGKILL)
	check.Eventually(t, func() error { return check.Matches(r.Run("mytty-ctl", "list").Stderr, "server-not-running: no server") })
	_, err := os.Stat(r.Socket)
	rig.Must(t, err)
	r.Open("--", "cat")
	check.Equal(t, serverStatus(r).Panes, 1)
}

func TestServerSparesWhatIsInItsPlace(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	file := r.Write("notes", "precious")
	check.Match(t, r.Fails(ctl.ServerNotRunning, "--socket", file, "new-tab"), "not a socket")
	kept, err := os.ReadFile(file)
	rig.Must(t, err)
	check.Equal(t, string(kept), "precious")

	other, err := net.Listen("unix", filepath.Join(r.Dir, "other.sock"))
	rig.Must(t, err)
	t.Cleanup(func() { _ = other.Close() })
	check.Match(t, r.Run("mytty", "--socket", other.Addr().String(), "server", "run").Stderr, "already running")

	check.Match(t, r.Fails(ctl.InvalidRequest, "--socket", filepath.Join(r.Dir, strings.Repeat("s", 120)), "new-tab"), "too long")
}

func TestOnlyOpeningATabStartsTheServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, command := range []string{
		"list", "split p", "send p x", "send-key p up", "read p", "wait p --until exit", "resize p 9x9", "signal p INT",
		"rename p q", "focus p", "park p", "close-pane p", "status x --pane p", "events",
	} {
		check.Match(t, r.Fails(ctl.ServerNotRunning, strings.Fields(command)...), "mytty server start")
	}
}

func TestSocketIsChosenByFlagThenVariableThenFolder(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	root, env := filepath.Dir(r.Socket), r.Env
	serves := func(socket string, flags ...string) {
		t.Helper()
		runMytty(r, append(flags, "server", "start")...)
		defer runMytty(r, append(flags, "server", "stop")...)
		check.Equal(t, serverStatus(r, flags...).Socket, socket)
	}
	serves(filepath.Join(r.Dir, "flag.sock"), "--socket", "flag.sock")
	serves(r.Socket)
	r.Env = append(r.Env, "MYTTY_CONTROL_SOCKET=", "TMPDIR="+root)
	serves(root + "/mytty/default.sock")
	r.Env = append(r.Env, "XDG_RUNTIME_DIR=")
	private := fmt.Sprintf("%s/mytty-%d", root, os.Getuid())
	serves(private + "/default.sock")
	r.Env = env

	info, err := os.Stat(private)
	rig.Must(t, err)
	check.Equal(t, info.Mode().Perm(), 0o700)
	states, err := os.ReadDir(r.Home + "/.local/state/mytty")
	rig.Must(t, err)
	check.Equal(t, len(states), 4)
}

// A shell ignores the job control signals in $(...), which is where scripts start the server.
func TestPanesInheritNoIgnoredSignals(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, r.Run("sh", "-c", "trap '' HUP INT QUIT PIPE TERM TSTP TTIN TTOU USR1; mytty server start"), rig.Result{})
	// Bash lists as traps the signals that were ignored when it started.
	pane := r.Open("--", "bash", "-c", "trap; echo end")
	check.Equal(t, r.Wait(pane, "--until", "exit").Content.Text, "end")
}

func TestServerOutlivesThePaneThatStartedIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	inner := filepath.Join(r.Dir, "inner.sock")
	t.Cleanup(func() { runMytty(r, "--socket", inner, "server", "stop") })
	pane := r.Open("--command", "mytty --socket inner.sock server start")
	r.Wait(pane, "--until", "exit")
	r.Ctl("close-pane", pane)
	check.Equal(t, serverStatus(r, "--socket", inner).Socket, inner)
}
