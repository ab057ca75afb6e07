package proc

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
)

// Local is the Holder whose children are this process's own.
var Local Holder = &local{adopted: map[int]func(Exit){}}

// local collects exits on SIGCHLD, where os.Process.Wait would hold a thread
// for each pane. It waits only for its own children, by pid.
type local struct {
	listen sync.Once

	mu      sync.Mutex
	adopted map[int]func(Exit)
}

func (*local) PID() int { return os.Getpid() }

func (*local) Start(spec Spec) (*Child, error) {
	open := openPTY
	if spec.Pipes {
		open = openPipes
	}
	child, stdin, stdout, err := open(spec)
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.ENXIO) { // Linux's word for it, and macOS's
		return nil, ErrNoPTY
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open a terminal: %w", err)
	}
	child.PID, err = fork(spec, stdin, stdout)
	if err == nil && spec.KeepsUnread && !spec.Pipes {
		child.tty = stdin
		return child, nil
	}
	stdin.Close()
	stdout.Close()
	if err != nil {
		child.Close()
		return nil, fmt.Errorf("cannot start %s: %w", spec.Argv[0], err)
	}
	return child, nil
}

func fork(spec Spec, stdin, stdout *os.File) (pid int, err error) {
	if spec.User != nil {
		if err := stdout.Chown(int(spec.User.Uid), -1); err != nil {
			return 0, err
		}
	}
	return syscall.ForkExec(spec.Path, spec.Argv, &syscall.ProcAttr{
		Dir:   spec.Dir,
		Env:   spec.Env,
		Files: []uintptr{stdin.Fd(), stdout.Fd(), stdout.Fd()},
		Sys:   &syscall.SysProcAttr{Setsid: true, Setctty: !spec.Pipes, Credential: spec.User},
	})
}

func (l *local) Adopt(pid int, onExit func(Exit)) {
	l.listen.Do(func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGCHLD)
		go func() {
			for range signals {
				l.collectAll()
			}
		}()
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.adopted[pid] = onExit
	l.collect(pid) // its signal may have come and gone
}

func (l *local) collectAll() {
	defer func() {
		if value := recover(); value != nil {
			slog.Error("survived a bug", "in", "collecting exits", "panic", value, "stack", string(debug.Stack()))
		}
	}()
	l.mu.Lock()
	defer l.mu.Unlock()
	for pid := range l.adopted {
		l.collect(pid)
	}
}

func (l *local) collect(pid int) {
	var status syscall.WaitStatus
	if ended, _ := syscall.Wait4(pid, &status, syscall.WNOHANG, nil); ended != pid {
		return
	}
	exit := Exit{Code: status.ExitStatus()}
	if status.Signaled() {
		exit = Exit{Code: 128 + int(status.Signal()), Signal: status.Signal()}
	}
	go l.adopted[pid](exit)
	delete(l.adopted, pid)
}
