// Package ptytest tests a terminal program from `go test`, in a real PTY.
//
//	term := ptytest.Start(t, []string{"./myapp"}, ptytest.Options{})
//	term.Expect("Name:")
//	term.Type("world")
//	term.Press("enter")
//	term.Expect("Hello, world")
//
// Nothing needs installing: each Start hosts a private server in the test's own
// process. Expectations wait for the screen, so a test needs no sleeps. Every
// method ends the test on a failure and prints the screen, so call them from
// the test's goroutine. Patterns are Go regular expressions, with ^ and $ matching at each line.
package ptytest

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/server"
)

// Options says how to start a program. The zero value is fine.
type Options struct {
	Cols, Rows int      // 80x24 by default
	Dir        string   // the test's by default
	Env        []string // K=V, on top of the rest
	// Isolated starts from an empty HOME and no variable but PATH, not from the test's environment.
	Isolated bool
	Timeout  time.Duration // for each expectation; 10 s by default
	// Artifacts is a folder that, on a failure, gets the history, a PNG and a cast.
	Artifacts string
}

// Terminal is a running program and its screen.
type Terminal struct {
	// Client and Pane reach whatever the methods here do not.
	Client *ctl.Client
	Pane   string
	PID    int

	t         testing.TB
	seconds   float64
	artifacts string
}

// Start runs argv until the test ends, when it and its descendants are ended too.
func Start(t testing.TB, argv []string, o Options) *Terminal {
	t.Helper()
	if len(argv) == 0 {
		t.Fatal("ptytest: argv is empty")
	}
	// t.TempDir holds the test's name, which can make a socket's path too long.
	dir, err := os.MkdirTemp("/tmp", "ptytest")
	if err != nil {
		t.Fatalf("ptytest: %v", err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	term := &Terminal{Client: host(t, dir), t: t, seconds: cmp.Or(o.Timeout, 10*time.Second).Seconds(), artifacts: o.Artifacts}
	if o.Isolated {
		term.Client.Caller.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	}
	pane, err := term.Client.NewTab(context.Background(), ctl.Start{
		Argv: argv, Cols: cmp.Or(o.Cols, 80), Rows: cmp.Or(o.Rows, 24), Directory: o.Dir, Env: o.Env,
	})
	if err != nil {
		t.Fatalf("ptytest: %v", err)
	}
	term.Pane, term.PID = pane.PaneID, pane.PID
	return term
}

// host serves a workspace from dir until the test ends.
func host(t testing.TB, dir string) *ctl.Client {
	t.Helper()
	socket := filepath.Join(dir, "s")
	s, err := server.Listen(mux.Options{Socket: socket, ConfigDir: dir, DataDir: dir, Log: slog.New(slog.NewTextHandler(os.Stderr, nil))})
	if err != nil {
		t.Fatalf("ptytest: %v", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.Serve(ctx)
		s.Close()
	}()
	t.Cleanup(func() {
		stop()
		<-stopped
	})
	client := ctl.New(socket)
	client.Caller.PaneID = "" // a pane of some other server, if any
	return client
}
