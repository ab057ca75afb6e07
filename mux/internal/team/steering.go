package team

import (
	"context"
	"errors"
	"time"

	"github.com/mytty-go/mytty/pane"
)

// steering lets one send or answer at a time work on an agent, in the order that they came.
// It is held across waits, and comes before the team's lock.
type steering struct {
	turn      chan struct{}
	stalledAt time.Time // when one last found the agent not reading; belongs to whoever has the turn
}

func newSteering() steering { return steering{turn: make(chan struct{}, 1)} }

// do waits for its turn and runs steer. Those in line behind one that finds
// the agent not reading fail with it, where each would wait out the same limit.
func (s *steering) do(ctx context.Context, steer func() error) error {
	askedAt := time.Now()
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-s.turn }()
	if s.stalledAt.After(askedAt) {
		return pane.ErrStalled
	}
	err := steer()
	if undelivered := (*pane.DeliveryError)(nil); errors.As(err, &undelivered) && errors.Is(undelivered.Reason, pane.ErrStalled) {
		s.stalledAt = time.Now()
	}
	return err
}
