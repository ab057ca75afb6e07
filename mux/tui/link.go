package tui

import (
	"bytes"
	"cmp"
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

// holdLimit is how long input waits for a new server. Later than that, it was typed at a screen that may be out of date.
const holdLimit = 3 * time.Second

// A link is the connection to the server. It is made again when the server is replaced, or ssh drops.
type link struct {
	client *ctl.Client

	mu      sync.Mutex
	attach  view.Attach
	conn    *ctl.Conn // nil while it is down
	focused *bool     // the last report of that, which a new server needs
	held    []view.Input
	heldAt  time.Time // when the first of those came
	typedAt time.Time // when keys last went out
}

// Messages about the link.
type (
	linkDown struct{}
	linkUp   struct {
		first   view.Frame
		rejoins bool   // the server is new, and the link did not drop
		problem string // with what was typed meanwhile
	}
)

// open attaches and returns the connection and its first frame. A refusal arrives here.
func (l *link) open(ctx context.Context, rejoin bool) (conn *ctl.Conn, first view.Frame, err error) {
	l.mu.Lock()
	attach := l.attach
	l.mu.Unlock()
	attach.Rejoin = rejoin
	if conn, err = l.client.Open(ctx, attach); err != nil {
		return nil, first, err
	}
	if err = conn.Receive(&first); err != nil {
		conn.Close()
		return nil, first, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.attach.Client = first.Client
	return conn, first, nil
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

// send has no error to return: the frames show a lost server. What no server took is held for the next.
func (l *link) send(in view.Input) {
	conn := l.note(in)
	if conn != nil && conn.Send(in) == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case in.Painted:
	case l.conn != nil && l.conn != conn: // the next has come meanwhile
		_ = l.conn.Send(in)
	case len(l.held) == 0:
		l.heldAt = time.Now()
		l.held = []view.Input{in}
	case time.Since(l.heldAt) < holdLimit:
		l.held = append(l.held, in)
	}
}

// note remembers what a new server would need to be told, and returns the connection.
func (l *link) note(in view.Input) *ctl.Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case in.Size != nil && l.conn != nil:
		l.attach.Size = *in.Size
	case in.Focused != nil:
		l.focused = in.Focused
	case isTyping(in) && l.conn != nil:
		l.typedAt = time.Now()
	}
	return l.conn
}

// setPane notes where to come back to.
func (l *link) setPane(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.attach.Pane = id
}

func isTyping(in view.Input) bool { return in.Keys != nil || in.Paste != nil }

// resume puts a new connection to use, sends it what was held if that is wanted, and returns any problem with that.
func (l *link) resume(conn *ctl.Conn, sendsHeld bool) (problem string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn = conn
	held := l.held
	l.held = nil
	if l.focused != nil {
		_ = conn.Send(view.Input{Focused: l.focused})
	}
	isFresh := sendsHeld && time.Since(l.heldAt) < holdLimit
	for _, in := range held {
		if isFresh || in.Size != nil {
			_ = conn.Send(in)
		} else if isTyping(in) {
			problem = "what you typed while the server was away was not sent"
		}
	}
	return problem
}

// receive delivers frames, from this one on, until there can be no more.
func (l *link) receive(ctx context.Context, frame view.Frame, deliver func(tea.Msg)) leave {
	var news tea.Msg = frame
	for conn := l.current(); frame.Goodbye == "" && conn != nil; conn = l.current() {
		deliver(news)
		frame = view.Frame{}
		err := conn.Receive(&frame)
		news = frame
		if err == nil {
			continue
		}
		up, err := l.mend(ctx, err, deliver)
		if err != nil {
			return leave{err: err}
		}
		frame, news = up.first, up
	}
	return leave{goodbye: frame.Goodbye}
}

var errLost = errors.New("lost the connection to the server")

// mend makes the link again after it has failed.
func (l *link) mend(ctx context.Context, failure error, deliver func(tea.Msg)) (up linkUp, err error) {
	// A key's echo takes far less than riskTime, and a new server less than quietTime.
	const riskTime, quietTime = 100 * time.Millisecond, 300 * time.Millisecond
	up.rejoins = errors.Is(failure, ctl.ServerNotRunning)
	if !up.rejoins && !errors.Is(failure, ctl.HostUnreachable) {
		return up, errLost
	}
	l.swap(nil)
	l.mu.Lock()
	if up.rejoins && time.Since(l.typedAt) < riskTime {
		up.problem = "the server was replaced as you typed, so check that your last keys arrived"
	}
	l.mu.Unlock()
	quiet := time.Duration(0)
	if up.rejoins {
		quiet = quietTime
	}
	told := make(chan struct{})
	timer := time.AfterFunc(quiet, func() {
		deliver(linkDown{})
		close(told)
	})
	conn, first, err := l.reopen(ctx, up.rejoins)
	if !timer.Stop() {
		<-told
	}
	if errors.Is(err, ctl.ServerNotRunning) {
		return up, errLost
	}
	if err != nil {
		return up, err
	}
	up.first = first
	up.problem = cmp.Or(l.resume(conn, up.rejoins), up.problem)
	return up, nil
}

func (l *link) reopen(ctx context.Context, rejoin bool) (*ctl.Conn, view.Frame, error) {
	for delay := firstRetry; ; delay = min(2*delay, longestRetry) {
		conn, frame, err := l.open(ctx, rejoin)
		if errors.Is(err, ctl.ServerNotRunning) && l.hasServer(ctx) { // that one died too
			continue
		}
		// Asking again cannot mend these two, and may get the address banned.
		if !errors.Is(err, ctl.HostUnreachable) || strings.Contains(err.Error(), "Permission denied") || strings.Contains(err.Error(), "Host key") {
			return conn, frame, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return nil, frame, ctx.Err()
		}
	}
}

func (l *link) hasServer(ctx context.Context) bool {
	_, err := l.client.ServerStatus(ctx)
	return err == nil || errors.Is(err, ctl.ServerNotResponding)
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
