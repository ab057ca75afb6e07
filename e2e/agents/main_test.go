//go:build agents

// Package agents tests mytty against the real agent CLIs, which talk
// to a mock model. Run it with `make test-agents`, which isolates them.
package agents

import (
	"fmt"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

func TestMain(m *testing.M) {
	if os.Getenv("MYTTY_TEST_AGENTS") == "" || hasNetwork() {
		fmt.Fprintln(os.Stderr, "these tests start real agents, and must be isolated; run `make test-agents`")
		os.Exit(1)
	}
	os.Exit(rig.Main(m))
}

func hasNetwork() bool {
	interfaces, err := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return true
		}
	}
	return err != nil
}

// world is a trusted repository, a mock model, and a lead to drive them.
type world struct {
	teams.Lead
	model *mockmodel.Model
	// release lets every "hold" prompt finish.
	release chan struct{}
	latest  atomic.Pointer[mockmodel.Turn]
}

func newWorld(t *testing.T) *world { return newWorldWith(t, (*world).script) }

func newWorldWith(t *testing.T, script func(*world, mockmodel.Turn) mockmodel.Step) *world {
	t.Parallel()
	w := &world{Lead: teams.Lead{Rig: rig.New(t)}, release: make(chan struct{})}
	w.InitRepo()
	w.model = mockmodel.Start(t, func(turn mockmodel.Turn) mockmodel.Step { return script(w, turn) })
	w.Env = append(w.Env, w.model.Configure(t, w.Home, w.Dir)...)
	return w
}

// script answers by the first word of a prompt, and takes the rest of that line as its argument.
func (w *world) script(turn mockmodel.Turn) mockmodel.Step {
	w.latest.Store(&turn)
	line, _, _ := strings.Cut(strings.TrimSpace(turn.Prompt), "\n")
	verb, rest, _ := strings.Cut(line, " ")
	if n := len(turn.Outputs); n > 0 {
		return mockmodel.Step{Text: "output: " + turn.Outputs[n-1]}
	}
	switch verb {
	case "say":
		return mockmodel.Step{Text: rest}
	case "lines":
		return mockmodel.Step{Text: sixtyLines()}
	case "run":
		return mockmodel.Step{Command: rest}
	case "ask":
		first, second, _ := strings.Cut(rest, " and ")
		return mockmodel.Step{Command: first, Second: second, Escalate: true}
	case "background":
		return mockmodel.Step{Command: rest, Background: true}
	case "subagent":
		return mockmodel.Step{Subagent: rest}
	case "question":
		return mockmodel.Step{Question: rest}
	case "questions":
		return mockmodel.Step{Questions: rest}
	case "hang":
		return mockmodel.Step{Text: rest + "\n", Hang: true}
	case "fail":
		return mockmodel.Step{Status: 400}
	case "hold":
		select {
		case <-w.release:
		case <-w.T.Context().Done():
		}
	}
	return mockmodel.Step{Text: "done"}
}

func (w *world) latestTurn() mockmodel.Turn { return *w.latest.Load() }

func sixtyLines() string {
	lines := make([]string, 60)
	for i := range lines {
		lines[i] = fmt.Sprintf("- line %d 日本語 ✅", i)
	}
	return strings.Join(lines, "\n")
}

// forBoth runs a test once for each CLI.
func forBoth(t *testing.T, test func(t *testing.T, w *world, provider string)) {
	t.Parallel()
	for _, provider := range []string{"claude", "codex"} {
		t.Run(provider, func(t *testing.T) { test(t, newWorld(t), provider) })
	}
}

// configure adds to a provider's built-in file, as a user would.
func (w *world) configure(provider, toml string) {
	w.Write(w.Home+"/.config/mytty/agents/"+provider+".toml", toml)
}

// letCodexAsk replaces "-a never", under which Codex asks for nothing.
func (w *world) letCodexAsk() {
	w.configure("codex", `access.workspace-write.args = ["-s", "workspace-write", "-a", "on-request"]`)
}

// allowCtl lets both CLIs run mytty-ctl unasked, in the way that docs/agents.md gives.
func (w *world) allowCtl() {
	w.Write(w.Home+"/.codex/rules/mytty.rules", fmt.Sprintf(`prefix_rule(pattern=[%q], decision="allow")`, ctlPath()))
	w.Write(w.Home+"/.claude/settings.json", fmt.Sprintf(`{"permissions":{"allow":["Bash(%s:*)"]}}`, ctlPath()))
}

func ctlPath() string { return rig.Bin + "/mytty-ctl" }

// procStrings returns the "cmdline" or "environ" of a pane's program.
func (w *world) procStrings(pane, file string) []string {
	w.T.Helper()
	path := fmt.Sprintf("/proc/%d/%s", w.Pane(pane).PID, file)
	var data []byte
	// It reads as empty during an exec, as when a launcher gives way to the program.
	check.Soon(w.T, "text in "+path, func() bool {
		var err error
		data, err = os.ReadFile(path)
		rig.Must(w.T, err)
		return len(data) > 0
	})
	return strings.Split(string(data), "\x00")
}
