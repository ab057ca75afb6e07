package agentspec

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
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
		if !slices.ContainsFunc(s.Inherit.SkipValues, func(prefix string) bool { return strings.HasPrefix(value, prefix) }) {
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
	return expand(s.Inherit.ModeArgs, "{mode}", mode)
}

// TranscriptMode returns the arguments for the last mode in a transcript, or nil.
func (s *Spec) TranscriptMode(transcript []byte) []string {
	for len(transcript) > 0 {
		end := bytes.LastIndexByte(transcript, '\n')
		line := transcript[end+1:]
		transcript = transcript[:max(end, 0)]
		switch {
		case s.Inherit.TranscriptFormat == "permission-mode" && bytes.Contains(line, []byte(`"permissionMode"`)):
			var record struct{ PermissionMode string }
			if json.Unmarshal(line, &record) == nil && record.PermissionMode != "" {
				return s.ModeArgs(record.PermissionMode)
			}
		case s.Inherit.TranscriptFormat == "rollout" && bytes.Contains(line, []byte(`"approval_policy"`)):
			if args, found := rolloutMode(line); found {
				return args
			}
		}
	}
	return nil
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

func rolloutMode(line []byte) (args []string, found bool) {
	var record struct {
		Payload struct {
			rolloutPolicy
			Settings *rolloutPolicy `json:"thread_settings"`
		}
	}
	if json.Unmarshal(line, &record) != nil {
		return nil, false
	}
	policy := record.Payload.rolloutPolicy
	if record.Payload.Settings != nil {
		policy = *record.Payload.Settings
	}
	if policy.Profile == nil {
		return nil, false
	}
	// No flag restates a profile of the user's own, so the worker gets the least.
	builtIn := policy.Active.ID == "" || strings.HasPrefix(policy.Active.ID, ":")
	writes := slices.Contains(policy.Profile.FileSystem.Entries, struct{ Access string }{"write"})
	sandbox, approval := "read-only", "on-request"
	if policy.Profile.Type == "disabled" {
		sandbox = "danger-full-access"
	} else if writes && builtIn {
		sandbox = "workspace-write"
	}
	if string(policy.Approval) == `"never"` {
		approval = "never"
	}
	return []string{"-s", sandbox, "-a", approval}, true
}
