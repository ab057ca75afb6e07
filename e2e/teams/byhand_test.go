package teams

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

func TestAgentsStartedByHandAreTracked(t *testing.T) {
	t.Parallel()
	for command, provider := range map[string]string{
		"full --hooks": "full", "status-only": "status-only", "hooks-only --hooks": "hooks-only", "./wrapper": "full", "claude": "claude-code",
	} {
		t.Run(command, func(t *testing.T) {
			l := newLead(t)
			l.Write("wrapper", "#!/bin/sh\nfull --hooks\necho left\n")
			pane := l.Open()
			for range 2 { // the second is a new agent in the same pane
				l.Ctl("send", pane, command, "--enter")
				l.Wait(pane, "--text", `> ""\z`)
				equal(t, "at first", *l.Wait(pane, "--until", "idle").State, ctl.Idle)
				equal(t, "provider", l.Pane(pane).Provider, provider)
				l.Ctl("send", pane, "ask rm\nand a second line", "--enter")
				equal(t, "asking", *l.Wait(pane, "--until", "attention").State, ctl.WaitingApproval)
				l.Ctl("send-key", pane, "1")
				equal(t, "answered", *l.Wait(pane, "--until", "idle").State, ctl.Succeeded)
				l.Ctl("send", pane, "/quit", "--enter")
				l.Wait(pane, "--text", `\$\z`)
				equal(t, "provider after it quit", l.Pane(pane).Provider, "")
			}
			// An agent that is seen before its first hook is taken to be at work until then.
			equal(t, "events", strings.ReplaceAll(l.Kinds(pane), "started started", "started"), strings.TrimSpace(strings.Repeat("started approval-requested running succeeded ", 2)))
		})
	}
}

func TestCommandPaneTakesAPromptAtOnce(t *testing.T) {
	l := newLead(t)
	pane := l.Open("--command", "full --hooks --mode look")
	l.Ctl("send", pane, "run mytty-ctl agent spawn --provider full --label child --task x", "--enter")
	equal(t, "state", *l.Wait(pane, "--until", "idle").State, ctl.Succeeded)
	equal(t, "the mode inherited from its flags", l.launchOf("child").Args[1], "look")
}

func TestVariableNamesAnAgentThatCannotBeRecognised(t *testing.T) {
	l := newLead(t)
	pane := l.Open()
	l.Ctl("send", pane, "MYTTY_AGENT=remote sh -c 'echo up$((1+1)); read line'", "--enter")
	l.Wait(pane, "--text", "up2")
	if p := l.Pane(pane); p.Provider != "remote" || p.AgentState != ctl.Running {
		t.Errorf("the pane is %+v", p)
	}
	l.Fails(ctl.IntegrationMissing, "wait", pane, "--until", "attention")
	l.Ctl("send-key", pane, "enter")
	equal(t, "state", *l.Wait(pane, "--until", "idle").State, ctl.Disconnected)
}

func TestShellGetsInputWhileItsAgentIsStopped(t *testing.T) {
	l := newLead(t)
	pane := l.Open()
	l.Ctl("send", pane, "full", "--enter")
	l.Wait(pane, "--until", "idle")
	l.Ctl("signal", pane, "STOP")
	l.Wait(pane, "--text", "Stopped")
	l.Ctl("send", pane, "echo $((6*7))", "--enter")
	l.Wait(pane, "--text", "^42$")
}

func TestStrayHookDoesNotMakeAShellAnAgent(t *testing.T) {
	l := newLead(t)
	pane := l.Open()
	l.Wait(pane, "--text", `\$`)
	client := l.Client()
	client.Caller.PaneID = pane
	if err := client.Call(t.Context(), ctl.HookRequest{Provider: "full", Payload: `{"hook_event_name":"UserPromptSubmit"}`}, &ctl.OK{}); err != nil {
		t.Fatal(err)
	}
	equal(t, "provider", l.Pane(pane).Provider, "")
}
