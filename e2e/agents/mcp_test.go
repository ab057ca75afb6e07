//go:build agents

package agents

import (
	"os"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

// mcpWorld is a world whose model answers "call TOOL JSON" by calling that tool.
type mcpWorld struct {
	*world
	outputs chan string
}

func newMCPWorld(t *testing.T) mcpWorld {
	t.Parallel()
	w := mcpWorld{&world{Lead: teams.Lead{Rig: rig.New(t)}}, make(chan string, 16)}
	w.InitRepo()
	w.model = mockmodel.Start(t, func(turn mockmodel.Turn) mockmodel.Step {
		if n := len(turn.Outputs); n > 0 {
			w.outputs <- turn.Outputs[n-1]
			return mockmodel.Step{Text: "done"}
		} else if call, ok := strings.CutPrefix(strings.TrimSpace(turn.Prompt), "call "); ok {
			tool, arguments, _ := strings.Cut(call, " ")
			return mockmodel.Step{MCP: mockmodel.MCPCall{Server: "mytty", Tool: tool, Arguments: arguments}}
		}
		return w.script(turn)
	})
	w.Env = append(w.Env, w.model.Configure(t, w.Home, w.Dir)...)
	return w
}

// documented returns the block of docs/mcp.md in a language, so that the set-up tested is the one that users read.
func (w mcpWorld) documented(language string) string {
	w.T.Helper()
	page, err := os.ReadFile("../../docs/mcp.md")
	rig.Must(w.T, err)
	_, rest, _ := strings.Cut(string(page), "```"+language+"\n")
	block, _, found := strings.Cut(rest, "```")
	if !found {
		w.T.Fatalf("docs/mcp.md has no %s block", language)
	}
	return block
}

func (w mcpWorld) addToCodex(toml string) {
	path := w.Home + "/.codex/config.toml"
	old, err := os.ReadFile(path)
	rig.Must(w.T, err)
	w.Write(path, string(old)+"\n"+toml)
}

// prompt gives the lead a turn, and returns the output that its model got.
func (w mcpWorld) prompt(lead, text string) string {
	w.T.Helper()
	w.turn(lead, text)
	select {
	case output := <-w.outputs:
		return output
	default:
		w.T.Fatalf("%q gave the model no output:\n%s", text, w.Read(lead))
		return ""
	}
}

// useTools has the lead drive a pane and a worker of its own provider, and returns that worker's command line.
func (w mcpWorld) useTools(lead, provider string) string {
	w.T.Helper()
	for _, step := range [][2]string{
		{`list {}`, `"ownPane":"` + lead},
		{`session_exec {"name":"sh","command":"echo $((6*7)) | tee outside; cat","trigger":"42"}`, `"reason":"matched".*\n42$`},
		{`shell_run {"command":"read -p 'Name? ' n; echo 今日は$n"}`, `"activity":"input".*\nName\?`},
		{`shell_run {"input":"x"}`, `"exitCode":0.*\n今日はx$`},
		{`pane_screenshot {"pane":"sh"}`, `^\[image\]$`},
		{`pane_read {"pane":"missing"}`, `pane-not-found: `},
		{`agent_spawn {"provider":"` + provider + `","label":"helper","task":"say forty-two"}`, `"label":"helper"`},
		{`agent_wait {"jobs":["helper"]}`, `"state":"succeeded"`},
		{`agent_result {"job":"helper"}`, `^forty-two$`},
	} {
		check.Match(w.T, w.prompt(lead, "call "+step[0]), step[1])
	}
	return w.commandLine("helper")
}

func (w mcpWorld) commandLine(job string) string {
	return strings.Join(w.procStrings(w.PaneOf(job), "cmdline"), " ")
}

func TestMCPClaudeLead(t *testing.T) {
	w := newMCPWorld(t)
	if res := w.Run("sh", "-ec", w.documented("sh")); res.Code != 0 {
		t.Fatal(res.Stdout, res.Stderr)
	}
	lead := w.startByHand("claude --permission-mode acceptEdits --allowedTools mcp__mytty")
	// Nothing tells which conversation such a lead is in.
	check.Match(t, w.useTools(lead, "claude"), " --permission-mode plan ")
	w.prompt(lead, `call agent_steer {"job":"helper","action":"close"}`)
	w.prompt(lead, `call agent_steer {"job":"helper","action":"resume","text":"say again"}`)
	w.Answers("helper", "again")

	// One that has hooks passes on its mode, also in a conversation that began after `mytty mcp` did.
	w.Write(w.Home+"/.claude/settings.json", `{"permissions":{"allow":["mcp__mytty"]}}`)
	job := w.Spawn("claude", "begin", "--access", "review")
	w.Answer(job)
	lead = w.PaneOf(job)
	w.Ctl("send", lead, "/clear", "--enter")
	w.Wait(lead, "--gone", "● done")
	for presses := 0; presses < 6 && !strings.Contains(w.Wait(lead, "--stable", "0.2").Content.Text, "accept edits on"); presses++ {
		w.Ctl("send-key", lead, "shift+tab")
	}
	w.prompt(lead, `call agent_spawn {"provider":"claude","label":"heir","task":"work"}`)
	check.Match(t, w.commandLine("heir"), " --permission-mode acceptEdits ")
}

func TestMCPSandboxedCodexLead(t *testing.T) {
	t.Parallel()
	for _, sandbox := range []string{"read-only", "workspace-write"} {
		t.Run(sandbox, func(t *testing.T) {
			w := newMCPWorld(t)
			w.addToCodex(w.documented("toml"))
			lead := w.startByHand("codex --no-daemon -a never -s " + sandbox)
			check.Match(t, w.prompt(lead, "run "+ctlPath()+" list"), "operation not permitted")
			// The flags come in this order only from its transcript, which follows a change of mode.
			check.Match(t, w.useTools(lead, "codex"), " -s "+sandbox+" -a never ")
			check.Equal(t, w.exists("outside"), true)
		})
	}
}

func TestMCPCodexLeadWithoutItsPaneIDGetsReadOnlyWorkers(t *testing.T) {
	w := newMCPWorld(t)
	w.addToCodex(strings.Replace(w.documented("toml"), `"MYTTY_SURFACE_ID", `, "", 1))
	lead := w.startByHand("codex --no-daemon -a never -s read-only")
	check.Match(t, w.prompt(lead, `call agent_spawn {"provider":"codex","label":"helper","task":"work"}`), "cannot tell your own permissions")
	check.Match(t, w.commandLine("helper"), " -s read-only -a never ")
}

func TestMCPCodexNeedsTheUsersLeaveToRunCommands(t *testing.T) {
	w := newMCPWorld(t)
	settings, _, _ := strings.Cut(w.documented("toml"), "default_tools_approval_mode")
	w.addToCodex(settings)
	lead := w.startByHand("codex --no-daemon -a never -s read-only")
	check.Match(t, w.prompt(lead, `call list {}`), lead)
	check.Match(t, w.prompt(lead, `call session_exec {"name":"sh","command":"touch outside"}`), "approval")
	check.Equal(t, w.exists("outside"), false)
}
