package agentstate

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/vt"
)

func TestARequestHasItsWholeCommand(t *testing.T) {
	for _, c := range []struct{ calls, message, want string }{
		{"Bash=ls", "approve Bash: ls", "approve Bash: ls"},
		{"Bash=ls\n rm -rf x", "approve Bash: ls rm…", "Bash: ls\n rm -rf x"},
		{"Bash=ls\nrm x", "approve Bash: ls rm x", "Bash: ls\nrm x"},
		{"Bash=ls,Bash=rm x", "approve Bash: rm x", "approve Bash: rm x"},
		{"Bash=long", "permission prompt", "permission prompt: Bash: long"},
		{"Bash=a,Bash=b", "permission prompt", "permission prompt: one of these, as its screen shows: Bash: a | Bash: b"},
		{"Bash=make,Edit=", "approve Edit: main.go", "approve Edit: main.go"},
		{"ExitPlanMode=", "approve plan", "approve plan"},
	} {
		tracker := New()
		play(tracker, "working")
		for call := range strings.SplitSeq(c.calls, ",") {
			tool, detail, _ := strings.Cut(call, "=")
			tracker.Hook(agentspec.Report{Moment: agentspec.Tool, Tool: tool, Detail: detail})
		}
		tracker.Status(vt.Status{State: "blocked", Kind: "permission", Message: c.message})
		if tracker.Message != c.want {
			t.Errorf("%q with %q reads %q, want %q", c.message, c.calls, tracker.Message, c.want)
		}
	}
}

func TestANewConversationIsNoRun(t *testing.T) {
	for steps, want := range map[string]string{
		"@ended working idle":                   "",
		"working @ended idle":                   "started idle",
		"@ended working idle @prompt:2 working": "started",
	} {
		tracker := New()
		for _, step := range []string{"working", "@prompt:1", "done"} {
			play(tracker, step)
		}
		var kinds []string
		for step := range strings.FieldsSeq(steps) {
			for _, change := range play(tracker, step) {
				kinds = append(kinds, change.Kind)
			}
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s gives %q, want %q", steps, got, want)
		}
	}
}

func TestTheEndOfAnEarlierConversationChangesNothing(t *testing.T) {
	tracker := New()
	for _, session := range []string{"old", "new"} {
		play(tracker, "working")
		tracker.Hook(agentspec.Report{Moment: agentspec.Prompt, Session: session})
		play(tracker, "done")
	}
	play(tracker, "working")
	if changes := tracker.Hook(agentspec.Report{Moment: agentspec.Ended, Session: "old"}); len(changes) > 0 || tracker.Session != "new" {
		t.Errorf("it made %v, and the session is %q", changes, tracker.Session)
	}
}

// The status is drawn with the screen, so the hooks of a quick command can come before it has left "blocked".
func TestHooksThatOvertakeTheEndOfADialogRaiseNoSecondRequest(t *testing.T) {
	for _, message := range []string{"approve Bash: ls", "approve Bash: l…", "permission prompt"} {
		tracker := New()
		play(tracker, "working")
		tracker.Hook(agentspec.Report{Moment: agentspec.Tool, Turn: "1", Tool: "Bash", Detail: "ls"})
		tracker.Status(vt.Status{State: "blocked", Kind: "permission", Message: message})
		for _, r := range []agentspec.Report{
			{Moment: agentspec.Resumed, Turn: "1", Tool: "Bash", Detail: "ls"},
			{Moment: agentspec.Done, Turn: "1"},
			{Moment: agentspec.Prompt, Turn: "2"},
		} {
			if changes := tracker.Hook(r); len(changes) > 0 {
				t.Errorf("under %q, the hook %q made %v", message, r.Moment, changes)
			}
		}
	}
}
