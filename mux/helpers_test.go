package mux

import (
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

// logged is a log that a test can read while it is written.
type logged struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logged) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logged) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func newWorkspace(t *testing.T) (*Workspace, Call, *logged) {
	dir, log := t.TempDir(), &logged{}
	w := New(Options{
		ConfigDir: dir, DataDir: dir, StateDir: dir, Log: slog.New(slog.NewTextHandler(log, nil)),
		Env: []string{"HOME=" + dir, "SHELL=/bin/sh", "PATH=" + os.Getenv("PATH")},
	})
	t.Cleanup(func() { w.Stop(false) })
	return w, Call{Context: t.Context()}, log
}

func open(t *testing.T, w *Workspace, start ctl.Start) string {
	opened, err := w.NewTab(Call{Context: t.Context()}, ctl.NewTabRequest{Start: start})
	if err != nil {
		t.Error(err)
	}
	return opened.PaneID
}
