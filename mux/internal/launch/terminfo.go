package launch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// paneTerm is a name that every host knows.
const paneTerm = "xterm-256color"

// withTerminfo has programs on this machine find a fuller entry by that name. Elsewhere the usual one serves.
func (l *Launcher) withTerminfo(env []string) []string {
	if l.DataDir == "" || l.lacksTic.Load() {
		return env
	}
	extra := strings.Join(vt.Terminfo(), "\n") + "\n"
	dir := filepath.Join(l.DataDir, "terminfo", fmt.Sprintf("%.6x", sha256.Sum256([]byte(extra))))
	if _, err := os.Stat(dir); err != nil {
		if err := compileTerminfo(dir, extra); err != nil {
			slog.Info("panes get the system's terminfo entry", "error", err)
			l.lacksTic.Store(true)
			return env
		}
	}
	// An empty last part stands for the system's own folders.
	others := strings.TrimPrefix(pane.Getenv(env, "TERMINFO_DIRS"), dir+":")
	return With(env, "TERMINFO_DIRS="+dir+":"+others)
}

// compileTerminfo uses the system's own tools, whose format all its programs can read.
func compileTerminfo(dir, extra string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	infocmp := exec.CommandContext(ctx, "/usr/bin/infocmp", "-x", paneTerm)
	infocmp.Env = []string{}
	usual, err := infocmp.Output()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	source := filepath.Join(draft, "source")
	if err := os.WriteFile(source, append(usual, extra...), 0o600); err != nil {
		return err
	}
	if err := exec.CommandContext(ctx, "/usr/bin/tic", "-x", "-o", draft, source).Run(); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); !os.IsExist(err) { // another pane may have been quicker
		return err
	}
	return nil
}
