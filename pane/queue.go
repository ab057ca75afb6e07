package pane

import (
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stallLimit is how long a program may take no input before a send fails.
	stallLimit = 3 * time.Second
	// A program that never reads cannot make us hold more than this.
	maxQueued, maxQueuedReplies = 64 << 20, 1 << 20
)

var errQueueFull = errors.New("too much input is already waiting for the program")

// inputQueue writes to a program in order, and never blocks whoever adds to it.
// A goroutine exists only while the terminal is full.
type inputQueue struct {
	raw     syscall.RawConn
	onPanic func(value any, stack []byte)

	mu       sync.Mutex
	items    []*input
	queued   int
	draining bool
	movedAt  time.Time // when the terminal last took a byte
	err      error
}

type input struct {
	data    []byte
	written int
	err     error
	done    chan struct{}
}

func (q *inputQueue) reply(data []byte) { q.add(data, maxQueuedReplies) }

func (q *inputQueue) add(data []byte, limit int) *input {
	q.mu.Lock()
	defer q.mu.Unlock()
	in := &input{data: data, done: make(chan struct{})}
	in.err = q.err
	if in.err == nil && q.queued > limit {
		in.err = errQueueFull
	}
	if in.err != nil {
		close(in.done)
		return in
	}
	q.items = append(q.items, in)
	q.queued += len(data)
	if q.draining {
		return in
	}
	err := q.raw.Control(func(fd uintptr) { q.draining = !q.pump(fd) })
	if err != nil {
		q.failAll(ErrClosed)
	} else if q.draining {
		go q.drain()
	}
	return in
}

func (q *inputQueue) drain() {
	defer q.contain()
	err := q.raw.Write(func(fd uintptr) bool {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.draining = !q.pump(fd)
		return !q.draining
	})
	if err != nil {
		q.abort(ErrClosed)
	}
}

// contain, deferred, makes a panic cost only the input that was waiting.
func (q *inputQueue) contain() {
	value := recover()
	if value == nil {
		return
	}
	q.onPanic(value, debug.Stack())
	q.mu.Lock()
	defer q.mu.Unlock()
	q.failWaiting(ErrInternal)
	q.draining = false
}

// pump writes what the terminal will take, and reports whether that was everything.
func (q *inputQueue) pump(fd uintptr) bool {
	for len(q.items) > 0 {
		in := q.items[0]
		if in.written == len(in.data) {
			q.finish(0, nil)
			continue
		}
		switch n, err := unix.Write(int(fd), in.data[in.written:]); {
		case n > 0:
			in.written += n
			q.movedAt = time.Now()
		case err == unix.EAGAIN || err == nil:
			return false
		case err != unix.EINTR:
			q.failAll(ErrEnded)
		}
	}
	return true
}

func (q *inputQueue) finish(i int, err error) {
	in := q.items[i]
	q.items = slices.Delete(q.items, i, i+1)
	q.queued -= len(in.data)
	in.err = err
	close(in.done)
}

// failAll also fails whatever is added later.
func (q *inputQueue) failAll(err error) {
	q.err = err
	q.failWaiting(err)
}

func (q *inputQueue) failWaiting(err error) {
	for len(q.items) > 0 {
		q.finish(len(q.items)-1, err)
	}
}

func (q *inputQueue) abort(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.failAll(err)
}

// await waits until in is written. If the program stops reading, the rest is
// withdrawn, so that a failed send cannot surprise it later. The limit counts
// from when the caller asked, so that sends in a line do not each wait it out.
func (q *inputQueue) await(in *input, askedAt time.Time) (written int, err error) {
	for {
		select {
		case <-in.done:
			return in.written, in.err
		case <-time.After(q.withdrawIfStalled(in, askedAt)):
		}
	}
}

// withdrawIfStalled returns how much longer the program has to take some input.
func (q *inputQueue) withdrawIfStalled(in *input, askedAt time.Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	left := stallLimit - time.Since(later(askedAt, q.movedAt))
	if i := slices.Index(q.items, in); i >= 0 && left <= 0 {
		q.finish(i, ErrStalled)
	}
	return left
}
