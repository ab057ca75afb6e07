package mux

import (
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// logged is a log that a test can read while it is written.
type logged struct {
	mu   sync.Mutex
	text strings.Builder
	grew chan struct{}
}

func (l *logged) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.grew <- struct{}{}:
	default:
	}
	return l.text.Write(p)
}

func (l *logged) await(t *testing.T, text string) {
	t.Helper()
	for limit := time.After(30 * time.Second); !strings.Contains(l.String(), text); {
		select {
		case <-l.grew:
		case <-limit:
			t.Fatalf("no %q in the log:\n%s", text, l)
		}
	}
}

func (l *logged) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func newWorkspace(t *testing.T) (*Workspace, Call, *logged) {
	dir, log := t.TempDir(), &logged{grew: make(chan struct{}, 1)}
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
