package teams

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

var standinDir string

func TestMain(m *testing.M) {
	// These tests mostly wait, one of them for 30 s, so the number of cores is too low a default.
	_ = flag.Set("test.parallel", "8")
	var err error
	if standinDir, err = os.MkdirTemp("", "mytty-standin"); err == nil {
		build := exec.Command("go", "build", "-o", standinDir+"/", "../internal/standin")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	code := 1
	if err == nil {
		code = rig.Main(m)
	} else {
		fmt.Fprintln(os.Stderr, "cannot build the stand-in:", err)
	}
	os.RemoveAll(standinDir)
	os.Exit(code)
}

const (
	common = `
[launch]
model = ["--model={model}"]
task = ["--", "{task}"]
resume = ["--resume={session}", "--", "{task}"]
[access]
review.args = ["--mode", "look"]
workspace-write.args = ["--mode", "edit"]
[inherit]
mode_flags = { "--mode" = 1 }
mode_args = ["--mode", "{mode}"]
read_only = ["look"]
[input]
approve = ["1"]
deny = ["escape"]
interrupt = ["escape"]
question_menu = true
`
	withHooks = `
[hooks]
launch_args = ["--hooks"]
passive_tasks = ["shell"]
events = [
  { name = "SessionStart", moment = "ready" },
  { name = "UserPromptSubmit", moment = "prompt" },
  { name = "PermissionRequest", when = { tool_name = "AskUserQuestion" }, moment = "question" },
  { name = "PermissionRequest", moment = "approval" },
  { name = "PostToolUse", moment = "resumed" },
  { name = "Stop", moment = "done" },
  { name = "StopFailure", moment = "failed" },
]
[hooks.fields]
session = "session_id"
turn = "prompt_id"
mode = "permission_mode"
tool = "tool_name"
detail = "tool_input.command"
answer = "last_assistant_message"
tasks = "background_tasks"
`
)

// standins are the user's providers in every test, by which sources of state they have.
var standins = map[string]string{
	"full":        `detect.status_app = "full"` + common + withHooks,
	"status-only": `detect.status_app = "status-only"` + common,
	"hooks-only":  common + withHooks,
	"silent":      common,
}

// newLead returns a rig where the stand-in answers to the built-in providers'
// names too, ahead of any real CLI on PATH.
func newLead(t *testing.T) Lead {
	t.Parallel()
	l := Lead{rig.New(t)}
	bin := filepath.Join(l.Home, "bin")
	rig.Must(t, os.Mkdir(bin, 0o700))
	rig.Must(t, os.Mkdir(filepath.Join(l.Home, "launches"), 0o700))
	programs := []string{"claude", "codex", "cursor-agent", "gemini", "opencode"}
	for name, toml := range standins {
		l.provide(name, fmt.Sprintf("program = %q\n%s", name, toml))
		programs = append(programs, name)
	}
	for _, name := range programs {
		rig.Must(t, os.Symlink(filepath.Join(standinDir, "standin"), filepath.Join(bin, name)))
	}
	for i, entry := range l.Env {
		if path, ok := strings.CutPrefix(entry, "PATH="); ok {
			l.Env[i] = "PATH=" + bin + ":" + path
		}
	}
	return l
}

func (l Lead) provide(name, toml string) {
	l.Write(filepath.Join(l.Home, ".config/mytty/agents", name+".toml"), toml)
}

// forReporters runs a test for each stand-in that can report its state.
func forReporters(t *testing.T, test func(t *testing.T, l Lead, provider string)) {
	t.Parallel()
	for _, provider := range []string{"full", "status-only", "hooks-only"} {
		t.Run(provider, func(t *testing.T) { test(t, newLead(t), provider) })
	}
}

type launch struct {
	Args, Env []string
	Dir       string
}

// launchOf returns how a job's stand-in was started.
func (l Lead) launchOf(job string) launch {
	l.T.Helper()
	pane := l.PaneOf(job)
	l.Wait(pane, "--text", "standin is up")
	return Decode[launch](l, l.file(filepath.Join(l.Home, "launches", pane)))
}

func (l Lead) file(path string) string {
	l.T.Helper()
	data, err := os.ReadFile(path)
	rig.Must(l.T, err)
	return string(data)
}

// ready returns a job that has finished its first run, and its pane.
func (l Lead) ready(provider string, flags ...string) (job, pane string) {
	l.T.Helper()
	job = l.Spawn(provider, "say ready", flags...)
	return job, string(l.Await(job, "settled", ctl.Succeeded).PaneID)
}

// release ends a "hold".
func (l Lead) release(job string) { l.Ctl("send-key", l.PaneOf(job), "ctrl+g") }

// waitBriefly returns a wait's result as of now.
func (l Lead) waitBriefly(args ...string) ctl.AgentWaitResult {
	l.T.Helper()
	return rig.Reply[ctl.AgentWaitResult](l.Rig, append([]string{"agent", "wait", "--timeout-seconds", "0"}, args...)...)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func contains(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in %q", part, text)
	}
}
