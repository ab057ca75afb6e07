package proc

import (
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
)

// Local is the Holder whose children are this process's own.
var Local Holder = &local{adopted: map[int]adoption{}}

// local collects exits on SIGCHLD, where os.Process.Wait would hold a thread
// for each pane. It waits only for its own children, by pid.
type local struct {
	listen sync.Once

	mu      sync.Mutex
	adopted map[int]adoption
}

type adoption struct {
	onExit func(Exit)
	onStop func()
}

func (*local) PID() int { return os.Getpid() }

func (*local) Start(spec Spec) (*Child, error) {
	pid, ours, err := Launch(spec)
	if err != nil {
		return nil, err
	}
	return ours.Child(pid, spec.Pipes), nil
}

func (l *local) Adopt(child *Child, onExit func(Exit)) {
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
	l.adopted[child.PID] = adoption{onExit, child.OnStop}
	l.collect(child.PID) // its signal may have come and gone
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
	if changed, _ := syscall.Wait4(pid, &status, syscall.WNOHANG|syscall.WUNTRACED, nil); changed != pid {
		return
	}
	if !status.Exited() && !status.Signaled() {
		// One that was stopped for touching the terminal would only be stopped again.
		isForTerminal := status.StopSignal() == syscall.SIGTTIN || status.StopSignal() == syscall.SIGTTOU
		if onStop := l.adopted[pid].onStop; onStop != nil && !isForTerminal {
			onStop()
		}
		return
	}
	exit := Exit{Code: status.ExitStatus()}
	if status.Signaled() {
		exit = Exit{Code: 128 + int(status.Signal()), Signal: status.Signal()}
	}
	go l.adopted[pid].onExit(exit)
	delete(l.adopted, pid)
}
