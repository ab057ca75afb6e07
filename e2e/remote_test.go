package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A network is a loopback port with a real sshd behind each connection, which a test can cut.
type network struct {
	mu     sync.Mutex
	down   bool
	conns  []net.Conn
	logins int
}

func (n *network) setDown(down bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, conn := range n.conns {
		conn.Close()
	}
	n.down, n.conns = down, nil
}

func (n *network) admit(conn net.Conn) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.down {
		n.conns, n.logins = append(n.conns, conn), n.logins+1
	}
	return !n.down
}

func (n *network) loginCount() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.logins
}

// twoMachines returns rigs with separate homes and servers. From the near one, ssh knows the other as "far".
func twoMachines(t *testing.T) (near, far *rig.Rig, n *network) {
	t.Parallel()
	near, far, n = rig.New(t), rig.New(t), &network{}
	sshd, ssh := rig.Need(t, "/usr/sbin/sshd"), rig.Need(t, "ssh")
	pam := "no"
	if os.Getuid() == 0 {
		pam = "yes"                                  // without which a locked password bars keys too
		rig.Must(t, os.MkdirAll("/run/sshd", 0o755)) // which Debian leaves to its service to make
	}
	for _, key := range []string{"host", "user", "stranger"} {
		check.Equal(t, near.Run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Code, 0)
	}
	// The programs are where `make install` puts them, which is not on sshd's PATH, and a start-up file prints.
	rig.Must(t, os.MkdirAll(far.Home+"/.local", 0o700))
	rig.Must(t, os.Symlink(rig.Bin, far.Home+"/.local/bin"))
	far.Write(far.Home+"/.bashrc", "PS1='far$ '\n")
	env := slices.DeleteFunc(slices.Clone(far.Env), func(entry string) bool { return strings.HasPrefix(entry, "PATH=") })
	login := far.Write("login", fmt.Sprintf("#!/bin/sh\nprintf 'Welcome\\nback'; cd %s\nexec env -i PATH=/usr/bin:/bin '%s' sh -c \"$SSH_ORIGINAL_COMMAND\"\n",
		far.Home, strings.Join(env, "' '")))
	config := far.Write("sshd_config", fmt.Sprintf("HostKey %[1]s/host\nAuthorizedKeysFile %[1]s/user.pub\nStrictModes no\nUsePAM %[4]s\nPermitUserRC no\n"+
		"PasswordAuthentication no\nKbdInteractiveAuthentication no\nSetEnv HOME=%[2]s\nForceCommand %[3]s\n", near.Dir, far.Home, login, pam))

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(t, err)
	var serving sync.WaitGroup
	t.Cleanup(func() {
		_ = listener.Close()
		n.setDown(true)
		serving.Wait()
	})
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			serving.Go(func() {
				if n.admit(conn) {
					serveSSH(exec.Command(sshd, "-i", "-e", "-f", config), conn)
				}
				conn.Close()
			})
		}
	})
	// ssh finds its config by the password file, not by HOME.
	near.Write("known_hosts", "far "+near.Run("cat", "host.pub").Stdout)
	near.Write("ssh_config", fmt.Sprintf("Host far\nIdentityFile %[1]s/user\nHost locked\nIdentityFile %[1]s/stranger\nHost *\nHostName 127.0.0.1\nPort %[2]d\n"+
		"HostKeyAlias far\nUserKnownHostsFile %[1]s/known_hosts\nIdentitiesOnly yes\nRequestTTY force\nRemoteCommand false\n", near.Dir, listener.Addr().(*net.TCPAddr).Port))
	wrapper := near.Write("bin/ssh", fmt.Sprintf("#!/bin/sh\nexec %s -F %s/ssh_config \"$@\"\n", ssh, near.Dir))
	near.Env = append(near.Env, "PATH="+filepath.Dir(wrapper)+":"+rig.Bin+":"+os.Getenv("PATH"), "NEAR=secret", "MYTTY_SURFACE_ID=NEAR")
	return near, far, n
}

// serveSSH runs sshd as inetd would, but through pipes, so that closing conn cuts it off.
func serveSSH(sshd *exec.Cmd, conn net.Conn) {
	stdin, _ := sshd.StdinPipe()
	if sshd.Stdout = conn; sshd.Start() == nil {
		go func() {
			_, _ = io.Copy(stdin, conn)
			_ = stdin.Close()
		}()
		_ = sshd.Wait()
	}
}

