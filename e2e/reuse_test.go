package e2e

import (
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestANameNeverStandsForAnEarlierPane(t *testing.T) {
	t.Parallel()
	for name, since := range map[string]string{
		"closed":         "new-tab --name build -- false; wait build --until exit; close-pane build",
		"renamed away":   "new-tab --name build -- false; rename build other",
		"renamed to it":  "new-tab --name other -- false; rename other build; close-pane build",
		"a session":      "session exec build -c false; close-pane build",
		"could not open": "new-tab --name build -- no-such-program",
		"a bad folder":   "new-tab --name build --cwd missing",
		"a bad anchor":   "split missing --name build",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			first := r.Open("--name", "build")
			r.Ctl("send", "build", "exit 0", "--enter")
			check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 0) })
			check.Equal(t, exitOf(r, "build"), 0)
			for line := range strings.SplitSeq(since, ";") {
				r.Run("mytty-ctl", strings.Fields(line)...)
			}
			r.Fails(ctl.PaneNotFound, "wait", "build", "--until", "exit")
			check.Equal(t, exitOf(r, first), 0)
		})
	}
}

func TestKillAfterIsTheCommandsAlone(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--kill-after", "2", "--command", "true")
	check.Equal(t, exitOf(r, pane), 0)
	shell := r.Pane(pane).PID
	// A later limit that runs out shows that the first one has passed.
	check.Equal(t, exitOf(r, r.Open("--kill-after", "2.2", "--", "cat")), 137)
	check.Equal(t, check.Alive(shell), true)
	r.AwaitSaved(pane)
	r.Ctl("send", pane, "exit", "--enter")
	check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 1) })
}

func TestRacingForANameRunsOneProgram(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("session", "start")
	var racers sync.WaitGroup
	for range 16 {
		racers.Go(func() {
			_, _ = r.Client().NewTab(t.Context(), ctl.Start{Name: "once", Argv: []string{"sh", "-c", "echo ran >> runs"}})
		})
	}
	racers.Wait()
	check.Equal(t, exitOf(r, "once"), 0)
	check.Equal(t, r.Run("cat", "runs").Stdout, "ran\n")
}

func TestANewProgramFindsItsOwnPaneAtOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("session", "start")
	panes := make([]ctl.NewPane, 40)
	var racers sync.WaitGroup
	for i := range panes {
		racers.Go(func() {
			panes[i], _ = r.Client().NewTab(t.Context(), ctl.Start{Argv: []string{"mytty-ctl", "status", "up"}})
		})
	}
	racers.Wait()
	for _, p := range panes {
		check.Equal(t, exitOf(r, p.PaneID), 0)
	}
}
