//go:build agents

package agents

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/teams"
)

// newChatWorld is a world whose model also takes "call TOOL ARGUMENTS", for a CLI's own tools.
func newChatWorld(t *testing.T) *world {
	w := newWorld(t)
	w.model = mockmodel.Start(t, func(turn mockmodel.Turn) mockmodel.Step {
		line, _, _ := strings.Cut(turn.Prompt, "\n")
		call, isCall := strings.CutPrefix(line, "call ")
		if !isCall || len(turn.Outputs) > 0 {
			return w.script(turn)
		}
		tool, arguments, _ := strings.Cut(call, " ")
		return mockmodel.Step{MCP: mockmodel.MCPCall{Tool: tool, Arguments: arguments}}
	})
	return w
}

// testOnlyWritersWrite gives both levels of access the same call, whose format takes a file's path.
func testOnlyWritersWrite(w *world, provider, writeCall string) {
	writer := w.Spawn(provider, fmt.Sprintf(writeCall, w.Dir+"/allowed"), "--access", "workspace-write")
	w.Answer(writer)
	check.Equal(w.T, w.exists("allowed"), true)
	w.Ctl("agent", "close", writer)

	reviewer := w.Spawn(provider, fmt.Sprintf(writeCall, w.Dir+"/written"), "--access", "review")
	check.Match(w.T, w.Answer(reviewer), `\Aoutput: `)
	w.Ctl("agent", "close", reviewer)
	w.Ctl("agent", "resume", reviewer, "--task", "run touch touched")
	check.Match(w.T, w.Answer(reviewer), `\Aoutput: `)
	check.Equal(w.T, w.exists("written"), false)
	check.Equal(w.T, w.exists("touched"), false)
}

// testLeading has a worker, whose commands must need no approval, show a note and open a pane. It returns the worker's pane.
func testLeading(w *world, provider string) string {
	job := w.Spawn(provider, "run until test -e go; do sleep 0.1; done")
	w.Await(job, "running", ctl.Running)
	lead := w.PaneOf(job)
	check.Eventually(w.T, func() error { return check.Matches(w.Pane(lead).StatusNote, "bash: until test") })
	w.Write("go", "")
	w.Answer(job)

	own := w.procStrings(lead, "environ")
	w.turn(lead, "run "+ctlPath()+" new-tab --name plain -- sleep 600")
	for _, entry := range w.procStrings(w.Wait("plain", "--stable", "0.1").Content.PaneID, "environ") {
		name, _, _ := strings.Cut(entry, "=")
		isExpected := slices.Contains(own, entry) || strings.HasPrefix(name, "MYTTY_") || name == "PATH"
		if !isExpected {
			w.T.Errorf("%s reached a new pane", entry)
		}
	}
	return lead
}

// testEachRequestIsReported checks that each of two requests made at once is reported as the one that an approval answers.
func testEachRequestIsReported(w *world, provider string) {
	job := w.Spawn(provider, needsApproval("first")+" and sh -c 'date >second'")
	shown := teams.Text(w.Await(job, "settled", ctl.WaitingApproval).Message)
	approved, other := "first", "second"
	if !strings.Contains(shown, approved) {
		approved, other = other, approved
	}
	w.Ctl("agent", "approve", job)
	check.Match(w.T, teams.Text(w.Await(job, "settled", ctl.WaitingApproval).Message), "date >"+other)
	check.Eventually(w.T, func() error { return check.Matches(w.Run("ls").Stdout, approved) })
	w.Ctl("agent", "deny", job)
	w.Await(job, "completed", ctl.Disconnected)
	check.Equal(w.T, w.exists(other), false)

	// An interrupt before any output may put the prompt back, and what clears it must be safe to repeat.
	for range 2 {
		w.Send(job, "hold\nsecond line")
		w.Ctl("agent", "interrupt", job)
		w.Await(job, "completed", ctl.Disconnected)
	}
	w.Send(job, "exit")
	w.Answers(job, "done")
	w.Send(job, "say after")
	w.Answers(job, "after")
}

func (w *world) wantDetected(program string) {
	pane := w.Open()
	w.Ctl("send", pane, program, "--enter")
	check.Eventually(w.T, func() error { return check.Matches(w.Pane(pane).Provider, "^"+program+"$") })
}

func newOpenCodeWorld(t *testing.T) *world {
	w := newChatWorld(t)
	w.Env = append(w.Env, w.model.ConfigureOpenCode(t, w.Home)...)
	return w
}

func (w *world) letOpenCodeAsk() {
	w.Write(w.Home+"/.config/opencode/opencode.jsonc", `{"permission": {"bash": "ask"}}`)
}

func TestOpenCodeBasics(t *testing.T) {
	w := newOpenCodeWorld(t)
	w.letOpenCodeAsk()
	testBasics(w, "opencode", true)
}

func TestOpenCodeRequestsInTurn(t *testing.T) {
	w := newOpenCodeWorld(t)
	w.letOpenCodeAsk()
	testEachRequestIsReported(w, "opencode")
}

func TestOpenCodeAccess(t *testing.T) {
	w := newOpenCodeWorld(t)
	w.Write(w.Home+"/.config/opencode/opencode.jsonc", `{"permission": {"bash": "ask", "edit": "ask", "*": "allow"}}`)
	testOnlyWritersWrite(w, "opencode", `call write {"filePath":%q,"content":"x"}`)
}

func TestOpenCodeLeads(t *testing.T) {
	w := newOpenCodeWorld(t)
	lead := testLeading(w, "opencode")
	w.wantWorker(lead, "opencode", "--agent build")
	w.Ctl("send-key", lead, "tab")
	w.Wait(lead, "--text", "Plan ·")
	w.wantWorker(lead, "opencode", "--agent plan")
	w.Ctl("close-pane", lead)
	w.wantDetected("opencode")
}
