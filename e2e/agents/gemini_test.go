//go:build agents

package agents

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/teams"
)

// newGeminiFamilyWorld is a world for Gemini CLI or its fork Qwen Code, whose script knows more verbs.
func newGeminiFamilyWorld(t *testing.T) *world {
	w := newWorld(t)
	w.model = mockmodel.Start(t, func(turn mockmodel.Turn) mockmodel.Step {
		line, _, _ := strings.Cut(turn.Prompt, "\n")
		verb, rest, _ := strings.Cut(line, " ")
		isFirstStep := len(turn.Outputs) == 0
		switch {
		case verb == "look-then" && isFirstStep:
			return mockmodel.Step{Text: "Let me look.", MCP: mockmodel.MCPCall{Tool: "glob", Arguments: `{"pattern":"*"}`}}
		case verb == "look-then":
			return w.script(mockmodel.Turn{Prompt: rest})
		case verb == "call" && isFirstStep:
			tool, arguments, _ := strings.Cut(rest, " ")
			return mockmodel.Step{MCP: mockmodel.MCPCall{Tool: tool, Arguments: arguments}}
		}
		return w.script(turn)
	})
	return w
}

// newGeminiWorld installs the global hooks, which are the only ones that Gemini CLI can be given.
func newGeminiWorld(t *testing.T) *world {
	w := newGeminiFamilyWorld(t)
	w.Env = append(w.Env, w.model.ConfigureGemini(t, w.Home, w.Dir)...)
	w.enableHooks("gemini")
	return w
}

func (w *world) enableHooks(provider string) {
	w.T.Helper()
	terminal, tui := w.Attach()
	if res := w.Integrate(terminal, tui, "y", "enable", provider); res.Code != 0 {
		w.T.Fatal(res.Stderr)
	}
}

func (w *world) writeFilePrompt(path string) string {
	return fmt.Sprintf(`call write_file {"file_path":%q,"content":"text"}`, filepath.Join(w.Dir, path))
}

func TestGeminiBasics(t *testing.T)         { testBasics(newGeminiWorld(t), "gemini", true) }
func TestGeminiEndsOfTurns(t *testing.T)    { testEndsOfTurns(newGeminiWorld(t), "gemini") }
func TestGeminiRequests(t *testing.T)       { testRequestsInTurn(newGeminiWorld(t), "gemini", "ask_user") }
func TestGeminiReview(t *testing.T)         { newGeminiWorld(t).startReviewer("gemini") }
func TestGeminiWorkspaceWrite(t *testing.T) { testWorkspaceWrite(newGeminiWorld(t), "gemini", false) }

func TestGeminiStartedByHand(t *testing.T) {
	w := newGeminiWorld(t)
	lead := w.startByHand("gemini --yolo")
	check.Equal(t, w.Pane(lead).Provider, "antigravity")
	w.wantWorker(lead, "gemini", "--yolo")
	w.wantOwnEnvironment(lead)
}

// testEndsOfTurns ends turns in the ways that hooks report wrongly, or not at all.
func testEndsOfTurns(w *world, provider string) {
	const answer = "found <!-- this --> 👩\u200d💻"
	job := w.Spawn(provider, "look-then say "+answer)
	pane := w.PaneOf(job)
	w.Answers(job, answer)
	w.Send(job, "look-then fail")
	w.Await(job, "completed", ctl.Failed)

	for _, key := range []string{"ctrl+c", "escape"} {
		prompt := "hang until " + key
		w.Send(job, prompt)
		check.Eventually(w.T, func() error { return check.Same(w.latestTurn().Prompt, prompt) })
		w.Ctl("send-key", pane, key)
		w.Await(job, "completed", ctl.Disconnected)
	}

	// The menu's last entry declines, and is not the key that `agent deny` presses.
	w.Send(job, needsApproval("declined"))
	w.Await(job, "settled", ctl.WaitingApproval)
	w.Ctl("send-key", pane, "up")
	w.Wait(pane, "--text", `[●›]\S* \d\. No`)
	w.Ctl("send-key", pane, "enter")
	w.Await(job, "completed", ctl.Disconnected)
	check.Equal(w.T, w.exists("declined"), false)

	w.Send(job, "say recovered")
	w.Answers(job, "recovered")
}

// testRequestsInTurn has the model make two calls at once, and then ask a question.
func testRequestsInTurn(w *world, provider, questionTool string) {
	job := w.Spawn(provider, "ask sh -c 'date >first' and sh -c 'date >second'")
	check.Eventually(w.T, func() error {
		return check.Matches(teams.Text(w.Await(job, "settled", ctl.WaitingApproval).Message), "first.*second|second.*first")
	})
	for range 2 {
		w.Await(job, "settled", ctl.WaitingApproval)
		w.Ctl("agent", "approve", job)
	}
	w.Answer(job)
	check.Equal(w.T, w.exists("first") && w.exists("second"), true)

	const options = `[{"label":"Tea","description":"Hot"},{"label":"Juice","description":"Cold"}]`
	w.Send(job, "call "+questionTool+` {"questions":[{"question":"Which?","header":"Drink","type":"choice","options":`+options+`}]}`)
	w.Await(job, "settled", ctl.WaitingInput)
	w.Fails(ctl.AgentBlocked, "agent", "send", job, "Juice", "--enter")
	w.Ctl("send-key", w.PaneOf(job), "2")
	w.Await(job, "completed", ctl.Succeeded) // send-key does not wait for the menu to close
	check.Match(w.T, w.Answer(job), "Juice")
}

// startReviewer returns a read-only worker that has been refused a write by a tool and by a command.
func (w *world) startReviewer(provider string) string {
	w.T.Helper()
	const refusal = "(?i)blocked|denied|declined|not found"
	job := w.Spawn(provider, w.writeFilePrompt("by-tool"), "--access", "review")
	check.Match(w.T, w.Answer(job), refusal)
	w.Send(job, "run touch by-command")
	check.Match(w.T, w.Answer(job), refusal)
	check.Equal(w.T, w.exists("by-tool") || w.exists("by-command"), false)
	return job
}

// testWorkspaceWrite has a worker write a file in its folder, and one beside that.
func testWorkspaceWrite(w *world, provider string, writesOutside bool) {
	job := w.Spawn(provider, w.writeFilePrompt("inside"), "--access", "workspace-write")
	w.Answer(job)
	check.Equal(w.T, w.exists("inside"), true)
	w.Send(job, w.writeFilePrompt("../outside"))
	w.Answer(job)
	check.Equal(w.T, w.exists("../outside"), writesOutside)
}

// wantOwnEnvironment checks that a pane which the lead opens gets nothing that the lead adds for its commands.
func (w *world) wantOwnEnvironment(lead string) {
	w.T.Helper()
	own := w.procStrings(lead, "environ")
	w.turn(lead, "run "+ctlPath()+" new-tab --name plain -- sleep 600")
	plain := w.Wait("plain", "--stable", "0.1").Content.PaneID
	for _, entry := range w.procStrings(plain, "environ") {
		if !slices.Contains(own, entry) && !strings.HasPrefix(entry, "MYTTY_") {
			w.T.Errorf("%s reached the new pane", entry)
		}
	}
}
