package pane

// Typing a command at a shell's prompt, and an answer to a command that asks.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// Why RunCommand may refuse. The error says more.
var (
	ErrBusy         = errors.New("the shell is not at its prompt")
	ErrPersonTyping = errors.New("a person has unsent text at the prompt")
	ErrIncomplete   = errors.New("the command was not run, since it is not whole")
	ErrNoCommand    = errors.New("no command is running")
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
	case g.state.Phase == shell.Continuing && g.line.ByPerson:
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
	if !g.isQuietFor(pause) {
		return false, nil
	}
	if g.want() == proc.WantsNothing {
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
	looksBare := strings.HasSuffix(beforeCursor(p.term.Snapshot()), " ") && !g.line.EndsInSpace
	return g.line.Unsent > 0 && !looksBare
}

// typeCommand returns the id of the command that it has typed.
func (p *Pane) typeCommand(ctx context.Context, step Step) (id int, err error) {
	text := shell.Clean(step.Command)
	for id == 0 && err == nil {
		var ready prompt
		if ready, err = p.awaitPrompt(ctx, step.Sentinel); err != nil {
			return 0, err
		}
		// A second prompt gives away one line that is not whole, with nothing run and nothing to start.
		kind := ready.checker.Kind
		isSelfChecking := !ready.sentinel && kind != shell.Fish && !strings.Contains(text, "\n") && shell.ForPrompt(kind, text, ready.at.takesPastes) == text
		if !isSelfChecking {
			if err := ready.checker.Check(context.WithoutCancel(ctx), text); err != nil {
				return 0, fmt.Errorf("%w: %w", ErrIncomplete, err)
			}
		}
		id, err = p.typeAt(ready, text, step.Key)
	}
	return id, err
}

// typeAt types nothing, and returns 0, if other input has come since the prompt was found ready.
func (p *Pane) typeAt(ready prompt, text, key string) (id int, err error) {
	p.sending.Lock()
	defer p.sending.Unlock()
	p.skipStartUpHold(ready.at.run)
	err = p.sendPart(func(modes vt.InputModes) []byte { // the pane is locked
		if p.inputAt != ready.at.inputAt || p.shell.LastID != ready.at.state.LastID {
			return nil
		}
		c := p.openCommand(ready, text, key)
		id = c.ID
		var line string
		if ready.sentinel {
			line = shell.WithSentinel(text, fmt.Sprint(p.shell.Secret, "-", id))
		} else {
			line = shell.ForPrompt(ready.checker.Kind, text, modes.BracketedPaste)
		}
		return modes.AppendKey(modes.AppendPaste(nil, []byte(line)), vt.Key{Code: vt.KeyEnter})
	}, time.Now(), byRun)
	if err != nil && id != 0 {
		p.dropCommand(id)
	}
	return id, err
}

// skipStartUpHold is for a shell that has shown that it is ready.
func (p *Pane) skipStartUpHold(r *run) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r.ready = true
}

// openCommand is called under the pane's lock.
func (p *Pane) openCommand(ready prompt, text, key string) *shell.Command {
	if stale := p.shell.Innermost(); stale != nil && stale.Relayed { // it was interrupted
		p.shell.Abandon(stale, nil, p.log.end, time.Now())
	}
	c := p.shell.Add(text, p.log.end, time.Now())
	c.Key = key
	c.Sentinel, c.Relayed = ready.sentinel, ready.relayed
	if c.Sentinel {
		c.Prompt = beforeCursor(p.term.Snapshot())
		c.Directory = ""
	}
	if c.Sentinel && !c.Relayed {
		c.Directory = proc.Directory(p.current().child.PID)
	}
	p.shell.Line = shell.Line{}
	p.keepCommands()
	return c
}

func (p *Pane) dropCommand(id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.shell.Find(id); c != nil {
		p.shell.Drop(c)
		p.keepCommands()
	}
}

// withdrawLimit bounds the cleaning of a prompt, which goes on even if the caller has left.
const withdrawLimit = 5 * time.Second

// withdraw takes back a command that the shell wants more of.
func (p *Pane) withdraw(id int) error {
	defer p.dropCommand(id)
	ctx, cancel := context.WithTimeout(context.Background(), withdrawLimit)
	defer cancel()
	// A line editor that has not begun to read may miss the signal.
	o := observer{pane: p}
	_ = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		_, g, again := o.look()
		return g.isQuietFor(askPause) && g.want() != proc.WantsNothing, again, g.gone
	})
	if err := p.Send(Key(vt.Key{Code: 'c', Mods: vt.Ctrl})); err != nil {
		return err
	}
	_ = p.until(ctx, func() (bool, time.Time, error) { return p.shell.Phase == shell.AtPrompt, time.Time{}, p.gone() })
	return fmt.Errorf("%w: a quote, a bracket or a block is left open", ErrIncomplete)
}

// answer sends a line to a running command, and returns the echo to expect.
func (p *Pane) answer(step Step) (echo, error) {
	text := strings.ReplaceAll(*step.Input, "\r\n", "\n")
	expected := p.expectEcho(text, beforeCursor(p.Snapshot()))
	body := Text(text)
	if strings.Contains(text, "\n") {
		body = func(modes vt.InputModes) []byte {
			return modes.AppendPaste(nil, []byte(strings.ReplaceAll(text, "\n", "\r")))
		}
	}
	enter := Key(vt.Key{Code: vt.KeyEnter})
	if !step.Secret {
		return expected, p.Send(func(modes vt.InputModes) []byte { return append(body(modes), enter(modes)...) })
	}
	p.sending.Lock()
	defer p.sending.Unlock()
	g := p.glance()
	if g.isRaw() {
		return expected, p.sendPart(func(modes vt.InputModes) []byte { return append(body(modes), enter(modes)...) }, time.Now(), inSecret)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if err := p.sendUnechoed(g.run, line); err != nil {
			return echo{}, err
		}
		if err := p.sendPart(enter, time.Now(), inSecret); err != nil {
			return echo{}, err
		}
	}
	return echo{}, nil
}

// sendUnechoed sends the text of a line to a terminal in line mode. The caller holds p.sending.
func (p *Pane) sendUnechoed(r *run, text string) error {
	err := ErrEnded // if the terminal is closed
	r.control(func(fd int) {
		proc.WithoutEcho(fd, r.child.PID, func() { err = p.sendPart(Text(text), time.Now(), inSecret) })
	})
	return err
}
