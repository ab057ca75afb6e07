package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// startGreedy runs a program that takes kitty keys and the mouse, and shows each line that it reads. It returns its pid.
func startGreedy(s shellPane) (pid int) {
	s.Write("greedy", "#!/bin/sh\nprintf '\\033[>1u\\033[?1000;1006h'; echo pid $$.; exec cat -v\n")
	s.Wait("sh", "--until", "prompt")
	s.Ctl("send", "sh", "./greedy", "--enter")
	_, rest, _ := strings.Cut(s.Wait("sh", "--text", `pid \d+\.`).Content.Text, "pid ")
	_, err := fmt.Sscanf(rest, "%d", &pid)
	rig.Must(s.T, err)
	return pid
}

func TestAKilledProgramsInputModesDoNotReachTheNext(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, _ string) {
		pid := startGreedy(s)
		s.KillServer()
		rig.Must(t, syscall.Kill(pid, syscall.SIGKILL))
		s.Wait("sh", "--until", "prompt")
		s.Ctl("send", "sh", "sh -c 'echo rea''dy; exec cat -v'", "--enter")
		s.Wait("sh", "--text", "ready")
		s.Ctl("send-key", "sh", "ctrl+a", "enter")
		s.Wait("sh", "--text", `\^A\n\^A`)
		s.Ctl("send-key", "sh", "ctrl+c")
		s.Wait("sh", "--until", "prompt")
	})
}

func TestAStoppedJobGetsItsInputModesBack(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, _ string) {
		pid := startGreedy(s)
		s.Ctl("send-key", "sh", "ctrl+z")
		s.Wait("sh", "--until", "prompt")
		s.Ctl("send", "sh", "junk")
		s.Ctl("send-key", "sh", "ctrl+u")
		s.Ctl("send", "sh", "fg", "--enter")
		check.Soon(t, "it goes on", func() bool { return !strings.HasPrefix(check.ProcessState(pid), "T") })
		s.Ctl("send-key", "sh", "ctrl+a", "enter")
		s.Wait("sh", "--text", `\^\[\[97;5u\n\^\[\[97;5u`)
	})
}

func TestAPanesOwnProgramStaysStoppedOnlyBySignal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", `kill -STOP $$; echo one; read x; kill -STOP $$; echo two; exec cat`)
	r.Wait(pane, "--text", "one")
	r.Ctl("send", pane, "", "--enter")
	r.Wait(pane, "--text", "two")

	pid := r.Pane(pane).PID
	r.Ctl("signal", pane, "STOP")
	check.Soon(t, "it stops", func() bool { return strings.HasPrefix(check.ProcessState(pid), "T") })
	r.KillServer()
	r.Ctl("send", pane, "three", "--enter")
	r.Wait(pane, "--stable", "0.3")
	check.Match(t, check.ProcessState(pid), "^T")
	r.Ctl("signal", pane, "CONT")
	r.Wait(pane, "--text", `three\nthree`)
}

func TestAFullWidthPromptIsShownOnceAfterNarrowing(t *testing.T) {
	t.Parallel()
	prompt := "<" + strings.Repeat("-", 74) + ">"
	for name, files := range map[string][2]string{
		"bash": {".bashrc", "PS1='" + prompt + " '\n"},
		"zsh":  {".zshrc", "PS1='" + prompt + "\n%# '\n"},
		"fish": {".config/fish/config.fish", "set fish_greeting; function fish_prompt; echo '" + prompt + "'; echo '$ '; end\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Write(r.Home+"/"+files[0], files[1])
			s := openShell(r, name)
			s.Ctl("run", "sh", "echo ke''pt")
			for _, size := range []string{"50x24", "30x24"} {
				s.Wait("sh", "--stable", "0.2")
				s.Ctl("resize", "sh", size)
			}
			s.Wait("sh", "--stable", "0.2")
			_, after, _ := strings.Cut(s.Read("sh", "--scrollback"), "kept\n")
			if strings.Count(after, ">") != 1 || strings.Count(after, "<") > 1 {
				t.Errorf("after the output:\n%s", s.Read("sh", "--scrollback"))
			}
		})
	}
}
