package mockmodel

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	madeUpKey   = "mock-key"
	codexKeyVar = "MOCK_MODEL_KEY"
)

// codexConfig takes the base URL and the name of the key's variable.
const codexConfig = `model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[model_providers.mock]
name = "mock"
base_url = %q
env_key = %q
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`

type claudeConfig struct {
	Onboarded bool                     `json:"hasCompletedOnboarding"`
	Projects  map[string]claudeProject `json:"projects"`
}

type claudeProject struct {
	Trusted bool `json:"hasTrustDialogAccepted"`
}

// Configure writes both CLIs' configuration under the scratch home, so that
// they start in the trusted folders with no dialog and talk only to m. It
// returns the K=V variables that they need besides HOME and PATH.
func (m *Model) Configure(t testing.TB, home string, trusted ...string) []string {
	t.Helper()
	claude := claudeConfig{Onboarded: true, Projects: map[string]claudeProject{}}
	var codex strings.Builder
	fmt.Fprintf(&codex, codexConfig, m.url+"/v1", codexKeyVar)
	for _, dir := range realPaths(t, trusted) {
		claude.Projects[dir] = claudeProject{Trusted: true}
		// A JSON string is also a TOML string; Go's %q is not always.
		fmt.Fprintf(&codex, "\n[projects.%s]\ntrust_level = \"trusted\"\n", encode(dir))
	}
	writeFile(t, filepath.Join(home, ".claude.json"), encode(claude))
	writeFile(t, filepath.Join(home, ".codex", "config.toml"), codex.String())

	return []string{
		"ANTHROPIC_BASE_URL=" + m.url,
		// Unlike ANTHROPIC_API_KEY, a token raises no confirmation.
		"ANTHROPIC_AUTH_TOKEN=" + madeUpKey,
		// Otherwise command output outlives the test in the system's temp folder.
		"CLAUDE_CODE_TMPDIR=" + home,
		"CLAUDE_CODE_MAX_RETRIES=0",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
		"DISABLE_ERROR_REPORTING=1",
		"DISABLE_TELEMETRY=1",
		codexKeyVar + "=" + madeUpKey,
	}
}

// realPaths resolves symlinks, as the CLIs do before they look up trust, and
// drops duplicates, which are an error in TOML.
func realPaths(t testing.TB, dirs []string) []string {
	t.Helper()
	paths := make([]string, len(dirs))
	for i, dir := range dirs {
		path, err := filepath.Abs(dir)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			t.Fatalf("mockmodel: trusted folder: %v", err)
		}
		paths[i] = path
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatalf("mockmodel: %v", err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatalf("mockmodel: %v", err)
	}
}
