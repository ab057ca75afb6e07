package pane

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/vt"
)

func TestAStepThatComesAgainIsTypedOnce(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells that a shell is reading")
	}
	dir := t.TempDir()
	p, err := Start(Options{
		Program: Program{Argv: []string{"sh"}, Dir: dir, Env: []string{"HOME=" + dir}}, Cols: 80, Rows: 24,
		OnEvent: func(vt.Event) {}, OnExit: func(Exit, bool) {}, OnActivity: func() {},
		OnPanic: func(value any, stack []byte) { t.Errorf("%v\n%s", value, stack) },
	})
	must(t, err)
	defer Close(p)
	// As a server does that dies before it writes.
	ready, err := p.awaitPrompt(t.Context(), false)
	must(t, err)
	const command = `echo >>runs; printf 'n? '; read n; echo "$n $(wc -l <runs)"`
	p.mu.Lock()
	p.openCommand(ready, command, "run")
	p.mu.Unlock()

	for _, c := range []struct {
		step Step
		want string
	}{
		{Step{Command: command, Key: "run"}, "n? "}, {Step{Command: command, Key: "run"}, "n? "},
		{Step{Input: new("7"), Key: "answer"}, "7 1"}, {Step{Input: new("7"), Key: "answer"}, "7 1"},
	} {
		var output strings.Builder
		c.step.Output, c.step.Timeout = &output, time.Minute
		_, err := p.RunCommand(t.Context(), c.step)
		must(t, err)
		if output.String() != c.want {
			t.Fatalf("step %s gave %q, want %q", c.step.Key, output.String(), c.want)
		}
	}

	// As a server does that dies while it answers.
	step := Step{Command: "cat", Timeout: time.Minute, Output: &strings.Builder{}}
	_, err = p.RunCommand(t.Context(), step)
	must(t, err)
	step.Command, step.Input, step.Key = "", new("lost"), "cut off"
	_, err = p.resumeCommand(step)
	must(t, err)
	if _, err := p.RunCommand(t.Context(), step); err == nil || !strings.Contains(err.Error(), "part or none") {
		t.Fatalf("an answer in doubt gave %v", err)
	}
}
