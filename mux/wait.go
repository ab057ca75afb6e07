package mux

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"sync"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// A condition is a WaitRequest that has been checked.
type condition struct {
	ctl.WaitRequest
	text, gone, failText *regexp.Regexp
}

const maxPort = 65535

func conditionOf(r ctl.WaitRequest) (c condition, err error) {
	switch {
	case countTrue(r.Until != "", r.Text != "", r.Gone != "", r.StableSeconds > 0, r.Port != 0) != 1:
		return c, ctl.InvalidRequest.Errorf("give exactly one of --until, --text, --gone, --stable and --port")
	case r.Port < 0 || r.Port > maxPort:
		return c, ctl.InvalidRequest.Errorf("a port is from 1 to %d", maxPort)
	case r.New && r.Text+r.FailText == "":
		return c, ctl.InvalidRequest.Errorf("--new goes with --text or --fail-text")
	}
	text, textErr := screen.CompileAs(r.Text, r.Literal)
	gone, goneErr := screen.CompileAs(r.Gone, r.Literal)
	failText, failErr := screen.CompileAs(r.FailText, r.Literal)
	return condition{r, text, gone, failText}, cmp.Or(ctl.CheckChoices(r), textErr, goneErr, failErr)
}

// An ending is how a wait ended. With an error, only shown counts.
type ending struct {
	reason   string // matched if empty
	shown    vt.Snapshot
	match    *ctl.Match
	state    *ctl.State // as it was when the condition held
	activity pane.Activity
	exitCode *int // of a shell's command
}

// Wait blocks until a condition holds in a pane.
func (w *Workspace) Wait(call Call, r ctl.WaitRequest) (ctl.WaitResult, error) {
	c, err := conditionOf(r)
	if err != nil {
		return ctl.WaitResult{}, err
	}
	result, err := w.waitIn(call, r.PaneID, r.TimeoutSeconds, func(ctx context.Context, s *slot) (ending, error) {
		return w.race(ctx, s, c)
	})
	if errors.Is(err, ctl.PaneNotFound) && (r.Until == "exit" || r.OrExit) {
		if closed, found := w.findClosed(r.PaneID); found {
			return closed.waitResult(), nil
		}
	}
	return result, err
}

// race waits for a condition beside the ways out of it. Whichever ends first stops the others,
// and a search for text takes a last look as it stops. So of two that came close together, the weightier counts.
func (w *Workspace) race(ctx context.Context, s *slot, c condition) (ending, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var others sync.WaitGroup
	var failed, exited *ending
	beside := func(outcome **ending, wait func() (ending, error)) {
		others.Add(1)
		w.guard.Go("a wait", func() {
			defer others.Done()
			if end, err := wait(); err == nil {
				*outcome = &end
				stop()
			}
		})
	}
	if c.failText != nil && c.text == nil {
		beside(&failed, func() (ending, error) { return awaitText(ctx, s, c) })
	}
	if c.OrExit {
		beside(&exited, func() (ending, error) { return awaitEnd(ctx, s, c.New) })
	}
	end, err := w.await(ctx, s, c)
	stop()
	others.Wait()
	switch {
	case failed != nil:
		return *failed, nil
	case err != nil && exited != nil:
		return *exited, nil
	}
	return end, err
}

func (w *Workspace) await(ctx context.Context, s *slot, c condition) (end ending, err error) {
	switch {
	case c.text != nil:
		return awaitText(ctx, s, c)
	case c.gone != nil:
		s.pane.AwaitAnswer(ctx) // what is to go may not have come yet
		end.shown, err = s.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return !screen.Shows(shown, c.gone) })
		return end, err
	case c.StableSeconds > 0:
		end.shown, err = s.pane.WaitStable(ctx, duration(c.StableSeconds))
		return end, err
	case c.Port != 0:
		err = s.pane.WaitPort(ctx, c.Port)
	case c.Until == "exit":
		end.reason = ctl.ReasonExited
		_, err = s.pane.WaitExit(ctx)
	case c.Until == "prompt":
		end.activity, err = s.pane.WaitActivity(ctx, func(a pane.Activity) bool { return a == pane.AtPrompt })
		if commands := s.pane.Commands(); len(commands) > 0 {
			end.exitCode = commands[len(commands)-1].ExitCode
		}
	case c.Until == "input":
		end.activity, err = s.pane.WaitActivity(ctx, pane.Activity.Asks)
	default:
		w.observe(s)
		end.state, err = s.seat.AwaitAgent(ctx, c.Until == "attention")
	}
	end.shown = s.pane.Glance()
	return end, err
}

// awaitText waits for the text or the fail text, whichever is printed first.
func awaitText(ctx context.Context, s *slot, c condition) (end ending, err error) {
	isIn := func(text string) bool {
		wanted, wantedAt := screen.Find(text, c.text)
		unwanted, unwantedAt := screen.Find(text, c.failText)
		end.match = wanted
		if unwanted != nil && (wanted == nil || unwantedAt <= wantedAt) {
			end.match = unwanted
			end.reason = ctl.ReasonFailText
		}
		return end.match != nil
	}
	wanted, unwanted := screen.NewSieve(c.text), screen.NewSieve(c.failText)
	sift := func(text []byte) bool {
		return (wanted.MayMatch(text) || unwanted.MayMatch(text)) && isIn(string(text))
	}
	shown, err := s.pane.WaitText(ctx, pane.Search{
		Screen: func(shown vt.Snapshot) bool {
			return screen.AnyText(shown, func(text string) bool { return sift([]byte(text)) })
		},
		Passed:     sift,
		SpansLines: wanted.SpansLines || unwanted.SpansLines,
		OnlyNew:    c.New,
	})
	end.shown = shown
	return end, err
}

// awaitEnd waits for the pane's own program to exit, or for a shell's command.
func awaitEnd(ctx context.Context, s *slot, onlyNew bool) (ending, error) {
	last, err := s.pane.WaitCommand(ctx, onlyNew)
	return ending{reason: ctl.ReasonExited, exitCode: last.ExitCode, shown: s.pane.Glance()}, err
}

// waitIn runs a wait on a pane under a time limit, and says how it ended.
func (w *Workspace) waitIn(call Call, target string, seconds *float64, wait func(context.Context, *slot) (ending, error)) (result ctl.WaitResult, err error) {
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
	end, err := wait(ctx, s)
	for s.resumedAs.Load() != nil { // the shell only held the agent's place
		s = s.resumedAs.Load()
		end, err = wait(ctx, s)
	}
	if w.isClosing(s, err) {
		return result, failure.PaneNotFound(target)
	}
	if failure.HasCode(err) {
		return result, err
	}
	switch {
	case errors.Is(err, pane.ErrEnded), errors.Is(err, pane.ErrClosed):
		end = ending{reason: ctl.ReasonExited, shown: end.shown}
	case err != nil:
		end = ending{reason: ctl.ReasonTimeout, shown: end.shown}
	}
	return ctl.WaitResult{
		State: cmp.Or(end.state, s.seat.AgentState()), TimedOut: err != nil, ExitCode: cmp.Or(end.exitCode, exitCode(s.pane.Info().Exit)),
		Reason: cmp.Or(end.reason, ctl.ReasonMatched), Match: end.match, Activity: ctl.Activity(end.activity), Content: screen.Content(s.id, end.shown),
	}, nil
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
