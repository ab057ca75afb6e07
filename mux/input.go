package mux

import (
	"errors"
	"slices"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// inputError gives a pane's error its failure code.
func (s *slot) inputError(err error) error {
	switch {
	case err == nil, failure.HasCode(err):
		return err
	case errors.Is(err, pane.ErrInternal):
		return ctl.InternalError.Errorf("%v", err)
	case errors.Is(err, pane.ErrClosed) && !s.vacated.Load():
		return failure.PaneNotFound(s.id)
	case errors.Is(err, pane.ErrClosed), errors.Is(err, pane.ErrEnded), errors.Is(err, syscall.ESRCH):
		return failure.PaneExited(s.pane.Info().Exit)
	}
	return ctl.InputNotDelivered.Errorf("%v", err)
}

// Send writes literal input.
func (w *Workspace) Send(call Call, r ctl.SendRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	// A program that is still starting may turn out to be an agent.
	if err := s.pane.Ready(); err != nil {
		return ctl.OK{}, s.inputError(err)
	}
	text := r.Text + string(r.Data)
	if r.PressEnter {
		w.observe(s)
	}
	if submitted, err := s.seat.Offer(call, text, r.PressEnter); submitted || err != nil {
		return ctl.OK{}, err
	}
	parts := []pane.Encoder{pane.Text(text)}
	if r.Paste {
		parts[0] = input.Pasted(text)
	}
	if r.PressEnter {
		parts = append(parts, input.Enter)
	}
	return ctl.OK{}, s.inputError(s.pane.Send(input.Together(parts...)))
}

func (s *slot) press(keys []vt.Key) error {
	parts := make([]pane.Encoder, len(keys))
	for i, key := range keys {
		parts[i] = pane.Key(key)
	}
	return s.pane.Send(parts...)
}

// SendKey presses keys. One that is unknown fails the call before any is sent.
func (w *Workspace) SendKey(call Call, r ctl.SendKeyRequest) (ctl.OK, error) {
	names := r.Keys
	if r.Key != "" || len(names) == 0 {
		names = slices.Insert(names, 0, r.Key)
	}
	keys, err := input.ParseKeys(names, r.Modifiers)
	if err != nil {
		return ctl.OK{}, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.OK{}, err
	}
	s.seat.BeforeKeys(call, keys)
	return ctl.OK{}, s.inputError(s.press(keys))
}