func TestHostDrivesAnotherMachine(t *testing.T) {
	near, far, _ := twoMachines(t)
	near.Fails(ctl.ServerNotRunning, "--host", "far", "list")
	near.Open("--host", "far", "--name", "遠い", "--env", "ASKED=it's $(so)", "--", "sh", "-c", `echo "[$NEAR|$ASKED|$PWD]"; cat`)
	near.Ctl("send", "遠い", "こんにちは", "--enter", "--host", "far")
	check.Equal(t, near.Wait("遠い", "--host", "far", "--text", "は\nこ").Content.Text, "[|it's $(so)|"+far.Home+"]\nこんにちは\nこんにちは")
	check.Equal(t, len(listPanes(far)), 1)
	near.Fails(ctl.ServerNotRunning, "list")
	near.Fails(ctl.PaneNotFound, "--host", "far", "read", "other")
	near.Ctl("--host", "far", "screenshot", "遠い", "-o", "here.svg")
	check.Match(t, near.Run("cat", "here.svg").Stdout, "こ")

	other := []string{"--host", "far", "--socket", "a $b;c.sock", "server"}
	runMytty(near, append(other, "start")...)
	check.Equal(t, serverStatus(near, other[:4]...).Socket, far.Home+"/a $b;c.sock")
	runMytty(near, append(other, "stop")...)
	runMytty(near, "--host", "far", "server", "stop")
	far.Fails(ctl.ServerNotRunning, "list")
}

func TestHostFailuresNameTheirCause(t *testing.T) {
	near, far, n := twoMachines(t)
	check.Match(t, near.Fails(ctl.HostUnreachable, "--host", "locked", "list"), "cannot reach locked: .*Permission denied")
	near.Fails(ctl.HostUnreachable, "--host", "-oProxyCommand=touch made", "list")
	check.Equal(t, near.Run("ls", "made").Code != 0, true)
	rig.Must(t, os.Remove(far.Home+"/.local/bin"))
	if near.Run("env", "PATH=/usr/local/bin:/usr/bin:/opt/homebrew/bin", "sh", "-c", "command -v mytty-ctl").Code != 0 {
		check.Match(t, near.Fails(ctl.HostUnreachable, "--host", "far", "list"), "far has no mytty-ctl")
	}
	n.setDown(true)
	check.Match(t, near.Fails(ctl.HostUnreachable, "--host", "far", "list"), "cannot reach far")
}

func TestDroppedLinkLosesNoOutput(t *testing.T) {
	near, far, n := twoMachines(t)
	pane := far.Open("--", "sh", "-c", "read a; echo one; read b; echo two; cat")
	pid := serverStatus(far).PID
	before := descriptors(t, pid)
	cut := make(chan rig.Result)
	go func() { cut <- near.Run("mytty-ctl", "--host", "far", "session", "send", pane, "a", "-t", "two") }()
	far.Wait(pane, "--text", "one")
	n.setDown(false)
	check.Match(t, (<-cut).Stdout, "host-unreachable.*may have been carried out")
	check.Eventually(t, func() error { return check.Same(descriptors(t, pid) <= before, true) })
	far.Ctl("send", pane, "b", "--enter")
	check.Equal(t, rig.Reply[ctl.SessionResult](near, "--host", "far", "session", "read", pane).Output, "a\none\nb\ntwo\n")
}

func TestRemoteTUIReconnects(t *testing.T) {
	near, far, n := twoMachines(t)
	term := attachTUI(near, 80, 24, "--host", "far")
	term.Expect(`far\$ `)
	term.Type("echo \"[$NEAR]\"\r")
	term.Expect(`┃\[\]`)
	p := probe.Open(far, "old\r\nrows", "split", listPanes(far)[0].PaneID, "right")
	far.Ctl("focus", p.ID)
	term.Expect("┃rows")
	term.Press("ctrl+b", "[")
	term.Expect("copy mode")
	term.Press("q")
	check.Equal(t, n.loginCount(), 1)

	n.setDown(true)
	term.Expect("reconnecting to far")
	term.Type("blind\x02")
	term.Expect("split") // the hints, which show that the keys before have been read
	term.Press("escape")
	p.Print("\x1b[2J\x1b[Hnew")
	term.Resize(100, 20)
	n.setDown(false)
	term.Expect(`┃new +┃\n.*│┃ +┃`)
	expectArrangement(far, "48x17 48x17*")
	term.Type("seen")
	p.Expect("seen")
	term.Press("ctrl+b", "d")
	term.Expect(`\[detached\]`)
	check.Eventually(t, func() error { return check.Same(serverStatus(far).Clients, 0) })
}
