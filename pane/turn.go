package pane

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// Reason is why a Turn ended.
type Reason string

// The reasons.
const (
	Matched     Reason = "matched"
	WentIdle    Reason = "idle_timeout"
	TimedOut    Reason = "timeout"
	Ended       Reason = "ended"
	Interrupted Reason = "interrupted"
	Asked       Reason = "input"
)

// A Turn is one exchange with the program: some input, and a wait for its answer.
type Turn struct {
	Format
	// Send delivers Input. If it is nil, the trigger sees everything not yet handed over.
	Send  func() error
	Input string

	Trigger     *regexp.Regexp
	NeedNewline bool // the trigger waits for a line break
	Timeout     time.Duration
	Idle        time.Duration // end after this much silence, if not zero
	IdleAfter   bool          // count silence only once there has been output
	UntilInput  bool          // end when the program stops to read
	// Pasted says that Input's lines come as one, and so get one answer.
	Pasted bool
	// Interrupt is asked, each time Wake is signalled, whether to end the wait.
	Wake      <-chan struct{}
	Interrupt func() bool
}

// Converse sends a Turn's input and waits. It hands nothing over; TakeNew does.
func (p *Pane) Converse(ctx context.Context, turn Turn) (Reason, error) {
	changed := make(chan struct{}, 1)
	defer p.Watch(changed)()
	if turn.Send != nil {
		if err := p.Ready(); err != nil {
			return "", err
		}
	}
	t, from := p.arm(turn)
	defer p.disarm(t)
	if t != nil {
		defer p.keepUp(func() { p.keepDialogueUp(turn.Format) })()
	}
	if turn.Send != nil {
		if err := turn.Send(); err != nil {
			return "", err
		}
	}
	began := time.Now()
	o := observer{pane: p}
	for {
		reason, wakeAt := p.endOf(turn, &o, t, began, from)
		if reason != "" {
			return reason, nil
		}
		select {
		case <-changed:
		case <-time.After(time.Until(wakeAt)):
		case <-turn.Wake:
			if turn.Interrupt() {
				return Interrupted, nil
			}
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// endOf returns why a turn is over, or else when to look again. Its answer starts at an offset.
func (p *Pane) endOf(turn Turn, o *observer, t *trigger, began time.Time, from int64) (reason Reason, wakeAt time.Time) {
	p.mu.Lock()
	outputAt, answered, over := p.outputAt, p.log.end > from, p.ended || p.closed && p.current().exited
	p.mu.Unlock()
	reason, wakeAt = TimedOut, began.Add(turn.Timeout)
	idleCounts := turn.Idle > 0 && (answered || !turn.IdleAfter)
	if idleAt := later(began, outputAt).Add(turn.Idle); idleCounts && idleAt.Before(wakeAt) {
		reason, wakeAt = WentIdle, idleAt
	}
	final := over || !time.Now().Before(wakeAt)
	if over {
		reason = Ended
	}
	// The prompt comes back after each of several lines, and only the last is the answer.
	awaitsLastPrompt := t != nil && t.isPrompt && !turn.Pasted && strings.Contains(turn.Input, "\n")
	hasReadAll := false
	if !over && (turn.UntilInput || awaitsLastPrompt) {
		activity, g, again := o.look()
		isReading := activity.Asks() || activity == AtPrompt
		hasReadAll = isReading || g.isQuietFor(unedited) && g.want() == proc.WantUnknown
		wakeAt = earlier(wakeAt, again)
		if isReading && turn.UntilInput {
			reason, final = Asked, true
		}
	}
	matched, again := p.search(t, turn.Format, outputAt, final)
	switch {
	case matched && (!awaitsLastPrompt || hasReadAll || over):
		return Matched, wakeAt
	case final:
		return reason, wakeAt
	case !again.IsZero():
		wakeAt = earlier(wakeAt, again)
	}
	return "", wakeAt
}

// keepDialogueUp has the triggers see the output so far.
func (p *Pane) keepDialogueUp(f Format) {
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	d.catchUp(p, f)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// arm marks where a turn's answer will begin, and returns that offset and its trigger, if it has one.
func (p *Pane) arm(turn Turn) (*trigger, int64) {
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	t := &trigger{pattern: turn.Trigger, needNewline: turn.NeedNewline, before: d.handed}
	if turn.Send != nil {
		live := d.catchUp(p, turn.Format)
		prompt := d.transcript.BeforeCursor()
		t.before, t.echo = seen(live), p.expectEcho(turn.Input, prompt)
		t.isPrompt = turn.Trigger != nil && prompt != "" && turn.Trigger.MatchString(prompt)
	}
	if turn.Trigger == nil {
		return nil, d.offset
	}
	d.triggers = append(d.triggers, t)
	return t, d.offset
}

func (p *Pane) expectEcho(input, prompt string) echo {
	p.mu.Lock()
	settings := p.current().settings()
	p.mu.Unlock()
	if settings != nil {
		return newEcho(input, prompt, settings.Lflag&unix.ECHO != 0, settings.Lflag&unix.ICANON == 0)
	}
	// Nothing echoes on a pipe, except that bash edits lines there too if it prompts at all.
	return newEcho(input, prompt, false, prompt != "" && slices.ContainsFunc(p.Processes(), func(process Process) bool {
		return process.Name == "bash" && slices.Contains(process.Argv, "-i")
	}))
}

func (p *Pane) disarm(t *trigger) {
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	d.triggers = slices.DeleteFunc(d.triggers, func(other *trigger) bool { return other == t })
}

func (p *Pane) search(t *trigger, f Format, outputAt time.Time, final bool) (matched bool, again time.Time) {
	if t == nil {
		return false, again
	}
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	return t.search(d.catchUp(p, f), outputAt, final)
}
