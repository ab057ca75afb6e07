package pane

// The record of a shell's commands. Package shell reads the marks; this file feeds it, and keeps it for the next server.

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// Command is one that a pane's shell has run, or is running.
type Command struct {
	ID              int
	Text, Directory string
	StartedAt       time.Time
	Duration        time.Duration
	ExitCode        *int // nil while it runs, or if the shell never said
}

func describe(c shell.Command) Command {
	duration := time.Since(c.StartedAt)
	if c.Done {
		duration = max(c.EndedAt.Sub(c.StartedAt), 0)
	}
	return Command{ID: c.ID, Text: c.Text, Directory: c.Directory, StartedAt: c.StartedAt, Duration: duration, ExitCode: c.ExitCode}
}

// Commands returns the latest, oldest first.
func (p *Pane) Commands() (all []Command) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.shell.Commands {
		all = append(all, describe(*c))
	}
	return all
}

// lastCommand has the ID 0 if there is none.
func (p *Pane) lastCommand() Command {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.shell.Commands); n > 0 {
		return describe(*p.shell.Commands[n-1])
	}
	return Command{}
}

// An event is the terminal's, or else the end of a command.
type event struct {
	vt.Event
	finished *Command
}

// secretOf is the first part of a pane's token, which its shell has from TokenVariable.
func secretOf(token string) string {
	secret, _, _ := strings.Cut(token, "-")
	return secret
}

// withMarks returns the arguments and the environment that have a shell send marks. Any other program keeps its own.
func (p *Pane) withMarks(program Program, path string) (argv, env []string, loadsMarks bool) {
	lookUp := func(name string) (string, bool) {
		isSet := slices.ContainsFunc(program.Env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
		return Getenv(program.Env, name), isSet
	}
	// Another user could not read our files.
	if p.opts.MarksDir != "" && program.User == nil && p.takesCommands() {
		argv, env, loadsMarks = shell.WithMarks(p.opts.MarksDir, path, program.Argv, lookUp)
	}
	if !loadsMarks {
		return program.Argv, program.Env, false
	}
	for _, entry := range program.Env {
		name, _, _ := strings.Cut(entry, "=")
		if Getenv(env, name) == "" {
			env = append(env, entry)
		}
	}
	return argv, env, true
}

// takesCommands is false for a session whose output is not what its screen was given, so that a mark has no place in it.
func (p *Pane) takesCommands() bool { return !p.OnPipes() && p.opts.Program.Encoding == nil }

// applyMarks follows the write of the output between two offsets, and returns the commands that it ended. The pane is locked.
func (p *Pane) applyMarks(from, to int64) (finished []event) {
	marks := p.term.Marks()
	if len(marks) == 0 || !p.takesCommands() {
		return nil
	}
	printedAt := time.Now()
	if p.missed != nil {
		printedAt = p.missed.timeAt(from, printedAt)
	}
	hasChanged := false
	for _, m := range marks {
		counted := p.shell.Apply(shell.Mark{Body: m.Body, Typed: m.Typed, Offset: to - int64(m.Rest), Time: printedAt})
		hasChanged = hasChanged || counted
	}
	if hasChanged {
		p.keepCommands()
	}
	for _, c := range p.shell.EndedWithin(from, to) {
		finished = append(finished, event{vt.Event{Kind: vt.ShellMark}, new(describe(c))})
	}
	return finished
}

// endCommands is for a program that has exited, as a shell does within `exit`. The pane is locked.
func (p *Pane) endCommands(exit Exit) {
	if open := p.shell.Open(); len(open) > 0 {
		p.shell.Abandon(open[0], &exit.Code, p.log.end, time.Now())
		p.keepCommands()
	}
}

// keptShell has the one fact of the typed line that no screen shows.
type keptShell struct {
	shell.State
	Interrupted bool
}

// noteInput counts keys towards the shell's line. The pane is locked.
func (p *Pane) noteInput(data []byte, byPerson bool) {
	wasInterrupted := p.shell.Line.Interrupted
	p.shell.Line.Note(data, byPerson)
	if p.shell.Line.Interrupted != wasInterrupted {
		p.keepCommands()
	}
}

// noteInterrupt is for a signal that does what Ctrl-C would.
func (p *Pane) noteInterrupt() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shell.Line.Interrupted = true
	p.keepCommands()
}

func commandRecord(id int) string { return commandRecords + strconv.Itoa(id) }

// keepCommands writes what the tracker has changed. The pane is locked.
func (p *Pane) keepCommands() {
	changed := p.shell.Changed
	p.shell.Changed = nil
	if !p.isKept() {
		return
	}
	records := map[string][]byte{}
	records[recordKey(p.token, shellRecord)], _ = json.Marshal(keptShell{p.shell.State, p.shell.Line.Interrupted}) // every record can be
	for _, id := range changed {
		key := recordKey(p.token, commandRecord(id))
		records[key] = nil
		if c := p.shell.Find(id); c != nil {
			records[key], _ = json.Marshal(c)
		}
	}
	p.opts.Keeper.Write(records)
}

// recoverCommands comes before the replay, which adds the marks that no server saw.
func (p *Pane) recoverCommands() {
	k := p.opts.Keeper
	var old keptShell
	if !k.get(p.token, shellRecord, &old) {
		return
	}
	p.shell.State = old.State
	for _, data := range k.Read(recordKey(p.token, commandRecords)) {
		c := new(shell.Command)
		if json.Unmarshal(data, c) == nil {
			p.shell.Commands = append(p.shell.Commands, c)
		}
	}
	slices.SortFunc(p.shell.Commands, func(a, b *shell.Command) int { return a.ID - b.ID })
	p.shell.Line = shell.Line{Edited: true, ByPerson: true, Interrupted: old.Interrupted} // so the screen is asked
}
