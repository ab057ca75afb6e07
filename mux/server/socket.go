package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A rival that holds the lock is starting or stopping; either takes less than lockLimit.
	lockLimit = 10 * time.Second
	lockRetry = 5 * time.Millisecond
)

// A socket is ours for as long as we hold the lock file beside it. The kernel
// frees the lock when a server dies, which is what makes a socket stale.
type socket struct {
	*net.UnixListener
	lock *os.File
}

func listen(path string) (*socket, error) {
	if len(path) >= len(unix.RawSockaddrUnix{}.Path) {
		return nil, fmt.Errorf("the socket path %s is too long; keep it under 100 bytes", path)
	}
	if err := prepareFolder(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() != fs.ModeSocket {
		return nil, fmt.Errorf("%s exists and is not a socket; choose another with --socket", path)
	}
	lock, err := acquire(path)
	if err != nil {
		return nil, err
	}
	_ = os.Remove(path) // stale, if it is there at all
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err == nil {
		if err = os.Chmod(path, 0o600); err != nil {
			listener.Close()
		}
	}
	if err != nil {
		lock.Close()
		return nil, err
	}
	return &socket{listener, lock}, nil
}

func (s *socket) release() { s.lock.Close() }

// prepareFolder refuses a folder whose owner could swap our socket for their own.
func prepareFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if owner := int(info.Sys().(*syscall.Stat_t).Uid); owner != os.Getuid() && owner != 0 {
		return fmt.Errorf("%s belongs to user %d, not to you; choose another socket with --socket", dir, owner)
	}
	return nil
}

func acquire(path string) (*os.File, error) {
	lock, err := os.OpenFile(path+".lock", os.O_CREATE|os.O_RDWR|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(lockLimit); ; time.Sleep(lockRetry) {
		err := unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		// Even with the lock: the listener may be some other program.
		if conn, dialErr := net.Dial("unix", path); dialErr == nil {
			conn.Close()
			err = ErrRunning
		} else if err == nil {
			return lock, nil
		} else if errors.Is(err, unix.EWOULDBLOCK) {
			if time.Now().Before(deadline) {
				continue
			}
			err = fmt.Errorf("a server holds %s but does not answer; if its socket was deleted, end that process", lock.Name())
		}
		lock.Close()
		return nil, err
	}
}
