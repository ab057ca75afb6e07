//go:build agents

package agents

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

func TestSpawnWaitAndReadFromAShellPane(t *testing.T) {
	w := newWorld(t)
	output := strings.TrimSpace(w.Shell(`
cursor=$(mytty-ctl events | jq -r .latestSequence)
job=$(mytty-ctl agent spawn --provider claude --task 'Say hello' | jq -r .job.jobID.rawValue)
mytty-ctl agent wait "$job" --until completed
mytty-ctl agent result "$job" | jq -r .content.text
mytty-ctl events --after "$cursor" --timeout 60`))
	lines := strings.Split(output, "\n")
	job := teams.Decode[ctl.AgentWaitResult](w.Lead, lines[0]).Job
	events := teams.Decode[ctl.Events](w.Lead, lines[len(lines)-1]).Records
	if job.State != ctl.Succeeded || !strings.Contains(output, "● done") || len(events) < 2 {
		t.Fatalf("the script printed:\n%s", output)
	}
	last := events[len(events)-1]
	if last.Kind != "succeeded" || last.Provider != "claude-code" || last.Synthesized || last.JobID != string(job.JobID) || teams.Text(last.RunID) != string(job.RunID) {
		t.Errorf("the last event is %+v", last)
	}
	if panes := rig.Reply[ctl.List](w.Rig, "list").Panes; len(panes) != 2 || panes[0].TabID != panes[1].TabID {
		t.Errorf("the worker is not beside its caller: %+v", panes)
	}
}

// manual holds the shell examples of Mytty's own manual, which is not part of the repository.
type manual struct{ inline, spawn, collect, eventLoop, attention, app string }

func readManual(t *testing.T) manual {
	dir := os.Getenv("MYTTY_TEST_DATA")
	if dir == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(dir, "background", "mytty-ctl.ja.txt"))
	rig.Must(t, err)
	startsScript := regexp.MustCompile(`^(\w+=\$\(mytty-ctl|mytty-ctl agent) `)
	scripts := slices.DeleteFunc(strings.Split(string(text), "\n\n"), func(p string) bool { return !startsScript.MatchString(p) })
	inline := regexp.MustCompile(`"\$MYTTY_CTL_BIN" [ -~]+`).Find(text)
	if len(scripts) != 5 || inline == nil {
		t.Fatalf("found %d examples and %q in the manual", len(scripts), inline)
	}
	return manual{string(inline), scripts[0], scripts[1], scripts[2], scripts[3], scripts[4]}
}

func TestManualWorktreeWorkersAndEventLoop(t *testing.T) {
	m, w := readManual(t), newWorld(t)
	// The loop takes its own cursor, so the workers start once it has seen some event.
	loop := w.Open("--", "bash", "-xc", m.eventLoop)
	w.Wait(loop, "--text", "events --after")
	output := w.Shell(m.spawn + "\n" + m.collect + "\n" + `echo "$findings_a"; echo "$findings_b"`)
	if strings.Count(output, `"state":"succeeded"`) != 2 || strings.Count(output, "● done") != 2 {
		t.Fatalf("the script printed:\n%s", output)
	}
	for _, job := range w.Jobs() {
		label := teams.Text(job.Label)
		if dir := w.Pane(string(job.PaneID)).WorkingDirectory; dir != w.Dir+"-worktrees/"+label || w.Git(dir, "branch", "--show-current") != label {
			t.Errorf("%s works in %s", label, dir)
		}
		w.Wait(loop, "--text", `^\{"sequence":\d+,"paneID":"`+string(job.PaneID)+`".*"kind":"succeeded"`)
	}
}

func TestManualAttention(t *testing.T) {
	m := readManual(t)
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.letCodexAsk()
		job := w.Spawn(provider, needsApproval("approved"), "--access", "workspace-write")
		output := w.Shell("job_impl=" + job + "\n" + m.attention + "\n" + `echo "$result" | jq -r .content.text`)
		if !regexp.MustCompile(`(?s)"waiting-approval".*"succeeded".*1\. Yes`).MatchString(output) || !w.exists("approved") {
			t.Errorf("the script printed:\n%s", output)
		}
	})
}

func TestManualInlineSpawnAndAppUnderTest(t *testing.T) {
	m, w := readManual(t), newWorld(t)
	w.Answers(string(teams.Decode[ctl.SpawnReply](w.Lead, w.Shell(m.inline)).Job.JobID), "done")

	app := regexp.MustCompile(`'<[^>]+>'`).ReplaceAllLiteralString(m.app, `'cat -n'`)
	app = regexp.MustCompile(`"<[^>]+>"`).ReplaceAllLiteralString(app, `"hello"`)
	if output := w.Shell(app); !strings.Contains(output, "hello") || strings.Count(output, `"ok"`) != 2 {
		t.Errorf("the script printed:\n%s", output)
	}
}
