package pane

// Telling whether a shell's prompt is ready for a command.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
)

// Why RunCommand may refuse. The error says more.
var (
	ErrBusy         = errors.New("the shell is not at its prompt")
	ErrPersonTyping = errors.New("a person has unsent text at the prompt")
	ErrIncomplete   = errors.New("the command was not run, since it is not whole")
	errNoCommand    = errors.New("no command is running")
)

const (
	// busyGrace is how long after input a pane that is busy may yet turn out not to be.
	busyGrace = 500 * time.Millisecond
	// unedited is the silence after which a shell that has not begun to edit a line is taken to have no editor.
	unedited = time.Second
)

// A prompt is one that is ready for a command.
type prompt struct {
	at       glance
	checker  shell.Checker
	sentinel bool
	relayed  bool
}

// awaitPrompt waits for a shell that is starting or drawing its prompt, and refuses one that is busy.
func (p *Pane) awaitPrompt(ctx context.Context, sentinel bool) (ready prompt, err error) {
	if !p.takesCommands() {
		return ready, fmt.Errorf("%w: this session is on pipes or has an encoding, so use `session send`", ErrBusy)
	}
	o, began := observer{pane: p}, time.Now()
	err = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		activity, g, again := o.look()
		if g.gone != nil {
			return false, again, g.gone
		}
		// Such a shell says nothing when it is ready, so it is asked often at first.
		isBetweenCommands := g.open == nil && p.unmarkedShell(g) != shell.None
		again = earlier(again, time.Now().Add(time.Millisecond+time.Since(began)/2))
		if isBetweenCommands && !g.line.IsTouched() && g.want() == proc.WantsInput {
			activity = AtPrompt
		}
		var isReady bool
		ready, isReady = p.promptAt(g, activity, sentinel)
		if isReady {
			isSettled, err := p.checkUnsent(g, ready.checker.Kind)
			return isSettled, again, err
		}
		isStarting := g.state.Phase == shell.Unheard && g.run.loadsMarks && !activity.Asks()
		willPrompt := g.isAtMarkedPrompt() || isStarting || isBetweenCommands && time.Since(began) < promptLimit
		mayBeDrawing := sentinel && !g.isQuietFor(askPause) && time.Since(began) < busyGrace
		if willPrompt || mayBeDrawing || time.Since(g.inputAt) < busyGrace {
			return false, again, nil
		}
		return false, again, p.busyError(g, activity)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w: none came in time, so nothing was typed", ErrBusy)
	}
	return ready, err
}

// promptAt says whether a command could be typed now, and how.
func (p *Pane) promptAt(g glance, activity Activity, sentinel bool) (ready prompt, isReady bool) {
	own := shell.Checker{Kind: shell.KindOf(g.run.program.Argv), Path: g.run.path}
	switch {
	case g.isAtMarkedPrompt():
		// Keys that come before the line editor would be echoed twice, and a long line cut.
		isEditing := g.isRaw() && (g.takesPastes || g.isQuietFor(pause)) || g.isQuietFor(unedited)
		return prompt{at: g, checker: own}, activity == AtPrompt && isEditing
	case activity == AtPrompt:
		if own.Kind != p.unmarkedShell(g) { // it has become another
			own = shell.StandIn()
		}
		return prompt{at: g, checker: own, sentinel: true}, true
	case !sentinel || !g.isQuietFor(askPause):
		return ready, false
	case g.open != nil && g.open.Relayed && !g.line.Interrupted:
		return ready, false
	}
	mayRead := activity == AsksInput || activity == Running && g.want() != proc.WantsNothing
	relayed := shell.KindOf(p.ForegroundArgv()) == shell.None
	return prompt{at: g, checker: shell.StandIn(), sentinel: true, relayed: relayed}, mayRead
}

func (p *Pane) busyError(g glance, activity Activity) error {
	what := "its program"
	if g.open != nil {
		what = fmt.Sprintf("`%.60s`", strings.Join(strings.Fields(g.open.Text), " "))
	} else if argv := shell.WithoutMarks(p.ForegroundArgv()); len(argv) > 0 {
		what = fmt.Sprintf("`%.60s`", strings.Join(strings.Fields(strings.Join(argv, " ")), " "))
	}
	switch {
	case g.state.Phase == shell.Continuing && (g.line.ByPerson || g.line.EnteredByPerson):
		return ErrPersonTyping
	case g.state.Phase == shell.Continuing:
		return fmt.Errorf("%w: it waits for the rest of a command, which ctrl+c would drop", ErrBusy)
	case g.open == nil && activity.Asks():
		return fmt.Errorf("%w: %s is reading; use `session send`, or --sentinel if that is a POSIX shell", ErrBusy, what)
	case g.open == nil:
		return fmt.Errorf("%w: %s is running; `wait --until prompt` waits for a shell", ErrBusy, what)
	case activity.Asks():
		return fmt.Errorf("%w: %s is asking (%s); answer with --input, or add --sentinel if that is another shell", ErrBusy, what, activity)
	}
	return fmt.Errorf("%w: %s is running; wait with --continue, or stop it with `send-key ctrl+c`", ErrBusy, what)
}

// checkUnsent fails if text stands at the prompt. Keys that have not been drawn yet leave that unsettled.
func (p *Pane) checkUnsent(g glance, kind shell.Kind) (isSettled bool, err error) {
	if !g.line.IsTouched() {
		return true, nil
	}
	hasDrawnKeys := g.isQuietFor(pause) || time.Since(g.inputAt) >= busyGrace
	if !hasDrawnKeys || g.want() == proc.WantsNothing {
		return false, nil
	}
	// A background job's output may stand at the prompt too. Only fish can keep a line after Return.
	mayHaveText := g.line.Edited || kind == shell.Fish
	switch {
	case !mayHaveText || !p.hasUnsent(g):
		return true, nil
	case g.line.ByPerson:
		return false, ErrPersonTyping
	}
	return false, fmt.Errorf("%w: text that was sent earlier stands there; send enter or ctrl+c first", ErrBusy)
}

func (p *Pane) hasUnsent(g glance) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case g.isAtMarkedPrompt() && g.state.MarksInput:
		return p.term.Typed() != ""
	case !g.isRaw():
		return g.run.lineLength > 0
	}
	// A pager may have taken those keys, and a prompt ends in a space.
	looksBare := strings.HasSuffix(beforeCursor(p.term.Glance()), " ") && !g.line.EndsInSpace
	return g.line.Unsent > 0 && !looksBare
}
