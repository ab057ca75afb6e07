//go:build agents

package agents

import (
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/browser"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestClaudeIsAnsweredFromABrowser(t *testing.T) {
	t.Parallel()
	for _, device := range []browser.Device{browser.Phone, browser.Desktop} {
		t.Run(device.Name, func(t *testing.T) { answerFromABrowser(t, newWorld(t), device) })
	}
}

func answerFromABrowser(t *testing.T, w *world, device browser.Device) {
	job := w.Spawn("claude", "run python3 -c \"open('案内.md','w').write('ようこそ')\"", "--label", "guide", "--worktree", "guide")
	p := browser.Open(w.Rig, device, browser.StartGateway(w.Rig).Link)
	followUp := func(text string) {
		p.Tap("Follow-up")
		p.Insert(text)
		p.Tap("Send")
	}
	p.Expect(`(?s)needs approval.*案内.md`)
	p.Photograph("claude-asks")
	p.Tap("Open the pane")
	p.Expect("Do you want to proceed")
	p.Photograph("claude-dialog")
	p.Tap("Inbox", "Approve", "Answer and diff")
	p.Expect(`(?s)Answer\s+output:.*案内.md.*\+ようこそ`)
	p.Photograph("claude-review")

	followUp(needsApproval("denied"))
	p.Tap("Inbox", "Deny")
	w.Await(job, "completed", ctl.Disconnected)
	check.Equal(t, rig.Exists(w.Result(job).Job.Worktree+"/denied"), false)

	// By their labels alone, these picks could be read in two ways.
	options := `"multiSelect":true,"options":[{"label":"赤","description":"r"},{"label":"Green","description":"g"},{"label":"Blue","description":"b"}]}`
	followUp(`questions [{"question":"Walls?","header":"A",` + options + `,{"question":"Doors?","header":"B",` + options + `]`)
	p.Tap("赤")
	p.Eval(`[...document.querySelectorAll("input")].slice(4).map((input) => input.click())`)
	p.Photograph("claude-question")
	p.Tap("Answer")
	p.Expect(`"Walls\?"="赤".*"Doors\?"="Green, Blue"`)

	followUp("question Which one?")
	p.Tap("Your own answer")
	p.Compose("どちらも", "両方")
	p.Press("Enter")
	p.Expect(`"両方"`)

	p.Tap("Open the pane", "Text")
	p.Insert("say typed from afar")
	p.Press("Enter")
	check.Eventually(t, func() error { return check.Matches(w.latestTurn().Prompt, `^say typed from afar\s*$`) })
}
