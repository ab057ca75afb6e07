package mockmodel

import (
	"fmt"
	"path/filepath"
	"testing"
)

// openCodeConfig takes the base URL and the key.
const openCodeConfig = `{
  "model": "mock/mock",
  "enabled_providers": ["mock"],
  "autoupdate": false,
  "share": "disabled",
  "provider": {"mock": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": %q, "apiKey": %q},
    "models": {"mock": {}}
  }}
}`

// ConfigureOpenCode is Configure for OpenCode. It leaves opencode.jsonc to the test.
func (m *Model) ConfigureOpenCode(t testing.TB, home string) []string {
	t.Helper()
	dir := filepath.Join(home, ".config", "opencode")
	writeFile(t, filepath.Join(dir, "opencode.json"), fmt.Sprintf(openCodeConfig, m.url+"/v1", madeUpKey))
	// It loads no plugin until it has tried to install this package, which ours does not use.
	writeFile(t, filepath.Join(dir, "package-lock.json"), `{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}`)
	writeFile(t, filepath.Join(dir, "node_modules", ".keep"), "")
	return []string{
		"OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", // they are for logins
		// Otherwise the libraries that it unpacks outlive the test.
		"TMPDIR=" + home,
	}
}

// piModels takes the base URL and the key.
const piModels = `{"providers": {"mock": {"api": "openai-completions", "baseUrl": %q, "apiKey": %q, "models": [{"id": "mock"}]}}}`

// ConfigurePi is Configure for pi.
func (m *Model) ConfigurePi(t testing.TB, home string) []string {
	t.Helper()
	dir := filepath.Join(home, ".pi", "agent")
	writeFile(t, filepath.Join(dir, "models.json"), fmt.Sprintf(piModels, m.url+"/v1", madeUpKey))
	writeFile(t, filepath.Join(dir, "settings.json"), `{"defaultProvider": "mock", "defaultModel": "mock"}`)
	return []string{"PI_OFFLINE=1", "TMPDIR=" + home}
}

type copilotConfig struct {
	Trusted []string `json:"trustedFolders"`
}

// ConfigureCopilot is Configure for Copilot CLI, which needs no login for a model of the user's own.
func (m *Model) ConfigureCopilot(t testing.TB, home string, trusted ...string) []string {
	t.Helper()
	writeFile(t, filepath.Join(home, ".copilot", "config.json"), encode(copilotConfig{Trusted: realPaths(t, trusted)}))
	return []string{
		"COPILOT_OFFLINE=true",
		"COPILOT_AUTO_UPDATE=false",
		"COPILOT_PROVIDER_BASE_URL=" + m.url + "/v1",
		"COPILOT_PROVIDER_API_KEY=" + madeUpKey,
		"COPILOT_MODEL=mock",
		"TMPDIR=" + home,
	}
}
