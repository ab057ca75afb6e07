package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// needLinuxRoot skips a test that needs to be someone else, or to mount. CI is root.
func needLinuxRoot(t *testing.T) {
	if _, err := os.Stat("/proc/self/fd"); (err != nil || os.Getuid() != 0) && os.Getenv("MYTTY_TEST_ALL") == "" {
		t.Skip("needs root on Linux")
	}
}

// descriptors counts those that a process has open.
func descriptors(t *testing.T, pid int) int {
	entries, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	if err != nil {
		t.Skip("needs /proc")
	}
	return len(entries)
}

func TestWaitingClientsThatVanishLeaveNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab", "--name", "p")
	pid := serverStatus(r).PID
	before := descriptors(t, pid)
	requests := []string{
		`{"type":"wait","paneID":"p","text":"never"}` + "\n", `{"type":"events","afterSequence":1,"timeoutSeconds":600}` + "\n",
		`{"type":"wait","paneID":"p","until":"idle"}` + "\n", `{"type":"stream","paneID":"p"}` + "\n", `{"type":"send","paneID":"p","text":"half`,
	}
	clients := make([]*wire, 500)
	for i := range clients {
		clients[i] = dialWire(r)
		clients[i].write(requests[i%len(requests)])
	}
	check.Eventually(t, func() error { return check.Same(descriptors(t, pid) > before+490, true) })
	p.ExpectNothing()
	for _, c := range clients {
		c.Close()
	}
	check.Eventually(t, func() error { return check.Same(descriptors(t, pid) <= before, true) })
	p.ExpectNothing()
}

func TestRandomBytesAsOutputHurtNobody(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	noise := make([]byte, 2<<20)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(noise)
	r.Write("noise", string(noise))
	noisy := r.Open("--", "sh", "-c", `stty raw -echo; head -c 1 >/dev/null; cat noise; printf '\030\033cdone'`)
	quiet := probe.Open(r, "calm", "split", noisy, "right")
	term := attachTUI(r, 80, 24)
	r.Ctl("send", noisy, "g")
	check.Equal(t, r.Wait(noisy, "--until", "exit").Content.Text, "done")
	term.Expect(`^┃done +┃│calm +│$`)
	quiet.ExpectNothing()
}

func TestLimitsAreRefused(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "cat")
	r.Fails(ctl.LimitExceeded, "new-tab", "--size", "1001x5")
	r.Fails(ctl.LimitExceeded, "resize", pane, "5x99999999")
	r.Fails(ctl.LimitExceeded, "agent", "spawn", "--provider", "claude", "--task-file", r.Write("task", strings.Repeat("x", 121<<10)))
	var limit syscall.Rlimit
	if rig.Must(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)); limit.Cur < 12_000 || testing.Short() {
		t.Skip("the limit on connections is more than this process may open")
	}
	var last *wire
	for range 8192 {
		last = dialWire(r)
		check.Match(t, last.ask(`{"type":"serverStatus"}`), `"pid"`)
	}
	check.Match(t, r.Fails(ctl.LimitExceeded, "list"), "8192 clients")
	last.Close()
	check.Eventually(t, func() error { return check.Same(r.Run("mytty-ctl", "list").Code, 0) })
}

// fill opens panes until the server refuses, and returns them and the reason.
func fill(r *rig.Rig) (panes []string, reason string) {
	for range 100 {
		opened, err := r.Client().NewTab(r.T.Context(), ctl.Start{Argv: []string{"cat"}})
		if err != nil {
			return panes, err.Error()
		}
		panes = append(panes, opened.PaneID)
	}
	return panes, "no refusal"
}

func TestNoDescriptorsLeft(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	check.Equal(t, r.Run("sh", "-c", "ulimit -n 64; mytty server start"), rig.Result{})
	panes, reason := fill(r)
	check.Match(t, reason, "^limit-exceeded: .*file descriptors")
	var clients []*wire
	for refused := false; !refused; {
		c := dialWire(r)
		_, _ = c.Write([]byte(`{"type":"serverStatus"}` + "\n")) // it may have hung up already
		clients, refused = append(clients, c), strings.Contains(c.reply(), "limit-exceeded")
	}
	check.Equal(t, clients[0].ask(`{"type":"rename","paneID":"`+panes[0]+`","name":"still saved"}`), `{"type":"ok"}`)
	r.AwaitSaved("still saved")
	for _, c := range clients {
		c.Close()
	}
	check.Eventually(t, func() error { return check.Same(r.Run("mytty-ctl", "close-pane", panes[0]).Code, 0) })
	r.Ctl("close-pane", panes[1])
	check.Eventually(t, func() error { return check.Same(r.Run("mytty-ctl", "new-tab").Code, 0) })
}

// startAfterMount starts the server in a mount namespace of its own.
func startAfterMount(t *testing.T, r *rig.Rig, mount string) {
	needLinuxRoot(t)
	check.Equal(t, r.Run(rig.Need(t, "unshare"), "--user", "--map-root-user", "--mount", "sh", "-ec", mount+"; mytty server start"), rig.Result{})
}

