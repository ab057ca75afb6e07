//go:build agents

package agents

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
)

func newCopilotWorld(t *testing.T) *world {
	w := newChatWorld(t)
	w.Env = append(w.Env, w.model.ConfigureCopilot(t, w.Home, w.Dir)...)
	return w
}

func TestCopilotBasics(t *testing.T) { testBasics(newCopilotWorld(t), "copilot", true) }

func TestCopilotRequestsInTurn(t *testing.T) {
	testEachRequestIsReported(newCopilotWorld(t), "copilot")
}

func TestCopilotAccess(t *testing.T) {
	testOnlyWritersWrite(newCopilotWorld(t), "copilot", `call create {"path":%q,"file_text":"x"}`)
}

func TestCopilotLeads(t *testing.T) {
	w := newCopilotWorld(t)
	w.configure("copilot", `access.workspace-write.args = ["--yolo"]`)
	lead := testLeading(w, "copilot")
	w.wantWorker(lead, "copilot", "--yolo")

	// Plan mode rewords each prompt, so the script cannot have the lead spawn.
	w.Ctl("send-key", lead, "shift+tab")
	w.Wait(lead, "--text", "· Plan ·")
	w.turn(lead, "plan")
	w.Env = append(w.Env, "MYTTY_SURFACE_ID="+lead)
	worker := w.Spawn("copilot", "work")
	w.Answer(worker)
	check.Match(t, strings.Join(w.procStrings(w.PaneOf(worker), "cmdline"), " "), "--yolo --mode plan ")
	w.Ctl("agent", "close", worker)
	w.wantDetected("copilot")
}
