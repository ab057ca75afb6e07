package e2e

import (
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

func TestAServerThatLostItsSocketIsStillReached(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Socket = filepath.Join(r.Dir, "run", "mytty", "s.sock")
	r.Env = append(r.Env, "MYTTY_CONTROL_SOCKET="+r.Socket)
	pane := r.Open()
	server, shell := r.Status().PID, r.Pane(pane).PID
	for _, doomed := range []string{r.Socket, r.Socket + ".lock", filepath.Join(r.Dir, "run")} {
		for _, command := range [][]string{{"mytty-ctl", "list"}, {"mytty", "server", "start"}, {"mytty", "server", "status"}} {
			rig.Must(t, os.RemoveAll(doomed))
			check.Equal(t, r.Run(command[0], command[1:]...).Code, 0)
			check.Equal(t, []int{r.Status().PID, r.Pane(pane).PID}, []int{server, shell})
		}
	}
	rig.Must(t, os.RemoveAll(filepath.Dir(r.Socket)))
	check.Match(t, r.Run("mytty", "server", "run").Stderr, "already")
	rig.Must(t, os.RemoveAll(filepath.Dir(r.Socket)))
	check.Match(t, r.Run("mytty", "doctor").Stdout, "^ok .*server")

	rig.Must(t, os.RemoveAll(filepath.Dir(r.Socket)))
	rig.Must(t, syscall.Kill(server, syscall.SIGKILL))
	check.Eventually(t, func() error { return check.Same(check.Alive(server), false) })
	check.Equal(t, r.Pane(pane).PID, shell)

	rig.Must(t, os.Remove(r.Socket))
	runMytty(r, "server", "stop")
	check.Equal(t, check.Alive(shell), false)
}

func TestAServerUnlinksOnlyItsOwnSocket(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	runMytty(r, "server", "start")
	status := r.Status()
	rig.Must(t, os.Remove(r.Socket))
	r.Write(r.Socket, "someone else's")
	rig.Must(t, syscall.Kill(status.PID, syscall.SIGTERM))
	check.Eventually(t, func() error { return check.Same(check.Alive(status.PID), false) })
	rig.Must(t, os.Remove(r.Socket))
}

func TestOpeningAPaneAsTheServerStops(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for range 10 {
		runMytty(r, "server", "start")
		var racers sync.WaitGroup
		for _, command := range []string{"mytty-ctl new-tab", "mytty server stop", "mytty-ctl new-tab", "mytty-ctl new-tab"} {
			racers.Go(func() {
				words := strings.Fields(command)
				result := r.Run(words[0], words[1:]...)
				if result.Code != 0 && !strings.Contains(result.Stderr, string(ctl.ServerNotRunning)) {
					t.Errorf("%s: %+v", command, result)
				}
			})
		}
		racers.Wait()
		runMytty(r, "server", "stop")
	}
}
