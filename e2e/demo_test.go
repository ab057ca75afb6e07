package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestDemoShowsAWaitingWorkerAndLeavesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	script, err := filepath.Abs("../docs/demo/run.sh")
	rig.Must(t, err)
	term := ptytest.Start(t, []string{script}, ptytest.Options{Cols: 140, Rows: 38, Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: time.Minute})
	for _, text := range []string{"STAND-IN", "Allow this command", "翻訳完了", `\d+ inputs`, "基盤@tokyo-region"} {
		term.Expect(text)
	}

	// The script works in a folder beside its socket.
	outer, err := term.Client.List(t.Context())
	rig.Must(t, err)
	scratch := filepath.Dir(outer[0].WorkingDirectory)
	socket := "--socket=" + filepath.Join(scratch, "demo.sock")
	server, err := (&ctl.Client{Socket: filepath.Join(scratch, "demo.sock")}).ServerStatus(t.Context())
	rig.Must(t, err)
	states, pids := map[string]ctl.State{}, []int{server.PID}
	for _, p := range rig.Reply[ctl.List](r, socket, "list").Panes {
		states[p.Title], pids = p.AgentState, append(pids, p.PID)
	}
	check.Equal(t, states, map[string]ctl.State{
		"lead": ctl.Running, "tests": ctl.Running, "docs": ctl.Succeeded, "migrate": ctl.WaitingApproval, "deploy": ctl.WaitingApproval,
	})

	r.Ctl(socket, "agent", "deny", "migrate")
	term.Expect("migrate: disconnected")
	r.Ctl(socket, "agent", "send", "migrate", "again", "--enter")
	r.Ctl(socket, "agent", "wait", "migrate", "--until", "attention")
	r.Ctl(socket, "agent", "approve", "migrate")
	term.Expect("Approved")

	term.Press("ctrl+b", "d")
	check.Equal(t, term.WaitExit(), 0)
	for _, pid := range pids {
		check.Eventually(t, func() error { return check.Same(check.Alive(pid), false) })
	}
	for _, path := range []string{scratch, r.Socket, r.Home + "/.config", r.Home + "/.local"} {
		if _, err := os.Lstat(path); err == nil {
			t.Errorf("the demo left %s", path)
		}
	}
}
