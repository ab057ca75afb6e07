package tmux

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
)

// A channel is wait-for's. Each who waits has a named pipe, which nobody has open once they are gone.
type channel struct {
	Signalled, Locked bool     `json:",omitempty"`
	Waiters, Lockers  []string `json:",omitempty"`
}

func (s *shim) waitFor(f flags) error {
	if err := s.letOpenedGo(); err != nil {
		return err
	}
	var pipe *os.File
	err := s.withWorld(func(w *world) (err error) {
		channels, name := w.server().Channels, f.args[0]
		c := cmp.Or(channels[name], &channel{})
		switch {
		case f.has('S'):
			c.Signalled = w.wake(c.Waiters) == 0
			c.Waiters = nil
		case f.has('U') && !c.Locked:
			err = fmt.Errorf("channel %s not locked", name)
		case f.has('U'):
			w.passLock(c)
		case f.has('L') && c.Locked:
			pipe, err = w.join(&c.Lockers)
		case f.has('L'):
			c.Locked = true
		case c.Signalled:
			c.Signalled = false
		default:
			pipe, err = w.join(&c.Waiters)
		}
		channels[name] = c
		if isIdle := !c.Signalled && !c.Locked && len(c.Waiters) == 0; isIdle {
			delete(channels, name)
		}
		return err
	})
	if err != nil || pipe == nil {
		return err
	}
	defer pipe.Close()
	return s.awaitWaking(pipe)
}

func (w *world) passLock(c *channel) {
	c.Locked = false
	for len(c.Lockers) > 0 && !c.Locked {
		c.Locked = w.wake(c.Lockers[:1]) > 0
		c.Lockers = c.Lockers[1:]
	}
}

func (s *shim) join(queue *[]string) (*os.File, error) {
	name := "waiter-" + rand.Text()
	if err := syscall.Mkfifo(s.scratchPath(name), 0o600); err != nil {
		return nil, err
	}
	*queue = append(*queue, name)
	return os.OpenFile(s.scratchPath(name), os.O_RDWR, 0)
}

// wake returns how many were still waiting.
func (s *shim) wake(waiters []string) (woken int) {
	for _, name := range waiters {
		pipe, err := os.OpenFile(s.scratchPath(name), os.O_WRONLY|syscall.O_NONBLOCK, 0)
		os.Remove(s.scratchPath(name))
		if err != nil {
			continue
		}
		if _, err := pipe.Write([]byte{0}); err == nil {
			woken++
		}
		pipe.Close()
	}
	return woken
}

// awaitWaking fails if the server stops first.
func (s *shim) awaitWaking(pipe *os.File) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	outcome := make(chan error, 2)
	go func() {
		_, err := pipe.Read(make([]byte, 1))
		outcome <- err
	}()
	go func() { outcome <- s.awaitServersEnd(ctx) }()
	return <-outcome
}

func (s *shim) awaitServersEnd(ctx context.Context) error {
	request := ctl.EventsRequest{TimeoutSeconds: new(600.0)}
	for {
		events, err := s.client.Events(ctx, request)
		if err != nil {
			return err
		}
		request.AfterSequence = &events.LatestSequence
	}
}
