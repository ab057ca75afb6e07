package pane

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

// escapeGap keeps a lone Escape from being read as Alt with whatever follows.
const escapeGap = 60 * time.Millisecond

// An Encoder makes input's bytes for the modes that the program is in by then.
type Encoder func(vt.InputModes) []byte

// Text returns the Encoder of literal text.
func Text(text string) Encoder { return func(vt.InputModes) []byte { return []byte(text) } }

// Key returns the Encoder of a key press.
func Key(k vt.Key) Encoder { return func(m vt.InputModes) []byte { return m.AppendKey(nil, k) } }

// DeliveryError says that input did not all reach the program.
type DeliveryError struct {
	Written, Total int
	Reason         error
}

func (e *DeliveryError) Error() string {
	return fmt.Sprintf("wrote %d of %d bytes: %v", e.Written, e.Total, e.Reason)
}

// Send delivers each part in turn, with no other Send between them, and
// returns once the program's terminal has taken them all. It first waits for
// a new program to be ready.
func (p *Pane) Send(parts ...Encoder) error {
	askedAt := time.Now()
	p.sending.Lock()
	defer p.sending.Unlock()
	for _, encode := range parts {
		if err := p.sendPart(encode, askedAt, byProgram); err != nil {
			return err
		}
	}
	return nil
}

// An author is who some input is from.
type author int

const (
	byPerson author = iota
	byProgram
	inSecret // by a program, and for no stream to carry
	byRun    // a command, which the shell's tracker already has
)

func (p *Pane) sendPart(encode Encoder, askedAt time.Time, from author) error {
	if err := p.Ready(); err != nil {
		return err
	}
	r, in, err := p.enqueue(encode, from)
	if err != nil {
		return err
	}
	written, err := r.input.await(in, askedAt)
	inputIsGone := errors.Is(err, ErrEnded) || errors.Is(err, ErrClosed)
	switch {
	case err == nil:
		p.noteDelivered(in.data)
		return nil
	case errors.Is(err, ErrInternal):
		return err
	case p.OnPipes() && len(in.data) == 0:
		return nil // Ctrl-D has closed the pipe
	case inputIsGone && p.OnPipes() && proc.Argv(r.child.PID) != nil:
		err = errors.New("the program's input is closed")
	case inputIsGone && written == 0:
		return err
	}
	return &DeliveryError{Written: written, Total: len(in.data), Reason: err}
}

func (p *Pane) noteDelivered(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inputAt = time.Now()
	if string(data) == "\x1b" {
		p.escapeAt = p.inputAt
	}
}

// Ready waits until a new program takes input, as Send does.
func (p *Pane) Ready() error { return p.awaitReady(context.Background()) }

// Type queues a person's input and returns at once. As in any terminal, it
// waits for as long as the program does not read.
func (p *Pane) Type(encode Encoder) error {
	_, in, err := p.enqueue(encode, byPerson)
	if err != nil {
		return err
	}
	select {
	case <-in.done:
		return in.err
	default:
		return nil
	}
}

func (p *Pane) enqueue(encode Encoder, from author) (*run, *input, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.gone(); err != nil {
		return nil, nil, err
	}
	r := p.current()
	data := encode(p.modesForInput(r))
	if p.OnPipes() {
		data = r.pipeInput(data)
	}
	unfinished, longest := r.measureLines(data)
	if from != byPerson && longest > proc.MaxLine {
		return nil, nil, &DeliveryError{0, len(data), fmt.Errorf(
			"the terminal is in line mode, whose line limit is %d bytes, and would cut a line of %d; send shorter lines or put it in raw mode", proc.MaxLine, longest)}
	}
	r.lineLength = unfinished
	if from != inSecret {
		p.streamInput(data)
	}
	if from != byRun {
		p.noteInput(data, from == byPerson)
	}
	if len(data) > 0 {
		p.inputAt = time.Now()
	}
	if len(data) > 0 && !p.hadInput {
		p.hadInput = true
		p.keepState()
	}
	return r, r.input.add(data, maxQueued), nil
}

// gone returns why the pane takes no input, if it does not.
func (p *Pane) gone() error {
	switch {
	case p.closed:
		return ErrClosed
	case p.ended:
		return ErrEnded
	}
	return nil
}

// goneNow is gone, and takes the lock.
func (p *Pane) goneNow() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.gone()
}

// settings returns the terminal's, or nil if there is none.
func (r *run) settings() (settings *unix.Termios) {
	r.control(func(fd int) { settings = proc.Settings(fd) })
	return settings
}

func (r *run) isInLineMode() bool {
	s := r.settings()
	return s != nil && s.Lflag&unix.ICANON != 0
}

// measureLines returns the length of the line that data leaves unfinished, and
// of the longest one. Both are 0 outside line mode, where the kernel would
// silently drop what is past its limit.
func (r *run) measureLines(data []byte) (unfinished, longest int) {
	s := r.settings()
	if s == nil || s.Lflag&unix.ICANON == 0 {
		return 0, 0
	}
	unfinished = r.lineLength
	for _, b := range data {
		switch b {
		case '\n', '\r', s.Cc[unix.VEOF], s.Cc[unix.VKILL], s.Cc[unix.VINTR]:
			unfinished = 0
		case s.Cc[unix.VERASE]:
			unfinished = max(unfinished-1, 0)
		default:
			unfinished++
			longest = max(longest, unfinished)
		}
	}
	return unfinished, longest
}
