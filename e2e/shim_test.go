package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// tmuxHelpers come before a script. With t, a command's output and status are both compared.
const tmuxHelpers = `t() { echo "> $*"; tmux "$@" 2>&1; echo "= $?"; }
await() { until tmux capture-pane -p -t "$1" | grep -q "$2"; do sleep 0.02; done; }
`

// withShim runs a script whose tmux is ours.
func withShim(r *rig.Rig, script string) rig.Result {
	return r.Run("mytty-ctl", "with-tmux", "--", "bash", "-c", tmuxHelpers+script)
}

func withRealTmux(t *testing.T, script string) (output, dir string) {
	r := rig.New(t)
	r.Env = append(r.Env, "LANG=C.UTF-8", "TMUX_TMPDIR="+r.Home)
	r.Write(r.Home+"/.tmux.conf", "set -g default-command bash\n")
	defer r.Run("tmux", "kill-server")
	result := r.Run("bash", "-c", tmuxHelpers+script)
	return result.Stdout + result.Stderr, r.Dir
}

func TestScriptsGiveWhatTheyGiveInTmux(t *testing.T) {
	t.Parallel()
	rig.Need(t, "tmux")
	rig.Need(t, "vim")
	scripts, _ := filepath.Glob("testdata/tmux/*.sh")
	check.Equal(t, len(scripts) > 0, true)
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			script, err := os.ReadFile(path)
			rig.Must(t, err)
			want, dir := withRealTmux(t, string(script))
			r := rig.New(t)
			r.Env = append(r.Env, "LANG=C.UTF-8")
			result := withShim(r, string(script))
			r.Write("tmux", strings.ReplaceAll(want, dir, r.Dir))
			r.Write("ours", result.Stdout+result.Stderr)
			if diff := r.Run("diff", "-U4", "tmux", "ours"); diff.Code != 0 {
				t.Error(diff.Stdout, diff.Stderr)
			}
		})
	}
}

func TestWhatTheShimLacksFailsByName(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("tmux", "new", "-d", "-s", "s", "cat")
	for args, name := range map[string]string{
		"attach -t s": "the command attach", "pipe-pane -t s cat": "the command pipe-pane", "new -s front": "give new-session -d",
		"-C new": "tmux -C", "send -X cancel": "send-keys -X", "display -p #{pane_marked}": "#{pane_marked}", "display -p #(date)": "#()",
		"set -g prefix C-a": "the option prefix", "set -g base-index 1": "base-index 1", "display hello": "without -p",
		"send -t s never ; copy-mode": "the command copy-mode",
	} {
		result := r.Run("mytty-ctl", append([]string{"tmux"}, strings.Fields(args)...)...)
		if result.Code != 1 || result.Stdout != "" || !strings.Contains(result.Stderr, name) {
			t.Errorf("%s: %+v", args, result)
		}
	}
	check.Equal(t, r.Ctl("tmux", "ls", "-F", "#S", ";", "send", "-t", "s", "then"), "s\n")
	check.Equal(t, withShim(r, `await s then; tmux capture-pane -p -t s -E 0`).Stdout, "then\n")
}

// A real tmux may be late with this status, so it is not among the scripts.
func TestTheShimKeepsAFailedPane(t *testing.T) {
	t.Parallel()
	result := withShim(rig.New(t), `tmux new -d -s s 'exit 4' \; set remain-on-exit failed \; neww true
		until [ "$(tmux lsp -s -t s -F '#{pane_dead}')" = 1 ]; do sleep 0.02; done; tmux display -p -t s '#{pane_dead_status}'`)
	check.Equal(t, result, rig.Result{Stdout: "4\n"})
}

func TestAScriptsTidyingSparesOthersWork(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	person := r.Open("--", "cat")
	result := withShim(r, `tmux new -d -s job cat; tmux -L a new -d -s job cat; tmux -S b.sock new -d -s work cat
		tmux -L a ls -F '#S'; tmux -L a kill-server; tmux -L a ls 2>/dev/null || echo none
		tmux ls -F '#S' | xargs; tmux kill-session -a -t job; tmux kill-server; tmux ls -F '#S'; tmux -S b.sock ls -F '#S'`)
	check.Equal(t, result, rig.Result{Stdout: "job\nnone\ndefault job\ndefault\nwork\n"})
	check.Match(t, withShim(r.From(person), `tmux kill-session`).Stderr, "name it with -t")
	check.Equal(t, r.Pane(person).Command, "cat")
}

func TestOnlyTheHostedProgramSeesTheShim(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("probe", "#!/bin/sh\ncase $(command -v tmux) in *.tmux/bin/*) ours=yes;; esac; echo \"shim=$ours TMUX=${TMUX:+set}.\"; cat")
	lead := r.Open("--", "mytty-ctl", "with-tmux", "--", "sh", "-c",
		`tmux select-pane -T helper -t $(tmux splitw -d -P -F '#D' ./probe); mytty-ctl new-tab --name plain -- ./probe; ./probe`)
	r.Wait(lead, "--text", `shim=yes TMUX=set\.`)
	r.Wait("helper", "--text", `shim=yes TMUX=set\.`)
	r.Wait("plain", "--text", `shim= TMUX=\.`)
	helper := rig.Reply[ctl.List](r, "list").Panes[1]
	check.Equal(t, []string{helper.Name, helper.TabID}, []string{"helper", r.Pane(lead).TabID})
}

func TestTheShimGoesOnAcrossServers(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("tmux", "new", "-d", "-s", "gone", "cat", ";", "new", "-d", "-s", "s", "read line; tmux wait-for -S $line; cat", ";", "kill-session", "-t", "gone")
	waiter := r.Background("mytty-ctl", "tmux", "wait-for", "-S", "begun", ";", "wait-for", "done")
	r.Ctl("tmux", "wait-for", "begun")
	r.KillServer()
	r.Ctl("tmux", "send", "-t", "%1", "done", "Enter")
	check.Equal(t, waiter(), rig.Result{})
}

func TestManyCallsOfTheShimAtOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	result := withShim(r, `tmux new -d -s s cat
		for i in $(seq 10); do tmux neww -d -t s -P -F '#D' 'echo $TMUX_PANE >>own; tmux wait -S $TMUX_PANE; cat' >>printed & done; wait
		for id in $(cat printed); do tmux wait $id; done; sort -u printed | wc -l | xargs; diff <(sort own) <(sort printed)`)
	check.Equal(t, result, rig.Result{Stdout: "10\n"})
}
