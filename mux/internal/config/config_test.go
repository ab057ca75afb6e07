package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func load(t *testing.T, text string) (Config, []string, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, fileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestTheDocumentedDefaultsAreTheDefaults(t *testing.T) {
	page, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(page), "```toml\n")
	block, _, found := strings.Cut(block, "```")
	got, warnings, err := load(t, block)
	if !found || err != nil || warnings != nil || !reflect.DeepEqual(got, Default()) {
		t.Fatalf("got %+v, %v, %v", got, warnings, err)
	}
}

func TestSpellingsAgree(t *testing.T) {
	want, _, err := load(t, "prefix = 'ctrl+a'\nhistory = 50000\nsidebar = 'off'\n[theme]\naccent = '9'\n[keys]\nzoom = 'alt+z Z'")
	if err != nil || want.Prefix.Name != "ctrl+a" || want.History.N != 50000 || want.Theme.Accent.Value != "9" || len(want.Keys["zoom"].Names) != 2 {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, text := range []string{
		"\ufeffprefix = 'C-a'\r\n\r\nhistory = 50_000\r\nsidebar = false\r\n[theme]\r\naccent = 9\r\n[keys]\r\nzoom = 'M-z Z'\r\n",
		"Prefix = 'Ctrl-A'\nHistory = '50000'\nSidebar = 'OFF'\n[Theme]\nAccent = 'Bright-Red'\n[Keys]\nzoom = ' Alt+z  shift+z '",
	} {
		if got, warnings, err := load(t, text); err != nil || warnings != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v, %v", text, got, warnings, err)
		}
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"shell = 3":                                "line 2: shell is text",
		"borders = 'never'":                        "line 2: borders is",
		"[[commands]]\nkey = 'g'":                  "line 2: this command has nothing to run",
		"[[commands]]\nrun = 'x'\nopen = 'window'": "line 4: open is",
		"prefix = 'ctrl+nope'":                     "line 2: unknown key",
		"prefix = 'a b'":                           "line 2: the prefix is one key",
		"prefix = ctrl+a":                          "line 2: ",
		"history = 2000000":                        "line 2: history is",
		"history = true":                           "line 2: history is",
		"history = 1.5":                            "line 2: history is",
		"prefix = 12":                              "line 2: unknown key",
		`prefix = "\u0061\u0062"`:                  "line 2: unknown key",
		"sidebar = 'left'":                         "line 2: sidebar is",
		"mouse = 'yes'":                            "line 2: this value is of the wrong kind",
		"[theme]\naccent = '#12'":                  "line 3: \"#12\" is not a colour",
		"[keys]\nzoom = 'zz'":                      "line 3: unknown key",
		"[keys]\nzoom = ['z', 'Z']":                "line 3: ",
		"[notifications]\ncommand = ['sh', '']":    "line 3: command is",
		"[notifications]\naway_seconds = -1":       "line 3: away_seconds is",
		"[notifications]\naway_seconds = '1m'":     "line 3: away_seconds is",
		"[keys":                                    "line 2: ",
		"mouse = true\nmouse = true":               "line 3: ",
	} {
		if _, _, err := load(t, "# mine\n"+text); err == nil || !strings.Contains(err.Error(), "config.toml "+want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestAnUnknownKeyIsOnlyAWarning(t *testing.T) {
	got, warnings, err := load(t, "shel = 'zsh'\nmouse = false\n[theme]\nglow = 1")
	want := []string{"config.toml line 1: unknown key shel", "config.toml line 4: unknown key theme.glow"}
	if err != nil || got.Mouse || !reflect.DeepEqual(warnings, want) {
		t.Fatalf("got %+v, %q, %v", got, warnings, err)
	}
}
