package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// repeating opens a pane that prints the same again and again, in one write each time. So a wait starts before one of them.
func repeating(r *rig.Rig, output string) string {
	file := r.Write(fmt.Sprint("output", len(listed(r))), output)
	return r.Open("--size", "40x8", "--", "sh", "-c", `while :; do cat "$0"; sleep 0.05; done`, file)
}

func listed(r *rig.Rig) []os.DirEntry {
	entries, err := os.ReadDir(r.Dir)
	rig.Must(r.T, err)
	return entries
}

func TestWaitSeesTextThatDoesNotStay(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("more\n", 100)
	for name, output := range map[string]string{
		"scrolled":                    "READY 42\n" + filler,
		"wrapped":                     strings.Repeat("-", 37) + "READY 42\n" + filler,
		"drawn over":                  "READY 42\rsomething else\n",
		"erased":                      "READY 42\n\x1b[A\x1b[2K",
		"cleared":                     "\x1b[1mREADY\x1b[m 42\x1b[H\x1b[2J\x1b[3J",
		"on the alternate screen":     "\x1b[?1049hREADY 42\x1b[?1049l",
		"scrolled off that":           "\x1b[?1049hREADY 42\n" + filler + "\x1b[?1049l",
		"in a frame that is replaced": "\x1b[?2026h\x1b[HREADY 42\x1b[5H\x1b[?2026l\x1b[?2026h\x1b[2J\x1b[?2026l",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			pane := repeating(r, output)
			result := r.Wait(pane, "--text", `READY (\d+)$`)
			check.Equal(t, []any{result.Reason, *result.Match}, []any{"matched", ctl.Match{Text: "READY 42", Groups: []string{"42"}}})
			r.Ctl("expect", pane, "--text", "READY 42", "--timeout", "30")
		})
	}
}

func TestWaitsSeeEveryByteOfAFlood(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	// Either half is more than the log holds.
	const flood = "yes " + "0123456789012345678901234567890123456789012345678901234567890123456789 | head -c 18000000"
	const script = "read x; " + flood + "; echo; echo MARK; echo two; " + flood + "; read x"
	turn(r, "timeout", "exec", "s", "-c", script, "--timeout", "0")
	wait := r.Background("mytty-ctl", "wait", "s", "--text", `MARK\ntwo`)
	awaitConnections(r, r.Status().PID, 1)
	check.Equal(t, len(turn(r, "matched", "send", "s", "", "-t", "MARK", "--max-bytes", "300", "--timeout", "120").Output) <= 300, true)
	check.Match(t, wait().Stdout, `"reason":"matched"`)
}

func TestWaitSaysWhyItEnded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "old [x] error\r\n", "new-tab")
	ends := func(pane, reason string, flags ...string) ctl.WaitResult {
		t.Helper()
		result := rig.Reply[ctl.WaitResult](r, append([]string{"wait", pane}, flags...)...)
		check.Equal(t, []any{result.Reason, result.TimedOut}, []any{reason, reason == "timeout"})
		return result
	}
	ends(p.ID, "matched", "--literal", "--text", "[x]")
	ends(p.ID, "timeout", "--new", "--text", "old", "--timeout", "0.1")
	ends(p.ID, "timeout", "--until", "prompt", "--timeout", "0.1")
	ends(p.ID, "matched", "--text", "old", "--fail-text", "error")
	check.Equal(t, ends(p.ID, "fail-text", "--text", "error", "--fail-text", `\[(.)\]`).Match.Groups, []string{"x"})
	ends(p.ID, "fail-text", "--until", "exit", "--fail-text", "error")
	ends(p.ID, "fail-text", "--port", "1", "--fail-text", "error")
	ends(repeating(r, "\ragain"), "matched", "--new", "--text", "again")

	crash := r.Open("--command", "echo Traceback; exit 3")
	check.Equal(t, ends(crash, "exited", "--text", "never", "--or-exit").ExitCode, new(3))
	ends(crash, "exited", "--port", "1", "--or-exit")
	ends(crash, "matched", "--text", "Traceback", "--or-exit")
	ends(crash, "fail-text", "--until", "exit", "--fail-text", "Traceback")

	rig.Must(t, syscall.Mkfifo(r.Dir+"/go", 0o600))
	r.Ctl("run", crash, "cat go; (exit 4)", "--timeout", "0")
	ends(crash, "timeout", "--text", "never", "--or-exit", "--timeout", "0.1")
	rig.Must(t, os.WriteFile(r.Dir+"/go", nil, 0o600))
	check.Equal(t, ends(crash, "exited", "--text", "never", "--or-exit").ExitCode, new(4))
	shell := r.Open()
	r.Ctl("send", shell, "exit 5", "--enter")
	check.Equal(t, ends(shell, "exited", "--text", "never", "--or-exit").ExitCode, new(5))

	for _, wrong := range [][]string{{"--port", "70000"}, {"--new", "--gone", "x"}, {"--fail-text", "x"}, {"--port", "1", "--text", "x"}} {
		r.Fails(ctl.InvalidRequest, append([]string{"wait", p.ID}, wrong...)...)
	}
}

func TestPatternsTakeOtherLanguagesEscapes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, `日本 😀 \Z`+"\r\nend", "new-tab")
	for _, pattern := range []string{`\u65e5\u672C`, `[\u4e00-\u9fff]{2} \ud83d\ude00`, `\U0001F600`, `end\Z`, `\\Z$`, `\Q\Z\E`} {
		r.Wait(p.ID, "--text", pattern)
	}
	check.Match(t, r.Fails(ctl.InvalidPattern, "wait", p.ID, "--text", `(?<=a)b`), "look-around")
}

func TestReadGivesContext(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, numberedLines(12), "new-tab")
	check.Equal(t, r.Read(p.ID, "--grep", "e (0|2|11)$", "--context", "1"), "line 0\nline 1\nline 2\nline 3\n--\nline 10\nline 11")
	r.Fails(ctl.InvalidRequest, "read", p.ID, "--context", "1")
}

func TestEveryWaitTakesBothTimeoutFlags(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, command := range []string{"wait", "expect", "run", "events", "agent wait", "session exec", "session send", "session wait"} {
		check.Match(t, r.Ctl(append(strings.Fields(command), "--help")...), `--timeout SECONDS(?s).*--timeout-seconds SECONDS`)
	}
	turn(r, "timeout", "exec", "s", "-c", "cat", "--timeout-seconds", "0")
	wantOutput(t, turn(r, "matched", "send", "s", "echo hi", "--timeout-seconds", "30", "--enter", "-t", "\n"), "echo hi\n")
}
