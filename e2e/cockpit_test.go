package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// puppetScript is an agent that reports whatever a key tells it to, and shows the answers that it gets.
const puppetScript = `#!/usr/bin/env bash
report() { printf '\033]7501;state=%s:app=puppet:kind=%s:msg=%s\a' "$1" "$2" "$(printf %s "$3" | base64 | tr -d '\n')"; }
report working
echo up
while read -rsn1 key; do
	case $key in
	A) report blocked permission 'rm -rf build' ;;
	B) report blocked permission 'git push --force' ;;
	Q) report blocked question 'どちらにしますか' ;;
	X) report blocked permission $'evil\033]0;owned\a\033[2J' ;;
	D) report done ;;
	F) report error '' 'quota exceeded' ;;
	y | n) echo "answered $key"; report working ;;
	esac
done`

// puppetRig has the provider "puppet", and a shell named lead in the first tab.
func puppetRig(t *testing.T) *rig.Rig {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/agents/puppet.toml", fmt.Sprintf(
		"program = %q\n[detect]\nstatus_app = 'puppet'\n[input]\napprove = ['y']\ndeny = ['n']\n", r.Write("puppet", puppetScript)))
	r.Open("--name", "lead")
	return r
}

// spawnPuppet starts a worker in a tab of its own, and names its pane after its label.
func spawnPuppet(r *rig.Rig, label, leadPane string) {
	r.T.Helper()
	client := r.Client()
	client.Caller.PaneID = leadPane
	job, err := client.SpawnAgent(r.T.Context(), ctl.SpawnRequest{Provider: "puppet", Task: "work", Label: label})
	rig.Must(r.T, err)
	r.Ctl("rename", string(job.PaneID), label)
	r.Wait(label, "--text", "up")
}

// pull makes a puppet report, and waits until the server has that.
func pull(r *rig.Rig, label, key string, state ctl.State) {
	r.T.Helper()
	r.Ctl("send", label, key)
	check.Eventually(r.T, func() error {
		return check.Same(rig.Reply[ctl.AgentWaitResult](r, "agent", "wait", label, "--until", "running").Job.State, state)
	})
}

func paneNamed(r *rig.Rig, name string) string {
	return rig.Reply[ctl.ReadReply](r, "read", name).Content.PaneID
}

func TestCockpitBorderAndSidebarShowEachAgent(t *testing.T) {
	r := puppetRig(t)
	lead := paneNamed(r, "lead")
	spawnPuppet(r, "api", lead)
	spawnPuppet(r, "helper", paneNamed(r, "api"))
	spawnPuppet(r, "solo", "")
	r.Ctl("status", "--pane", "api", "テスト中")
	term := attachTUI(r, 200, 50)
	term.Expect(`api puppet ● running \d+s テスト中 ─`)
	term.Expect(`│ · lead +│\n.*\n.*│ └ ● api +\d+s │\n.*│   │ テスト中 +│\n.*│   └ ● helper +\d+s │\n.*\n.*│ ● solo +tab 1 \d+s │`)
	term.Expect(`1:solo ● `)

	pull(r, "solo", "D", ctl.Succeeded)
	term.Expect(`✓ solo +• tab 1`)
	term.Expect(`1:solo • .*• 1 finished`)
	term.Click(`✓ solo`)
	term.Expect(`━ solo puppet ✓ succeeded \d+s ━`)
	term.ExpectGone(`•`)

	term.Press("ctrl+b", "b")
	term.ExpectGone("Agents")
	check.Eventually(t, func() error { return check.Same(r.Pane(paneNamed(r, "solo")).Cols, 198) })
}

func TestCockpitSidebarKeepsWaitingAgentsInSight(t *testing.T) {
	r := puppetRig(t)
	for i := range 10 {
		spawnPuppet(r, fmt.Sprint("w", i), "")
	}
	pull(r, "w9", "A", ctl.WaitingApproval)
	term := attachTUI(r, 120, 8)
	term.Expect(`◆ w9 +tab 10`)
	term.Expect(`5 more`)
	term.Resize(80, 24)
	term.ExpectGone("Agents")
	term.Expect(`◆ 1 waiting`)
	term.Press("ctrl+b", "b")
	term.Expect(`◆ w9 +tab 10 .*\n.*rm -rf build`)
}

