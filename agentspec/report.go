package agentspec

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Moment is a point in an agent's work, in terms common to all providers.
type Moment string

// The moments.
const (
	Ready       Moment = "ready"
	Prompt      Moment = "prompt"
	Tool        Moment = "tool" // about to use one; an approval may follow
	Approval    Moment = "approval"
	Question    Moment = "question"
	Resumed     Moment = "resumed"
	Answer      Moment = "answer" // the text only; the run goes on
	Done        Moment = "done"
	Failed      Moment = "failed"
	Interrupted Moment = "interrupted"
	Ended       Moment = "ended" // the conversation, though perhaps not the program
)

var moments = []Moment{Ready, Prompt, Tool, Approval, Question, Resumed, Answer, Done, Failed, Interrupted, Ended}

// Report is what one hook call said. What it did not say is empty.
type Report struct {
	Moment                          Moment
	Session, Turn, Mode, Transcript string
	Tool, Detail, Answer            string
	// Background tasks outlive the turn: Busy ones, such as a sub-agent, are
	// still part of the run, and Passive ones, such as a dev server, are not.
	Busy, Passive bool
	Prompt        string
	// OwnPrompt says that the agent gave itself that prompt.
	OwnPrompt bool
	// MayBeQueued says that, during a turn, the prompt has yet to be taken.
	MayBeQueued bool
	Questions   *[]Menu
}

// Menu is a question with options to pick from.
type Menu struct {
	Question    string
	Options     []struct{ Label string }
	MultiSelect bool
}

// payload is a hook's input. Its shape is the provider's, and known only as data.
type payload map[string]json.RawMessage

func (p payload) raw(path string) json.RawMessage {
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		return p[key]
	}
	var inner payload
	_ = json.Unmarshal(p[key], &inner) // what is not an object has no fields
	return inner.raw(rest)
}

// text returns the first string at any of the paths, which have | between them.
func (p payload) text(paths string) (text string) {
	for path := range strings.SplitSeq(paths, "|") {
		_ = json.Unmarshal(p.raw(path), &text) // what is not a string counts as absent
		if text != "" {
			break
		}
	}
	return text
}

// ParseHook reads a hook's input. It is not ok for an event that means nothing to us.
func (s *Spec) ParseHook(input []byte) (r Report, ok bool) {
	var p payload
	if json.Unmarshal(input, &p) != nil {
		return r, false
	}
	f := s.Hooks.Fields
	name := p.text(cmp.Or(f.Event, "hook_event_name"))
	i := slices.IndexFunc(s.Hooks.Events, func(e HookEvent) bool {
		for path, want := range e.When {
			if e.Name == name && p.text(path) != want {
				return false
			}
		}
		return e.Name == name
	})
	if i < 0 {
		return r, false
	}
	r = Report{
		Moment: s.Hooks.Events[i].Moment, Session: p.text(f.Session), Turn: p.text(f.Turn), Mode: p.text(f.Mode),
		Transcript: p.text(f.Transcript), Tool: p.text(f.Tool), Detail: p.text(f.Detail), Answer: p.text(f.Answer),
	}
	r.Prompt = p.text(f.Prompt)
	r.MayBeQueued = r.Moment == Prompt && s.Hooks.QueuesPrompts
	r.OwnPrompt = r.Moment == Prompt && s.Hooks.OwnPrompts != nil && s.Hooks.OwnPrompts.MatchString(r.Prompt)
	// The status may tell of a question before its own hook does, so the hook before the tool counts too.
	mayAsk := r.Moment == Question || r.Moment == Tool
	if mayAsk && json.Unmarshal(p.raw(f.Questions), &r.Questions) != nil {
		r.Questions = nil
	}
	var tasks []struct{ Type string }
	_ = json.Unmarshal(p.raw(f.Tasks), &tasks) // most payloads have none
	for _, task := range tasks {
		if s.keepsRunGoing(task.Type) {
			r.Busy = true
		} else {
			r.Passive = true
		}
	}
	return r, true
}

func (s *Spec) keepsRunGoing(task string) bool {
	mayBeBusy := s.Hooks.BusyTasks == nil || slices.Contains(s.Hooks.BusyTasks, task)
	return mayBeBusy && !slices.Contains(s.Hooks.PassiveTasks, task)
}

// HooksReport reports whether any of the provider's hooks marks the moment.
func (s *Spec) HooksReport(moment Moment) bool {
	return slices.ContainsFunc(s.Hooks.Events, func(e HookEvent) bool { return e.Moment == moment })
}
