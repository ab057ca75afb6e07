package agentspec

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Usage is where an agent tells what it has used.
type Usage struct {
	Records []UsageRecord `toml:"records"`
	// SessionFile, in its home and with {pid}, names its conversation at SessionField. That finds the transcript where no hook does.
	SessionFile  string     `toml:"session_file"`
	SessionField string     `toml:"session_field"`
	StatusLine   StatusLine `toml:"status_line"`
}

// UsageRecord is a kind of line in its transcript, or of input to a hook or a status line. The first that fits is used.
type UsageRecord struct {
	When   map[string]string `toml:"when"`   // fields that must have these values
	Unless map[string]string `toml:"unless"` // and those that must not
	// Each of these is a dotted path. Numbers may be several, joined by +.
	ID      string `toml:"id"` // a record that has the last one's takes its place
	Model   string `toml:"model"`
	Input   string `toml:"input"`
	Output  string `toml:"output"`
	Context string `toml:"context"` // the tokens in it now
	Window  string `toml:"window"`  // the most that it takes
	Percent string `toml:"percent"` // its own figure for those two, which is preferred
	Cost    string `toml:"cost"`    // so far, in US dollars
	// Totals says that Input and Output are those so far, and not one reply's.
	Totals bool `toml:"totals"`
	// Compacts says that the context has been replaced, by one of unknown size.
	Compacts bool `toml:"compacts"`
}

// Figures is what one record said. What it did not say is nil or empty.
type Figures struct {
	ID, Model                string
	Input, Output, Cost      *float64
	Context, Window, Percent *float64
	Totals, Compacts         bool
}

// FiguresIn reads a line of a transcript, or a hook's input. It is not ok for one that has none.
func (s *Spec) FiguresIn(record []byte) (f Figures, ok bool) {
	var p payload
	for _, kind := range s.Usage.Records {
		if !kind.mayFit(record) {
			continue
		}
		if p == nil && json.Unmarshal(record, &p) != nil {
			return f, false
		}
		if !kind.fits(p) {
			continue
		}
		f = Figures{
			ID: p.text(kind.ID), Model: p.text(kind.Model), Totals: kind.Totals, Compacts: kind.Compacts,
			Input: p.sum(kind.Input), Output: p.sum(kind.Output), Cost: p.sum(kind.Cost),
			Context: p.sum(kind.Context), Window: p.sum(kind.Window), Percent: p.sum(kind.Percent),
		}
		return f, f != Figures{}
	}
	return f, false
}

// mayFit spares most lines the parser. A record with no When is known by the name of its cost.
func (r UsageRecord) mayFit(record []byte) bool {
	for _, value := range r.When {
		if value != "" && !bytes.Contains(record, []byte(`"`+value+`"`)) {
			return false
		}
	}
	return len(r.When) > 0 || bytes.Contains(record, []byte(r.Cost[strings.LastIndex(r.Cost, ".")+1:]))
}

func (r UsageRecord) fits(p payload) bool {
	for path, value := range r.When {
		if p.text(path) != value {
			return false
		}
	}
	for path, value := range r.Unless {
		if p.text(path) == value {
			return false
		}
	}
	return true
}

// sum adds the numbers at paths that have + between them. It is nil if there are none.
func (p payload) sum(paths string) (sum *float64) {
	total := 0.0
	for path := range strings.SplitSeq(paths, "+") {
		var n *float64
		if json.Unmarshal(p.raw(strings.TrimSpace(path)), &n) == nil && n != nil && *n >= 0 {
			total += *n
			sum = &total
		}
	}
	return sum
}

// SessionIn returns the conversation that a hook's input or a session file names.
func (s *Spec) SessionIn(data []byte) string {
	var p payload
	_ = json.Unmarshal(data, &p) // what is not an object names none
	return p.text(s.Hooks.Fields.Session + "|" + s.Usage.SessionField)
}

// StatusLine is how a launch gets a status line command of ours, for an agent that tells its cost only to that.
type StatusLine struct {
	Flag string `toml:"flag"` // takes settings as JSON; empty turns this off
	Key  string `toml:"key"`  // of the status line in those, and in the files below
	File string `toml:"file"` // the user's settings, in its home
	// A launch goes without if it has Flag or one of OtherFlags, or if one of ProjectFiles has Key.
	OtherFlags   []string `toml:"other_flags"`
	ProjectFiles []string `toml:"project_files"`
}

// GivesWayTo reports whether text, such as a launch's arguments, has a flag that ours would upset.
func (l StatusLine) GivesWayTo(text string) bool {
	return slices.ContainsFunc(append([]string{l.Flag}, l.OtherFlags...), func(flag string) bool { return strings.Contains(text, flag) })
}

// statusLineStart begins every such command of ours.
const statusLineStart = `mytty_status=$(cat)`

// StatusLineArgs returns the arguments for a status line that reports to us, and then runs the one in the user's settings.
// There are none if those cannot be read, since they may have one.
func (s *Spec) StatusLineArgs(settings []byte) []string {
	line := s.Usage.StatusLine
	var all payload
	if len(bytes.TrimSpace(settings)) > 0 && json.Unmarshal(settings, &all) != nil {
		return nil
	}
	own := payload{"type": json.RawMessage(`"command"`)}
	if theirs := all[line.Key]; theirs != nil && (json.Unmarshal(theirs, &own) != nil || own.text("type") != "command") {
		return nil
	}
	const input = `printf '%s\n' "$mytty_status" | `
	command := statusLineStart + "; " + input + "{ " + s.HookCommand() + "; } >/dev/null 2>&1"
	if theirs := own.text("command"); theirs != "" {
		command += " & " + input + "(\n" + theirs + "\n)"
	}
	own["command"] = json.RawMessage(compactJSON(command))
	value, _ := json.Marshal(map[string]payload{line.Key: own}) // each part has just been read or written as JSON
	return []string{line.Flag, string(value)}
}
