package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestReadSelectsAndFormats(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "one\r\ntwo\r\n\x1b[31mred\x1b[m  \r\n\r\n123456789漢字\r\n", "new-tab", "--size", "10x5")
	check.Equal(t, rig.Reply[ctl.ReadReply](r, "read", p.ID).Content, ctl.Content{PaneID: p.ID, Text: "red\n\n123456789\n漢字", CursorRow: 4})
	for flags, want := range map[string]string{
		"--join":                                   "red\n\n123456789漢字",
		"--scrollback":                             "one\ntwo\nred\n\n123456789\n漢字",
		"--lines 1":                                "漢字",
		"--lines 99":                               "red\n\n123456789\n漢字",
		"--scrollback --lines 1:3":                 "two\nred",
		"--lines 7:9":                              "",
		"--scrollback --grep ^(one|red)$":          "one\nred",
		"--scrollback --grep o --lines 1":          "two",
		"--join --grep 9漢":                         "123456789漢字",
		"--format ansi --grep ^red$":               "\x1b[0;31mred\x1b[0m",
		"--format text --scrollback --grep absent": "",
	} {
		check.Equal(t, flags+": "+r.Read(p.ID, strings.Fields(flags)...), flags+": "+want)
	}
	r.Fails(ctl.InvalidPattern, "read", p.ID, "--grep", "(")
	r.Fails(ctl.InvalidRequest, "read", p.ID, "--lines", "some")
	r.Fails(ctl.InvalidRequest, "read", p.ID, "--format", "html")
}

func TestHistoryKeepsTenThousandRows(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--size", "20x5", "--", "seq", "20000")
	r.Wait(pane, "--until", "exit")
	check.Equal(t, r.Read(pane, "--scrollback", "--lines", "10000")[:6], "10001\n")
}

func TestScrollRegionFeedsTheHistory(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var numbers []string
	for i := range 50 {
		numbers = append(numbers, fmt.Sprint(i+1))
	}
	p := probe.Open(r, "\x1b[6Hlower\x1b[10Hlast\x1b[1;5r"+strings.Join(numbers, "\r\n"), "new-tab", "--size", "20x10")
	check.Equal(t, r.Read(p.ID, "--scrollback"), strings.Join(numbers, "\n")+"\nlower\n\n\n\nlast")
}

func TestQueriesAreAnsweredWithNobodyAttached(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "ab\x1b]11;?\a\x1b[6n\x1b[c", "new-tab")
	p.Expect("\x1b]11;rgb:1818/1818/1818\a\x1b[1;3R\x1b[?62;22;52c")
	p.ExpectNothing()
}

func TestWaitConditions(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "a long wrapped line\r\nbusy\r\n> ", "new-tab", "--size", "10x5")
	r.Wait(p.ID, "--text", "^a long wrapped line$")
	r.Wait(p.ID, "--text", "^> $")
	r.Wait(p.ID, "--stable", "0.05")
	for _, condition := range [][]string{{"--text", "done"}, {"--gone", "busy"}, {"--stable", "600"}, {"--until", "exit"}, {"--until", "idle"}} {
		result := rig.Reply[ctl.WaitResult](r, append([]string{"wait", p.ID, "--timeout-seconds", "0.05"}, condition...)...)
		check.Equal(t, result, ctl.WaitResult{TimedOut: true, Reason: "timeout", Content: ctl.Content{
			PaneID: p.ID, Text: "a long wra\npped line\nbusy\n>", CursorRow: 3, CursorColumn: 2,
		}})
	}
	w := dialWire(r)
	w.write(`{"type":"wait","paneID":"` + p.ID + `","gone":"busy"}` + "\n")
	p.Print("\x1b[3Hdone")
	check.Match(t, w.reply(), `"timedOut":false.*done`)

	r.Fails(ctl.InvalidPattern, "wait", p.ID, "--text", "[")
	for _, flags := range []string{"", "--until done", "--text a --gone b", "--stable -1", "--text a --timeout-seconds NaN"} {
		r.Fails(ctl.InvalidRequest, append([]string{"wait", p.ID}, strings.Fields(flags)...)...)
	}
}

func TestStableWaitsOutChangesAndIgnoresRepaints(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	busy := r.Open("--", "sh", "-c", `i=0; while :; do echo $((i+=1)); sleep 0.05; done`)
	check.Equal(t, rig.Reply[ctl.WaitResult](r, "wait", busy, "--stable", "2", "--timeout-seconds", "2.5").TimedOut, true)
	r.Ctl("close-pane", busy)
	r.Wait(r.Open("--", "sh", "-c", `while :; do printf '\rsame'; sleep 0.05; done`), "--stable", "0.5")
}
