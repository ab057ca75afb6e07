//go:build agents

package agents

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// The first and the last change one line. The last is in Codex's sandbox, and so cannot run git.
var crew = []struct{ provider, label, task string }{
	{"claude", "api", "run cp API README"},
	{"claude", "docs", "run cp README 説明.md"},
	{"codex", "tests", "run echo tested >TESTS"},
	{"codex", "cli", "run echo cli >README"},
}

// leadsPlan is a lead that goes by nothing but what its commands have printed.
func leadsPlan(outputs []string) mockmodel.Step {
	command := func(format string, args ...any) mockmodel.Step {
		return mockmodel.Step{Command: ctlPath() + " agent " + fmt.Sprintf(format, args...)}
	}
	if n := len(outputs); n < len(crew) {
		return command("spawn --provider %s --label %s --worktree work/%[2]s --task '%s'", crew[n].provider, crew[n].label, crew[n].task)
	}
	var last struct {
		Type string
		ctl.AgentNext
		Conflicts []string
	}
	printed := outputs[len(outputs)-1]
	_ = json.Unmarshal([]byte(printed), &last) // a failure is no JSON
	hasHadConflict := strings.Contains(strings.Join(outputs, ""), "merge-conflict")
	switch {
	case last.Type == "agentJob", last.Type == "ok", last.Remaining > 0:
		return command("next")
	case last.Type == "agentNext" && !hasHadConflict:
		return command("finish api docs tests --merge")
	case last.Type == "agentNext", last.Type == "agentFinished" && !hasHadConflict:
		return command("finish cli --merge")
	case strings.Contains(printed, "merge-conflict"):
		return command("update cli")
	case last.Type == "agentUpdated":
		return command(`send cli 'run sed -i "/^[<=>]/d" %s' --enter`, strings.Join(last.Conflicts, " "))
	}
	return mockmodel.Step{Text: "done"}
}

func TestALeadTakesFourWorkersFromTaskToMerged(t *testing.T) {
	var leadsTurn atomic.Pointer[mockmodel.Turn]
	w := newWorldWith(t, func(w *world, turn mockmodel.Turn) mockmodel.Step {
		if turn.Prompt == "lead them" {
			leadsTurn.Store(&turn)
			return leadsPlan(turn.Outputs)
		}
		return w.script(turn)
	})
	w.allowCtl()
	w.Write("API", "api\n")
	w.Git(w.Dir, "add", "API")
	w.Git(w.Dir, "commit", "--quiet", "--message=Add a draft")
	w.Write(w.Home+"/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	w.Write("API", "a person's unsaved thought\n")

	lead := w.startByHand("claude --permission-mode acceptEdits")
	w.Ctl("send", lead, "lead them", "--enter")
	check.Equal(t, *w.Wait(lead, "--until", "idle", "--timeout", "120").State, ctl.Succeeded)

	seen := strings.Join(leadsTurn.Load().Outputs, "\n")
	for _, worker := range crew {
		want := 1
		if worker.label == "cli" {
			want = 3 // two runs, and the reply to its update
		}
		check.Equal(t, strings.Count(seen, `"label":"`+worker.label+`","state":"succeeded"`), want)
	}
	check.Match(t, seen, `merge-conflict: work/cli conflicts with main in README`)
	for name, want := range map[string]string{"README": "cli\napi", "説明.md": "hello", "TESTS": "tested", "API": "api"} {
		check.Equal(t, w.Git(w.Dir, "show", "main:"+name), want)
	}
	check.Equal(t, w.Git(w.Dir, "status", "--short"), "M API")
	check.Equal(t, w.Git(w.Dir, "branch", "--format=%(refname:short)"), "main")
	check.Equal(t, strings.Count(w.Git(w.Dir, "worktree", "list"), "\n"), 0)
	_, err := os.Stat(w.Dir + "-worktrees")
	check.Equal(t, os.IsNotExist(err), true)
	check.Equal(t, len(rig.Reply[ctl.List](w.Rig, "list").Panes), 1)
}

func TestALeadIsPromptedWhenItsWorkerSettles(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.allowCtl()
		lead := w.startByHand(map[string]string{"claude": "claude", "codex": "codex --no-daemon"}[provider])
		w.turn(lead, "run "+ctlPath()+" agent spawn --provider "+provider+" --label 調査 --notify --task hold")
		close(w.release)
		const notice = "mytty: news from your workers: \"調査\" (succeeded). Collect it with `mytty-ctl agent next`."
		check.Soon(t, "the lead's model is told", func() bool { return slices.Contains(w.model.Prompts(), notice) })
	})
}
