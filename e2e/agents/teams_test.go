//go:build agents

package agents

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

var shutdownRequest = regexp.MustCompile(`"type":"shutdown_request".*?"request_?[iI]d":"([^"]+)"`)

// teamScript has the lead call the tool that a prompt names, and a teammate do as its message says.
func teamScript(w *world, turn mockmodel.Turn) mockmodel.Step {
	tool := func(name, input string) mockmodel.Step {
		return mockmodel.Step{Tool: mockmodel.ToolCall{Name: name, Input: input}}
	}
	load := tool("ToolSearch", `{"query":"select:SendMessage,TaskStop"}`)
	if call, isLeads := strings.CutPrefix(turn.Prompt, "tool "); isLeads && len(turn.Outputs) == 0 {
		name, input, _ := strings.Cut(call, " ")
		return tool(name, input)
	}
	message, isTeammates := strings.CutPrefix(turn.Prompt[max(strings.Index(turn.Prompt, "<teammate-message"), 0):], `<teammate-message teammate_id="team-lead"`)
	if !isTeammates {
		return mockmodel.Step{Text: "done"}
	}
	if id := shutdownRequest.FindStringSubmatch(message); id != nil && len(turn.Outputs) < 2 {
		response := fmt.Sprintf(`{"to":"team-lead","message":{"type":"shutdown_response","request_id":%q,"approve":true}}`, id[1])
		return []mockmodel.Step{load, tool("SendMessage", response)}[len(turn.Outputs)]
	}
	order, _, _ := strings.Cut(message[strings.Index(message, "\n")+1:], "\n")
	turn.Prompt = order
	return w.script(turn)
}

func (w *world) paneNamed(name string) (found ctl.Pane) {
	for _, p := range rig.Reply[ctl.List](w.Rig, "list").Panes {
		if p.Name == name {
			found = p
		}
	}
	return found
}

func TestTeammatesArePanes(t *testing.T) {
	w := newWorldWith(t, teamScript)
	lead := w.Open("--name", "lead")
	terminal, tui := w.Attach()
	w.Ctl("send", lead, "mytty teams -- --permission-mode manual", "--enter")
	w.Wait(lead, "--until", "idle")
	call := func(name, input string) {
		t.Helper()
		w.Wait(lead, "--until", "idle")
		w.Ctl("send", lead, "tool "+name+" "+input, "--enter")
	}
	hire := func(name string) {
		t.Helper()
		call("Agent", fmt.Sprintf(`{"description":"Help","name":%q,"prompt":"say I am %s"}`, name, name))
		check.Soon(t, name+" has a pane", func() bool { return w.paneNamed(name).Provider == "claude-code" })
		w.Wait(name, "--text", "● I am "+name)
		w.Wait(name, "--until", "idle")
		check.Equal(t, []string{w.paneNamed(name).LeadPaneID, w.paneNamed(name).TabID}, []string{lead, w.Pane(lead).TabID})
	}
	hire("alice")
	hire("bob")
	terminal.Wait(tui, "--text", `(?s)lead.*├ ✓ alice.*└ ✓ bob`)
	check.Equal(t, w.Pane(lead).IsActive, true)
	w.awaitReplies(1, func() *ctl.Usage { return w.paneNamed("bob").Usage })

	call("ToolSearch", `{"query":"select:SendMessage,TaskStop"}`)
	call("SendMessage", `{"to":"bob","summary":"An order","message":"run date >approved"}`)
	w.Wait(lead, "--until", "attention")
	w.Ctl("send", "alice", "<teammate-message teammate_id=\"team-lead\">\nrun date >denied", "--enter")
	w.Wait("alice", "--until", "attention")

	// Both are asked in the lead's pane, bob's first. A key for the other must not land on his.
	terminal.Wait(tui, "--text", "◆ 2 waiting")
	terminal.Ctl("send-key", tui, "ctrl+b", "i")
	terminal.Wait(tui, "--text", `(?s)Inbox.*❯ bob.*date >approved.*alice.*date >denied.*y approve`)
	terminal.Ctl("send-key", tui, "down", "y")
	terminal.Wait(tui, "--text", "shows something else now")
	check.Equal(t, w.exists("approved"), false)
	terminal.Ctl("send-key", tui, "up", "y")
	check.Soon(t, "the command has run", func() bool { return w.exists("approved") })
	terminal.Wait(tui, "--gone", `║.*date >approved.*║\n(.*\n)*.*║.*date >denied`)
	terminal.Ctl("send-key", tui, "up", "n")
	w.Wait("alice", "--until", "idle")
	check.Equal(t, w.exists("denied"), false)

	call("SendMessage", `{"to":"alice","message":{"type":"shutdown_request"}}`)
	check.Soon(t, "alice is gone", func() bool { return w.paneNamed("alice").PaneID == "" })
	call("TaskStop", `{"task_id":"bob"}`)
	check.Soon(t, "only the lead is left", func() bool { return len(rig.Reply[ctl.List](w.Rig, "list").Panes) == 1 })

	// No other pane sees the shim, even one that the lead opens.
	w.Wait(lead, "--until", "idle")
	call("Bash", `{"command":"mytty-ctl new-tab --name plain -- sleep 600"}`)
	w.Wait(lead, "--until", "attention")
	w.Ctl("send-key", lead, "1")
	check.Soon(t, "it has opened", func() bool { return w.paneNamed("plain").PID != 0 })
	mentionsShim := func(entry string) bool { return strings.Contains(entry, ".tmux") || strings.HasPrefix(entry, "TMUX") }
	check.Equal(t, slices.IndexFunc(w.procStrings(w.paneNamed("plain").PaneID, "environ"), mentionsShim), -1)
}
