package server

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/detect"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/mux/teach"
)

// Run makes this process the server on socket, until it is stopped or signalled.
// A detached server moves its stderr to its log once it is listening, which
// is how whoever started it knows.
func Run(socket string, detached bool) error {
	socket, err := filepath.Abs(socket)
	if err != nil {
		return err
	}
	// Handling these also keeps panes from inheriting them as ignored.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if detached {
		closeInherited()
		// A shell ignores these in $(...). Left so, Ctrl-Z would stop nothing in any pane.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU)
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	s, err := Listen(mux.Options{
		Socket: socket, CtlBin: detect.Ctl(), ConfigDir: xdg.Config(), DataDir: xdg.Data(), StateDir: xdg.State(socket),
		Env: os.Environ(), Log: log,
	})
	if err != nil {
		return err
	}
	err = teach.WriteGuide()
	if detached {
		logTo(filepath.Join(xdg.State(socket), "server.log"))
	}
	if err != nil {
		log.Warn("cannot write the guide", "error", err)
	}
	if status, _ := s.workspace.ServerStatus(mux.Call{}, ctl.ServerStatusRequest{}); status.Warning != "" {
		log.Warn(status.Warning)
	}
	log.Info("listening", "socket", socket, "version", ctl.Version, "pid", os.Getpid())
	s.Serve(ctx)
	log.Info("stopped")
	return nil
}

// closeInherited drops descriptors that the starting shell left open, such as
// a pipe whose reader would otherwise wait for the server and all its panes.
func closeInherited() {
	const highest = 255
	for fd := 3; fd <= highest; fd++ {
		// Go opens its own with close-on-exec.
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd)
		}
	}
}

const maxLog = 8 << 20

// logTo points stderr at a file, or at nothing if that cannot be written.
func logTo(path string) {
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+".old")
	}
	for _, path := range []string{path, os.DevNull} {
		if file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600); err == nil {
			_ = unix.Dup2(int(file.Fd()), 2)
			file.Close()
			return
		}
	}
}
