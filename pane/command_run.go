package pane

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
)

// A Step starts a Command, answers the running one with Input, or with neither only waits on it.
type Step struct {
	Command  string
	Sentinel bool // the shell may be one that sends no marks
	Input    *string
	Secret   bool // the terminal is not to echo Input

	// Key, if set, names the step. One that comes again, as after a restart, is not typed again.
	Key string
	// WaitThrough goes on waiting while the command asks.
	WaitThrough bool
	Timeout     time.Duration
	// Output gets the text that no earlier step has.
	Output io.StringWriter
}

// Outcome is how a Step ended. If time ran out, its Activity is Running.
type Outcome struct {
	Command
	Activity     Activity
	DirectoryNow string
	Dropped      int64 // raw bytes of new output that the log no longer had
}

// promptLimit is the least time that a shell has to show its prompt, however short a step's own limit.
const promptLimit = 5 * time.Second

// RunCommand takes a step, and waits until the command ends or asks. If ctx ends first, the output stays for the next step.
func (p *Pane) RunCommand(ctx context.Context, step Step) (Outcome, error) {
	deadline := time.Now().Add(step.Timeout)
	out, err := p.beginStep(ctx, step)
	if err != nil {
		return Outcome{}, err
	}
	defer p.keepUp(out.catchUp)()
	if step.Command != "" && step.Timeout < unedited {
		out.awaitStart(ctx)
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	o := observer{pane: p}
	var activity Activity
	err = p.untilUnlocked(limited, func() (done bool, again time.Time, err error) {
		var g glance
		activity, g, again = o.look()
		c := out.command()
		hasNotStarted := !c.Begun && !g.isQuietFor(unedited) // the line editor itself is what reads
		if step.WaitThrough || hasNotStarted || !activity.Asks() {
			activity = Running
		}
		return c.Done || c.Incomplete || activity != Running, again, g.gone
	})
	c := out.command()
	switch {
	case c.Incomplete:
		return Outcome{}, p.withdraw(c.ID)
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case errors.Is(err, ErrClosed) && !c.Done:
		return Outcome{}, err
	}
	return p.endStep(out, c, activity), nil
}

// awaitStart lets even a step with no time hear that its command is not whole.
func (o *commandOutput) awaitStart(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, unedited)
	defer cancel()
	_ = o.pane.untilUnlocked(ctx, func() (bool, time.Time, error) {
		c := o.command()
		return c.Begun || c.Done || c.Incomplete, time.Time{}, nil
	})
}

func (p *Pane) beginStep(ctx context.Context, step Step) (*commandOutput, error) {
	c, isRepeat := p.commandWithKey(step.Key)
	if isRepeat && step.Command != "" && p.wasNeverTyped(ctx, c) {
		p.dropCommand(c.ID)
		isRepeat = false
	}
	if isRepeat && c.Answering && !c.Done {
		return nil, errors.New("the server went away while it sent the answer, so all, part or none of it has arrived; look before you send it again")
	}
	if isRepeat {
		out := p.outputFrom(c.ID, c.KeyFrom, step.Output)
		out.afterAnswer = step.Input != nil
		if step.Input != nil && !step.Secret {
			out.echo = p.expectEcho(*step.Input, "")
		}
		return out, nil
	}
	if step.Command != "" {
		ctx, cancel := context.WithTimeout(ctx, max(step.Timeout, promptLimit))
		defer cancel()
		id, err := p.typeCommand(ctx, step)
		return p.outputFrom(id, 0, step.Output), err
	}
	c, err := p.resumeCommand(step)
	if err != nil {
		return nil, err
	}
	out := p.outputFrom(c.ID, c.Taken, step.Output)
	if step.Input != nil {
		out.beforeAnswer()
		out.echo, err = p.answer(step)
		p.noteAnswered(c.ID)
	}
	return out, err
}

// wasNeverTyped is for a server that died between keeping a command and writing it: not even an echo has
// come, and the shell still reads. Where the system cannot tell that, typing again might run it twice.
func (p *Pane) wasNeverTyped(ctx context.Context, c shell.Command) bool {
	if c.Begun || c.Done || c.Relayed {
		return false
	}
	out := p.outputFrom(c.ID, 0, nil)
	out.awaitStart(ctx)
	isReading := p.glance().want() == proc.WantsInput
	p.CatchUp()
	// The prompt may have been unfinished, but an echo ends in a line break.
	since, _ := p.readLog(c.From, math.MaxInt64, chunkSize)
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.shell.Find(c.ID)
	return isReading && p.missed == nil && now != nil && !now.Begun && !now.Done && !bytes.Contains(since, []byte("\n"))
}

func (p *Pane) commandWithKey(key string) (shell.Command, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.shell.Commands {
		if key != "" && c.Key == key {
			return *c, true
		}
	}
	return shell.Command{}, false
}

// resumeCommand returns the command that a step goes on with: the last, unless all of that has been told and one around it still runs.
func (p *Pane) resumeCommand(step Step) (shell.Command, error) {
	p.abandonInterrupted()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.shell.Commands) == 0 {
		return shell.Command{}, fmt.Errorf("%w, and none has run here", errNoCommand)
	}
	c := p.shell.Commands[len(p.shell.Commands)-1]
	if open := p.shell.Innermost(); open != nil && c.Done && c.Taken >= c.DoneAt {
		c = open
	}
	// The line would reach the shell, and might be a password.
	if step.Input != nil && c.Done {
		return shell.Command{}, fmt.Errorf("%w, so nothing was sent; --continue says how the last one ended", errNoCommand)
	}
	c.Key, c.KeyFrom = step.Key, c.Taken
	c.Answering = step.Input != nil
	p.shell.Touch(c)
	p.keepCommands()
	return *c, nil
}

func (p *Pane) noteAnswered(id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.shell.Find(id); c != nil {
		c.Answering = false
		p.shell.Touch(c)
		p.keepCommands()
	}
}

// endStep hands the output over. The command is as it was before that is read, so one that has ended has all of it.
func (p *Pane) endStep(out *commandOutput, c shell.Command, activity Activity) Outcome {
	outcome := Outcome{Command: describe(c), Activity: activity, DirectoryNow: c.DirectoryAfter}
	switch {
	case c.Done && p.goneNow() != nil:
		outcome.Activity = Exited
	case c.Done:
		outcome.Activity = AtPrompt
	case !c.Relayed:
		outcome.DirectoryNow = p.Directory()
	}
	outcome.Dropped = out.handOver(c, outcome.Activity == Fullscreen)
	return outcome
}
