//go:build release

package release

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// worker is a provider whose script answers at once, or never if its task says so.
const worker = `program = "sh"
launch = { args = ["worker.sh"], model = ["--model={model}"], resume = ["--resume={session}", "{task}"] }
access.review = { args = ["--look"], env = ["LOOK=1"] }
[hooks]
launch_env = ["HOOKED=1"]
events = [{ name = "go", moment = "prompt" }, { name = "stop", moment = "done" }]
fields = { session = "session", answer = "answer" }
`

const workerScript = `hook() { echo "{\"hook_event_name\":\"$1\",\"session\":\"s-1\",\"answer\":\"答え\"}" | "$MYTTY_CTL_BIN" hook worker; }
echo "look=$LOOK $1 $2 $3" | head -n 1
hook go
case "$*" in *unfinished*) ;; *) hook stop ;; esac
exec cat
`

func configPath(r *rig.Rig, name string) string { return filepath.Join(r.Home, ".config/mytty", name) }

// shown is what a release's own client can see of a restored workspace.
func shown(r *rig.Rig, old release) (list ctl.List, jobs, answer string) {
	rig.Must(r.T, json.Unmarshal([]byte(old.do(r, "mytty-ctl", "list")), &list))
	for i := range list.Panes {
		list.Panes[i].PID = 0
		list.Panes[i].Command = "" // a new shell may still be running its start-up files
	}
	var all ctl.Jobs
	rig.Must(r.T, json.Unmarshal([]byte(old.do(r, "mytty-ctl", "agent", "list")), &all))
	for _, job := range all.Jobs {
		jobs += fmt.Sprintln(job.JobID, job.PaneID, job.Provider, *job.Label, job.State, job.RunID, *job.SessionID)
	}
	return list, jobs, rig.Reply[ctl.AgentResult](r, "agent", "result", "done").Result.Text
}

func TestSavedWorkspaceOpensWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		r := rig.New(t)
		r.Write(configPath(r, "agents/worker.toml"), worker)
		r.Write("worker.sh", workerScript)
		for _, line := range []string{
			"new-tab --name 編集 --cwd /usr", "split 編集 right --name pinned --size 50x7", "split 編集 down --name below",
			"new-tab --name parked", "park parked", "focus below",
			"agent spawn --provider worker --label done --task finish", "agent wait done --until completed",
			"agent spawn --provider worker --label cut --task unfinished --access review --model m", "agent wait cut --until running",
		} {
			old.do(r, "mytty-ctl", strings.Fields(line)...)
		}
		r.EndServer(syscall.SIGTERM)
		file, err := os.ReadFile(r.SavedPath())
		rig.Must(t, err)

		old.do(r, "mytty", "server", "start")
		wantList, wantJobs, wantAnswer := shown(r, old)
		check.Equal(t, len(wantList.Panes), 6)
		r.EndServer(syscall.SIGTERM)

		rig.Must(t, os.WriteFile(r.SavedPath(), file, 0o600))
		check.Equal(t, r.Run("mytty", "server", "start"), rig.Result{})
		list, jobs, answer := shown(r, old)
		check.Equal(t, list, wantList)
		check.Equal(t, jobs, wantJobs)
		check.Equal(t, answer, wantAnswer)
		r.Fails(ctl.AlreadyParked, "park", "parked")
		resumed := rig.Reply[ctl.SpawnReply](r, "agent", "resume", "cut").Job
		r.Wait(string(resumed.PaneID), "--text", "look=1 --look --model=m --resume=s-1")
	})
}

// complaints returns the doctor's findings about the config and the providers' files.
func complaints(r *rig.Rig, bin string) []string {
	report := r.Run(filepath.Join(bin, "mytty"), "doctor").Stdout
	check.Match(r.T, report, `config\.toml`)
	return regexp.MustCompile(`(?m)^(warning|problem) .*\.toml.*$`).FindAllString(report, -1)
}

func readFile(t *testing.T, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	rig.Must(t, err)
	return string(text)
}

// examples returns the TOML blocks of one of a release's docs.
func examples(t *testing.T, old release, page string) (blocks []string) {
	for _, rest := range strings.Split(readFile(t, old.tree, "docs", page), "```toml\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		t.Fatalf("%s of %s has no TOML example", page, old.commit)
	}
	return blocks
}

func TestDocumentedConfigsAndProviderFilesAreAccepted(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		r := rig.New(t)
		r.Write(configPath(r, "config.toml"), "no_such_key = 1")
		r.Write(configPath(r, "agents/mine.toml"), "no_such_key = 1")
		check.Equal(t, len(complaints(r, rig.Bin)), 2)

		// The built-in files use nearly every key, and users start from copies of them.
		builtIn, _ := filepath.Glob(filepath.Join(old.tree, "agentspec/providers/*.toml"))
		check.Equal(t, len(builtIn) > 0, true)
		for _, path := range builtIn {
			r.Write(configPath(r, "agents/"+filepath.Base(path)), readFile(t, path))
		}
		r.Write(configPath(r, "agents/mine.toml"), examples(t, old, "providers.md")[0])
		for _, config := range examples(t, old, "config.md") {
			r.Write(configPath(r, "config.toml"), config)
			check.Equal(t, complaints(r, old.bin), nil)
			check.Equal(t, complaints(r, rig.Bin), nil)
		}
	})
}

func TestConfigMeansWhatItMeant(t *testing.T) {
	const config = "\ufeffprefix = 'C-a'\r\nshell = 'sh'\r\nhistory = 7\r\n[keys]\r\nsplit_right = '| v'\r\n"
	forEachRelease(t, func(t *testing.T, old release) {
		for _, bin := range []string{old.bin, rig.Bin} {
			r := rig.New(t)
			r.Write(configPath(r, "config.toml"), config)
			term := ptytest.Start(t, []string{filepath.Join(bin, "mytty")},
				ptytest.Options{Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: 30 * time.Second})
			term.Expect(`^ 0:sh`)
			term.Type("\x01vseq 100\r")
			term.Expect(`│┃100`)
			text := r.Read(rig.Reply[ctl.List](r, "list").Panes[1].PaneID, "--scrollback")
			check.Equal(t, strings.Count(text, "\n") < 21+7, true)
		}
	})
}
