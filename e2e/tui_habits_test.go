package e2e

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestEachPaneKeepsItsCopyMode(t *testing.T) {
	r, a, b, c := threeProbes(t)
	term := attachTUI(r, 80, 24)
	a.Print(numberedLines(100))
	c.Print("c's own")
	term.Type("\x02[g\x02oto b\x02n\x02[")
	term.Expect(`┃c's own(.*\n)+.*copy mode`)
	term.Type("\x02n\x02ojj")
	term.Expect(`^┃line 0 (.*\n)+.*copy mode`)
	expectCursor(t, term, 1, 3)
	term.Type("qto a")
	a.Expect("to a")
	b.Expect("to b")
	c.ExpectNothing()
}

func TestClicksCopyAPathAndALine(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	o := outer.Attach(r)
	line := "see ./docs/資料/a-b.md:12, and then read the rest"
	a.Print(line + "\r\n")
	o.Expect("the rest")
	o.Type(strings.Repeat(click(9, 1), 2))
	expectCopied(t, o, "./docs/資料/a-b.md:12")
	o.Type(strings.Repeat(click(2, 2), 3))
	expectCopied(t, o, line)
}

func TestAutoBordersGoAroundOnlySplitsAndAgents(t *testing.T) {
	r := puppetRig(t)
	configure(r, "borders = 'auto'")
	term := attachTUI(r, 80, 24)
	term.Expect(`\A\$\n`)
	expectCursor(t, term, 2, 0)
	for _, step := range []struct{ keys, screen, want string }{
		{"\x02%", `┏━ bash`, "lead38x21 38x21*"},
		{"\x02z", `\A\$\n`, "lead38x21 80x23*"},
		{"exit\r", `^ 0:lead`, "lead80x23*"},
		{"\x02[", `^ copy mode`, "lead80x23*"},
		{"q./puppet\r", `┏━ lead puppet`, "lead78x21*"},
	} {
		term.Type(step.keys)
		term.Expect(step.screen)
		expectArrangement(r, step.want)
	}
}

func TestAPinnedPaneSaysSo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab", "--size", "60x10")
	term := attachTUI(r, 80, 24)
	term.Expect(`┗━ pinned 60x10 ━`)
	r.Ctl("resize", p.ID, "auto")
	term.ExpectGone("pinned")
}

func TestAShellMayBeALoginShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.bash_profile", "export PROFILE=read")
	spaced := r.Write("my shells/sh", "#!/bin/sh\nPROFILE=spaced exec bash")
	for i, c := range []struct{ setting, want string }{
		{`login_shell = false`, ""},
		{`shell = ["bash", "-l"]`, "read"},
		{`shell = "bash -l"`, "read"},
		{`login_shell = true`, "read"},
		{"login_shell = false\nshell = " + strconv.Quote(spaced), "spaced"},
	} {
		configure(r, c.setting)
		check.Equal(t, r.Ctl("run", strconv.Itoa(i), "--open", "--sentinel", "--plain", "echo =$PROFILE"), "="+c.want+"\n")
	}
	configure(r, `login_shell = true`)
	pane := r.Open("--command", "echo =$PROFILE")
	r.Wait(pane, "--text", "=read")
	r.Ctl("run", pane, "true")

	// At its prompt it is idle, and closes with no question.
	r.Ctl("focus", pane)
	term := attachTUI(r, 80, 24)
	check.Eventually(t, func() error { return check.Same(r.Pane(pane).Command, "bash") })
	term.Type("\x02x")
	check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 5) })
}

func TestAPersonsCloseHangsUpAndSaysWhatThatEnds(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "sh"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Write(r.Home+"/.zshrc", "")
			configure(r, "shell = "+strconv.Quote(rig.Need(t, shell)))
			start := func(line string) int {
				output := r.Ctl("run", "a", "--open", "--plain", "--sentinel", line+" echo pid=$!")
				_, number, _ := strings.Cut(output, "pid=")
				pid, err := strconv.Atoi(strings.Fields(number)[0])
				rig.Must(t, err)
				return pid
			}
			kept := start("nohup sleep 777 >/dev/null 2>&1 & disown 2>/dev/null;")
			t.Cleanup(func() { _ = syscall.Kill(kept, syscall.SIGKILL) })
			stopped := start("sleep 600 &")
			for _, pid := range []int{kept, stopped} {
				check.Eventually(t, func() error { return check.Matches(commandOf(pid), "^sleep") })
			}
			rig.Must(t, syscall.Kill(stopped, syscall.SIGSTOP))
			own := r.Pane(paneNamed(r, "a")).PID
			r.Open("--", "cat")

			term := attachTUI(r, 80, 24)
			term.Type("\x02x")
			term.Expect(`(?s)Ends:.*sleep 600.*Runs on:.*sleep 777`)
			term.Type("y")
			check.Eventually(t, func() error { return check.Same([]bool{check.Alive(own), check.Alive(stopped)}, []bool{false, false}) })
			runMytty(r, "server", "restart")
			runMytty(r, "server", "stop")
			check.Equal(t, check.Alive(kept), true)
		})
	}
}

func commandOf(pid int) string {
	output, _ := exec.Command("ps", "-o", "args=", "-p", strconv.Itoa(pid)).Output()
	return string(output)
}
