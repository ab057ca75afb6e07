package e2e

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells why a program is quiet")
	}
}

func summary(result ctl.RunResult) string {
	code := "none"
	if result.ExitCode != nil {
		code = fmt.Sprint(*result.ExitCode)
	}
	return fmt.Sprintf("%s, code %s, timed out %t, output %q", result.Activity, code, result.TimedOut, result.Output)
}

func TestRunReturnsWhenAProgramAsks(t *testing.T) {
	t.Parallel()
	needLinux(t)
	const changes = "git init -q; echo a >f; git add f; echo b >f; "
	for name, c := range map[string]struct {
		command         string
		activity        ctl.Activity
		question        string
		answer, outcome string
	}{
		"gdb":     {"gdb -q", ctl.ActivityInput, `\A\(gdb\) \z`, "quit", `\A\z`},
		"git":     {changes + "git add -p; git diff --stat; echo staged", ctl.ActivityInput, `Stage this hunk.*\? \z`, "y", `\A\s*staged\z`},
		"less":    {"seq 100 | less", ctl.ActivityFullscreen, `\A1\n2\n`, "q", `\A\z`},
		"more":    {"seq 100 | more", ctl.ActivityInput, `^1$(?s).*More`, "q", ``},
		"python3": {"python3 -q", ctl.ActivityInput, `>>> \z`, "print(6*7); exit()", `\A42\z`},
		"node":    {"node", ctl.ActivityInput, `> \z`, ".exit", `\A\z`},
		"bash":    {`read -t 600 -p '名前? ' x; echo "<$x>"`, ctl.ActivityInput, `\A名前\? \z`, "太郎", `\A<太郎>\z`},
		"script":  {`script -qc 'sleep 0.5; echo asking; read x; echo "<$x>"' /dev/null`, ctl.ActivityInput, `asking`, "a", `<a>\z`},
		"stty":    {"read -s -p 'PIN: ' x; echo ${#x}", ctl.ActivityPassword, `\APIN: \z`, "1234", `\A4\z`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig.Need(t, name)
			s := openShell(rig.New(t), "bash")
			s.asks(c.activity, c.question, c.command)
			check.Equal(t, listPanes(s.Rig)[0].Activity, c.activity)
			check.Equal(t, s.Wait("sh", "--until", "input").Activity, c.activity)
			result := s.run("--input", c.answer)
			check.Equal(t, result.Activity, ctl.ActivityPrompt)
			check.Match(t, result.Output, c.outcome)
			s.gives("next", 0, "echo next")
		})
	}
}

func TestRunWaitsForAProgramThatIsOnlyQuiet(t *testing.T) {
	t.Parallel()
	rig.Need(t, "python3")
	s := openShell(rig.New(t), "bash")
	for _, quiet := range []string{
		"sleep 0.4", "sleep 0.4 | cat", "stty -echo; sleep 0.4; stty echo", "stty raw; sleep 0.4; stty -raw", "timeout 0.4 sh -c 'while :; do :; done' || :",
		"python3 -c 'import select, socket; select.select([0, *socket.socketpair()], [], [], 0.4)'",
	} {
		if runtime.GOOS == "linux" || !strings.Contains(quiet, "-echo") {
			s.gives("", 0, quiet)
		}
	}
	s.run("python3 -u -m http.server -b 127.0.0.1 0", "--timeout", "0")
	port := s.Wait("sh", "--text", `port (\d+)`).Match.Groups[0]
	check.Equal(t, s.Wait("sh", "--port", port).Reason, "matched")
	check.Equal(t, s.run("--continue", "--timeout", "0.4").Activity, ctl.ActivityRunning)
	other := s.Open("--", "sleep", "600")
	check.Equal(t, rig.Reply[ctl.WaitResult](s.Rig, "wait", other, "--port", port, "--timeout", "0.1").Reason, "timeout")
	s.Ctl("signal", "sh", "INT")
	s.Wait("sh", "--until", "prompt")
	s.gives("late", 0, "read -t 0.4 x; echo late", "--no-early-return")
}

func TestSecretsAreKeptNowhere(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/config.toml", "[restore]\nscreens = true\n")
	s := openShell(r, "bash")
	cursor := eventCursor(r)
	stream, err := r.Client().Stream(t.Context(), ctl.StreamRequest{PaneID: "sh", Input: true})
	rig.Must(t, err)
	for activity, read := range map[ctl.Activity]string{ctl.ActivityPassword: "read -s", ctl.ActivityInput: "read"} {
		s.asks(activity, "Token: ", read+" -p 'Token: ' x; echo ${#x}")
		cmd := r.Command("mytty-ctl", "run", "sh", "--input-stdin", "--plain")
		cmd.Stdin = strings.NewReader("hunter2\r\n")
		check.Equal(t, rig.Finish(cmd), rig.Result{Stdout: "7\n"})
	}
	s.asks(ctl.ActivityInput, "", "head -n 1")
	s.gives("echoed", 0, "--input", "echoed")
	s.run("exit")
	var told strings.Builder
	_, err = stream.Each(func(out ctl.Output) error {
		told.Write(append(out.Input, out.Data...))
		return nil
	})
	rig.Must(t, err)
	told.WriteString(r.Ctl("events", "--after", cursor, "--all") + r.Ctl("commands", "sh") + r.Ctl("stream", "sh") + stored(r))
	check.Equal(t, []bool{strings.Contains(told.String(), "hunter2"), strings.Count(told.String(), "echoed") >= 5}, []bool{false, true})
}
