package e2e

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func onlyOnLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("see docs/commands.md")
	}
}

func TestAPaneHasWhatAChildOfItsCallerWould(t *testing.T) {
	t.Parallel()
	onlyOnLinux(t)
	r := rig.New(t)
	runMytty(r, "server", "start")
	r.Write("facts", "#!/bin/sh\n{ umask; ulimit -Sn; ulimit -Hn; ulimit -t; nice; pwd; printf '%s\\n' \"$ODD\" \"$@\"; env | grep -c MYTTY_BECOME; } > \"$OUT.part\"; mv \"$OUT.part\" \"$OUT\"\n")
	res := r.Run("bash", "-c", `here=$PWD; umask 077; ulimit -Hn 900 -Sn 300 2>/dev/null; ulimit -Sn 300; ulimit -t 999; mkdir $'\x93\xfa'; cd $'\x93\xfa'; export ODD=$'a\xffb'
		OUT=$here/child nice -n 3 ../facts $'\x82\xa0' $'\x82\xa2'
		OUT=$here/pane nice -n 3 mytty-ctl new-tab -- ../facts $'\x82\xa0' $'\x82\xa2'
		OUT=$here/later nice -n 3 mytty-ctl new-tab --name later --command 'read x'; true`)
	check.Equal(t, res.Stderr, "")
	r.KillServer()
	r.Ctl("send", "later", "", "--enter")
	r.Wait("later", "--until", "prompt")
	r.Ctl("send", "later", `../facts $'\x82\xa0' $'\x82\xa2'`, "--enter")
	want := r.Run("cat", "child").Stdout
	if !strings.HasPrefix(want, "0077\n300\n") || !strings.Contains(want, "a\xffb") {
		t.Fatalf("a child has %q", want)
	}
	for _, name := range []string{"pane", "later"} {
		r.AwaitFile(name)
		check.Equal(t, r.Run("cat", name).Stdout, want)
	}
	check.Match(t, r.Run("sh", "-c", "umask 077; mytty-ctl new-tab -- ./absent 2>&1").Stdout, "new-tab-failed")
}

func TestWithNoShellVariableAPaneRunsTheAccounts(t *testing.T) {
	t.Parallel()
	onlyOnLinux(t)
	r := rig.New(t)
	r.Env = slices.DeleteFunc(r.Env, func(entry string) bool { return strings.HasPrefix(entry, "SHELL=") })
	me, err := user.Current()
	rig.Must(t, err)
	want := filepath.Base(strings.TrimSpace(r.Run("getent", "passwd", me.Username).Stdout))
	if !strings.HasSuffix(want, "sh") {
		want = "sh"
	}
	pane := r.Open()
	r.Wait(pane, "--until", "prompt")
	check.Equal(t, r.Pane(pane).Command, want)
}

func TestAnOldPaneOpensOneWithTheLatestLoginsVariables(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "SSH_AUTH_SOCK="+r.Write("first", ""), "DISPLAY=first:0", "KRB5CCNAME=first")
	old := r.Open()
	outer.Attach(r, "SSH_AUTH_SOCK=/second", "DISPLAY=second:0", "KRB5CCNAME=", "XAUTHORITY=/second")
	opens := func(prefix, want string) {
		t.Helper()
		r.Ctl("run", old, prefix+` mytty-ctl new-tab --name new -- sh -c 'echo $SSH_AUTH_SOCK $DISPLAY $KRB5CCNAME $XAUTHORITY'`)
		check.Equal(t, strings.TrimSpace(r.Wait("new", "--until", "exit").Content.Text), want)
		r.Ctl("close-pane", "new")
	}
	opens("", "/second second:0 first /second")
	r.KillServer()
	opens("SSH_AUTH_SOCK=/gone DISPLAY=chosen:0", "/second chosen:0 first /second")
}

func TestASplitStartsByThePathThatTheShellReports(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("real/file", "")
	link := filepath.Join(r.Dir, "link")
	rig.Must(t, os.Symlink("real", link))
	byMarks := r.Open()
	r.Ctl("run", byMarks, "cd link")
	byOSC7 := r.Open("--", "sh", "-c", `cd link; printf '\033]7;file://host%s\007ready' "$PWD"; exec cat`)
	r.Wait(byOSC7, "--text", "ready")
	for _, pane := range []string{byMarks, byOSC7} {
		split := rig.Reply[ctl.NewPane](r, "split", pane, "down", "--", "sh", "-c", "pwd; exec cat").PaneID
		r.Wait(split, "--text", "/work/link\n?")
		check.Equal(t, r.Pane(split).WorkingDirectory, link)
	}
}

func TestNestingIsToldByTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "env", "-u", "MYTTY_SURFACE_ID", "mytty")
	check.Match(t, r.Wait(pane, "--until", "exit").Content.Text, "already a mytty pane")
	outer.Attach(r.From(pane))
}

func TestClosingEndsADaemonThatRewroteItsTitle(t *testing.T) {
	t.Parallel()
	onlyOnLinux(t)
	r := rig.New(t)
	r.Write("daemon", "#!"+rig.Need(t, "perl")+"\nuse POSIX; exit if fork; setsid; $0 = 'daemon' x 9999 if $ARGV[1];"+
		"open F, '>part'; print F $$; close F; rename 'part', $ARGV[0]; sleep 600\n")
	pane := r.Open()
	start := func(name, command string) int {
		r.Ctl("run", pane, command)
		r.AwaitFile(name)
		pid, err := strconv.Atoi(r.Run("cat", name).Stdout)
		rig.Must(t, err)
		return pid
	}
	renamed, spared := start("renamed", "./daemon renamed 1"), start("spared", "env -u MYTTY_PANE_TOKEN ./daemon spared")
	t.Cleanup(func() { _ = syscall.Kill(spared, syscall.SIGKILL) })
	environ, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", renamed))
	rig.Must(t, err)
	check.Equal(t, strings.Contains(string(environ), "MYTTY_PANE_TOKEN"), false)
	r.Ctl("close-pane", pane)
	check.Equal(t, []bool{check.Alive(renamed), check.Alive(spared)}, []bool{false, true})
}

func TestClosingWithNoDescriptorsLeftSaysSo(t *testing.T) {
	t.Parallel()
	onlyOnLinux(t)
	r := rig.New(t)
	pane := r.Open("--", "cat")
	conn, err := r.Client().Open(t.Context(), ctl.ServerStatusRequest{})
	rig.Must(t, err)
	defer conn.Close()
	var status ctl.ServerStatus
	rig.Must(t, conn.Receive(&status))
	limit := func(n string) {
		check.Equal(t, r.Run(rig.Need(t, "prlimit"), "--pid", strconv.Itoa(status.PID), "--nofile="+n+":").Stderr, "")
	}
	limit("3")
	defer limit("256")
	rig.Must(t, conn.Send(ctl.ClosePaneRequest{PaneID: pane}))
	check.Match(t, fmt.Sprint(conn.Receive(&ctl.OK{})), "^close-incomplete: .*no file descriptor")
}
