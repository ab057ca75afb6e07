package teams

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func (l Lead) integrations() string {
	l.T.Helper()
	var statuses []string
	for _, i := range rig.Reply[ctl.Integrations](l.Rig, "integration", "list").Integrations {
		statuses = append(statuses, i.Provider+":"+i.Status)
	}
	return strings.Join(statuses, " ")
}

func TestIntegrationAsksBeforeEachChange(t *testing.T) {
	l := newLead(t)
	const original = "{\n  \"theme\": \"dark\" // mine\n}\n"
	settings := l.Write(l.Home+"/.claude/settings.json", original)
	terminal, tui := l.Attach()
	equal(t, "at first", l.integrations(), "claude-code:not-installed codex:not-installed cursor:not-installed antigravity:not-installed opencode:not-installed")

	contains(t, l.Integrate(terminal, tui, "n", "enable", "claude").Stderr, "mytty-ctl: integration-declined")
	equal(t, "after a no", l.file(settings), original)
	contains(t, l.Integrate(terminal, tui, "y", "enable", "claude-code").Stdout, `"provider":"claude-code","status":"installed"`)
	l.Ctl("integration", "enable", "claude") // nothing to change, so nothing to ask

	l.Write(settings, strings.Replace(l.file(settings), `"Stop"`, `"Renamed"`, 1))
	contains(t, l.integrations(), "claude-code:needs-repair")
	l.Integrate(terminal, tui, "y", "repair")
	contains(t, l.integrations(), "claude-code:installed codex:not-installed")
	l.Integrate(terminal, tui, "y", "disable", "claude")
	equal(t, "after disabling", l.file(settings), original)

	l.Write(settings, "{broken")
	contains(t, l.Fails(ctl.InvalidRequest, "integration", "enable", "claude"), "left as it is")
	l.Fails(ctl.InvalidRequest, "integration", "enable", "nobody")
	l.Fails(ctl.InvalidRequest, "integration", "enable", "silent")
}

func TestHookCommandNeverDisturbsItsAgent(t *testing.T) {
	l := newLead(t)
	deaf, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(l.Home, "deaf.sock")})
	rig.Must(t, err)
	defer deaf.Close()
	check := func(situation, input string, env ...string) {
		t.Helper()
		cmd := l.Command("mytty-ctl", "hook", "claude")
		cmd.Env, cmd.Stdin = append(cmd.Env, env...), strings.NewReader(input)
		equal(t, situation, rig.Finish(cmd), rig.Result{})
	}
	const stop = `{"hook_event_name":"Stop"}`
	check("no server", stop, "MYTTY_SURFACE_ID=gone")
	l.Fails(ctl.ServerNotRunning, "list")
	check("a server that never answers", stop, "MYTTY_SURFACE_ID=gone", "MYTTY_CONTROL_SOCKET="+deaf.Addr().String())
	pane := l.Open("--", "cat")
	check("outside a pane", stop)
	check("a pane that is gone", stop, "MYTTY_SURFACE_ID=gone")
	check("input that is not JSON", "\xff{", "MYTTY_SURFACE_ID="+pane)
	equal(t, "events", len(l.Events(0).Records), 0)
}

func TestSkillsAreWrittenOnlyOnRequest(t *testing.T) {
	l := newLead(t)
	const original = "# Mine\n"
	notes, skill := l.Write(l.Home+"/.codex/AGENTS.md", original), l.Home+"/.claude/skills/mytty-panes/SKILL.md"
	guide := l.Home + "/.local/share/mytty/mytty-ctl.md"
	skills := func(verb string) string {
		res := l.Run("mytty", "skills", verb)
		equal(t, "error", res.Stderr, "")
		return res.Stdout
	}
	l.Write(guide, "an older version")
	l.Open("--", "true")
	equal(t, "the guide that the server wrote", l.file(guide), l.Ctl("guide"))
	contains(t, skills("show"), skill+" (not installed)")
	if _, err := os.Stat(l.Home + "/.claude"); err == nil || l.file(notes) != original {
		t.Error("something was written before install")
	}

	skills("install")
	contains(t, skills("install"), "no change to "+notes)
	contains(t, skills("show"), l.file(skill))
	contains(t, l.file(skill), guide)
	contains(t, l.file(notes), guide)
	skills("remove")
	if _, err := os.Stat(filepath.Dir(skill)); err == nil || l.file(notes) != original {
		t.Errorf("removing left the skill's folder, or %q", l.file(notes))
	}
}

func TestGuideExamplesRun(t *testing.T) { testGuide(t, Lead.Shell) }

func TestGuideExamplesRunOutsideAPane(t *testing.T) {
	testGuide(t, func(l Lead, script string) string {
		result := l.Run("bash", "-euo", "pipefail", "-c", script)
		check.Equal(t, []any{result.Code, result.Stderr}, []any{0, ""})
		return result.Stdout
	})
}

func testGuide(t *testing.T, run func(l Lead, script string) string) {
	l := newLead(t)
	rig.Need(t, "jq")
	rig.Need(t, "python3")
	l.InitRepo()
	var script string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(l.Ctl("guide"), -1) {
		script += block[1]
	}
	output := run(l, script)
	for _, part := range []string{
		"succeeded\nprompt 1: \"Review the latest commit.", "\nBash: run the tests.\n", "api succeeded\ndocs succeeded\n", `"kind":"succeeded"`, "\nfalse\n", "\n0\n", "Hello, world",
		"\ndev in ", "\ninput\n", "\nmatched\n8000\n", "\n42\n>>> ", `"state":"succeeded","answer":"prompt 1: `, `"type":"agentFinished"`,
	} {
		contains(t, output, part)
	}
	if strings.Contains(output, "null\n") {
		t.Errorf("an example reads a field that is not there:\n%s", output)
	}
}
