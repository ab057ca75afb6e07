package pane

import (
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// Activity is what a pane is doing.
type Activity string

// The activities.
const (
	AtPrompt     Activity = "prompt"
	Running      Activity = "running" // or quiet for a reason that the system does not tell
	AsksInput    Activity = "input"
	AsksPassword Activity = "password"
	Fullscreen   Activity = "fullscreen"
	Exited       Activity = "exited"
)

// Asks reports whether a program has stopped for keys.
func (a Activity) Asks() bool { return a == AsksInput || a == AsksPassword || a == Fullscreen }

const (
	// askPause is the silence after which a program that reads has finished asking.
	askPause = 80 * time.Millisecond
	// askInterval is the most time between looks at a quiet program, since nothing tells of its starting to read.
	askInterval = 200 * time.Millisecond
	// restlessScreen is how long a full-screen program that never pauses is given to draw.
	restlessScreen = 300 * time.Millisecond
)

// A glance is the pane at one moment, for judging with no lock held.
type glance struct {
	gone              error
	run               *run
	settings          *unix.Termios // nil on pipes
	printed           int64
	inputAt, outputAt time.Time
	alternate         bool
	takesPastes       bool

	state shell.State
	line  shell.Line
	open  *shell.Command // the innermost
}

func (p *Pane) glance() glance {
	p.mu.Lock()
	defer p.mu.Unlock()
	r := p.current()
	g := glance{
		gone: p.gone(), run: r, settings: r.settings(), printed: p.log.end, inputAt: p.inputAt, outputAt: p.outputAt,
		alternate: p.term.OnAlternate(), takesPastes: p.term.InputModes().BracketedPaste,
		state: p.shell.State, line: p.shell.Line,
	}
	if p.missed != nil { // output may be waiting, unread until Resume
		g.outputAt = time.Now()
	}
	if c := p.shell.Innermost(); c != nil {
		g.open = new(*c)
	}
	return g
}

func (g glance) quietSince() time.Time { return later(g.inputAt, g.outputAt) }

func (g glance) isQuietFor(d time.Duration) bool { return time.Since(g.quietSince()) >= d }

func (g glance) isRaw() bool { return g.settings != nil && proc.IsRaw(g.settings) }

// nextLook returns when silence may have changed the answer.
func (g glance) nextLook() time.Time {
	quiet := time.Since(g.quietSince())
	if quiet < askPause {
		return g.quietSince().Add(askPause)
	}
	return time.Now().Add(min(quiet/2, askInterval))
}

// isAtMarkedPrompt goes by the marks alone, so input may be on its way to change that.
func (g glance) isAtMarkedPrompt() bool { return g.state.Phase == shell.AtPrompt && g.open == nil }

// want asks the system.
func (g glance) want() (want proc.Want) {
	if g.settings != nil {
		return proc.WantOfTerminal(g.run.child.PID, g.settings)
	}
	want = proc.WantsNothing // if the pipe is closed
	_ = g.run.input.raw.Control(func(fd uintptr) { want = proc.WantOfPipe(g.run.child.PID, int(fd)) })
	return want
}

// unmarkedShell returns the pane's own program if that is a POSIX shell that has the terminal, and will send no marks.
func (p *Pane) unmarkedShell(g glance) shell.Kind {
	pid := g.run.child.PID
	hasSentMarks := g.state.Phase != shell.Unheard && g.state.Phase != shell.Unmarked
	if hasSentMarks || !p.takesCommands() || p.foreground() != pid {
		return shell.None
	}
	kind := shell.KindOf(proc.Argv(pid))
	isStarting := g.run.loadsMarks && g.state.Phase == shell.Unheard && kind == shell.KindOf(g.run.program.Argv)
	if isStarting || kind == shell.Fish {
		return shell.None
	}
	return kind
}

// judge says what the pane was doing at a glance.
func (p *Pane) judge(g glance) Activity {
	switch {
	case g.gone != nil:
		return Exited
	case g.isAtMarkedPrompt() && g.line.Enters == 0:
		return AtPrompt
	case g.isAtMarkedPrompt():
		return promptIfReading(g)
	case g.open == nil && p.unmarkedShell(g) != shell.None:
		return promptIfReading(g)
	case g.alternate:
		return Fullscreen
	case g.open != nil && g.open.Relayed:
		return Running
	}
	switch g.want() {
	case proc.WantsInput:
		return AsksInput
	case proc.WantsSecret:
		return AsksPassword
	}
	return Running
}

// promptIfReading is for a shell that may have been typed a command, and not yet have said so.
func promptIfReading(g glance) Activity {
	if time.Since(g.inputAt) < pause {
		return Running
	}
	switch want := g.want(); {
	case want == proc.WantsNothing:
		return Running
	case want == proc.WantsSecret && g.line.Enters > 0: // otherwise a command has only left the echo off
		return AsksPassword
	}
	return AtPrompt
}

// Activity says what the pane is doing now.
func (p *Pane) Activity() Activity {
	p.abandonInterrupted()
	g := p.glance()
	moment := idleMoment{g.printed, g.inputAt}
	if last := p.idleAt.Load(); last != nil && *last == moment && g.gone == nil {
		return AtPrompt
	}
	activity := p.judge(g)
	if activity == AtPrompt {
		p.idleAt.Store(&moment)
	}
	return activity
}

// An idleMoment is when a shell was seen at its prompt. It stays there until input or output comes, which spares a list of many the look at each.
type idleMoment struct {
	printed int64
	inputAt time.Time
}

// abandonInterrupted ends a sentinel's command once its prompt is back. Ctrl-C makes a shell skip the rest of the line, the last mark included.
func (p *Pane) abandonInterrupted() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.shell.Line.Interrupted {
		return
	}
	c := p.shell.Innermost()
	if c == nil || !c.Sentinel {
		return
	}
	if prompt := beforeCursor(p.term.Glance()); prompt != "" && prompt == c.Prompt {
		p.shell.Abandon(c, nil, p.log.end, time.Now())
		p.shell.Line.Enters = 0
		p.keepCommands()
		p.notify()
	}
}

// beforeCursor returns the text on the cursor's row, up to there.
func beforeCursor(screen vt.Snapshot) string {
	var text strings.Builder
	col := 0
	for c := range screen.Lines[screen.Cursor.Row].Cells() {
		if col >= screen.Cursor.Col {
			break
		}
		text.WriteString(c.Text)
		col += c.Width
	}
	return text.String() + strings.Repeat(" ", max(screen.Cursor.Col-col, 0))
}
