package pane

import (
	"regexp"
	"strings"
)

// promptEnd is how the common prompts end. It is consulted only for a line
// that goes on with exactly what was typed.
var promptEnd = regexp.MustCompile(`([$#%❯)]|>>>|\.\.\.|^>) $`)

// An echo recognises typed lines as they come back, so that a trigger never sees them.
//
// In line mode the terminal echoes each line as it is, and a line editor that
// starts later shows it once more, after its prompt. In raw mode only the
// program echoes, if it cares to, and may redraw the prompt as it does.
type echo struct {
	byTerminal []string // lines that the terminal has yet to echo
	byProgram  []string // lines that the program may yet echo
	raw        bool
	editing    bool // the program has been seen to echo
	hasTaken   bool
	prompt     string
}

func newEcho(input, prompt string, terminalEchoes, raw bool) echo {
	e := echo{raw: raw, prompt: strings.TrimSpace(prompt)}
	for line := range strings.Lines(input) {
		if line = squeeze(line); line != "" {
			e.byProgram = append(e.byProgram, line)
		}
	}
	if terminalEchoes {
		e.byTerminal = e.byProgram
	} else if !raw {
		e.byProgram = nil // a password, or a pipe
	}
	return e
}

// squeeze evens out white space, which editors expand and indent.
func squeeze(line string) string { return strings.Join(strings.Fields(line), " ") }

// take reports whether a finished line is the next echo, and if so expects it no longer.
func (e *echo) take(line string) bool {
	if len(e.byProgram)+len(e.byTerminal) == 0 {
		return false
	}
	line = squeeze(line)
	if len(e.byTerminal) > 0 && strings.HasSuffix(line, e.byTerminal[0]) {
		e.byTerminal = e.byTerminal[1:]
		return true
	} else if len(e.byProgram) == 0 {
		return false
	}
	before, _, found := strings.Cut(line, e.byProgram[0])
	if i := strings.LastIndex(line, e.byProgram[0]); found && !e.followsPrompt(before) {
		before = line[:i] // the prompt itself may hold a short input
	}
	if found = found && e.followsPrompt(before); found {
		e.byProgram, e.editing = e.byProgram[1:], true
	}
	return found
}

func (e *echo) followsPrompt(before string) bool {
	redrawn := e.prompt != "" && strings.TrimSpace(before) == e.prompt
	return e.raw && (before == "" || redrawn || e.editing) || promptEnd.MatchString(before)
}

// filter returns text without the echoes among its finished lines.
func (e *echo) filter(text string) string {
	if len(e.byProgram)+len(e.byTerminal) == 0 {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasSuffix(line, "\n") || !e.take(line) {
			kept.WriteString(line)
		} else {
			e.hasTaken = true
		}
	}
	return kept.String()
}

// mayBecome reports whether an unfinished line could turn out to be an echo.
// Until output goes quiet that is any line, while one is expected: it may be
// the prompt for the next line typed, or hold an editor's suggestion.
func (e *echo) mayBecome(line string, quiet bool) bool {
	if len(e.byProgram) == 0 && len(e.byTerminal) == 0 {
		return false
	}
	if (len(e.byTerminal) > 0 || e.raw || e.editing) && !quiet {
		return true
	}
	probe := *e
	return probe.take(line)
}
