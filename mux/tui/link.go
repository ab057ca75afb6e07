package tui

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
)

const firstRetry, longestRetry = 250 * time.Millisecond, 5 * time.Second

// A link is the connection to the server. One through ssh is made again when it drops.
type link struct {
	client *ctl.Client
	attach view.Attach

	mu   sync.Mutex
	conn *ctl.Conn // nil while it is down
}

// Messages about the link.
type (
	linkDown struct{}
	linkUp   struct{}
)

// open attaches and returns the first frame. A refusal arrives here.
func (l *link) open(ctx context.Context) (first view.Frame, err error) {
	conn, err := l.client.Open(ctx, l.attach)
	if err != nil {
		return first, err
	} else if err = conn.Receive(&first); err != nil {
		conn.Close()
		return first, err
	}
	l.swap(conn)
	return first, nil
}

func (l *link) current() *ctl.Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conn
}

func (l *link) swap(conn *ctl.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.conn != nil {
		l.conn.Close()
	}
	l.conn = conn
}

// send has no error to return: the frames show a lost server. Input is not kept
// for a link that is down, since it was typed at a screen that may be out of date.
func (l *link) send(in view.Input) {
	if conn := l.current(); conn != nil {
		_ = conn.Send(in)
	}
}

// receive delivers frames, from this one on, until there can be no more.
func (l *link) receive(ctx context.Context, frame view.Frame, deliver func(tea.Msg)) leave {
	for conn := l.current(); frame.Goodbye == "" && conn != nil; conn = l.current() {
		deliver(frame)
		frame = view.Frame{}
		err := conn.Receive(&frame)
		if errors.Is(err, ctl.HostUnreachable) {
			l.swap(nil)
			deliver(linkDown{})
			if frame, err = l.reopen(ctx); err != nil {
				return leave{err: err}
			}
			deliver(linkUp{})
		} else if err != nil {
			return leave{err: errors.New("lost the connection to the server")}
		}
	}
	return leave{goodbye: frame.Goodbye}
}

func (l *link) reopen(ctx context.Context) (view.Frame, error) {
	for delay := firstRetry; ; delay = min(2*delay, longestRetry) {
		frame, err := l.open(ctx)
		// Asking again cannot mend these two, and may get the address banned.
		if !errors.Is(err, ctl.HostUnreachable) || strings.Contains(err.Error(), "Permission denied") || strings.Contains(err.Error(), "Host key") {
			return frame, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return frame, ctx.Err()
		}
	}
}

// unattended keeps ssh from asking anything of a terminal that we are drawing on.
var unattended = []string{"-o", "BatchMode=yes", "-o", "ConnectTimeout=10"}

func withSSHArgs(client *ctl.Client, args ...string) *ctl.Client {
	changed := *client
	changed.SSHArgs = slices.Concat(client.SSHArgs, args)
	return &changed
}

// shareLogin returns a client for the link, and one for other calls that rides
// on its login, so that scrolling back needs no second password. Where the
// user's config already shares connections, that is left in charge.
func shareLogin(client *ctl.Client) (forLink, forCalls *ctl.Client, cleanUp func()) {
	config, err := exec.Command("ssh", slices.Concat(client.SSHArgs, []string{"-G", "--", client.Host})...).Output()
	if err == nil && !bytes.Contains(config, []byte("\ncontrolpath ")) {
		if dir, err := os.MkdirTemp("/tmp", "mytty-ssh"); err == nil { // $TMPDIR is too long for a socket on macOS
			client = withSSHArgs(client, "-S", filepath.Join(dir, "s"), "-o", "ControlPersist=no")
			return withSSHArgs(client, "-o", "ControlMaster=auto"), withSSHArgs(client, "-o", "ControlMaster=no"), func() { os.RemoveAll(dir) }
		}
	}
	return client, client, func() {}
}
