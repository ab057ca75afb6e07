//go:build release

package release

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// notAboutTheClient are a release's tests that compare a version number or the guide
// with the release's own, or that take long and test only the server or the TUI.
var notAboutTheClient = []string{
	"TestDist", "TestVersion", "TestDoctor", "TestServerStartStatusStop", "FromAnotherModule",
	"TestNewerClientMeetsOlderServer", "TestSkillsAreWrittenOnlyOnRequest",
	"TestDemo", "TestCompletion", "TestCockpit", "AsInTmux", "TestRandomKeys", "TestSilenceAtLaunch", "AHundredTimes",
}

// progress is what `go test -v` says of tests and packages that go well. It would bury a failure.
var progress = regexp.MustCompile(`(?m)^ *(=== (RUN|PAUSE|CONT)|--- (PASS|SKIP)|PASS$|ok\s|\?\s).*\n`)

// runSuite runs a release's own end-to-end tests on a server and a client from these folders.
func runSuite(t *testing.T, old release, serverBin, clientBin string, leftOut ...string) {
	// Not t.TempDir, since some tests run the programs as another user.
	mixed, err := os.MkdirTemp("", "mytty-mixed")
	rig.Must(t, err)
	defer os.RemoveAll(mixed)
	for name, from := range map[string]string{"mytty": serverBin, "mytty-ctl": clientBin} {
		// A copy, since each program finds the other beside its own real path.
		program, err := os.ReadFile(filepath.Join(from, name))
		rig.Must(t, err)
		rig.Must(t, os.WriteFile(filepath.Join(mixed, name), program, 0o755))
	}
	output, err := run(old.tree, []string{"MYTTY_TEST_BIN=" + mixed},
		"go", "test", "-count=1", "-short", "-v", "-parallel=4", "-skip", strings.Join(append(leftOut, notAboutTheClient...), "|"), "./e2e/...")
	if err != nil {
		t.Fatal(progress.ReplaceAllString(err.Error(), ""))
	}
	passed := strings.Count(output, "\n--- PASS: ")
	if passed < 100 {
		t.Fatalf("only %d tests ran:\n%s", passed, output)
	}
	t.Logf("%d of the release's tests passed", passed)
}

func TestReleasedClientWorksOnTodaysServer(t *testing.T) {
	// The first lists every MCP tool, and today has more. Today's own copy of it still names each of the release's.
	// The second expects a tab's number to change when another closes, which was a fault. Today's copy has all its steps.
	// The third expects no answer when a program asks for the clipboard, which froze Neovim. Today's copy expects an empty one.
	forEachRelease(t, func(t *testing.T, old release) {
		runSuite(t, old, rig.Bin, old.bin, "TestMCPSaysWhichToolsAreHarmless", "TestKeysRearrangePanes", "TestHiddenPaneNotifiesOnceAndCopies")
	})
}

func TestTodaysClientWorksOnAReleasedServer(t *testing.T) {
	// The guide comes from the client, and today's uses requests that a released server lacks.
	// And the server of 06e0218 now and then logs a stray "disconnected" for an agent that was started by hand.
	forEachRelease(t, func(t *testing.T, old release) {
		runSuite(t, old, old.bin, rig.Bin, "TestGuideExamplesRun", "TestAgentsStartedByHandAreTracked")
	})
}

// An upgrade replaces the programs under a server that runs on, with a person's work in it.
func TestTUIAndServerMayDifferInAge(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		for _, bins := range []struct{ server, tui string }{{old.bin, rig.Bin}, {rig.Bin, old.bin}} {
			r := rig.New(t)
			check.Equal(t, r.Run(filepath.Join(bins.server, "mytty"), "server", "start"), rig.Result{})
			term := ptytest.Start(t, []string{filepath.Join(bins.tui, "mytty")},
				ptytest.Options{Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: 30 * time.Second})
			term.Expect(`^ 0`)
			term.Type("\x02%\x02H\x02,作業\recho $((6*7))\r")
			term.Expect(`┃42`)
			term.Expect(`^ 0:作業`)
			panes := rig.Reply[ctl.List](r, "list").Panes
			check.Equal(t, []int{panes[0].Cols, panes[1].Cols}, []int{36, 40})
		}
	})
}

func TestWhatAReleasedServerLacksNamesTheRemedy(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		r := rig.New(t)
		for _, kind := range ctl.RequestKinds() {
			old.do(r, "mytty", "server", "start") // again, if the last request stopped it
			err := r.Client().Call(t.Context(), kind.Request, &json.RawMessage{})
			if err != nil && strings.Contains(err.Error(), "request type") {
				check.Match(t, err.Error(), "^version-mismatch: .*mytty server (stop|restart)")
			}
			old.do(r, "mytty", "server", "stop")
		}

		// A field that it does not know is never passed over in silence.
		old.do(r, "mytty-ctl", "new-tab", "--name", "a", "--", "cat")
		result := r.Run("mytty-ctl", "split", "a", "right", "--percent", "20", "--", "cat")
		panes := rig.Reply[ctl.List](r, "list").Panes
		if result.Code == 0 {
			check.Equal(t, panes[1].Cols, 38)
		} else {
			check.Match(t, result.Stderr, "version-mismatch: .*mytty server (stop|restart)")
			check.Equal(t, len(panes), 1)
		}
	})
}

func TestAReleasedServerIsOfferedTheRestartThatKeepsItsLayout(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		r := rig.New(t)
		old.do(r, "mytty-ctl", "new-tab", "--name", "作業", "--", "cat")
		old.do(r, "mytty-ctl", "split", "作業", "right", "--name", "b")
		before := rig.Reply[ctl.List](r, "list").Panes
		hasKeeper := r.Status().KeeperPID != 0

		result := r.Run("mytty", "server", "restart")
		if !hasKeeper {
			check.Match(t, result.Stderr, "has no keeper.*mytty server restart --layout-only")
			check.Equal(t, result.Code, 1)
			check.Equal(t, check.Alive(before[0].PID), true)
			result = r.Run("mytty", "server", "restart", "--layout-only")
		}
		check.Equal(t, result, rig.Result{})
		check.Equal(t, r.Status().Version, ctl.Version)
		check.Equal(t, r.Status().KeeperPID > 0, true)
		for i, p := range rig.Reply[ctl.List](r, "list").Panes {
			check.Equal(t, []any{p.PaneID, p.Name, p.Cols, p.PID == before[i].PID}, []any{before[i].PaneID, before[i].Name, before[i].Cols, hasKeeper})
		}
		check.Equal(t, r.Status().Panes, 2)
	})
}
