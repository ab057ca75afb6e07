package shell

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Command is one that a shell ran, or has been given to run.
type Command struct {
	ID                 int
	Text, Directory    string
	StartedAt, EndedAt time.Time
	ExitCode           *int   // nil while it is open, or if nothing told of it
	DirectoryAfter     string // the shell's, once it has ended

	// Its output is [From, To) in the log, or from From on while To is 0.
	// Until it has begun, From is where it was typed.
	From, To    int64
	Begun, Done bool
	DoneAt      int64 // the offset of the mark that said so
	Incomplete  bool  // the shell asked for more of it

	Sentinel bool
	Relayed  bool   // its shell is behind ssh or the like, so the system tells nothing of it
	Prompt   string // with a sentinel: what stood before it

	// Taken is how far `run` has handed its output over. The call with Key began at KeyFrom.
	Taken, KeyFrom int64
	Key            string
	Answering      bool // that call's input is on its way
}

// Phase is where a shell that sends marks has got to.
type Phase string

// The phases.
const (
	Unheard    Phase = "" // it has sent none yet
	Unmarked   Phase = "unmarked"
	AtPrompt   Phase = "prompt"
	Continuing Phase = "continuing" // at a second prompt, within a command
	Running    Phase = "running"
)

// State is a Tracker, apart from its commands.
type State struct {
	Offset     int64 // of the last mark that it has
	Phase      Phase
	Prompts    int
	MarksInput bool // the prompt says where input starts
	Directory  string
	LastID     int
}

// The newest commands are kept, and the start of each one's text.
const (
	MaxCommands = 500
	maxText     = 4096
)

// Tracker turns marks into commands. It has no lock, clock or I/O.
type Tracker struct {
	Secret string
	State
	Line     Line
	Commands []*Command // oldest first
	// Changed has the ids of the commands that were changed or dropped since the owner last cleared it.
	Changed []int
	typed   string
}

// A Mark is an OSC 133 that the terminal has seen.
type Mark struct {
	Body, Typed string
	Offset      int64 // of its end
	Time        time.Time
}

// fields is a mark's body, read.
type fields struct {
	letter    string
	status    *int
	tag       string // what follows the secret
	own       bool
	sentinel  bool
	continues bool
	last      string // a directory or a command line, which may hold semicolons
}

func (t *Tracker) read(body string) (f fields) {
	f.letter, body, _ = strings.Cut(body, ";")
	for body != "" {
		key, value, _ := strings.Cut(body, "=")
		if key == "cwd" || key == "cmdline_url" {
			f.last = value
			break
		}
		var field string
		field, body, _ = strings.Cut(body, ";")
		key, value, _ = strings.Cut(field, "=")
		secret, tag, _ := strings.Cut(value, "-")
		status, err := strconv.Atoi(field)
		switch {
		case err == nil:
			f.status = &status
		case field == "k=s":
			f.continues = true
		case secret == t.Secret:
			f.tag = tag
			f.own = key == "mytty"
			f.sentinel = key == "sentinel"
		}
	}
	return f
}

// Apply takes the next mark, and reports whether it counted. One that it already has does not.
func (t *Tracker) Apply(m Mark) bool {
	if m.Offset <= t.Offset {
		return false
	}
	f := t.read(m.Body)
	number, _ := strconv.Atoi(f.tag)
	isWaiting := t.Phase == AtPrompt || t.Phase == Continuing
	switch {
	case f.sentinel:
		t.applySentinel(f, t.Find(number), m)
	case f.letter == "B" && t.Phase == AtPrompt && !t.MarksInput:
		t.MarksInput = true
	case !f.own:
		if f.letter == "C" && isWaiting { // the user's own mark may come before ours
			t.typed = cmp.Or(t.typed, m.Typed)
		}
		return false
	case f.tag == "none" && t.Phase == Unheard:
		t.Phase = Unmarked
	case f.letter == "D" && number > t.Prompts:
		t.Prompts = number
		t.prompt(f, m)
	case f.letter == "E" && number == t.Prompts:
		t.endOutput(m.Offset)
	case f.letter == "C" && isWaiting:
		t.start(f, m)
	case f.continues && t.Phase == AtPrompt:
		t.goOn()
	default:
		return false
	}
	t.Offset = m.Offset
	return true
}

func (t *Tracker) prompt(f fields, m Mark) {
	// A sentinel that was typed ahead of the first prompt has yet to run.
	if open := t.Open(); len(open) > 0 && t.Phase != Unheard {
		t.finish(open[0], f.status, f.last, m.Offset, m.Time)
	}
	t.Phase = AtPrompt
	t.MarksInput = false
	t.typed = ""
	t.Directory = f.last
}

