package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A shellPane is the pane "sh".
type shellPane struct {
	*rig.Rig
	flags []string // for every run
}

func openShell(r *rig.Rig, argv ...string) shellPane {
	r.T.Helper()
	argv[0] = rig.Need(r.T, argv[0])
	// Without these, fish spends its first start on completions from the manuals.
	rig.Must(r.T, os.MkdirAll(r.Home+"/.local/share/fish/generated_completions", 0o700))
	r.Open(append([]string{"--name", "sh", "--size", "80x24", "--"}, argv...)...)
	return shellPane{Rig: r}
}

func inEachShell(t *testing.T, test func(t *testing.T, s shellPane, name string)) {
	t.Parallel()
	for _, name := range []string{"bash", "zsh", "fish", "sh"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, openShell(rig.New(t), name), name)
		})
	}
}

func (s shellPane) run(args ...string) ctl.RunResult {
	s.T.Helper()
	return rig.Reply[ctl.RunResult](s.Rig, append(append([]string{"run", "sh", "--timeout", "100"}, s.flags...), args...)...)
}

// gives runs a command that must end with this output and code.
func (s shellPane) gives(output string, code int, args ...string) ctl.RunResult {
	s.T.Helper()
	result := s.run(args...)
	if result.Activity != ctl.ActivityPrompt || result.TimedOut || result.ExitCode == nil || *result.ExitCode != code || result.Output != output {
		s.T.Fatalf("run %.300q: want %.300q and %d, got %.600s on this screen:\n%s", args, output, code, summary(result), s.Read("sh"))
	}
	return result
}

// asks runs a command that must stop with an activity, and output that matches.
func (s shellPane) asks(activity ctl.Activity, pattern string, args ...string) {
	s.T.Helper()
	result := s.run(args...)
	if result.Activity != activity || result.TimedOut || result.ExitCode != nil || check.Matches(result.Output, pattern) != nil {
		s.T.Fatalf("run %q: want %s and `%s`, got %s on this screen:\n%s", args, activity, pattern, summary(result), s.Read("sh"))
	}
}

func (s shellPane) commands(flags ...string) []ctl.Command {
	s.T.Helper()
	return rig.Reply[ctl.Commands](s.Rig, append([]string{"commands", "sh"}, flags...)...).Commands
}

// basics is what must hold in any shell, however it is set up.
func (s shellPane) basics() {
	s.T.Helper()
	s.gives("hi", 0, "echo hi")
	s.gives("no newline", 0, "printf 'no newline'")
	s.gives("", 0, "true")
	s.gives("out\nerr", 7, "sh -c 'echo out; echo err >&2; exit 7'")
	s.gives("日本語\t中文\n\n  indented\n", 0, `printf '日本語\t中文\n\n  indented\n\n'`)
	s.gives("1\n2", 0, "echo 1\r\necho 2\r\n")
	s.gives("a!b", 0, `echo "a!b" # neither history nor text`)
	long := strings.Repeat("長い行", 700)
	s.gives(long, 0, "echo "+long)
	check.Match(s.T, s.Fails(ctl.InvalidRequest, append([]string{"run", "sh", `echo "open`}, s.flags...)...), "not whole")
	check.Equal(s.T, s.gives("", 0, "cd /usr").WorkingDirectory, "/usr")
	s.gives("/usr", 0, "pwd")
}

