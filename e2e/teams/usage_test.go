package teams

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

const metered = `program = "full"
detect.status_app = "full"` + common + withHooks + `transcript = "log"
[[usage.records]]
when = { kind = "reply" }
id = "id"
model = "model"
input = "fresh + cached"
output = "out"
context = "fresh + cached"
window = "window"
cost = "usd"
[[usage.records]]
when = { kind = "compacted" }
compacts = true
`

func TestUsageIsWhatTheTranscriptHasGained(t *testing.T) {
	l := newLead(t)
	l.provide("full", metered)
	terminal, tui := l.Attach()
	job, pane := l.ready("full")
	equal(t, "with nothing reported", l.Result(job).Job.Usage, nil)

	var log string
	gains := func(text string, want ctl.Usage) {
		t.Helper()
		log += text
		l.Write("log", log)
		l.Send(job, "say more")
		check.Equal(t, l.Await(job, "settled", ctl.Succeeded).Usage, &want)
		check.Equal(t, l.Pane(pane).Usage, &want)
	}
	reply := func(id, out int) string {
		return fmt.Sprintf(`{"kind":"reply","id":"r%d","model":"大","fresh":100,"cached":900,"out":%d}`+"\r\n", id, out)
	}
	gains(reply(1, 5)+"not JSON \"reply\"\n\n"+reply(1, 20)+`{"kind":"reply","id":"r2","fresh":8`, ctl.Usage{Model: "大", InputTokens: 1000, OutputTokens: 20})

	// What has been read is not read again, even by another server.
	log = strings.Replace(log, `"out":20`, `"out":99`, 1)
	l.KillServer()
	used := ctl.Usage{Model: "大", InputTokens: 9000, OutputTokens: 27, ContextPercent: new(80.0), CostUSD: new(1.5)}
	gains(`000,"out":7,"window":10000,"usd":1.5}`+"\n", used)
	l.Ctl("agent", "focus", job)
	terminal.Wait(tui, "--text", `大 · 80% context · 9\.0k in 27 out · \$1\.50`)
	used.ContextPercent = nil
	gains(`{"kind":"compacted"}`+"\n", used)

	log = ""
	used = ctl.Usage{Model: "大", InputTokens: 1000, OutputTokens: 31337, ContextPercent: new(10.0)}
	gains(reply(3, 31337), used)
	rig.Must(t, os.Remove(l.Dir+"/log"))
	l.Ctl("agent", "close", job)
	l.crash("31337")
	after := l.Result(job).Job
	check.Equal(t, []any{after.Usage, after.Transcript}, []any{&used, l.Dir + "/log"})
}
