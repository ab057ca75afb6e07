//go:build agents

package agents

import (
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
)

func newPiWorld(t *testing.T) *world {
	w := newChatWorld(t)
	w.Env = append(w.Env, w.model.ConfigurePi(t, w.Home)...)
	return w
}

func TestPiBasics(t *testing.T) { testBasics(newPiWorld(t), "pi", false) }

func TestPiAccess(t *testing.T) {
	testOnlyWritersWrite(newPiWorld(t), "pi", `call write {"path":%q,"content":"x"}`)
}

func TestPiLeads(t *testing.T) { testLeading(newPiWorld(t), "pi") }

func TestPiGlobalExtension(t *testing.T) {
	w := newPiWorld(t)
	terminal, tui := w.Attach()
	if res := w.Integrate(terminal, tui, "y", "enable", "pi"); res.Code != 0 {
		t.Fatal(res.Stderr)
	}
	lead := w.startByHand("pi --tools read,bash")
	check.Equal(t, w.Pane(lead).Provider, "pi")
	worker := w.delegate(lead, "pi")
	check.Equal(t, w.Kinds(worker), "started succeeded") // though it loads the extension twice

	w.turn(worker, `call write {"path":"written","content":"x"}`)
	w.turn(worker, "run touch touched")
	check.Equal(t, w.exists("written"), false)
	check.Equal(t, w.exists("touched"), true)
}

func TestPiExtensionAsks(t *testing.T) {
	w := newPiWorld(t)
	w.Write(w.Home+"/.pi/agent/extensions/gate.js", `export default (pi) => pi.on("tool_call", async (event, ctx) =>
		({ block: !(await ctx.ui.confirm("Run it?", event.input.command)) }))`)
	job := w.Spawn("pi", needsApproval("approved"))
	w.Await(job, "settled", ctl.WaitingApproval)
	w.Ctl("agent", "approve", job)
	w.Answer(job)
	w.Send(job, needsApproval("denied"))
	w.Await(job, "settled", ctl.WaitingApproval)
	w.Ctl("agent", "deny", job)
	w.Answer(job)
	check.Equal(t, w.exists("approved"), true)
	check.Equal(t, w.exists("denied"), false)
}