func (t *Tracker) endOutput(offset int64) {
	for _, c := range t.Open() {
		c.To = cmp.Or(c.To, offset)
		t.Touch(c)
	}
}

func (t *Tracker) start(f fields, m Mark) {
	t.Phase = Running
	t.Line.Enters = max(t.Line.Enters-1, 0)
	t.Line.Interrupted = false
	c := t.Innermost()
	if c == nil {
		c = t.Add(cmp.Or(unescape(f.last), m.Typed, t.typed), m.Offset, m.Time)
	}
	if !c.Sentinel {
		t.begin(c, m)
	}
}

// unescape allows for a last escape that was cut short.
func unescape(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		plain, _ = url.PathUnescape(text[:strings.LastIndexByte(text, '%')])
	}
	return plain
}

func (t *Tracker) begin(c *Command, m Mark) {
	c.Begun = true
	c.From, c.To = m.Offset, 0
	c.StartedAt = m.Time
	t.Touch(c)
}

func (t *Tracker) goOn() {
	t.Phase = Continuing
	if c := t.Innermost(); c != nil && !c.Sentinel {
		c.Incomplete = true
		t.Touch(c)
	}
}

func (t *Tracker) applySentinel(f fields, c *Command, m Mark) {
	switch {
	case c == nil || c.Done:
	case f.letter == "C" && !c.Begun:
		t.begin(c, m)
	case f.letter == "D":
		t.finish(c, f.status, f.last, m.Offset, m.Time)
		t.Line = Line{}
		if !c.Relayed {
			t.Directory = f.last
		}
	}
}

// Abandon ends a command whose mark will not come, with those that ran inside it.
func (t *Tracker) Abandon(c *Command, exitCode *int, offset int64, now time.Time) {
	t.finish(c, exitCode, c.Directory, offset, now)
}

func (t *Tracker) finish(outer *Command, exitCode *int, directory string, offset int64, now time.Time) {
	for _, c := range t.Open() {
		if c.ID < outer.ID {
			continue
		}
		c.Done = true
		c.DoneAt = offset
		c.To = cmp.Or(c.To, offset)
		c.EndedAt = now
		c.ExitCode = exitCode
		c.DirectoryAfter = directory
		t.Touch(c)
	}
}

// Add opens a command, inside any that is open.
func (t *Tracker) Add(text string, offset int64, now time.Time) *Command {
	t.LastID++
	text = strings.ToValidUTF8(text[:min(len(text), maxText)], "")
	c := &Command{ID: t.LastID, Text: strings.Clone(text), Directory: t.Directory, StartedAt: now, From: offset}
	t.Commands = append(t.Commands, c)
	t.Touch(c)
	if oldest := slices.IndexFunc(t.Commands, func(c *Command) bool { return c.Done }); len(t.Commands) > MaxCommands && oldest >= 0 {
		t.Drop(t.Commands[oldest])
	}
	return c
}

// Drop forgets a command.
func (t *Tracker) Drop(c *Command) {
	t.Commands = slices.DeleteFunc(t.Commands, func(other *Command) bool { return other == c })
	t.Touch(c)
}

// Touch notes that a command has changed.
func (t *Tracker) Touch(c *Command) { t.Changed = append(t.Changed, c.ID) }

// Find returns a command, or nil.
func (t *Tracker) Find(id int) *Command {
	if i, found := slices.BinarySearchFunc(t.Commands, id, func(c *Command, id int) int { return c.ID - id }); found {
		return t.Commands[i]
	}
	return nil
}

// Open returns the commands that have not ended, the outermost first. An `ssh` may have a sentinel's inside it.
func (t *Tracker) Open() (open []*Command) {
	for _, c := range t.Commands {
		if !c.Done {
			open = append(open, c)
		}
	}
	return open
}

// Innermost returns the last of those, or nil.
func (t *Tracker) Innermost() *Command {
	for _, c := range slices.Backward(t.Commands) {
		if !c.Done {
			return c
		}
	}
	return nil
}

// EndedWithin returns the commands that a mark in (from, to] ended, and that were run.
func (t *Tracker) EndedWithin(from, to int64) (ended []Command) {
	for _, c := range t.Commands {
		if c.Done && c.DoneAt > from && c.DoneAt <= to && !c.Incomplete {
			ended = append(ended, *c)
		}
	}
	return ended
}
