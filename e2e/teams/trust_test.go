package teams

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// inPane returns a lead whose commands come from a new pane.
func (l Lead) inPane() Lead {
	return Lead{l.From(l.Open("--", "cat"))}
}

func TestALabelIsTheCallersOwn(t *testing.T) {
	l := newLead(t)
	first, second, third := l.inPane(), l.inPane(), l.inPane()
	first.Spawn("full", "say one", "--label", "tests")
	third.Answers("tests", "one")
	second.Spawn("full", "say two", "--label", "tests")
	first.Answers("tests", "one")
	second.Answers("tests", "two")
	contains(t, third.Fails(ctl.JobNotFound, "agent", "result", "tests"), "2 jobs")

	second.Send("tests", "say more")
	second.Answers("tests", "more")
	first.Ctl("agent", "close", "tests")
	first.Answers("tests", "one")
	third.Answers("tests", "more")

	l.provide("missing", `program = "no-such-program"`)
	second.Spawn("missing", "say never", "--label", "tests")
	second.Await("tests", "completed", ctl.LaunchFailed)
}

func TestFollowUpFromAFile(t *testing.T) {
	l := newLead(t)
	job, _ := l.ready("full")
	for flag, content := range map[string]string{"--file": "\ufeffsee 一\r\n二\r\n", "--task-file": "\xff\xfes\x00e\x00e\x00 \x00\x00\x4e\n\x00\x8c\x4e"} {
		l.Ctl("agent", "send", job, flag, l.Write("next", content), "--enter")
		contains(t, l.Answer(job), `"see 一\n二"`)
	}
	l.Fails(ctl.InvalidTask, "agent", "send", job, "--file", "missing", "--enter")
	l.Fails(ctl.InvalidRequest, "agent", "send", job, "text", "--file", "next", "--enter")
	l.Fails(ctl.InvalidRequest, "agent", "send", job, "--enter")
}

func TestAWorkerKilledAtRestIsReported(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full")
	l.Ctl("signal", pane, "KILL")
	check.Eventually(t, func() error { return check.Same(l.Kinds(pane), "started succeeded exited") })
	contains(t, l.Fails(ctl.PaneExited, "agent", "send", job, "more", "--enter"), "agent resume")
	l.Answers(job, "ready")
}

func TestAWaitThatCouldNeverEndNamesTheRemedy(t *testing.T) {
	l := newLead(t)
	job := rig.Reply[ctl.SpawnReply](l.Rig, "agent", "spawn", "--provider", "cursor", "--task", "say hi").Job
	contains(t, job.AccessNote, "not confined")
	for _, until := range []string{"completed", "settled"} {
		contains(t, l.Fails(ctl.IntegrationMissing, "agent", "wait", string(job.JobID), "--until", until), "integration enable cursor")
	}
}

func TestALeadWhoseModeIsInDoubtGetsReadOnlyWorkers(t *testing.T) {
	l := newLead(t)
	l.provide("full", `program = "full"`+"\n"+strings.Replace(standins["full"], "[inherit]", "[inherit]\nmode_keys = ['shift+tab']", 1))
	lead, pane := l.ready("full")
	asLead := l.From(pane)
	wantWorkers := func(mode string, explained bool) {
		t.Helper()
		for _, provider := range []string{"full", "silent"} {
			job := rig.Reply[ctl.SpawnReply](asLead, "agent", "spawn", "--provider", provider, "--task", "x").Job
			equal(t, provider, l.launchOf(string(job.JobID)).Args[1], mode)
			equal(t, "says why", strings.Contains(job.AccessNote, "may have been switched"), explained)
			l.Ctl("agent", "close", string(job.JobID))
		}
	}
	wantWorkers("edit", false)
	for _, switches := range [][]string{{"send", pane, "/permissions", "--enter"}, {"send-key", pane, "shift+tab"}} {
		l.Ctl(switches...)
		wantWorkers("look", true)
		l.Ctl("send-key", pane, "ctrl+u")
		l.Send(lead, "mode edit")
		l.Answer(lead)
		wantWorkers("edit", false)
	}
}

func TestAnswerNeedsAQuestionWhoseOptionsAreKnown(t *testing.T) {
	l := newLead(t)
	job, _ := l.ready("full")
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "answer", job, "A"), "not asking")
	l.Send(job, "question which")
	l.Await(job, "attention", ctl.WaitingInput)
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "answer", job, "A"), "send-key")
	contains(t, l.Fails(ctl.InvalidRequest, "agent", "answer", job), "either")
}

func TestInboxShowsAllOfALongRequest(t *testing.T) {
	l := newLead(t)
	l.Open()
	terminal, tui := l.Attach()
	job := l.Spawn("hooks-only", "hold")
	l.Await(job, "running", ctl.Running)
	command := "first line" + strings.Repeat(`\n  a line in the middle`, 60) + `\nrm -rf 最後`
	client := l.Client()
	client.Caller.PaneID = l.PaneOf(job)
	rig.Must(t, client.Call(t.Context(), ctl.HookRequest{
		Provider: "hooks-only", Payload: `{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"command":"` + command + `"}}`,
	}, &ctl.OK{}))
	equal(t, "message", Text(l.Await(job, "attention", ctl.WaitingApproval).Message), "Bash: "+strings.ReplaceAll(command, `\n`, "\n"))

	terminal.Ctl("send-key", tui, "ctrl+b", "i")
	const top = `║ +Bash: first line +║.*\n.*║ {7}a line in the middle +║`
	terminal.Wait(tui, "--text", top)
	terminal.Ctl("send-key", tui, "space")
	terminal.Wait(tui, "--text", `║ +rm -rf 最後 +║`)
	terminal.Ctl("send-key", tui, "space")
	terminal.Wait(tui, "--text", top)
}

func TestOptionalHooksAreListedOnceTheAgentHasAFolder(t *testing.T) {
	l := newLead(t)
	l.Open()
	equal(t, "without one", strings.Contains(l.integrations(), "qwen"), false)
	rig.Must(t, os.Mkdir(filepath.Join(l.Home, ".qwen"), 0o700))
	contains(t, l.integrations(), "qwen:not-installed")
}
