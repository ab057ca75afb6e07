package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// lasting returns the list without what a new shell changes.
func lasting(r *rig.Rig) []ctl.Pane {
	panes := listPanes(r)
	for i := range panes {
		p := &panes[i]
		p.PID, p.Command, p.Title, p.TabTitle, p.ExitCode = 0, "", "", "", nil
		p.Activity = ""
	}
	return panes
}

func cursor(r *rig.Rig) uint64 { return rig.Reply[ctl.Events](r, "events").LatestSequence }

func TestLayoutComesBackAfterAKill(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	deep, gone := filepath.Dir(r.Write("深い dir/file", "")), filepath.Dir(r.Write("gone/file", ""))
	first := r.Open("--name", "編集", "--env", "TOKEN=classified", "--command", "echo on-the-screen; echo >> runs")
	r.Ctl("split", first, "right", "--size", "50x7", "--", "cat")
	r.Ctl("split", first, "down", "--name", "below")
	r.Ctl("park", r.Open("--cwd", gone))
	r.Ctl("focus", "below")
	r.Ctl("send", "below", "cd 深*", "--enter")
	r.Wait(first, "--until", "exit")
	check.Eventually(t, func() error {
		return check.Same(r.Pane(r.Wait("below", "--text", `\$`).Content.PaneID).WorkingDirectory, deep)
	})
	want := lasting(r)
	r.Ctl("session", "exec", "repl", "-c", "cat", "--timeout", "0")
	r.Open("--kill-after", "600", "--", "cat")
	file := r.AwaitSaved("深い")
	check.Equal(t, strings.Contains(file, "classified") || strings.Contains(file, "on-the-screen"), false)
	info, err := os.Stat(r.SavedPath())
	rig.Must(t, err)
	check.Equal(t, info.Mode().Perm(), 0o600)

	r.EndServer(syscall.SIGKILL)
	rig.Must(t, os.RemoveAll(gone))
	want[3].WorkingDirectory = r.Home
	check.Equal(t, r.Run("mytty", "server", "start"), rig.Result{})
	check.Equal(t, lasting(r), want)
	r.Ctl("send", "編集", `echo "[$MYTTY_SURFACE_ID $TOKEN $(wc -l < runs | tr -d ' ')]"`, "--enter")
	r.Wait(first, "--text", `^\[`+first+`  1\]$`)
	r.Fails(ctl.AlreadyParked, "park", want[3].PaneID)

	runMytty(r, "server", "stop")
	runMytty(r, "server", "start")
	check.Equal(t, len(listPanes(r)), 0)
}

func TestTUIShowsTheRestoredWorkspace(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	term := attachTUI(r, 80, 24)
	term.Type("\x02%\x02H\x02\"\x02z\x02,\x15work\r")
	r.AwaitSaved(`"name":"work"`)
	r.EndServer(syscall.SIGKILL)
	term.Expect("lost the connection")

	term = attachTUI(r, 80, 24)
	term.Expect(`0:work Z`)
	term.Press("ctrl+b", "z")
	expectArrangement(r, "36x21 40x10 40x9*")
}

func TestShutdownDoesNotEraseTheWorkspace(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		r := rig.New(t)
		r.Ctl("split", r.Open(), "right")
		exits := r.Open()
		r.Ctl("send", exits, "exit 0", "--enter")
		r.Wait(exits, "--until", "exit")
		check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 2) })
		want := lasting(r)
		// The shells may get the signal first.
		for _, p := range listPanes(r) {
			rig.Must(t, syscall.Kill(p.PID, syscall.SIGHUP))
		}
		check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 0) })
		r.EndServer(signal)
		runMytty(r, "server", "start")
		check.Equal(t, lasting(r), want)
	}
}

func TestSequenceNumbersNeverGoBack(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var seen uint64
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM, 0, syscall.SIGKILL} {
		r.Open("--", "cat")
		news := rig.Reply[ctl.Events](r, "events", "--all", "--after", fmt.Sprint(seen), "--timeout", "0")
		if len(news.Records) != 1 || news.Records[0].Sequence <= seen || news.Gap != (seen > 0) {
			t.Fatalf("after %d came %+v", seen, news)
		}
		// No time is left for a save.
		if seen = cursor(r); signal == 0 {
			runMytty(r, "server", "stop")
		} else {
			r.EndServer(signal)
		}
	}
}

// startOn starts a server on a saved file, and returns what that printed.
func startOn(r *rig.Rig, content string) string {
	r.T.Helper()
	runMytty(r, "server", "start")
	runMytty(r, "server", "stop")
	rig.Must(r.T, os.WriteFile(r.SavedPath(), []byte(content), 0o600))
	res := r.Run("mytty", "server", "start")
	check.Equal(r.T, res.Code, 0)
	return res.Stderr
}

func version1(t *testing.T) string {
	data, err := os.ReadFile("testdata/workspace-v1.json")
	rig.Must(t, err)
	return string(data)
}

func TestVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, startOn(r, "\ufeff"+strings.ReplaceAll(version1(t), "\n", "\r\n")), "")
	var got []string
	for _, p := range listPanes(r) {
		got = append(got, fmt.Sprint(p.PaneID[:2], " ", p.TabID[:2], " ", p.Title, " ", p.WorkingDirectory, " ", p.Cols, "x", p.Rows, " ", p.IsActive))
	}
	check.Equal(t, got, []string{"A1 B1 parked / 200x50 false", "A2 B2 リード /usr 28x38 false", "A3 B2 review /usr/bin 118x38 true", "A4 B2 pinned / 80x24 false"})
	check.Equal(t, cursor(r) > 1042, true)

	done := rig.Reply[ctl.AgentResult](r, "agent", "result", "review")
	check.Equal(t, [3]string{string(done.Job.State), done.Result.Text, done.Content.Text}, [3]string{"succeeded", "問題なし\n2 files", "問題なし\n2 files"})
	cut := rig.Reply[ctl.AgentResult](r, "agent", "result", "C2000000-0000-4000-8000-000000000000").Job
	check.Equal(t, [3]string{string(cut.State), *cut.SessionID, cut.Worktree}, [3]string{"disconnected", "s-2", "/usr"})
}

func TestDamagedFileIsSetAside(t *testing.T) {
	t.Parallel()
	whole := version1(t)
	for _, content := range []string{
		"", "\x00\x00\x00", whole[:len(whole)/2], "[]", "{}", `{"version":1,"tabs":[{"id":"T"}]}`,
		strings.Replace(whole, `"id": "A4`, `"id": "A2`, 1), strings.Replace(whole, `"ratio": 0.25`, `"ratio": -3`, 1),
	} {
		r := rig.New(t)
		check.Match(t, startOn(r, content), `^mytty: the saved workspace is damaged \(.+\); the file is kept as `)
		aside, _ := filepath.Glob(r.SavedPath() + ".*.damaged")
		check.Equal(t, r.Run("cat", aside[0]).Stdout, content)
		r.AwaitSaved(r.Open())
	}
}

func TestNewerFileIsLeftUntouched(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const newer = `{"version":2,"tabs":{"laid":"out otherwise"}}`
	check.Match(t, startOn(r, newer), "from a newer mytty.*will not be saved")
	r.Open()
	cursor(r)
	startTUI(r, 200, 24).Expect("from a newer mytty")
	runMytty(r, "server", "stop")
	check.Equal(t, r.Run("cat", r.SavedPath()).Stdout, newer)
}
