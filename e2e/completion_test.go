package e2e

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// completions returns the values that mytty-ctl offers for the last word.
func completions(r *rig.Rig, words ...string) (values []string) {
	r.T.Helper()
	lines := strings.Split(strings.TrimSpace(r.Ctl(append([]string{"__completeNoDesc"}, words...)...)), "\n")
	return append(values, lines[:len(lines)-1]...)
}

// completingShells find the scripts where an archive puts them. Ctrl-T moves the line into a call of "words".
var completingShells = map[string]struct{ script, rcFile, rc string }{
	"bash": {"bash-completion/completions/%", ".bashrc", `PS1='$ '
. /usr/share/bash-completion/bash_completion
bind '"\C-t": "\C-awords \C-m"'`},
	"zsh": {"zsh/site-functions/_%", ".zshrc", `PS1='$ '
fpath+=(~/.local/share/zsh/site-functions)
autoload -U compinit && compinit -u -D
bindkey -e && bindkey -s '^t' '^awords ^m'`},
	"fish": {"fish/vendor_completions.d/%.fish", ".config/fish/config.fish", `function fish_prompt; echo '$ '; end
set fish_autosuggestion_enabled 0
bind \ct 'commandline -r "words "(commandline); commandline -f execute'`},
}

func TestCompletionInRealShells(t *testing.T) {
	t.Parallel()
	const hostile = `x; touch ran $(touch ran) 'a' "b" \ c:d!`
	for shell, setup := range completingShells {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			program := rig.Need(t, shell)
			if _, err := os.Stat("/usr/share/bash-completion/bash_completion"); shell == "bash" && err != nil && os.Getenv("MYTTY_TEST_ALL") == "" {
				t.Skip(err)
			}
			r, other := rig.New(t), rig.New(t)
			r.Env = append(r.Env, "LANG=C.UTF-8", "OTHER="+other.Socket)
			for _, name := range []string{"mytty", "mytty-ctl"} {
				r.Write(r.Home+"/.local/share/"+strings.Replace(setup.script, "%", name, 1), r.Run(name, "completion", shell).Stdout)
			}
			r.Write(filepath.Join(r.Home, setup.rcFile), setup.rc+"\n")
			// Without this folder, fish starts to read every man page in the background.
			r.Write(r.Home+"/.local/share/fish/generated_completions/none", "")
			r.Write(r.Home+"/bin/words", "#!/bin/sh\nprintf '<%s>' \"$@\"; echo\n")
			r.Write("sub folder/task.md", "")
			r.Write("submit.txt", "")
			r.Env = append(r.Env, "PATH="+r.Home+"/bin:"+rig.Bin+":"+os.Getenv("PATH"))
			for _, name := range []string{"build one", "build two", "日本語 ログ", hostile, "web:8080"} {
				r.Open("--name", name, "--", "cat")
			}
			other.Open("--name", "elsewhere", "--", "cat")
			pane := r.Open("--name", "shell", "--", program)
			r.Wait(pane, "--text", `^\$`)

			for _, c := range [][2]string{
				{"mytty-ctl clo\t日\t", "<close-pane><日本語 ログ>"},
				{"mytty-ctl read bu\tt\t--form\tce\t", "<read><build two><--format><cells>"},
				{"mytty-ctl read 'build o\t", "<read><build one>"},
				{"mytty-ctl read \"build t\t", "<read><build two>"},
				{"mytty-ctl send-key x\tctrl+pageu\tesc\t", "<send-key><" + hostile + "><ctrl+pageup><escape>"},
				{"mytty-ctl send web:\t--ent\t", "<send><web:8080><--enter>"},
				{"mytty-ctl status --pane=日\t", "<status><--pane=日本語 ログ>"},
				{"mytty-ctl send --socket \"$OTHER\" el\t", "<send><--socket><" + other.Socket + "><elsewhere>"},
				{"mytty-ctl new-tab --cwd su\t", "<new-tab><--cwd><sub folder"},
				{"mytty-ctl agent spawn --task-file subm\t", "<agent><spawn><--task-file><submit.txt>"},
				{"mytty-ctl send shell subm\t", "<send><shell><subm>"},
				{"mytty ser\tstat\t", "<server><status>"},
			} {
				r.Ctl("send", pane, c[0]+"\x14")
				r.Wait(pane, "--text", `^<mytty(-ctl)?>`+regexp.QuoteMeta(c[1])+`.*\n\$`)
			}
			r.Ctl("send", pane, "mytty-ctl read build\\ \t\t")
			r.Wait(pane, "--text", `(?s)one.*cat`)
			if _, err := os.Stat(filepath.Join(r.Dir, "ran")); err == nil {
				t.Error("a pane's name was run")
			}
		})
	}
}

