package keeper

import (
	"os"
	"syscall"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// spawn starts the keeper or a server in a session of its own, and returns its pid, a wire to it, and news of its exit.
func spawn(command []string, stderr *os.File) (int, *wire, <-chan proc.Exit, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return 0, nil, nil, err
	}
	defer theirs.Close()
	w, err := newWire(ours)
	if err != nil {
		return 0, nil, nil, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	var pid int
	if err == nil {
		defer null.Close()
		pid, err = syscall.ForkExec(command[0], command, &syscall.ProcAttr{
			Dir: "/", Env: os.Environ(), Sys: &syscall.SysProcAttr{Setsid: true},
			Files: []uintptr{null.Fd(), null.Fd(), stderr.Fd(), InheritedFD: theirs.Fd()},
		})
	}
	if err != nil {
		w.conn.Close()
		return 0, nil, nil, &os.PathError{Op: "cannot run", Path: command[0], Err: err}
	}
	ended := make(chan proc.Exit, 1)
	proc.Local.Adopt(&proc.Child{PID: pid}, func(exit proc.Exit) { ended <- exit })
	return pid, w, ended, nil
}

func socketPair() (a, b *os.File, err error) {
	// macOS cannot make them close-on-exec in one step, so keep other forks out until they are.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return os.NewFile(uintptr(fds[0]), "link"), os.NewFile(uintptr(fds[1]), "link"), nil
}
