package agentstate

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

func TestMain(m *testing.M) {
	// The command line may still choose another seed.
	if err := flag.Set("rapid.seed", "7501"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func outcomes(changes []Change) (states []ctl.State) {
	for _, c := range changes {
		if c.State.Completed() {
			states = append(states, c.State)
		}
	}
	return states
}

func recording(t *testing.T, name string) []byte {
	dir := os.Getenv("MYTTY_TEST_DATA")
	if dir == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "recordings", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Each recording has a plain turn, two approved commands, a denied one, an interrupt, an API error and a long answer.
func TestRecordings(t *testing.T) {
	want := []ctl.State{ctl.Succeeded, ctl.Succeeded, ctl.Succeeded, ctl.Disconnected, ctl.Disconnected, ctl.Failed, ctl.Succeeded}
	for _, spec := range agentspec.Load(fstest.MapFS{}).Specs {
		if isRecorded := spec.Name == "claude" || spec.Name == "codex"; !isRecorded {
			continue
		}
		t.Run(spec.Name, func(t *testing.T) {
			var turns [][]agentspec.Report
			for line := range bytes.Lines(recording(t, spec.Name+"-hooks.jsonl")) {
				if r, _ := spec.ParseHook(line); r.Moment == agentspec.Prompt {
					turns = append(turns, []agentspec.Report{r})
				} else if n := len(turns); n > 0 && r.Moment != "" {
					turns[n-1] = append(turns[n-1], r)
				}
			}
			term := vt.New(100, 30, 0)
			_, _ = term.Write(recording(t, spec.Name+".raw"))
			events := term.TakeEvents()
			for _, withHooks := range []bool{false, true} {
				tracker := New()
				var changes []Change
				for _, e := range events {
					if e.Kind != vt.StatusReport {
						continue
					}
					run := tracker.Run
					if changes = append(changes, tracker.Status(e.Status)...); withHooks && tracker.Run != run {
						for _, r := range turns[run] {
							if r.Moment != agentspec.Ended {
								changes = append(changes, tracker.Hook(r)...)
							}
						}
					}
				}
				if got := outcomes(changes); !slices.Equal(got, want) || tracker.Request != 3 {
					t.Errorf("with hooks %t: %v and %d requests", withHooks, got, tracker.Request)
				}
				if lines := strings.Count(tracker.Answer(), "long line"); withHooks && (lines != 60 || tracker.Session == "") {
					t.Errorf("the last answer has %d lines, in session %q", lines, tracker.Session)
				}
			}
		})
	}
}

// Status reports keep their order and may repeat. A turn's hooks come in any
// order, any number of times, anywhere among them, and again during later turns.
func TestDuplicatesAndReorderingChangeNoOutcome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tracker := New()
		play(tracker, "idle")
		var old []string
		for turn := range rapid.IntRange(1, 8).Draw(t, "turns") {
			hook := func(moment, text string) string { return fmt.Sprintf("@%s:%d:%s", moment, turn, text) }
			statuses, hooks := []string{"working"}, []string{hook("prompt", "")}
			if rapid.Bool().Draw(t, "asks") {
				statuses, hooks = append(statuses, "blocked:permission", "working"), append(hooks, hook("approval", "rm"), hook("resumed", "rm"))
			}
			end, answer := rapid.SampledFrom([]string{"done", "error", "idle"}).Draw(t, "end"), ""
			if statuses = append(statuses, end); end == "done" {
				answer = fmt.Sprint("answer", turn)
				hooks = append(hooks, hook("done", answer))
			}
			var steps []string
			for _, status := range statuses {
				steps = append(steps, slices.Repeat([]string{status}, rapid.IntRange(1, 2).Draw(t, "repeats"))...)
			}
			for _, h := range hooks {
				for range rapid.IntRange(1, 2).Draw(t, "copies") {
					steps = slices.Insert(steps, rapid.IntRange(0, len(steps)).Draw(t, "at"), h)
				}
			}
			// With none of its own hooks before its end, nothing could tell a run from the last.
			if len(old) > 0 && slices.IndexFunc(steps, func(s string) bool { return s[0] == '@' }) < slices.Index(steps, end) {
				steps = slices.Insert(steps, rapid.IntRange(0, len(steps)).Draw(t, "at"), rapid.SampledFrom(old).Draw(t, "late"))
			}
			old = append(old, hooks...)

			var changes []Change
			for _, step := range steps {
				changes = append(changes, play(tracker, step)...)
			}
			want := map[string]ctl.State{"done": ctl.Succeeded, "error": ctl.Failed, "idle": ctl.Disconnected}[end]
			if got := outcomes(changes); !slices.Equal(got, []ctl.State{want}) || tracker.State != want || tracker.Run != turn+1 || tracker.Answer() != answer {
				t.Fatalf("%q gave %v, run %d, answer %q", steps, got, tracker.Run, tracker.Answer())
			}
		}
	})
}
