package server

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/detect"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/xdg"
)

// RunWith runs a program with a private server, and returns its exit code once the server's panes are gone.
// The server is in this process, with no keeper and no saved state, so nothing is left even after a kill.
func RunWith(argv []string) (exitCode int, err error) { return runWith(argv, true) }

// RunWithDefaults is RunWith for a server that neither reads nor writes the user's folders.
func RunWithDefaults(argv []string) (exitCode int, err error) { return runWith(argv, false) }

func runWith(argv []string, usesConfig bool) (exitCode int, err error) {
	dir, err := os.MkdirTemp("/tmp", "mytty") // TMPDIR can be too long for a socket
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "s")
	// The caller's pane is another server's.
	env := launch.Without(os.Environ(), func(name string) bool { return name == "MYTTY_SURFACE_ID" })
	env = launch.With(env, "MYTTY_CONTROL_SOCKET="+socket)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	configDir, dataDir := dir, dir
	if usesConfig {
		configDir, dataDir = xdg.Config(), xdg.Data()
	}
	if _, _, err := config.Load(configDir); err != nil { // no TUI is there to say so
		log.Warn("the config is broken, so the defaults apply", "error", err)
	}
	s, err := Listen(mux.Options{Socket: socket, CtlBin: detect.Ctl(), ConfigDir: configDir, DataDir: dataDir, Env: env, Log: log})
	if err != nil {
		return 0, err
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	s.guard.Go("a private server", func() {
		defer close(stopped)
		s.Serve(ctx)
		s.Close()
	})
	exitCode, err = runToEnd(argv, env, s.guard)
	stop()
	<-stopped
	if ctl.New(socket).StopServer(context.Background()) == nil { // the program stopped ours, and started another
		os.RemoveAll(xdg.State(socket))
	}
	return exitCode, err
}

// runToEnd passes signals on, and returns the code that a shell would.
func runToEnd(argv, env []string, guard guard.Guard) (exitCode int, err error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = env, os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	guard.Go("passing signals on", func() {
		for received := range signals {
			isFromKeys := (received == syscall.SIGINT || received == syscall.SIGQUIT) && hasTerminal()
			if !isFromKeys { // those reach the program by themselves
				_ = cmd.Process.Signal(received)
			}
		}
	})
	if err := cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return 0, err
	}
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}

func hasTerminal() bool {
	group, err := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	return err == nil && int(int32(group)) == syscall.Getpgrp()
}
