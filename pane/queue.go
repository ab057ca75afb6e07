package pane

import (
	"errors"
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

var (
	errStalled   = errors.New("the program is not reading its input")
	errQueueFull = errors.New("too much input is already waiting for the program")
)

// inputQueue writes to a program in order, and never blocks whoever adds to it.
// A goroutine exists only while the terminal is full.
type inputQueue struct {
	raw     syscall.RawConn
	onPanic func(value any, stack []byte)

	mu       sync.Mutex
	items    []*input
	queued   int
	draining bool
	movedAt  time.Time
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
	if in.err = q.err; in.err == nil && q.queued > limit {
		in.err = errQueueFull
	}
	if in.err != nil {
		close(in.done)
		return in
	}
	q.items, q.queued = append(q.items, in), q.queued+len(data)
	if q.draining {
		return in
	}
	q.movedAt = time.Now()
	if err := q.raw.Control(func(fd uintptr) { q.draining = !q.pump(fd) }); err != nil {
		q.failAll(ErrClosed)
	} else if q.draining {
		go q.drain()
	}
	return in
}

func (q *inputQueue) drain() {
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
			in.written, q.movedAt = in.written+n, time.Now()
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
	q.items, q.queued = slices.Delete(q.items, i, i+1), q.queued-len(in.data)
	in.err = err
	close(in.done)
}

func (q *inputQueue) failAll(err error) {
	q.err = err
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
// withdrawn, so that a failed send cannot surprise it later.
func (q *inputQueue) await(in *input) (written int, err error) {
	for wait := stallLimit; ; {
		select {
		case <-in.done:
			return in.written, in.err
		case <-time.After(wait):
		}
		q.mu.Lock()
		wait = stallLimit - time.Since(q.movedAt)
		if i := slices.Index(q.items, in); i >= 0 && wait <= 0 {
			q.finish(i, errStalled)
		}
		q.mu.Unlock()
	}
}