func TestNoPTYsLeft(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	startAfterMount(t, r, "mount -t devpts -o newinstance,max=3,ptmxmode=666 devpts /dev/pts; [ -L /dev/ptmx ] || mount --bind /dev/pts/ptmx /dev/ptmx")
	panes, reason := fill(r)
	check.Match(t, fmt.Sprint(len(panes), " ", reason), "^3 limit-exceeded: the system has no PTYs left")
	r.Ctl("send", panes[0], "alive")
	check.Equal(t, r.Read(panes[0]), "alive")
	r.Ctl("close-pane", panes[1])
	r.Open("--", "cat")
}

func TestFullDiskIsReportedAndOutlived(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	startAfterMount(t, r, `mkdir -p "$XDG_STATE_HOME"; mount -t tmpfs -o size=64k tmpfs "$XDG_STATE_HOME"`)
	// Only a pane can see that disk.
	pane := r.Open("--name", "before")
	run := func(command, want string) {
		t.Helper()
		check.Eventually(t, func() error {
			return check.Matches(rig.Reply[ctl.SessionResult](r, "session", "send", pane, command+`; echo "fin"ished`, "-t", "finished").Output, want)
		})
	}
	const showSaved = `cat "$XDG_STATE_HOME"/mytty/*/workspace.json`
	run(showSaved, `"name":"before"`)
	run(`cat /dev/zero > "$XDG_STATE_HOME/hog"`, "No space")
	r.Ctl("rename", pane, "after")
	check.Eventually(t, func() error {
		return check.Matches(serverStatus(r).Warning, "cannot save the workspace.*no space left")
	})
	run(showSaved, `"name":"before"`)
	run(`rm "$XDG_STATE_HOME/hog"`, "")
	run(showSaved, `"name":"after"`)
	check.Eventually(t, func() error { return check.Same(serverStatus(r).Warning, "") })
}

func TestDeletedDirectories(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dir := filepath.Dir(r.Write("doomed/file", ""))
	pane := r.Open("--cwd", dir)
	r.AwaitSaved(pane)
	state := filepath.Dir(r.SavedPath())
	rig.Must(t, os.RemoveAll(dir))
	rig.Must(t, os.RemoveAll(state))
	beside := rig.Reply[ctl.NewPane](r, "split", pane).PaneID
	check.Equal(t, r.Pane(beside).WorkingDirectory, r.Home)
	r.Fails(ctl.InvalidCwd, "new-tab", "--cwd", dir)
	check.Equal(t, r.Run("sh", "-c", "mkdir here; cd here; rmdir ../here; mytty-ctl new-tab").Code, 0)
	check.Eventually(t, func() error { return check.Matches(r.Run("cat", state+"/workspace.json").Stdout, beside) })
}

const nobody = 65534

func TestSomeoneElsesFolderIsRefused(t *testing.T) {
	t.Parallel()
	needLinuxRoot(t)
	r := rig.New(t)
	theirs := filepath.Dir(r.Write("theirs/file", ""))
	rig.Must(t, os.Chown(theirs, nobody, nobody))
	check.Match(t, r.Fails(ctl.ServerNotRunning, "--socket", theirs+"/s.sock", "new-tab"), "belongs to user 65534")
	left, _ := filepath.Glob(theirs + "/s.sock*")
	check.Equal(t, len(left), 0)

	// Nor does a client hand its environment to a socket that is someone else's.
	runMytty(r, "server", "start")
	rig.Must(t, os.Chown(r.Socket, nobody, nobody))
	defer func() { rig.Must(t, os.Chown(r.Socket, 0, 0)) }()
	check.Match(t, r.Fails(ctl.InvalidRequest, "new-tab"), "belongs to user 65534")
}

func TestAnotherUserIsRefused(t *testing.T) {
	t.Parallel()
	needLinuxRoot(t)
	r := rig.New(t)
	runMytty(r, "server", "start")
	connect := func() rig.Result {
		rig.Need(t, "perl")
		cmd := r.Command("perl", "-MIO::Socket::UNIX", "-e",
			`$SIG{PIPE} = "IGNORE"; $s = IO::Socket::UNIX->new($ARGV[0]) or die "$!"; print $s qq({"type":"newTab"}\n); print scalar <$s>`, r.Socket)
		cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return rig.Finish(cmd)
	}
	rig.Must(t, os.Chmod(filepath.Dir(r.Socket), 0o755))
	check.Match(t, connect().Stderr, "Permission denied")
	// Even where the file's mode has been loosened.
	rig.Must(t, os.Chmod(r.Socket, 0o666))
	check.Match(t, connect().Stdout, `"failure".*belongs to another user`)
	check.Equal(t, len(listPanes(r)), 0)
}

func TestNewerClientMeetsOlderServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	runMytty(r, "server", "start")
	w := dialWire(r)
	const newer = `{"protocol":99,"clientVersion":"9.9.9",`
	check.Equal(t, w.ask(newer+`"type":"list"}`), `{"type":"list","panes":[]}`)
	for _, request := range []string{`"type":"teleport"}`, `"type":"newTab","sandboxed":true}`, `"type":"attach","format":99}`} {
		check.Match(t, w.ask(newer+request), `"code":"version-mismatch".*9\.9\.9.*`+ctl.Version+".*mytty server restart")
	}
	check.Equal(t, len(listPanes(r)), 0)
}
