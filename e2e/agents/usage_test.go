//go:build agents

package agents

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// awaitReplies waits until usage is that of so many of the mock's replies.
func (w *world) awaitReplies(replies int64, usage func() *ctl.Usage) ctl.Usage {
	w.T.Helper()
	check.Soon(w.T, fmt.Sprint("the usage of ", replies, " replies"), func() bool {
		now := usage()
		return now != nil && now.InputTokens == replies*mockmodel.InputTokens && now.OutputTokens == replies*mockmodel.OutputTokens
	})
	return *usage()
}

func TestAWorkersUsage(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.Write(w.Home+"/.claude/settings.json", `{"statusLine":{"type":"command","command":"tee ~/told | jq -r '\"mine: \" + .model.id' # it's 私の"}}`)
		job := w.Spawn(provider, "run echo hi")
		usage := func() *ctl.Usage { return w.Result(job).Job.Usage }
		w.Answer(job)
		w.awaitReplies(2, usage)
		w.KillServer()
		w.Send(job, "say again")
		w.Answers(job, "again")
		got := w.awaitReplies(3, usage)
		check.Match(t, w.Result(job).Job.Transcript, `^`+w.Home+`/\.`+provider+`/.*\.jsonl$`)
		check.Match(t, got.Model, `^(claude|gpt)-`)
		check.Equal(t, w.Pane(w.PaneOf(job)).Usage.InputTokens, got.InputTokens)
		if provider == "codex" {
			check.Equal(t, []any{*got.ContextPercent, got.CostUSD == nil}, []any{8.0, true})
			return
		}

		w.Wait(w.PaneOf(job), "--text", "mine: "+got.Model)
		check.Soon(t, "the figures that its status line was told", func() bool {
			told, _ := os.ReadFile(w.Home + "/told")
			now := usage()
			return now.CostUSD != nil && *now.CostUSD > 0 && strings.Contains(string(told), fmt.Sprintf(`"total_cost_usd":%v,`, *now.CostUSD)) &&
				strings.Contains(string(told), fmt.Sprintf(`"used_percentage":%v,`, *now.ContextPercent))
		})
	})
}

func TestAProjectsOwnStatusLineIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	w.Write(".claude/settings.json", `{"statusLine":{"type":"command","command":"echo ours alone"}}`)
	job := w.Spawn("claude", "say hi")
	w.Answers(job, "hi")
	pane := w.PaneOf(job)
	w.Wait(pane, "--text", "ours alone")
	check.Equal(t, w.awaitReplies(1, func() *ctl.Usage { return w.Result(job).Job.Usage }).CostUSD == nil, true)
	w.Ctl("send", pane, "/exit", "--enter")
	check.Soon(t, "the cost that it records as it leaves", func() bool { return w.Result(job).Job.Usage.CostUSD != nil })
}

func TestUsageOfAnAgentThatWasStartedByHand(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		pane := w.startByHand(map[string]string{"claude": "claude", "codex": "codex --no-daemon"}[provider])
		usage := func() *ctl.Usage { return rig.Reply[ctl.List](w.Rig, "list").Panes[0].Usage }
		check.Equal(t, usage() == nil, true)
		w.turn(pane, "say one")
		w.turn(pane, "say two")
		w.awaitReplies(2, usage)
		w.Ctl("send", pane, "/clear", "--enter")
		w.Wait(pane, "--gone", "say two")
		w.Wait(pane, "--until", "idle")
		w.turn(pane, "say three")
		w.awaitReplies(1, usage)
	})
}
