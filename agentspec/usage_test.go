package agentspec

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestFiguresAreOnlyWhatWasReported(t *testing.T) {
	for _, c := range []struct {
		provider, record string
		want             Figures
	}{
		{
			"claude", `{"type":"assistant","message":{"id":"m","model":"x","usage":{"input_tokens":1,"cache_read_input_tokens":20,"output_tokens":0}}}`,
			Figures{ID: "m", Model: "x", Input: new(21.0), Context: new(21.0), Output: new(0.0)},
		},
		{"claude", `{"type":"assistant","message":{"model":"<synthetic>","usage":{"input_tokens":0}}}`, Figures{}},
		{"claude", `{"type":"user","toolUseResult":{"type":"assistant","message":{"usage":{"input_tokens":5}}}}`, Figures{}},
		{"claude", `{"cost":{"total_cost_usd":0.5},"context_window":{"used_percentage":null}}`, Figures{Cost: new(0.5)}},
		{"claude", `{"cost":{"total_cost_usd":"0.5"},"context_window":{"used_percentage":-1}}`, Figures{}},
		{"claude", `{"type":"assistant"`, Figures{}},
		{"codex", `{"type":"event_msg","payload":{"type":"token_count","info":null}}`, Figures{Totals: true}},
		{"gemini", `{"type":"assistant","cost":{"total_cost_usd":1}}`, Figures{}},
	} {
		got, ok := builtInSpec(t, c.provider).FiguresIn([]byte(c.record))
		if !reflect.DeepEqual(got, c.want) || ok != (c.want != Figures{}) {
			t.Errorf("%s: got %+v, %t", c.record, got, ok)
		}
	}
}

func TestAUsersStatusLineRunsAsBefore(t *testing.T) {
	args := builtInSpec(t, "claude").StatusLineArgs([]byte(`{"statusLine":{"type":"command","padding":2,"command":"printf 'it'\\''s '; cat # 注"}}`))
	var settings struct {
		StatusLine struct {
			Command string
			Padding int
		}
	}
	if err := json.Unmarshal([]byte(args[1]), &settings); err != nil {
		t.Fatal(err)
	}
	ours := filepath.Join(t.TempDir(), "ctl")
	if err := os.WriteFile(ours, []byte("#!/bin/sh\necho noise; cat >\"$0.input\""), 0o700); err != nil {
		t.Fatal(err)
	}
	const input = `{"cwd":"a\\n $(x) %s"}` + "\n"
	cmd := exec.Command("sh", "-c", settings.StatusLine.Command+"; wait")
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "MYTTY_CTL_BIN=" + ours, "MYTTY_SURFACE_ID=p"}
	cmd.Stdin = strings.NewReader(input)
	shown, err := cmd.CombinedOutput()
	reported, _ := os.ReadFile(ours + ".input")
	if string(shown) != "it's "+input || string(reported) != input || settings.StatusLine.Padding != 2 || err != nil {
		t.Errorf("%s shows %q and reports %q: %v", args, shown, reported, err)
	}
}

func TestSettingsInDoubtGetNoStatusLine(t *testing.T) {
	for settings, gets := range map[string]bool{
		"": true, "\r\n": true, `{"model":"x"}`: true,
		`{"statusLine":{"type":"other"}}`: false, `{"statusLine":"text"}`: false, `{"statusLine":null}`: false, `{ // mine`: false,
	} {
		if args := builtInSpec(t, "claude").StatusLineArgs([]byte(settings)); (args != nil) != gets {
			t.Errorf("%q: got %q", settings, args)
		}
	}
}
