package ctl

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Finding a server that has lost its socket, or that has stopped answering.

// StateFolder returns where the server on a socket keeps its workspace, its lock and its log, for a user with these variables.
func StateFolder(socket string, env []string) string {
	getenv := func(name string) string {
		for _, entry := range slices.Backward(env) {
			if value, found := strings.CutPrefix(entry, name+"="); found {
				return value
			}
		}
		return ""
	}
	base, home := getenv("XDG_STATE_HOME"), getenv("HOME")
	if home == "" {
		home = filepath.Join(os.TempDir(), fmt.Sprintf("mytty-%d", os.Getuid()))
	}
	if !filepath.IsAbs(base) {
		base = filepath.Join(home, ".local/state")
	}
	if absolute, err := filepath.Abs(socket); err == nil {
		socket = absolute
	}
	sum := sha256.Sum256([]byte(socket))
	return filepath.Join(base, "mytty", fmt.Sprintf("%s-%x", strings.TrimSuffix(filepath.Base(socket), ".sock"), sum[:4]))
}

// holders are the processes that hold the bytes of the state folder's lock, or 0. See mux/server/claim.go.
type holders struct{ owner, serving, keeper int }

func (c *Client) stateFolder() string {
	if c.Caller.Env == nil {
		return StateFolder(c.Socket, os.Environ())
	}
	return StateFolder(c.Socket, c.Caller.Env)
}

func (c *Client) holders() (h holders) {
	lock, err := os.Open(filepath.Join(c.stateFolder(), "lock"))
	if err != nil {
		return h
	}
	defer lock.Close()
	for n, pid := range []*int{&h.owner, &h.serving, &h.keeper} {
		query := syscall.Flock_t{Type: syscall.F_WRLCK, Start: int64(n), Len: 1}
		if syscall.FcntlFlock(lock.Fd(), syscall.F_GETLK, &query) == nil && query.Type != syscall.F_UNLCK {
			*pid = max(int(query.Pid), 0)
		}
	}
	return h
}

const (
	// silenceLimit is longer than a keeper waits between servers, and than a busy one takes to answer.
	silenceLimit = 15 * time.Second
	watchEvery   = time.Second
	redialEvery  = 5 * time.Millisecond
)

// redial follows a dial that found nobody. A server whose socket was deleted makes it again at SIGUSR1.
func (c *Client) redial(ctx context.Context, notRunning error) (*Conn, error) {
	const reopenLimit = 5 * time.Second
	signalled := 0
	for began := time.Now(); ctx.Err() == nil; time.Sleep(redialEvery) {
		h := c.holders()
		isBetweenServers := h.keeper != 0 && h.owner == 0
		switch {
		case h.serving == 0 && !isBetweenServers:
			return nil, notRunning
		case h.serving != 0 && time.Since(began) > reopenLimit:
			return nil, ServerNotResponding.Errorf("the server (pid %d) has lost its socket %s, and did not make it again; see %s/server.log", h.serving, c.Socket, c.stateFolder())
		case h.serving != 0 && h.serving != signalled:
			signalled = h.serving
			_ = syscall.Kill(h.serving, syscall.SIGUSR1) // it may have just ended
		case time.Since(began) > silenceLimit:
			return nil, c.silenceError()
		}
		if conn, err := c.dialOnce(ctx); !errors.Is(err, ServerNotRunning) {
			return conn, err
		}
	}
	return nil, ctx.Err()
}

// watch calls giveUp if, once a limit has passed, the server turns out to answer nobody.
func (c *Client) watch(ctx context.Context, limit time.Duration, giveUp func(error)) (stop func()) {
	if c.Host != "" { // the relay there has looked, and another look would be another login
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(limit+watchEvery, func() {
		for ctx.Err() == nil {
			if err := c.checkPulse(ctx); err != nil && ctx.Err() == nil {
				giveUp(err)
			}
			select {
			case <-time.After(watchEvery):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		timer.Stop()
		cancel()
	}
}

func (c *Client) checkPulse(ctx context.Context) error {
	if pid := c.holders().owner; pid != 0 && isStopped(pid) {
		return ServerNotResponding.Errorf("the server (pid %d) is stopped; continue it with `kill -CONT %[1]d`, and the request may yet be carried out", pid)
	}
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	if conn, err := c.Open(ctx, ServerStatusRequest{}); err == nil {
		_ = conn.Receive(&OK{}) // any answer will do, and a connection's end shows in the request's own
		conn.Close()
	}
	if ctx.Err() != nil {
		return c.silenceError()
	}
	return nil
}

func (c *Client) silenceError() error {
	const outcome = "the request may yet be carried out"
	switch h := c.holders(); {
	case h.owner != 0:
		return ServerNotResponding.Errorf("the server (pid %d) does not answer, and %s; after `kill -9 %[1]d` its keeper starts another", h.owner, outcome)
	case h.keeper != 0:
		return ServerNotResponding.Errorf("the keeper (pid %d) has the programs but gets no server to start, and %s; see %s/server.log", h.keeper, outcome, c.stateFolder())
	}
	return ServerNotResponding.Errorf("the server at %s does not answer, and %s", c.Socket, outcome)
}