func TestCockpitInboxListsOldestFirstAndAnswers(t *testing.T) {
	r := puppetRig(t)
	for _, label := range []string{"fine", "broken", "asks", "first", "second"} {
		spawnPuppet(r, label, "")
	}
	pull(r, "fine", "D", ctl.Succeeded)
	pull(r, "broken", "F", ctl.Failed)
	pull(r, "first", "A", ctl.WaitingApproval)
	pull(r, "second", "B", ctl.WaitingApproval)
	pull(r, "asks", "Q", ctl.WaitingInput)
	term := attachTUI(r, 100, 30)
	term.Expect(`2:broken ✗ .*◆ 3 waiting`)
	term.Press("ctrl+b", "i")
	term.Expect(`(?s)❯ first .*rm -rf build.*second .*git push.*asks .*needs an answer.*どちらにしますか.*fine .*succeeded.*broken .*quota exceeded`)

	term.Press("y")
	r.Wait("first", "--text", "answered y")
	term.ExpectGone("rm -rf")
	term.Press("down")
	term.Click(`n deny`)
	r.Wait("second", "--text", "answered n")
	term.ExpectGone("git push")

	// A question has no yes or no, and an outcome can be put away.
	term.Press("down", "y", "down", "x")
	term.ExpectGone(`fine puppet`)
	term.Press("up", "enter")
	term.Expect(`━ asks .*needs an answer`)
	check.Equal(t, r.Read("asks"), "up")
}

func TestCockpitAnswersOnlyTheRequestThatWasShown(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "worker", "")
	pull(r, "worker", "A", ctl.WaitingApproval)
	term := attachTUI(r, 80, 24)
	term.Press("ctrl+b", "i")
	term.Expect(`❯ worker(?s:.*)rm -rf build`)
	r.Ctl("send", "worker", "B")
	term.Expect(`git push`)
	term.Press("y", "y", "down", "n")
	check.Equal(t, r.Wait("worker", "--text", "answered").Content.Text, "up\nanswered n")
}

func TestCockpitOneKeyGoesToTheOldest(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "newer", "")
	spawnPuppet(r, "older", "")
	term := attachTUI(r, 80, 24)
	term.Press("ctrl+b", "a")
	term.Expect("no agent needs you")
	pull(r, "older", "A", ctl.WaitingApproval)
	pull(r, "newer", "A", ctl.WaitingApproval)
	term.Expect("2 waiting")
	for _, want := range []string{"older", "newer", "older"} {
		term.Press("ctrl+b", "a")
		term.Expect("━ " + want)
	}
}

func TestCockpitAttentionGoesOutward(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "worker", "")
	term := attachTUI(r, 80, 24)
	outward := func(want string) int { return strings.Count(string(term.Output()), want) }
	pull(r, "worker", "A", ctl.WaitingApproval)
	term.Expect("1 waiting")
	check.Equal(t, outward("\a\x1b]9;worker needs approval: rm -rf build\a"), 1)
	pull(r, "worker", "F", ctl.Failed)
	term.Expect("1 finished")
	check.Equal(t, outward("\x1b]9;worker failed: quota exceeded\a"), 1)

	r.Write(r.Home+"/.config/mytty/config.toml", "[notifications]\nbell = false\ndesktop = false\n")
	term.Press("ctrl+b", "r")
	term.Expect("reloaded")
	spawnPuppet(r, "quiet", "")
	pull(r, "quiet", "B", ctl.WaitingApproval)
	term.Expect("1 waiting")
	check.Equal(t, outward("\x1b]9;"), 2)
}

func TestCockpitTextCannotAlterTheTerminal(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "worker", "")
	term := attachTUI(r, 120, 24)
	pull(r, "worker", "X", ctl.WaitingApproval)
	term.Press("ctrl+b", "i")
	term.Expect(`║ +evil\]0;owned\[2J`)
	check.Equal(t, strings.Count(string(term.Output()), "\x1b]0;"), 0)
	check.Equal(t, strings.Count(string(term.Output()), "\x1b[2J"), 1)
}

func TestCockpitColours(t *testing.T) {
	for name, c := range map[string]struct{ env, config, want string }{
		"default":    {"A=b", "", "yellow"},
		"no-color":   {"NO_COLOR=1", "", ""},
		"themed":     {"A=b", "[theme]\nwaiting = '#ff8700'", "#ff8700"},
		"256-colors": {"COLORTERM=", "[theme]\nwaiting = '#ff8700'", "208"},
	} {
		t.Run(name, func(t *testing.T) {
			r := puppetRig(t)
			r.Write(r.Home+"/.config/mytty/config.toml", c.config)
			spawnPuppet(r, "worker", paneNamed(r, "lead"))
			pull(r, "worker", "A", ctl.WaitingApproval)
			r.Env = append(r.Env, c.env)
			term := attachTUI(r, 120, 24)
			term.Expect("◆ needs approval")
			check.Equal(t, term.StyleOf("needs approval"), ctl.Style{FG: c.want, Bold: true, Reverse: true})
		})
	}
}

func TestCockpitSuitsALightTerminal(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "worker", "")
	pull(r, "worker", "A", ctl.WaitingApproval)
	o := outer.Attach(r)
	o.Expect("1 waiting")
	o.Type("\x1b]11;rgb:ffff/ffff/ffff\x1b\\")
	check.Eventually(t, func() error { return check.Matches(o.State().Output, `38;5;130`) })
}

