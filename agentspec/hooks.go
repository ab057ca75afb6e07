package agentspec

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	styleGrouped = "grouped" // {"hooks":{"Event":[{"hooks":[ENTRY]}]}}
	styleFlat    = "flat"    // {"version":1,"hooks":{"event":[ENTRY]}}
	stylePlugin  = "plugin"  // a file of our own

	// HookMarker is in every hook command of ours, of any version.
	HookMarker = `"$MYTTY_CTL_BIN" hook `
)

// HookCommand returns the shell command that a hook runs. It holds no path and
// no pane id, so trust given to it lasts, and outside a pane it does nothing.
func (s *Spec) HookCommand() string {
	command := `[ -z "$MYTTY_CTL_BIN" ] || ` + HookMarker + s.Name + ` 2>/dev/null || true`
	if s.Hooks.AnyShell {
		return "/bin/sh -c '" + command + "'"
	}
	return command
}

// IsPlugin reports whether the global hooks are a file of our own, not entries in the user's.
func (s *Spec) IsPlugin() bool { return s.Hooks.Style == stylePlugin }

// HookNames returns each event that we listen to, once.
func (s *Spec) HookNames() []string {
	var names []string
	for _, e := range s.Hooks.Events {
		if !slices.Contains(names, e.Name) {
			names = append(names, e.Name)
		}
	}
	return names
}

type hookEntry struct {
	Type    string `json:"type,omitempty"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
}

type hookGroup struct {
	Hooks []hookEntry `json:"hooks"`
}

// HookEntry returns the JSON that goes in each event's list.
func (s *Spec) HookEntry() string {
	if s.Hooks.Style == styleFlat {
		return compactJSON(hookEntry{Command: s.HookCommand(), Timeout: s.Hooks.Timeout})
	}
	return compactJSON(hookGroup{[]hookEntry{{"command", s.HookCommand(), s.Hooks.Timeout}}})
}

// EmptyHooksFile returns what a hooks file holds before it has any.
func (s *Spec) EmptyHooksFile() string {
	if s.Hooks.Style == styleFlat {
		return "{\n  \"version\": 1\n}\n"
	}
	return "{\n}\n"
}

func compactJSON[T hookEntry | hookGroup | string](v T) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // strings and integers always encode
	return strings.TrimSpace(b.String())
}

// LaunchHooks is what gives one launch our hooks, with nothing installed.
type LaunchHooks struct {
	Files     map[string]string // by path within the folder
	Args, Env []string
}

// LaunchHooks returns the hooks for a launch whose files go in dir. Some providers have none.
func (s *Spec) LaunchHooks(dir string) LaunchHooks {
	h := LaunchHooks{Files: map[string]string{}, Args: expand(s.Hooks.LaunchArgs, "{dir}", dir), Env: expand(s.Hooks.LaunchEnv, "{dir}", dir)}
	events := "{" + strings.Join(mapStrings(s.HookNames(), func(name string) string {
		return compactJSON(name) + ":[" + s.HookEntry() + "]"
	}), ",") + "}"
	content := s.Hooks.Plugin
	if !s.IsPlugin() {
		content = `{"hooks":` + events + "}"
	}
	for name, template := range s.Hooks.LaunchFiles {
		h.Files[name] = strings.NewReplacer("{hooks}", content, "{events}", events).Replace(template)
	}
	if s.Hooks.LaunchConfigFlag != "" {
		h.Args = append(h.Args, s.configFlags()...)
	}
	return h
}

func mapStrings(in []string, f func(string) string) []string {
	out := make([]string, len(in))
	for i, s := range in {
		out[i] = f(s)
	}
	return out
}

var wordBoundary = regexp.MustCompile(`([a-z])([A-Z])`)

// configFlags passes the hooks as overrides, each with the hash that marks it
// as reviewed for this launch alone. The user's own hooks get no such trust.
func (s *Spec) configFlags() []string {
	flag, command, timeout := s.Hooks.LaunchConfigFlag, compactJSON(s.HookCommand()), s.Hooks.Timeout
	var args, trust []string
	for _, name := range s.HookNames() {
		args = append(args, flag, fmt.Sprintf(`hooks.%s=[{hooks=[{type="command",command=%s,timeout=%d}]}]`, name, command, timeout))
		snake := strings.ToLower(wordBoundary.ReplaceAllString(name, "${1}_$2"))
		identity := fmt.Sprintf(`{"event_name":%q,"hooks":[{"async":false,"command":%s,"timeout":%d,"type":"command"}]}`, snake, command, timeout)
		trust = append(trust, fmt.Sprintf(`"/<session-flags>/config.toml:%s:0:0"={trusted_hash="sha256:%x"}`, snake, sha256.Sum256([]byte(identity))))
	}
	return append(args, flag, "hooks.state={"+strings.Join(trust, ",")+"}")
}
