package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func splitPane(r *rig.Rig, args ...string) string {
	r.T.Helper()
	return rig.Reply[ctl.NewPane](r, append([]string{"split"}, args...)...).PaneID
}

// exitOf waits for a pane's exit code.
func exitOf(r *rig.Rig, pane string) int {
	r.T.Helper()
	return *r.Wait(pane, "--until", "exit").ExitCode
}

// quietShells keeps zsh from asking questions, and fish from working in the background, in a new home.
func quietShells(r *rig.Rig) {
	r.Write(r.Home+"/.zshrc", "PS1='$ '\n")
	r.Write(r.Home+"/.local/share/fish/generated_completions/none", "")
	r.Write(r.Home+"/.config/fish/config.fish", "set fish_greeting\nfunction fish_prompt; printf '$ '; end\n")
}

func TestEachShellRunsCommandsAndThenTakesOver(t *testing.T) {
	t.Parallel()
	for _, shell := range []string{"bash", "dash", "zsh", "fish"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Env = append(r.Env, "SHELL="+rig.Need(t, shell), "PS1=$ ")
			quietShells(r)
			pane := r.Open("--command", `echo 'it''s' "a b" | tr a-z A-Z; sh -c 'exit 7' # hidden`)
			check.Equal(t, exitOf(r, pane), 7)
			r.Ctl("send", pane, "expr 6000 + 42", "--enter")
			text := r.Wait(pane, "--text", "6042$").Content.Text
			check.Match(t, text, `\AITS A B\n`)
			check.Equal(t, strings.Contains(text, "hidden"), false)
			r.Ctl("send", pane, "exit", "--enter")
			check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 0) })
			check.Equal(t, r.Run("grep", "-r", "hidden", r.Home).Stdout, "")

			pane = r.Open()
			r.Ctl("send", pane, "exit 5", "--enter")
			check.Equal(t, exitOf(r, pane), 5)
			check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 0) })
		})
	}
}

func TestInterruptingACommandLeavesTheShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--command", `printf '\033[?1049hready'; exec sleep 600`)
	r.Wait(pane, "--text", "ready")
	r.Ctl("send-key", pane, "ctrl+c")
	check.Equal(t, exitOf(r, pane), 130)
	r.Ctl("send", pane, "echo $((6*7))", "--enter")
	r.Wait(pane, "--text", "^42$")
}

func TestSlowStartupFilesLoseNoCommand(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rc := r.Write(r.Home+"/.bashrc", "sleep 2; while read -r -t 0.1 -n 1000; do :; done; PS1='$ '\n")
	r.Env = append(r.Env, "BASH_ENV="+rc)
	var clients sync.WaitGroup
	var want []string
	for i := range 8 {
		name := fmt.Sprint("p", i)
		want = append(want, name)
		clients.Go(func() {
			r.Run("mytty-ctl", "new-tab", "--name", name, "--command", `read -r word; echo "$word" >> ran`)
			r.Run("mytty-ctl", "send", name, name, "--enter")
		})
	}
	clients.Wait()
	for _, name := range want {
		r.Wait(name, "--text", `^\$ `)
	}
	check.Equal(t, strings.Fields(r.Run("sort", "ran").Stdout), want)
}

func TestArgvRunsWithoutAShellAtTheSizeAskedFor(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "printf", "%s|", "$HOME", "a b", "", "--name", "*")
	check.Equal(t, r.Wait(pane, "--until", "exit").Content.Text, "$HOME|a b||--name|*|")

	pane = r.Open("--size", "33x7", "--", "sh", "-c", "stty size; exec cat")
	r.Wait(pane, "--text", "7 33")
	r.Ctl("send", pane, "hi")
	r.Wait(pane, "--text", `\A7 33\nhi\z`)
	check.Equal(t, r.Read(pane), "7 33\nhi")
	check.Equal(t, r.Wait(r.Open("--", "stty", "size"), "--until", "exit").Content.Text, "50 200")
}

func TestInputWaitsForAProgramThatDiscardsTypeahead(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "BASH_ENV="+r.Write("rc", "sleep 0.5; while read -r -t 0.1 -n 1000; do :; done\n"))
	pane := splitPane(r, r.Open("--", "cat"), "--command", `printf 'name? '; read -r a; echo "hello $a"`)
	r.Ctl("send", pane, "you", "--enter")
	r.Wait(pane, "--text", `\Aname\? you\nhello you$`)
}

func TestStartingDirectory(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	sub := filepath.Dir(r.Write("日本 dir/file", ""))
	shell := r.Open()
	r.Ctl("send", shell, "cd 日本*; echo $((6*7))", "--enter")
	r.Wait(shell, "--text", "^42$")
	check.Equal(t, r.Pane(shell).WorkingDirectory, sub)
	for _, c := range []struct {
		want string
		args []string
	}{
		{r.Dir, []string{"new-tab"}},
		{sub, []string{"new-tab", "--cwd", "日本 dir"}},
		{r.Home, []string{"new-tab", "--cwd", "~"}},
		{sub, []string{"split", shell}},
		{r.Dir, []string{"split", shell, "--cwd", "."}},
	} {
		pane := rig.Reply[ctl.NewPane](r, append(c.args, "--", "pwd")...).PaneID
		check.Equal(t, r.Wait(pane, "--until", "exit").Content.Text, c.want)
	}
	rig.Must(t, os.RemoveAll(sub))
	check.Equal(t, exitOf(r, splitPane(r, shell, "--", "pwd")), 0)
}

func TestKillAfterEndsTheProgramAndKeepsThePane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, start := range [][]string{{"--", "sleep", "600"}, {"--command", "sleep 600"}, {}} {
		pane := r.Open(slices.Concat([]string{"--kill-after", "0.2"}, start)...)
		check.Equal(t, exitOf(r, pane), 137)
		check.Equal(t, r.Pane(pane).ExitCode, new(137))
	}
}

func TestBadStartsOpenNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--name", "taken", "--", "cat")
	rig.Must(t, os.WriteFile(filepath.Join(r.Dir, "plain"), nil, 0o600))
	before := listPanes(r)
	for _, c := range []struct {
		code          ctl.Code
		args, message string
	}{
		{ctl.NewTabFailed, "new-tab -- no-such-program", "no-such-program"},
		{ctl.NewTabFailed, "new-tab -- ./plain", "plain: permission denied"},
		{ctl.NewTabFailed, "new-tab --env SHELL=/no/shell", "/no/shell"},
		{ctl.SplitFailed, "split " + pane + " -- no-such-program", "no-such-program"},
		{ctl.InvalidCwd, "new-tab --cwd missing", "missing"},
		{ctl.InvalidCwd, "split " + pane + " --cwd plain", "not a directory"},
		{ctl.NameTaken, "new-tab --name taken", pane},
		{ctl.InvalidRequest, "new-tab --name pid:1", "pid:N"},
		{ctl.InvalidRequest, "new-tab --size 0x5", "80x24"},
		{ctl.LimitExceeded, "new-tab --size 99999x99999", "at most"},
		{ctl.InvalidRequest, "new-tab --env NAME", "NAME=value"},
		{ctl.InvalidRequest, "new-tab --kill-after soon", "seconds"},
		{ctl.InvalidRequest, "new-tab --command x -- y", "not both"},
		{ctl.InvalidRequest, "new-tab vim", "usage"},
		{ctl.InvalidRequest, "split " + pane + " sideways", "left, right"},
	} {
		check.Match(t, r.Fails(c.code, strings.Fields(c.args)...), c.message)
	}
	check.Equal(t, listPanes(r), before)
}
