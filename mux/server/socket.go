package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane"
)

const (
	// A rival that holds a lock is starting or stopping; either takes less than lockLimit.
	lockLimit = 10 * time.Second
	lockRetry = 5 * time.Millisecond
)

// A socket is ours for as long as we hold the claim, and the lock file beside it. The kernel
// frees both when their holder dies, which is what makes a socket stale.
//
// The keeper holds the listener too, so while one server follows another, clients queue and are not refused.
type socket struct {
	path   string
	claim  *claim
	keeper *pane.Keeper // nil if there is none

	mu       sync.Mutex
	listener *net.UnixListener
	identity fileID   // of the file that it made
	lock     *os.File // nil if another process has it
	closed   bool
}

type fileID struct{ Device, Inode uint64 }

func identify(path string) (id fileID) {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return id
	}
	return fileID{Device: uint64(stat.Dev), Inode: stat.Ino} //nolint:unconvert // it is narrower on macOS
}

func listen(path, stateDir string) (*socket, error) {
	if len(path) >= len(unix.RawSockaddrUnix{}.Path) {
		return nil, fmt.Errorf("the socket path %s is too long; keep it under 100 bytes", path)
	}
	if err := checkPlace(path); err != nil {
		return nil, err
	}
	s := &socket{path: path, claim: openClaim(stateDir)}
	err := s.acquire()
	if err == nil {
		err = s.bind()
	}
	if err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

// checkPlace makes the socket's folder, and refuses one whose owner could swap our socket for their own.
func checkPlace(path string) error {
	dir := filepath.Dir(path)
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
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() != fs.ModeSocket {
		return fmt.Errorf("%s exists and is not a socket; choose another with --socket", path)
	}
	return nil
}

// acquire takes both locks, or fails with ErrRunning once their holder can be reached.
func (s *socket) acquire() error {
	asked := 0
	for deadline := time.Now().Add(lockLimit); time.Now().Before(deadline); time.Sleep(lockRetry) {
		_, hasKeeper := s.claim.holder(keeperByte)
		err := errLocked
		if !hasKeeper && s.claim.take(ownerByte, ownerByte) {
			err = s.takeLock()
		}
		// Even with the locks: the listener may be some other program.
		switch {
		case isListening(s.path):
			return ErrRunning
		case err == nil:
			s.claim.take(servingByte, servingByte)
			return nil
		case !errors.Is(err, errLocked):
			return err
		}
		if pid, _ := s.claim.holder(servingByte); pid != 0 && pid != asked {
			asked = pid
			_ = syscall.Kill(pid, reopenSignal) // it may have just ended
		}
	}
	for _, n := range []int64{ownerByte, keeperByte} {
		if pid, isHeld := s.claim.holder(n); isHeld {
			return fmt.Errorf("process %d has this workspace, but does not answer on %s", pid, s.path)
		}
	}
	return fmt.Errorf("a server holds %s.lock but does not answer; if its socket was deleted, end that process", s.path)
}

var errLocked = errors.New("another process has the lock")

func (s *socket) takeLock() error {
	lock, err := os.OpenFile(s.path+".lock", os.O_CREATE|os.O_RDWR|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return err
	}
	if err = unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		lock.Close()
		if errors.Is(err, unix.EWOULDBLOCK) {
			return errLocked
		}
		return err
	}
	s.lock.Close()
	s.lock = lock
	return nil
}

func isListening(path string) bool {
	conn, err := net.Dial("unix", path)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// bind listens at the path, in place of any listener that it had.
func (s *socket) bind() error {
	_ = os.Remove(s.path) // stale, if it is there at all
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: s.path})
	if err != nil {
		return err
	}
	if err := os.Chmod(s.path, 0o600); err != nil {
		listener.Close()
		return err
	}
	listener.SetUnlinkOnClose(false) // by then the path may be another's
	if s.listener != nil {
		s.listener.Close()
	}
	s.listener = listener
	s.identity = identify(s.path)
	return nil
}

// reopenSignal asks a server to make its socket again.
const reopenSignal = syscall.SIGUSR1

// reopen does that if it is gone, and reports whether it did.
func (s *socket) reopen() (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.isInPlace() {
		return false, nil
	}
	if err := checkPlace(s.path); err != nil {
		return false, err
	}
	if isListening(s.path) {
		return false, fmt.Errorf("another program listens on %s", s.path)
	}
	_ = s.takeLock() // we may have it still, and the claim keeps rivals out
	if err := s.bind(); err != nil {
		return false, err
	}
	s.leaveWithKeeper()
	return true, nil
}

func (s *socket) isInPlace() bool { return s.listener != nil && identify(s.path) == s.identity }

// current returns the listener, which is closed if another takes its place. It is nil at the end.
func (s *socket) current() *net.UnixListener {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	return s.listener
}

// stopAccepting leaves the socket as it is, for the next server.
func (s *socket) stopAccepting() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.listener.Close()
}

// remove turns clients away.
func (s *socket) remove() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claim.stopServing()
	if s.isInPlace() {
		os.Remove(s.path)
	}
	if s.keeper != nil {
		s.keeper.Hold(listenerName, nil)
	}
}

func (s *socket) release() {
	s.lock.Close()
	s.claim.release()
}
