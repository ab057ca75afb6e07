package proc

import (
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A master is our side of a PTY, as a syscall.RawConn.
//
// The runtime wakes a thread at every event on a file that it polls, even if
// nobody waits, which under a flood is a third of all the work. So it does not
// poll this file, only a duplicate that lasts as long as one Read or Write.
type master struct {
	syscall.RawConn
	file *os.File

	mu     sync.Mutex
	polled map[*os.File]struct{} // nil once closed
}

// newMaster takes over a descriptor that nobody else is reading.
func newMaster(fd int) *master {
	_ = unix.SetNonblock(fd, false) // the runtime polls only a file that does not block when it first sees it
	m := &master{file: os.NewFile(uintptr(fd), "pty"), polled: map[*os.File]struct{}{}}
	m.RawConn, _ = m.file.SyscallConn() // fails only for a nil file
	_ = unix.SetNonblock(fd, true)      // cannot fail on an open descriptor
	return m
}

func (m *master) SyscallConn() (syscall.RawConn, error) { return m, nil }

func (m *master) Read(f func(fd uintptr) bool) error  { return m.poll(syscall.RawConn.Read, f) }
func (m *master) Write(f func(fd uintptr) bool) error { return m.poll(syscall.RawConn.Write, f) }

// starvedRetry paces a pane while the server has no descriptor to wait with.
const starvedRetry = 10 * time.Millisecond

func (m *master) poll(wait func(syscall.RawConn, func(uintptr) bool) error, f func(fd uintptr) bool) error {
	file, err := m.duplicate()
	for ; err == unix.EMFILE || err == unix.ENFILE; file, err = m.duplicate() {
		var done bool
		if err := m.Control(func(fd uintptr) { done = f(fd) }); done || err != nil {
			return err
		}
		time.Sleep(starvedRetry)
	}
	if err != nil {
		return err
	}
	defer func() {
		file.Close()
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.polled, file)
	}()
	raw, _ := file.SyscallConn()
	return wait(raw, f)
}

func (m *master) duplicate() (file *os.File, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.polled == nil {
		return nil, os.ErrClosed
	}
	_ = m.Control(func(fd uintptr) { // which is open, as just seen
		var dup int
		if dup, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0); err == nil {
			file = os.NewFile(uintptr(dup), "pty")
			m.polled[file] = struct{}{}
		}
	})
	return file, err
}

// Close also ends any Read or Write.
func (m *master) Close() error {
	m.mu.Lock()
	polled := m.polled
	m.polled = nil
	m.mu.Unlock()
	for file := range polled {
		file.Close()
	}
	return m.file.Close()
}
