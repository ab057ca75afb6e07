package hookfile

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mytty-go/mytty/agentspec"
)

var specs = agentspec.Load(fstest.MapFS{}).Specs

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFile returns a file of the first provider, whose style is grouped.
func newFile(t *testing.T, content string) File {
	f := File{specs[0], filepath.Join(t.TempDir(), "settings.json")}
	must(t, os.WriteFile(f.Path, []byte(content), 0o600))
	return f
}

// set changes a file, checks its new status, and returns its content.
func set(t *testing.T, f File, install bool) string {
	t.Helper()
	must(t, f.Set(install))
	data, err := f.read()
	must(t, err)
	if got, want := f.Check().Status, map[bool]string{true: Installed, false: NotInstalled}[install]; got != want {
		t.Errorf("the status is %s, want %s, for:\n%s", got, want, data)
	}
	return string(data)
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		if part != "" && part[0] == whole[i] {
			part = part[1:]
		}
	}
	return part == ""
}

func TestEnableAddsOnlyAndDisableRestores(t *testing.T) {
	const mine = `{"hooks":[{"type":"command","command":"say done"}]}`
	for name, original := range map[string]string{
		"no keys":         "{}",
		"compact":         `{"z":1.50,"a":"\u00e9é","n":12345678901234567890}`,
		"tabs":            "{\n\t\"model\": \"x\"\n}\n",
		"comments":        "// top\n{\n  /* a */ \"a\": 1 // why\n}\n// end\n",
		"trailing comma":  "{\n  \"a\": 1,\n}\n",
		"BOM and CRLF":    "\ufeff{\r\n  \"a\": 1\r\n}\r\n",
		"the same event":  `{"hooks": {"Stop": [ ` + mine + ` ] }, "z": 1 }`,
		"commented hooks": "{\"hooks\": {\n \"Stop\": [\n  " + mine + " // mine\n ],\n \"Other\": [] /* none */\n}}",
		"commas in hooks": `{"hooks": {"Stop": [` + mine + `,],},}`,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFile(t, original)
			installed := set(t, f, true)
			if !isSubsequence(original, installed) || json.Valid([]byte(original)) && !json.Valid([]byte(installed)) {
				t.Errorf("enabling damaged the file:\n%s", installed)
			}
			if strings.Contains(original, "\r") && strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
				t.Errorf("line ends are mixed: %q", installed)
			}
			if again := set(t, f, true); again != installed {
				t.Errorf("enabling twice gave:\n%s", again)
			}
			if got := set(t, f, false); got != original {
				t.Errorf("disabling gave %q, want %q", got, original)
			}
		})
	}
}

func TestDisableKeepsACommentAddedSince(t *testing.T) {
	edited := strings.Replace(set(t, newFile(t, `{"a": 1}`), true), "1,", "1, // why", 1)
	if got := set(t, newFile(t, edited), false); !strings.HasPrefix(got, `{"a": 1 // why`+"\n") {
		t.Errorf("disabling gave %q", got)
	}
}

func TestEveryProviderFromNoFile(t *testing.T) {
	for _, spec := range specs {
		f := File{spec, filepath.Join(t.TempDir(), "new", spec.Hooks.File)}
		if got := set(t, f, false); got != "" {
			t.Errorf("%s: disabling made a file: %q", spec.Name, got)
		}
		if got := set(t, f, true); !spec.IsPlugin() && !json.Valid([]byte(got)) {
			t.Errorf("%s: not JSON:\n%s", spec.Name, got)
		}
		if got := set(t, f, false); strings.Contains(got, "MYTTY") {
			t.Errorf("%s: disabling left:\n%s", spec.Name, got)
		}
	}
}

func TestAFileThatTheAgentReformattedIsStillInstalled(t *testing.T) {
	var indented bytes.Buffer
	installed := strings.ReplaceAll(set(t, newFile(t, ""), true), ">", `\u003e`)
	must(t, json.Indent(&indented, []byte(installed), "", "\t"))
	if got := set(t, newFile(t, indented.String()), true); got != indented.String() {
		t.Errorf("enabling changed it to:\n%s", got)
	}
}

func TestRepairReplacesAnOldEntryInASharedGroup(t *testing.T) {
	f := newFile(t, `{"hooks":{"Stop":[{"hooks":[{"command":"mine"},{"command":"\"$MYTTY_CTL_BIN\" hook old"}]}]}}`)
	if got := f.Check(); got.Status != NeedsRepair || got.Unreadable {
		t.Errorf("the state is %+v", got)
	}
	if got := set(t, f, true); strings.Contains(got, "hook old") || !strings.Contains(got, `[{"hooks":[{"command":"mine"}]},`) {
		t.Errorf("repair gave:\n%s", got)
	}
}

func TestWhatCannotBeUnderstoodIsNotWritten(t *testing.T) {
	plugin := newFile(t, "export const Mine = 1")
	plugin.Spec = specs[len(specs)-1]
	files := []File{plugin}
	for _, text := range []string{`{"a":`, "[]", `{"hooks":[]}`, `{"hooks":{"Stop":{}}}`, "{} {}", "\xff\xfe{\x00}\x00"} {
		files = append(files, newFile(t, text))
	}
	for _, f := range files {
		before, _ := f.read()
		err := f.Set(true)
		if after, _ := f.read(); err == nil || !bytes.Equal(before, after) || !f.Check().Unreadable {
			t.Errorf("%q became %q, with error %v", before, after, err)
		}
	}
}

func TestSymlinksAndPermissionsAreKept(t *testing.T) {
	target := newFile(t, "{}").Path
	must(t, os.Chmod(target, 0o640))
	dir := t.TempDir()
	for name, to := range map[string]string{"link": target, "dangling": "dotfiles/new.json"} {
		f := File{specs[0], filepath.Join(dir, name)}
		must(t, os.Symlink(to, f.Path))
		set(t, f, true)
		if got, err := os.Readlink(f.Path); got != to {
			t.Errorf("%s leads to %q: %v", name, got, err)
		}
	}
	info, err := os.Stat(target)
	must(t, err)
	if siblings, _ := os.ReadDir(filepath.Dir(target)); info.Mode().Perm() != 0o640 || len(siblings) != 1 {
		t.Errorf("the mode is %v, among %v", info.Mode(), siblings)
	}
}
