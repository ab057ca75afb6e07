package agentspec

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// workerContract follows every task.
const workerContract = `

You are a worker in a mytty pane, and a lead is waiting for your answer.
- Stay in this directory.
- Finish without asking routine questions.
- Start no hidden sub-agents. A pane for an app under test is fine.
- End with a summary of what you did and found.`

// statusRule follows that, unless the note comes from hooks.
const statusRule = `
- Where your sandbox allows, report each phase with: "$MYTTY_CTL_BIN" status "<a few words>"`

// Command returns the command line that starts a worker on task.
// Access and hooks are arguments made by this Spec's other methods.
func (s *Spec) Command(access, hooks []string, model, task string) ([]string, error) {
	contract := workerContract
	if !s.Launch.NoteFromHooks {
		contract += statusRule
	}
	return s.command(nil, access, hooks, model, s.Launch.Task, "", task+contract)
}

// ResumeCommand returns the command line that gives task to an earlier conversation. With no task, it only opens that.
func (s *Spec) ResumeCommand(access, hooks []string, model, session, task string) ([]string, error) {
	if len(s.Launch.Resume) == 0 {
		return nil, fmt.Errorf("%s cannot resume; set launch.resume in its file", s.Name)
	}
	return s.command(s.Launch.ResumeCommand, access, hooks, model, s.Launch.Resume, session, task)
}

// ResumeTakesTask reports whether ResumeCommand passes the task on. If not, it must be typed.
func (s *Spec) ResumeTakesTask() bool { return holds(s.Launch.Resume, "{task}") }

func (s *Spec) command(first, access, hooks []string, model string, last []string, session, task string) ([]string, error) {
	var modelArgs []string
	if model != "" {
		if modelArgs = expand(s.Launch.Model, "{model}", model); len(modelArgs) == 0 {
			return nil, fmt.Errorf("%s takes no model; set launch.model in its file", s.Name)
		}
	}
	if task == "" {
		last = withoutTask(last)
	}
	task = s.guardStart(task)
	if slices.Contains(last, "{task}") && !slices.Contains(last, "--") && strings.HasPrefix(task, "-") {
		task = " " + task // or it would be read as a flag
	}
	return slices.Concat([]string{s.Program}, first, s.Launch.Args, access, modelArgs, hooks, expand(last, "{task}", task, "{session}", session)), nil
}

func withoutTask(templates []string) []string {
	rest := slices.DeleteFunc(slices.Clone(templates), func(template string) bool { return strings.Contains(template, "{task}") })
	if n := len(rest); n > 0 && rest[n-1] == "--" {
		return rest[:n-1]
	}
	return rest
}

// expand fills placeholders, each followed by its value, in one pass, so a value is never itself expanded.
func expand(templates []string, pairs ...string) []string {
	out := make([]string, len(templates))
	for i, template := range templates {
		out[i] = strings.NewReplacer(pairs...).Replace(template)
	}
	return out
}

// IsCommand reports whether an agent's prompt would take text as a slash or shell command.
func IsCommand(text string) bool { return strings.HasPrefix(text, "/") || strings.HasPrefix(text, "!") }

func (s *Spec) guardStart(text string) string {
	switch {
	case s.Input.Commands != nil && s.Input.Commands.MatchString(text):
		return s.Input.Escape + text
	case IsCommand(text):
		return " " + text
	}
	return text
}

// A final backslash continues the line, and a final @word, $word or :word opens a picker: either would swallow Return.
var swallowsReturn = regexp.MustCompile(`(\\|(^|\s)[@$:]\S*)$`)

// Pastes returns text as the pastes that put it in the agent's prompt.
// Unless commands is set, a leading ! or / stays text.
func (s *Spec) Pastes(text string, commands bool) []string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !commands {
		text = s.guardStart(text)
	}
	if swallowsReturn.MatchString(text) {
		text += " "
	}
	var pastes []string
	start, lines, runes := 0, 1, 0
	for i, r := range text {
		full := s.Input.PasteRunes > 0 && runes >= s.Input.PasteRunes
		if full || r == '\n' && lines == s.Input.PasteLines {
			pastes, start, lines, runes = append(pastes, text[start:i]), i, 1, 0
		}
		if runes++; r == '\n' {
			lines++
		}
	}
	return append(pastes, text[start:])
}

// Owns reports whether the agent, rather than the user, sets a variable for its commands.
func (s *Spec) Owns(variable string) bool {
	return variable == s.Environment.Marker || matchesAny(s.Environment.Adds, variable)
}

// LauncherOwns reports whether a variable of the agent's own process is its launcher's, and not the user's.
func (s *Spec) LauncherOwns(variable string) bool {
	return matchesAny(s.Environment.LauncherAdds, variable)
}

func matchesAny(patterns []string, variable string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, variable)
		return matched
	})
}

// Home returns the agent's own folder for a user with these variables.
func (s *Spec) Home(getenv func(string) string) string {
	e := s.Environment
	if dir := getenv(e.HomeVariable); e.HomeVariable != "" && dir != "" {
		return path.Join(dir, e.HomeSuffix)
	}
	if rest, ok := strings.CutPrefix(e.Home, "{config}"); ok {
		return path.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), path.Join(getenv("HOME"), ".config")), rest)
	}
	return path.Join(getenv("HOME"), e.Home)
}
