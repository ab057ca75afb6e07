package agentspec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// Inherited returns the arguments that give a worker the permissions of a
// lead started as argv. Mode is the lead's current mode, or nil if unknown.
func (s *Spec) Inherited(argv, mode []string) []string {
	kept := s.pickFlags(argv, s.Inherit.Flags)
	if mode == nil {
		mode = s.pickFlags(argv, s.Inherit.ModeFlags)
	}
	return append(kept, mode...)
}

// pickFlags returns those of flags that are in argv, with their values.
func (s *Spec) pickFlags(argv []string, flags map[string]int) []string {
	var picked []string
	for i := 1; i < len(argv) && argv[i] != "--"; i++ {
		flag, value, joined := strings.Cut(argv[i], "=")
		values, wanted := flags[flag]
		// A short flag may have its value attached, as in -sread-only.
		if len(flag) > 2 && flag[1] != '-' && flags[flag[:2]] == 1 {
			wanted, joined = true, true
		}
		if !wanted {
			continue
		}
		start := i
		for ; !joined && values != 0 && i+1 < len(argv) && !strings.HasPrefix(argv[i+1], "-"); values-- {
			i++
			value = argv[i]
		}
		isSkipped := slices.ContainsFunc(s.Inherit.SkipValues, func(prefix string) bool { return strings.HasPrefix(value, prefix) })
		if isOurs := strings.Contains(value, statusLineStart); !isSkipped && !isOurs {
			picked = append(picked, argv[start:i+1]...)
		}
	}
	return picked
}

// ReadOnly reports whether inherited arguments forbid writing.
func (s *Spec) ReadOnly(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		return slices.ContainsFunc(s.Inherit.ReadOnly, func(word string) bool {
			return arg == word || strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, word)
		})
	})
}

// ModeArgs returns the arguments for a mode that a hook reported, or nil.
func (s *Spec) ModeArgs(mode string) []string {
	if mode == "" || len(s.Inherit.ModeArgs) == 0 {
		return nil
	}
	return expand(s.Inherit.ModeArgs, "{mode}", cmp.Or(s.Inherit.ModeNames[mode], mode))
}

// Mode is a lead's permission mode, as its transcript has it.
type Mode struct {
	Args []string  // that give a worker the same; nil if there is no record
	At   time.Time // it held at this moment, or later; zero if no record says when
	// Narrowed says why Args allow less than the lead has, if they do.
	Narrowed string
}

// TranscriptMode returns the arguments for the last mode in a transcript, or nil.
func (s *Spec) TranscriptMode(transcript []byte) []string { return s.LastMode(transcript).Args }

// LastMode returns the last mode in a transcript.
func (s *Spec) LastMode(transcript []byte) (last Mode) {
	// Some records have no time. The one before such a record then says how early it can be.
	for len(transcript) > 0 && last.At.IsZero() {
		end := bytes.LastIndexByte(transcript, '\n')
		line := transcript[end+1:]
		transcript = transcript[:max(end, 0)]
		mode := s.modeIn(line)
		if mode.Args == nil {
			continue
		}
		if last.Args == nil {
			last = mode
		}
		var record struct{ Timestamp time.Time }
		_ = json.Unmarshal(line, &record) // without one, the search goes on
		last.At = record.Timestamp
	}
	return last
}

func (s *Spec) modeIn(line []byte) Mode {
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	switch format := s.Inherit.TranscriptFormat; {
	case format == "permission-mode" && has(`"permissionMode"`):
		var record struct{ PermissionMode string }
		_ = json.Unmarshal(line, &record) // a line that is still being written has none
		return Mode{Args: s.ModeArgs(record.PermissionMode)}
	case format == "permission-mode" && has(`"type":"tool_use"`) && has(`"name":"EnterPlanMode"`): // the model's own switch
		return Mode{Args: s.ModeArgs("plan")}
	case format == "rollout" && has(`"approval_policy"`):
		return rolloutMode(line)
	}
	return Mode{}
}

// rolloutPolicy is the part of a rollout record that says what commands may do.
type rolloutPolicy struct {
	Approval json.RawMessage `json:"approval_policy"`
	Profile  *struct {
		Type       string
		FileSystem struct{ Entries []struct{ Access string } } `json:"file_system"`
	} `json:"permission_profile"`
	Active struct{ ID string } `json:"active_permission_profile"`
}

func rolloutMode(line []byte) (mode Mode) {
	var record struct {
		Payload struct {
			rolloutPolicy
			Settings *rolloutPolicy `json:"thread_settings"`
		}
	}
	if json.Unmarshal(line, &record) != nil {
		return mode
	}
	policy := record.Payload.rolloutPolicy
	if record.Payload.Settings != nil {
		policy = *record.Payload.Settings
	}
	if policy.Profile == nil {
		return mode
	}
	isBuiltIn := policy.Active.ID == "" || strings.HasPrefix(policy.Active.ID, ":")
	writes := slices.Contains(policy.Profile.FileSystem.Entries, struct{ Access string }{"write"})
	sandbox := "read-only"
	switch {
	case policy.Profile.Type == "disabled":
		sandbox = "danger-full-access"
	case writes && isBuiltIn:
		sandbox = "workspace-write"
	case writes:
		mode.Narrowed = "the worker is read-only, because no flag restates its lead's own permission profile; give --access for more"
	}
	switch string(policy.Approval) {
	case `"never"`:
		mode.Args = []string{"-s", sandbox, "-a", "never"}
	case `"untrusted"`:
		mode.Narrowed = "the worker is read-only, because its lead must ask before most commands and no flag restates that; give --access for more"
		mode.Args = []string{"-s", "read-only", "-a", "never"}
	default:
		mode.Args = []string{"-s", sandbox, "-a", "on-request"}
	}
	return mode
}
