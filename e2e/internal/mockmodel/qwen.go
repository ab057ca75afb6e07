package mockmodel

import (
	"path/filepath"
	"testing"
)

// Memories and suggestions are off because their requests look like a user's prompts.
const qwenSettings = `{
  "general": { "enableAutoUpdate": false },
  "memory": { "enableManagedAutoMemory": false, "enableManagedAutoDream": false, "enableAutoSkill": false },
  "model": { "name": "gemini-2.5-flash" },
  "privacy": { "usageStatisticsEnabled": false },
  "security": { "auth": { "selectedType": "gemini" } },
  "ui": { "enableFollowupSuggestions": false }
}
`

// ConfigureQwen is Configure for Qwen Code, which trusts every folder by default. It is told to speak Gemini's protocol.
func (m *Model) ConfigureQwen(t testing.TB, home string) []string {
	t.Helper()
	writeFile(t, filepath.Join(home, ".qwen", "settings.json"), qwenSettings)
	return m.geminiVariables(home)
}
