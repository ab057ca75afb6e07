package ctl

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// Remote returns a client of the server on host, which is anything that ssh takes as a destination.
// Socket is a path on that machine, or empty for its default.
func Remote(host, socket string) *Client { return &Client{Host: host, Socket: socket} }

// sshOptions undo what a user's config may set up for logging in, and notice a link that has gone silent.
var sshOptions = []string{
	"-T", "-o", "ClearAllForwardings=yes", "-o", "RemoteCommand=none", "-o", "PermitLocalCommand=no",
	"-o", "ServerAliveInterval=5", "-o", "ServerAliveCountMax=3",
}

// relayCommand reads the same to any login shell. A command over ssh gets no
// profile, so the usual places to install are added to its PATH. The echo
// marks the end of whatever start-up files print.
const (
	relayMark    = "mytty-relay"
	relayCommand = `exec sh -c 'PATH=$PATH:$HOME/.local/bin:$HOME/go/bin:/usr/local/bin:/opt/homebrew/bin; ` +
		`command -v mytty-ctl >/dev/null || exit 127; echo ` + relayMark + `; exec mytty-ctl relay "$@"' sh`
)

// A link is one ssh process, whose far end is a connection to the server.
type link struct {
	*bufio.Reader
	io.WriteCloser
	host   string
	cmd    *exec.Cmd
	stderr bytes.Buffer
	wait   func() error
}

func (c *Client) dialRemote(ctx context.Context, start bool) (*Conn, error) {
	command := relayCommand
	if start {
		command += " --start"
	}
	// Shells disagree about these inside quotes.
	if strings.ContainsAny(c.Socket, "'\\!\n") {
		return nil, InvalidRequest.Errorf(`a socket path on another machine cannot hold ' \ ! or a newline`)
	} else if c.Socket != "" {
		command += " '--socket=" + c.Socket + "'"
	}
	l := &link{host: c.Host, cmd: exec.Command("ssh", slices.Concat(c.SSHArgs, sshOptions, []string{"--", c.Host, command})...)}
	// A master connection that ssh leaves running keeps its stderr open.
	l.cmd.Stderr, l.cmd.WaitDelay, l.wait = &l.stderr, 100*time.Millisecond, sync.OnceValue(l.cmd.Wait)
	stdin, inErr := l.cmd.StdinPipe()
	stdout, outErr := l.cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, l.cmd.Start()); err != nil {
		return nil, HostUnreachable.Errorf("cannot run ssh: %v", err)
	}
	l.Reader, l.WriteCloser = bufio.NewReader(stdout), stdin
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()
	for {
		if line, err := l.ReadString('\n'); err != nil {
			return nil, cmp.Or(l.failure("cannot reach"), ctx.Err(), HostUnreachable.Errorf("%s ran something other than mytty-ctl", c.Host))
		} else if strings.HasSuffix(line, relayMark+"\n") {
			return NewConn(l), nil
		}
	}
}

// failure explains a link whose output has ended, unless the far end simply finished.
func (l *link) failure(what string) error {
	_ = l.WriteCloser.Close()
	var exit *exec.ExitError
	if !errors.As(l.wait(), &exit) {
		return nil
	} else if exit.ExitCode() == 127 {
		return HostUnreachable.Errorf("%s has no mytty-ctl on its PATH or in ~/.local/bin; install mytty there", l.host)
	}
	lines := strings.Split(strings.TrimSpace(l.stderr.String()), "\n")
	return HostUnreachable.Errorf("%s %s: %s", what, l.host, cmp.Or(strings.TrimSpace(lines[len(lines)-1]), "ssh ended with "+exit.String()))
}

func (l *link) Close() error {
	_ = l.WriteCloser.Close()
	_ = l.cmd.Process.Kill() // it may have ended
	_ = l.wait()
	return nil
}