func TestRunGivesOutputAndStatus(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, name string) {
		s.basics()
		s.gives("", 0, "export KEPT=yes")
		s.gives("yes", 0, "echo $KEPT")
		s.gives("100%", 0, `printf '\033[31m 10%%\r\033[32m100%%\033[m\n'`)
		s.gives("1b", 0, "printf %s '\x1b' | od -An -tx1 | tr -d ' '")
		s.gives("", 1, "false")
		s.gives("", 0, "# only a comment")
		s.Fails(ctl.InvalidRequest, "run", "sh", "touch "+s.Dir+"/ran\necho 'open")
		s.Fails(ctl.InvalidRequest, "run", "sh", `echo a \`)
		check.Equal(t, rig.Exists(s.Dir+"/ran"), false)
		if name != "fish" {
			s.gives("a\tb\n\tタブ", 0, "cat <<EOF\na\tb\n\tタブ\nEOF")
			check.Equal(t, *s.run(". ./absent").ExitCode != 0, true)
		}
		s.gives("", 0, "stty -echo")
		s.gives("unechoed", 0, "echo unechoed")
		ended := s.run("exit 3")
		check.Equal(t, []any{ended.Activity, *ended.ExitCode}, []any{ctl.ActivityExited, 3})
	})
}

func TestRunHoldsWithAUsersOwnSetUp(t *testing.T) {
	t.Parallel()
	const ownMarks = `printf '\033]133;D;99\a\033]133;A\a'`
	for name, c := range map[string]struct {
		argv     []string
		file, rc string
	}{
		"bash with two lines and a hook": {[]string{"bash"}, ".bashrc", `PROMPT_COMMAND='LAST=$?; echo noise; PS1="top\n$LAST> "'; set -u`},
		"bash in vi mode":                {[]string{"bash"}, ".bashrc", `set -o vi; bind 'set show-mode-in-prompt on'`},
		"bash with marks of its own":     {[]string{"bash"}, ".bashrc", `own() { ` + ownMarks + `; }; PROMPT_COMMAND=own; PS0='\e]133;C\a'; PS1='$ \[\e]133;B\a\]'`},
		"bash that takes no pastes":      {[]string{"bash"}, ".bashrc", `bind 'set enable-bracketed-paste off'`},
		"bash that starts slowly":        {[]string{"bash"}, ".bashrc", `echo loading; sleep 1`},
		"bash login":                     {[]string{"bash", "-l"}, ".bash_profile", `shopt -q login_shell && [[ $SHELLOPTS != *posix* && $HISTFILE == *.bash_history ]] || exit`},
		"zsh with two lines and a right": {[]string{"zsh"}, ".zshrc", "precmd() { echo noise; PROMPT=$'top\\n%?> '; RPROMPT='[right]' }; preexec() { echo more }; precmd_functions=(); setopt nounset"},
		"zsh in vi mode":                 {[]string{"zsh"}, ".zshrc", `bindkey -v; unsetopt prompt_sp`},
		"zsh with marks of its own":      {[]string{"zsh"}, ".zshrc", `own() { ` + ownMarks + ` }; precmd_functions+=(own); preexec() { printf '\033]133;C\a' }`},
		"zsh login":                      {[]string{"zsh", "-l"}, ".zprofile", `[[ -z $ZDOTDIR ]] || exit`},
		"fish with a right, in vi mode": {[]string{"fish", "-l"}, ".config/fish/config.fish",
			"fish_vi_key_bindings; function fish_prompt; set s $status; echo top; echo \"$s> \"; end; function fish_right_prompt; echo right; end"},
		"starship in bash": {[]string{"bash"}, ".bashrc", `eval "$(starship init bash)"`},
		"starship in zsh":  {[]string{"zsh"}, ".zshrc", `eval "$(starship init zsh)"`},
		"starship in fish": {[]string{"fish"}, ".config/fish/config.fish", `starship init fish | source`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(name, "starship") {
				rig.Need(t, "starship")
			}
			r := rig.New(t)
			rc := c.rc + "\nexport READ=it\n"
			r.Write(r.Home+"/"+c.file, rc)
			s := openShell(r, c.argv...)
			s.gives("it", 0, "echo $READ")
			s.basics()
			if strings.Contains(name, "vi mode") {
				r.Ctl("send-key", "sh", "escape")
			}
			s.gives("", 1, "false")
			if strings.Contains(name, "two lines") || strings.Contains(name, "a right") {
				r.Wait("sh", "--text", `top\n1>`) // the user's prompt still has the status
			}
			r.Ctl("send", "sh", "echo 'by hand'", "--enter")
			r.Wait("sh", "--until", "prompt")
			check.Equal(t, s.commands("--last", "1")[0].Command, "echo 'by hand'")
			check.Equal(t, r.Run("cat", r.Home+"/"+c.file).Stdout, rc)
		})
	}
}

func TestRunOutlastsChangesToThePrompt(t *testing.T) {
	t.Parallel()
	s := openShell(rig.New(t), "bash")
	for _, change := range []string{`PS1='new> '`, `PROMPT_COMMAND='echo noise'`, `PROMPT_COMMAND="echo more; $PROMPT_COMMAND"`, ". ~/.bashrc", "set -e", "set +e"} {
		check.Equal(t, *s.run(change).ExitCode, 0)
		s.gives("still", 4, "echo still; (exit 4) && :")
	}
	s.run("set -x")
	s.gives("+ true", 0, "true")
}

func TestOutputForgesNoMark(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, _ string) {
		s.gives("first", 5, "sh -c 'echo first; exit 5'")
		s.Run("sh", "-c", "mytty-ctl stream sh > recording & until grep -aq 'D;5' recording; do sleep 0.01; done; kill $!")
		result := s.run(`cat recording; printf '\033]133;D;9\a\033]133;A\a'; sleep 0.1; echo; echo last`)
		check.Equal(t, *result.ExitCode, 0)
		check.Match(t, result.Output, `first(?s).*\nlast\z`)
		check.Equal(t, len(s.commands()), 2)
	})
}

func TestRunCutsLongOutputAtLineEnds(t *testing.T) {
	t.Parallel()
	s := openShell(rig.New(t), "bash")
	const lines, width = 1_000_000, 100 // six times what the log holds
	result := s.run(fmt.Sprintf("echo first; yes %0*d | head -n %d; echo last", width-1, 1, lines), "--max-bytes", "1000")
	check.Match(t, result.Output, `\Afirst\n(0{98}1\n)+\[\.\.\. \d+ bytes left out \.\.\.\]\n(0{98}1\n)+last\z`)
	check.Equal(t, len(result.Output) <= 1000, true)
	kept := len(result.Output) - len(fmt.Sprintf("[... %d bytes left out ...]\n", result.OmittedBytes))
	check.Equal(t, kept+int(result.OmittedBytes), len("first\nlast")+lines*width)

	short := s.run("seq 20000")
	shown := s.commands("--show", fmt.Sprint(short.CommandID))[0]
	check.Equal(t, *shown.Output+"\n", s.Run("seq", "20000").Stdout)
	check.Equal(t, []bool{short.OmittedBytes > 0, shown.OmittedBytes > 0}, []bool{true, false})
}

func TestRunWaitsOnAndGivesOnlyWhatIsNew(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, _ string) {
		rig.Must(t, syscall.Mkfifo(s.Dir+"/go", 0o600))
		s.Fails(ctl.InputNotDelivered, "run", "sh", "--continue")
		first := s.run("sh -c 'echo early; cat go; exit 2'", "--timeout-seconds", "0")
		s.Wait("sh", "--text", "^early$")
		second := s.run("--continue", "--timeout", "0.2")
		check.Equal(t, []any{first.Output + second.Output, second.Activity, second.TimedOut, second.CommandID}, []any{"early", ctl.ActivityRunning, true, first.CommandID})
		check.Equal(t, listPanes(s.Rig)[0].Activity, ctl.ActivityRunning)
		check.Match(t, s.Fails(ctl.PaneBusy, "run", "sh", "echo next"), "--continue")
		check.Equal(t, s.Run("mytty-ctl", "run", "sh", "--continue", "--plain", "--timeout", "0"), rig.Result{Code: 124})
		rig.Must(t, os.WriteFile(s.Dir+"/go", []byte("late\n"), 0o600))
		s.Wait("sh", "--until", "prompt")
		s.Fails(ctl.InputNotDelivered, "run", "sh", "--input", "echo a password")
		s.gives("late", 2, "--continue")
		s.gives("", 2, "--continue")

		s.asks(ctl.ActivityInput, "", "cat")
		s.Ctl("send-key", "sh", "ctrl+c")
		s.Wait("sh", "--until", "prompt")
		check.Equal(t, s.run("--continue").Activity, ctl.ActivityPrompt)
		check.Equal(t, s.Run("mytty-ctl", "run", "sh", "--plain", "sh -c 'echo a; exit 9'"), rig.Result{Stdout: "a\n", Code: 9})
		check.Equal(t, s.Run("mytty-ctl", "run", "sh", "--plain", "cat"), rig.Result{Code: 125})
	})
}

func TestRunLeavesUnsentTextAlone(t *testing.T) {
	inEachShell(t, func(t *testing.T, s shellPane, _ string) {
		s.gives("", 0, "true")
		term := attachTUI(s.Rig, 100, 30)
		term.Type("echo 書きかけ")
		term.Expect("echo 書きかけ")
		s.Fails(ctl.HumanTyping, "run", "sh", "echo mine")
		term.Type("\x15")
		term.ExpectGone("書きかけ")
		s.gives("mine", 0, "echo mine")
		s.Ctl("send", "sh", "echo half")
		s.Fails(ctl.PaneBusy, "run", "sh", "echo mine")
		s.Ctl("send-key", "sh", "enter")
		s.Wait("sh", "--until", "prompt")
		s.gives("mine", 0, "echo mine")
	})
}

func TestRunLeavesAPersonsSecondLineAlone(t *testing.T) {
	t.Parallel()
	s := openShell(rig.New(t), "bash")
	term := attachTUI(s.Rig, 100, 30)
	term.Type("echo 'open\r")
	term.Expect("┃>")
	s.Fails(ctl.HumanTyping, "run", "sh", "true")
}

func TestRunWorksBesideAJobThatNeverPauses(t *testing.T) {
	t.Parallel()
	s := openShell(rig.New(t), "bash")
	s.run("while :; do echo log; sleep 0.01; done &")
	s.Ctl("send-key", "sh", "enter")
	s.Wait("sh", "--until", "prompt")
	check.Equal(t, s.run("(exit 3)").ExitCode, new(3))
}

func TestRunOpensOneShellForAll(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Fails(ctl.ServerNotRunning, "run", "sh", "true")
	var waits []func() rig.Result
	for i := range 4 {
		waits = append(waits, r.Background("mytty-ctl", "run", "sh", "--open", "--plain", fmt.Sprint("echo ", i)))
	}
	succeeded := 0
	for i, wait := range waits {
		if result := wait(); result.Code == 0 {
			check.Equal(t, result.Stdout, fmt.Sprintln(i))
			succeeded++
		} else {
			check.Match(t, result.Stderr, "pane-busy")
		}
	}
	s := shellPane{Rig: r}
	check.Equal(t, []int{len(listPanes(r)), len(s.commands()), min(succeeded, 1)}, []int{1, succeeded, 1})
	for _, wrong := range [][]string{{}, {" "}, {"ls", "--continue"}, {"--open", "--continue"}, {"ls", "--max-bytes", "0"}, {"--input", "a", "--input-stdin"}, {"echo \x93\xfa"}} {
		r.Fails(ctl.InvalidRequest, append([]string{"run", "sh"}, wrong...)...)
	}
	r.Fails(ctl.InvalidRequest, "commands", "sh", "--show", "99")
	check.Equal(t, s.run("exit 6").Activity, ctl.ActivityExited)
}

func TestCommandsListsAPersonsToo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	s := openShell(r, "bash")
	cursor := eventCursor(r)
	s.gives("", 0, "cd /usr")
	r.Ctl("send", "sh", "ehco\x7f\x7f\x7fcho '日本\r語'; false", "--enter")
	check.Equal(t, r.Wait("sh", "--until", "prompt").ExitCode, new(1))
	r.Ctl("send-key", "sh", "enter")
	all := s.commands()
	check.Equal(t, len(all), 2)
	check.Equal(t, []any{all[0].WorkingDirectory, all[1].WorkingDirectory, all[1].Command, *all[1].ExitCode}, []any{r.Dir, "/usr", "echo '日本\n語'; false", 1})
	check.Equal(t, *s.commands("--show", "2")[0].Output, "日本\n語")
	check.Eventually(t, func() error {
		return check.Matches(r.Ctl("events", "--after", cursor, "--all"), `"command-finished".*"cd /usr","commandID":1,"exitCode":0.*"commandID":2,"exitCode":1`)
	})
}

func TestShellIntegrationCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/config.toml", "shell_integration = false\n")
	s := openShell(r, "bash")
	s.gives("[]", 0, `echo "[$PS0$PROMPT_COMMAND]"`)
	s.basics()
	check.Equal(t, rig.Exists(r.Home+"/.local/share/mytty/shell"), false)
}

func TestSentinelWorksThroughSSH(t *testing.T) {
	near, far, _ := twoMachines(t)
	s := openShell(near, "bash")
	for _, remote := range []string{"bash", "zsh -f", "sh"} {
		s.flags = nil
		s.asks(ctl.ActivityInput, "", "ssh -o RemoteCommand=none far 'TERM=xterm exec "+remote+" -i'", "--timeout", "30")
		near.Fails(ctl.PaneBusy, "run", "sh", "true")
		s.flags = []string{"--sentinel"}
		s.gives(far.Home, 0, "pwd")
		s.basics()
		s.gives("a\tb\nslow", 0, "cat <<EOF\na\tb\nEOF\nsleep 0.3; echo slow")
		s.run("echo started; sleep 600", "--timeout", "0")
		near.Wait("sh", "--text", "^started$")
		near.Fails(ctl.PaneBusy, "run", "sh", "--sentinel", "true")
		near.Ctl("send-key", "sh", "ctrl+c")
		check.Equal(t, s.run("--continue").Activity, ctl.ActivityPrompt)
		check.Equal(t, s.run("exit 4").ExitCode, new(4))
	}
	s.gives(near.Dir, 0, "pwd")
}

func TestRunOutlivesTheServer(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		s := openShell(r, "bash")
		rig.Must(t, syscall.Mkfifo(r.Dir+"/go", 0o600))
		s.gives("old", 0, "echo old")
		cursor := eventCursor(r)
		wait := r.Background("mytty-ctl", "run", "sh", "--plain", "echo before; echo >> runs; cat go; (exit 3)")
		r.Wait("sh", "--text", "^before$")
		replace()
		rig.Must(t, os.WriteFile(r.Dir+"/go", []byte("after\n"), 0o600))
		check.Equal(t, wait(), rig.Result{Stdout: "before\nafter\n", Code: 3})
		check.Equal(t, string(fileIn(r, "runs")), "\n")
		replace()
		check.Equal(t, *s.commands("--show", "1")[0].Output, "old")
		check.Equal(t, strings.Count(strings.Join(eventsAfter(r, cursor), "\n"), "command-finished echo before"), 1)
		check.Equal(t, s.gives("new", 0, "echo new").CommandID, 3)
	})
}

func TestAnInterruptedSentinelEndsUnderTheNextServer(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		s := openShell(r, "sh")
		s.run("echo started; cat", "--timeout", "0")
		r.Wait("sh", "--text", "^started$")
		r.Ctl("send-key", "sh", "ctrl+c")
		replace()
		r.Wait("sh", "--until", "prompt")
		r.Fails(ctl.InputNotDelivered, "run", "sh", "--input", "a password")
		s.gives("next", 0, "echo next")
	})
}
