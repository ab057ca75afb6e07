package pane

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

// dialogue is what has not yet been handed over to whoever talks to the program.
// Its lock comes before the pane's.
type dialogue struct {
	mu sync.Mutex
	replay
	handed   seen
	pending  []piece
	size     int // raw bytes in pending
	dropped  int64
	triggers []*trigger
}

// A piece is one stretch of output, in both of the forms that a caller may ask for.
type piece struct {
	decoded []byte
	text    string
}

// catchUp brings the dialogue to the end of the log, and returns the live text.
func (d *dialogue) catchUp(p *Pane, f Format) (live string) {
	if d.transcript == nil {
		d.transcript = vt.NewTranscript(p.transcriptSize())
	}
	d.dropped += d.advance(p, f.Encoding, d.add)
	live = d.transcript.Live()
	// After a resize the program lays lines out anew, so what is live is as good as settled.
	cols, rows := p.transcriptSize()
	if c, r := d.transcript.Size(); c != cols || r != rows {
		finished := strings.LastIndexByte(live, '\n') + 1
		d.add(nil, live[:finished])
		d.transcript, live = vt.NewTranscript(cols, rows), live[finished:]
		_, _ = d.transcript.Write([]byte(live))
	}
	return live
}

func (d *dialogue) add(decoded []byte, settled string) {
	for _, t := range d.triggers {
		t.addSettled(settled)
	}
	d.pending, d.size = append(d.pending, piece{slices.Clone(decoded), d.handed.fresh(settled)}), d.size+len(decoded)
	// A wait on an endless program holds no more than the log does.
	for d.size-len(d.pending[0].decoded) >= logLimit {
		d.size, d.dropped = d.size-len(d.pending[0].decoded), d.dropped+int64(len(d.pending[0].decoded))
		d.pending[0], d.pending = piece{}, d.pending[1:]
	}
}

// TakeNew returns the output that no earlier call has, and marks it handed over.
func (p *Pane) TakeNew(f Format) Passage {
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	live := d.catchUp(p, f)
	var text strings.Builder
	for _, piece := range d.pending {
		if f.KeepANSI {
			text.Write(piece.decoded)
		} else {
			text.WriteString(piece.text)
		}
	}
	passage := Passage{text.String() + d.handed.peek(live), d.offset, d.dropped}
	if f.KeepANSI {
		passage.Text = withNewlines(text.String())
	}
	d.handed, d.pending, d.size, d.dropped = seen(live), nil, 0, 0
	p.keepDialogue()
	return passage
}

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
	if turn.Send != nil {
		if err := turn.Send(); err != nil {
			return "", err
		}
	}
	if t != nil {
		defer p.keepUp(func() { p.keepDialogueUp(turn.Format) })()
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
