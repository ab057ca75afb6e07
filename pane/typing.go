package pane

// Typing a command at a prompt that is ready, and an answer to a command that asks.

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// typeCommand returns the id of the command that it has typed.
func (p *Pane) typeCommand(ctx context.Context, step Step) (id int, err error) {
	text := shell.Clean(step.Command)
	for id == 0 && err == nil {
		var ready prompt
		ready, err = p.awaitPrompt(ctx, step.Sentinel)
		if err != nil {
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
		c.Prompt = beforeCursor(p.term.Glance())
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
	_ = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		g := p.glance()
		return g.isQuietFor(askPause) && g.want() != proc.WantsNothing, g.nextLook(), g.gone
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
	expected := p.expectEcho(text, beforeCursor(p.Glance()))
	body := Text(text)
	if strings.Contains(text, "\n") {
		body = func(modes vt.InputModes) []byte {
			return modes.AppendPaste(nil, []byte(strings.ReplaceAll(text, "\n", "\r")))
		}
	}
	enter := Key(vt.Key{Code: vt.KeyEnter})
	whole := func(modes vt.InputModes) []byte { return append(body(modes), enter(modes)...) }
	if !step.Secret {
		return expected, p.Send(whole)
	}
	p.sending.Lock()
	defer p.sending.Unlock()
	g := p.glance()
	if g.isRaw() {
		return expected, p.sendPart(whole, time.Now(), inSecret)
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
