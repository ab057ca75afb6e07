package mux

import (
	"cmp"
	"context"
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

func checkCondition(r ctl.WaitRequest) error {
	if countTrue(r.Until != "", r.Text != "", r.Gone != "", r.StableSeconds > 0) != 1 {
		return ctl.InvalidRequest.Errorf("give exactly one of --until, --text, --gone and --stable")
	}
	return ctl.CheckChoices(r)
}

// Wait blocks until a condition holds in a pane.
func (w *Workspace) Wait(call Call, r ctl.WaitRequest) (ctl.WaitResult, error) {
	pattern, err := screen.Compile(r.Text + r.Gone)
	if err := cmp.Or(checkCondition(r), err); err != nil {
		return ctl.WaitResult{}, err
	}
	var state *ctl.State // as it was when the condition held
	result, err := w.waitIn(call, r.PaneID, r.TimeoutSeconds, func(ctx context.Context, s *slot) (_ vt.Snapshot, err error) {
		switch {
		case pattern != nil:
			if r.Gone != "" {
				s.pane.AwaitAnswer(ctx) // what is to go may not have come yet
			}
			return s.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return screen.Shows(shown, pattern) == (r.Gone == "") })
		case r.StableSeconds > 0:
			return s.pane.WaitStable(ctx, duration(r.StableSeconds))
		case r.Until == "exit":
			_, err = s.pane.WaitExit(ctx)
		default:
			w.observe(s)
			state, err = s.seat.AwaitAgent(ctx, r.Until == "attention")
		}
		return s.pane.Snapshot(), err
	})
	if errors.Is(err, ctl.PaneNotFound) && r.Until == "exit" {
		if closed, found := w.findClosed(r.PaneID); found {
			return ctl.WaitResult{ExitCode: &closed.code, Content: closed.content}, nil
		}
	}
	result.State = cmp.Or(state, result.State)
	return result, err
}

// waitIn runs a wait on a pane under a time limit, and says how it ended.
func (w *Workspace) waitIn(call Call, target string, seconds *float64, wait func(context.Context, *slot) (vt.Snapshot, error)) (result ctl.WaitResult, err error) {
	limit, err := timeout(seconds, defaultTimeout)
	if err != nil {
		return result, err
	}
	s, err := w.lookUp(target)
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeout(call, limit)
	defer cancel()
	shown, err := wait(ctx, s)
	for s.resumedAs.Load() != nil { // the shell only held the agent's place
		s = s.resumedAs.Load()
		shown, err = wait(ctx, s)
	}
	if w.isClosing(s, err) {
		return result, failure.PaneNotFound(target)
	}
	if failure.HasCode(err) {
		return result, err
	}
	result = ctl.WaitResult{TimedOut: err != nil, ExitCode: exitCode(s.pane.Info().Exit), Content: screen.Content(s.id, shown)}
	result.State = s.seat.AgentState()
	return result, nil
}

// isClosing reports whether a wait failed because its pane has closed, or is about to.
func (w *Workspace) isClosing(s *slot, waitErr error) bool {
	if errors.Is(waitErr, pane.ErrClosed) {
		return !s.vacated.Load() // a respawn ends the program, and not the pane
	}
	// A shell's exit closes its pane, a moment after the program is seen to end.
	w.mu.Lock()
	defer w.mu.Unlock()
	return errors.Is(waitErr, pane.ErrEnded) && s.closeOnExit
}
