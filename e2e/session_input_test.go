package e2e

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestSessionEchoIsKnownBesideARightPrompt(t *testing.T) {
	t.Parallel()
	rig.Need(t, "zsh")
	r := rig.New(t)
	r.Write(r.Home+"/.zshrc", "PROMPT='work> '; RPROMPT='[%~]'\n")
	turn(r, "matched", "exec", "z", "--pty", "-c", "zsh", "-t", `\]`)
	check.Match(t, turn(r, "matched", "send", "z", "sleep 0.5; echo OVER", "-t", "OVER").Output, "^OVER$")
}

func TestSessionLinesGetTheLastOnesAnswer(t *testing.T) {
	needLinux(t)
	onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
		rig.Need(t, "python3")
		exec("matched", "python3 -q -i", "-t", ">>> ")
		check.Match(t, turn(r, "matched", "send", "s", "import time\ntime.sleep(0.5)\n6*7", "-t", ">>> ").Output, `42\n>>> \z`)
		check.Match(t, turn(r, "input", "send", "s", "time.sleep(0.3); input('名前')", "--until", "input").Output, `名前\z`)
		check.Match(t, turn(r, "input", "send", "s", "x", "--until", "input").Output, `'x'\n>>> \z`)
		turn(r, "matched", "send", "s", "print('ear' + 'ly')\ntime.sleep(600)", "-t", "early")
	})
}

func TestSessionPastesSeveralLines(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b[?2004h", "new-tab")
	for want, args := range map[string][]string{
		"\x1b[200~def f():\r  pass\x1b[201~\r": {"def f():\n  pass"},
		"\x1b[200~one\x1b[201~\r":              {"one", "--paste"},
		"one\r":                                {"one"},
		"one":                                  {"one", "--enter=false"},
	} {
		turn(r, "timeout", append([]string{"send", p.ID, "--timeout", "0"}, args...)...)
		p.Expect(want)
	}
	turn(r, "matched", "exec", "b", "--pty", "-c", "bash", "-t", `\$ $`)
	wantInOutput(t, turn(r, "matched", "send", "b", "cat <<EOF | tr '\\t' T\na\tb\nEOF", "-t", `^\$ `), "\naTb\n")
}

func TestSessionWaitReplaceAndShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	first := turn(r, "matched", "exec", "s", "--pty", "--shell", "sh", "-c", "cd / && test -t 0 && pwd; until [ -e "+r.Dir+"/go ]; do sleep 0.01; done; seq 1000; cat", "-t", "/\n")
	turn(r, "timeout", "wait", "s", "-t", "/", "--timeout", "0.05")
	r.Write("go", "")
	waited := turn(r, "matched", "wait", "s", "-t", "^1000\n", "--max-bytes", "100")
	check.Match(t, waited.Output, `\A1\n2\n(?s).*left out.*\n1000\n\z`)
	check.Equal(t, waited.OmittedBytes > 3000, true)

	sessionFails(r, ctl.NameTaken, "exec", "s", "-c", "cat")
	sessionFails(r, ctl.SpawnFailed, "exec", "s", "--pty", "-c", "absent-program", "--replace")
	check.Equal(t, check.Alive(first.Program.PID), true)
	wantOutput(t, turn(r, "ended", "exec", "s", "-c", "echo second", "--replace"), "second\n")
	check.Equal(t, check.Alive(first.Program.PID), false)
	r.Open("--name", "mine")
	sessionFails(r, ctl.NameTaken, "exec", "mine", "-c", "cat", "--replace")
	check.Equal(t, strings.HasSuffix(sessionFails(r, ctl.InvalidRequest, "wait", "s", "--until", "exit"), "use input"), true)
}