func TestCockpitOverlaysFitATinyTerminal(t *testing.T) {
	r := puppetRig(t)
	spawnPuppet(r, "worker", "")
	pull(r, "worker", "A", ctl.WaitingApproval)
	term := attachTUI(r, 20, 5)
	for key, want := range map[string]string{"i": "rm -rf", ":": "lead", "?": "help", "S": "Orchestration", ".": "> lead"} {
		term.Press("ctrl+b", key)
		term.Expect(`\A *╔(?s:.*)║.*` + want + `(?s:.*)╝`)
		term.Press("escape")
		term.ExpectGone("╔")
	}
}

func TestCockpitSettingsTeachAgentsOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	skill := filepath.Join(r.Home, ".claude/skills/mytty-panes/SKILL.md")
	term := attachTUI(r, 100, 50)
	term.Press("ctrl+b", "S")
	term.Expect(`\[ \] Teach agents(?s:.*)Mytty でペインを開いて`)
	term.Press("p")
	preview := term.Expect("mytty:end").Text
	check.Equal(t, rig.Exists(r.Home+"/.claude") || rig.Exists(r.Home+"/.codex"), false)

	term.Click("Teach agents")
	term.Expect(`\[x\] Teach agents`)
	letters := strings.NewReplacer("║", "", "┃", "", " ", "", "\n", "").Replace
	for _, path := range []string{skill, r.Home + "/.codex/AGENTS.md"} {
		written, err := os.ReadFile(path)
		rig.Must(t, err)
		if !strings.Contains(letters(preview), letters(path+string(written))) {
			t.Errorf("the preview does not show what %s got:\n%s\n%s", path, written, preview)
		}
	}
	term.Press("space")
	term.Expect(`\[ \] Teach agents`)
	check.Equal(t, rig.Exists(skill), false)
}

func TestCockpitSettingsManageHooks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	hooks := r.Home + "/.codex/hooks.json"
	term := attachTUI(r, 80, 24)
	change := func(key, question, answer, want string) {
		t.Helper()
		term.Press(key)
		term.Expect(question)
		term.Click(answer)
		term.Expect(`❯ codex +` + want)
	}
	term.Press("ctrl+b", "S", "tab", "down")
	change("e", "Add mytty's hooks", "n no", "○ not installed")
	check.Equal(t, rig.Exists(hooks), false)
	change("e", "Add mytty's hooks", "y yes", "✓ installed")

	installed, err := os.ReadFile(hooks)
	rig.Must(t, err)
	r.Write(hooks, strings.Replace(string(installed), `"Stop"`, `"Stopped"`, 1))
	term.Press("escape", "ctrl+b", "S", "tab", "down")
	term.Expect(`❯ codex +✗ needs repair`)
	change("r", "Add mytty's hooks", "y yes", "✓ installed")
	change("d", "Remove mytty's hooks", "y yes", "○ not installed")
}

func TestConfigAppliesAndReloads(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	configure := func(text string) { r.Write(r.Home+"/.config/mytty/config.toml", text) }
	reload := func(term *ptytest.Terminal, want string) {
		t.Helper()
		term.Press("ctrl+a", "r")
		term.Expect(want)
	}
	shell := r.Write("myshell", "#!/bin/sh\nseq 100; exec cat")
	configure(fmt.Sprintf("\ufeffprefix = 'C-a'\r\nshell = %q\r\nhistory = 5\r\n\r\n[keys]\r\nsplit-right = '| v'\r\nzoom = 'x'\r\n", shell))
	term := attachTUI(r, 80, 24)
	term.Expect(`(?s)100.*Ctrl-A \? help`)
	check.Equal(t, strings.Count(r.Read(rig.Reply[ctl.List](r, "list").Panes[0].PaneID, "--scrollback"), "\n")+1, 5+20)
	term.Press("ctrl+b", "ctrl+a", "%", "ctrl+a", "|", "ctrl+a", "x")
	expectArrangement(r, "38x21 78x21*")

	configure("prefix = 'ctrl+q'\n\nhistory = -1\n")
	reload(term, `config.toml line 3: history is a number`)
	term.Press("ctrl+a", "x")
	expectArrangement(r, "38x21 38x21*")
	r.Wait(r.Open(), "--text", "^100$") // the server too keeps the old shell

	configure("prefix = 'ctrl+a'\ncolour = 1\n[keys]\nfly = 'f'\n")
	reload(term, `warning: config.toml line 2: unknown key colour; .*unknown key`)
	term.Press("ctrl+a", "z")
	expectArrangement(r, "38x21 78x21* | 200x50")
}
