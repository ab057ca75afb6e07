package server

import (
	"context"
	"fmt"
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
	path, err := filepath.Abs(socket)
	if err != nil {
		return err
	}
	ctx, stop := handleSignals(detached)
	defer stop()
	if detached {
		closeInherited(3)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	s, err := listen(path, xdg.State(path))
	if err != nil {
		return err
	}
	var warning string
	if err := s.startKeeper(program); err != nil {
		warning = fmt.Sprintf("there is no keeper (%v), so programs end with this server", err)
	}
	run(ctx, s, program, warning, detached)
	return nil
}

// Succeed is Run for a server that the keeper has started, to take over from the last one.
func Succeed(socket string) error {
	ctx, stop := handleSignals(true)
	defer stop()
	program, err := os.Executable()
	if err != nil {
		return err
	}
	s, err := inherit(socket, xdg.State(socket))
	if err != nil {
		return err
	}
	run(ctx, s, program, s.checkSuccession(os.Args[0]), true)
	return nil
}

// handleSignals returns a context that ends at a signal to stop. Handling them also keeps panes from inheriting them as ignored.
func handleSignals(detached bool) (context.Context, context.CancelFunc) {
	if detached {
		// A shell ignores these in $(...). Left so, Ctrl-Z would stop nothing in any pane.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU)
	}
	signal.Notify(reopenSignals, reopenSignal)
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
}

// reopenSignals is nobody's in a program that only hosts a Server.
var reopenSignals = make(chan os.Signal, 1)

func run(ctx context.Context, socket *socket, program, warning string, detached bool) {
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	s := serverOn(socket, mux.Options{
		Socket: socket.path, CtlBin: detect.Ctl(), ConfigDir: xdg.Config(), DataDir: xdg.Data(), StateDir: xdg.State(socket.path),
		Env: os.Environ(), Log: log, Keeper: socket.keeper, Warning: warning,
	})
	s.program = program
	if socket.keeper != nil {
		socket.serving(program)
	}
	err := teach.WriteGuide()
	if detached {
		file := openLog(socket.path)
		_ = unix.Dup2(int(file.Fd()), 2)
		file.Close()
	}
	if err != nil {
		log.Warn("cannot write the guide", "error", err)
	}
	if status, _ := s.workspace.ServerStatus(mux.Call{}, ctl.ServerStatusRequest{}); status.Warning != "" {
		log.Warn(status.Warning)
	}
	log.Info("listening", "socket", socket.path, "version", ctl.Version, "pid", os.Getpid())
	s.guard.Go("making the socket again", func() {
		for s.reopen(); ; s.reopen() {
			<-reopenSignals
		}
	})
	s.Serve(ctx)
	if s.successor != "" {
		log.Info("handed over", "to", s.successor)
	} else {
		log.Info("stopped")
	}
}

func (s *Server) reopen() {
	switch didReopen, err := s.socket.reopen(); {
	case err != nil:
		s.opts.Log.Error("the socket is gone, and cannot be made again", "error", err)
	case didReopen:
		s.opts.Log.Warn("the socket was gone, and has been made again")
	}
}

// closeInherited drops descriptors that the starting shell left open, such as
// a pipe whose reader would otherwise wait for the server and all its panes.
func closeInherited(lowest int) {
	const highest = 255
	for fd := lowest; fd <= highest; fd++ {
		// Go opens its own with close-on-exec.
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd)
		}
	}
}

const maxLog = 8 << 20

// openLog returns the log of the server on a socket, or the null device if that cannot be written.
func openLog(socket string) *os.File {
	path := filepath.Join(xdg.State(socket), "server.log")
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+".old")
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		file, _ = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	}
	return file
}