func TestCompletionOffersLiveNames(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	named, unnamed := r.Open("--name", "web", "--", "cat"), r.Open("--", "sh", "-c", `printf '\033]2;its title\007up'; cat`)
	dashed := r.Open("--name=--enter", "--", "cat")
	r.Wait(unnamed, "--text", "up")
	for _, line := range []string{
		"read", "split", "send", "send --enter", "status - fix --pane", "agent spawn --anchor",
		"session kill", "session send -t x", "session --default timeout 5 read",
	} {
		check.Equal(t, completions(r, append(strings.Fields(line), "")...), []string{"web", unnamed, dashed})
	}
	check.Equal(t, completions(r, "read", named[:4])[0], named)
	check.Match(t, r.Ctl("__complete", "read", ""), "^"+unnamed+"\tits title$")
	for _, line := range []string{"rename web", "send web", "read web", "list", "new-tab --name", "session exec"} {
		check.Equal(t, completions(r, append(strings.Fields(line), "")...), nil)
	}

	r.Write(r.Home+"/.config/mytty/agents/mine.toml", `program = "true"`+"\naccess.workspace-write.args = []")
	var jobs []string
	for _, label := range []string{"翻訳 one", "twin", "twin"} {
		jobs = append(jobs, string(rig.Reply[ctl.SpawnReply](r, "agent", "spawn", "--provider", "mine", "--task", "x", "--label", label).Job.JobID))
	}
	for _, line := range []string{"agent result", "agent send", "agent wait --any " + jobs[0]} {
		check.Equal(t, completions(r, append(strings.Fields(line), "")...), []string{"翻訳 one", jobs[1], jobs[2]})
	}
}

func TestCompletionOffersOnlyValuesThatWork(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "p", "--", "sh", "-c", "stty raw -echo; echo up; cat >/dev/null")
	r.Wait("p", "--text", "up")
	for _, line := range []string{
		"send-key p", "send-key p a --modifiers", "read p --format", "wait p --timeout-seconds 0 --until",
		"session read p --encoding", "split p",
	} {
		values := completions(r, append(strings.Fields(line), "")...)
		if len(values) < 3 {
			t.Errorf("%s offers only %q", line, values)
		}
		for _, value := range values {
			r.Ctl(append(strings.Fields(line), value)...)
		}
	}
	check.Equal(t, completions(r, "agent", "wait", "--until", ""), []string{"running", "attention", "completed", "settled"})

	r.Write(r.Home+"/.config/mytty/agents/mine.toml", "")
	want := []string{"mine"}
	for _, spec := range agentspec.Load(fstest.MapFS{}).Specs {
		want = append(want, spec.Name)
	}
	slices.Sort(want)
	check.Equal(t, completions(r, "agent", "spawn", "--provider", ""), want)
}

func TestCompletionStartsNothingAndGivesUp(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, line := range []string{"read", "session read", "agent resume"} {
		check.Equal(t, completions(r, append(strings.Fields(line), "")...), nil)
	}
	check.Equal(t, r.Run("mytty", "server", "status").Code, 1)

	deaf, err := net.Listen("unix", filepath.Join(r.Dir, "deaf.sock"))
	rig.Must(t, err)
	t.Cleanup(func() { _ = deaf.Close() })
	r.Write("bin/ssh", "#!/bin/sh\necho \"$SSH_ASKPASS_REQUIRE $*\" >ssh.log\nexec sleep 60\n")
	r.Env = append(r.Env, "PATH="+r.Dir+"/bin:"+os.Getenv("PATH"))
	began := time.Now()
	check.Equal(t, completions(r, "--socket=deaf.sock", "read", ""), nil)
	check.Equal(t, completions(r, "send", "--host", "silent", ""), nil)
	if took := time.Since(began); took > 20*time.Second {
		t.Errorf("giving up took %v", took)
	}
	log, err := os.ReadFile(filepath.Join(r.Dir, "ssh.log"))
	rig.Must(t, err)
	check.Match(t, string(log), `^force -o BatchMode=yes .* -- silent .* sh$`)
}
