package e2e

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// turn runs a session command that must end for the given reason.
func turn(r *rig.Rig, reason string, args ...string) ctl.SessionResult {
	r.T.Helper()
	result := rig.Reply[ctl.SessionResult](r, append([]string{"session", "--default", "timeout", "40"}, args...)...)
	if result.Trigger.Reason != reason || result.Trigger.Matched != (reason == "matched") {
		r.T.Fatalf("session %q ended with %+v, want %s; output %.2000q", args, result.Trigger, reason, result.Output)
	}
	return result
}

func wantOutput(t *testing.T, result ctl.SessionResult, want string) {
	t.Helper()
	if result.Output != want {
		t.Fatalf("output %.2000q, want %.2000q", result.Output, want)
	}
}

func wantInOutput(t *testing.T, result ctl.SessionResult, want string) {
	t.Helper()
	if !strings.Contains(result.Output, want) {
		t.Fatalf("output %.2000q lacks %q", result.Output, want)
	}
}

type sessionLine struct {
	Type, Message, Content string
	Code                   ctl.Code
}

// sessionFails runs a session command that must print one error line and nothing else.
func sessionFails(r *rig.Rig, code ctl.Code, args ...string) string {
	r.T.Helper()
	res := r.Run("mytty-ctl", append([]string{"session"}, args...)...)
	var line sessionLine
	if err := json.Unmarshal([]byte(res.Stdout), &line); err != nil || res.Code != 1 || res.Stderr != "" || line.Type != "error" || line.Code != code {
		r.T.Fatalf("session %q: want an error line with %s, got %+v", args, code, res)
	}
	return line.Message
}

// onBothTransports runs a test on pipes and on a terminal.
func onBothTransports(t *testing.T, test func(t *testing.T, r *rig.Rig, exec execFunc)) {
	t.Parallel()
	for name, transport := range map[string][]string{"pipes": nil, "pty": {"--pty"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			test(t, r, func(reason, command string, flags ...string) ctl.SessionResult {
				t.Helper()
				return turn(r, reason, append(append([]string{"exec", "s", "-c", command}, transport...), flags...)...)
			})
		})
	}
}

// execFunc starts the session "s".
type execFunc func(reason, command string, flags ...string) ctl.SessionResult

func TestSessionPythonAnswersAndNothingElseIsTyped(t *testing.T) {
	t.Parallel()
	rig.Need(t, "python3")
	r := rig.New(t)
	first := turn(r, "matched", "exec", "py", "-c", "python3 -q -i", "-t", ">>> ")
	wantOutput(t, first, ">>> ")
	result := turn(r, "matched", "send", "py", "6*7", "-t", ">>>")
	wantOutput(t, result, "42\n>>> ")
	if p := result.Program; result.SessionID != "py" || result.OutputOffset != 11 || !p.Running || p.Command != "python3 -q -i" || p.ExitCode != nil {
		t.Fatalf("result %+v", result)
	}
	// Nothing echoes on a pipe, so an answer that equals the input counts.
	wantOutput(t, turn(r, "matched", "send", "py", "42", "-t", `^42\n>>> `), "42\n>>> ")
}

func TestSessionRealPrograms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ program, command, prompt, input, answer string }{
		{"python3", "python3 -q -i", `>>> $`, "print('日本' + '語')", "日本語\n"},
		{"node", "node -i", `^> $`, "[6*7].join()", "'42'\n"},
		{"sqlite3", "sqlite3 -interactive", `sqlite> $`, "select 6*7;", "42"},
		{"gdb", "gdb -q -nx", `\(gdb\) $`, "print 6*7", " = 42\n"},
		{"bash", "bash -i", `\$ $`, "echo $((6*7))", "42\n"},
	} {
		t.Run(c.program, func(t *testing.T) {
			rig.Need(t, c.program)
			onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
				exec("matched", c.command, "-t", c.prompt)
				for range 3 {
					result := turn(r, "matched", "send", "s", c.input, "-t", c.prompt)
					if strings.Count(result.Output, c.answer) != 1 || strings.Count(result.Output, c.input) > 1 || strings.ContainsAny(result.Output, "\x1b\r\b") {
						t.Fatalf("output %q, want %q once", result.Output, c.answer)
					}
				}
			})
		})
	}
}

func TestSessionTriggerNeverSeesTheEcho(t *testing.T) {
	t.Parallel()
	for name, start := range map[string][]string{
		"bash":          {"bash", "--pty"},
		"bash-narrow":   {"bash", "--pty", "--size", "12x5"},
		"bash-on-pipes": {"bash -i"},
		"dash":          {"dash", "--pty"},
		"zsh":           {"zsh -f", "--pty"},
		"fish":          {"fish -C 'set fish_greeting'", "--pty"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig.Need(t, strings.Fields(start[0])[0])
			r := rig.New(t)
			turn(r, "matched", append([]string{"exec", "sh", "-t", `[$#%>] $`, "-c"}, start...)...)
			for range 2 {
				began := time.Now()
				turn(r, "matched", "send", "sh", "sleep 2; echo FINI", "-t", "FINI")
				if took := time.Since(began); took < 2*time.Second {
					t.Fatalf("returned after %v, before the command ended", took)
				}
			}
		})
	}
}

func TestSessionTypeAheadIsEchoedTwiceAndSeenNeither(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	turn(r, "matched", "exec", "sh", "--pty", "-c", "bash", "-t", `\$ $`)
	turn(r, "matched", "send", "sh", "echo BUSY; sleep 1", "-t", "BUSY")
	wantInOutput(t, turn(r, "matched", "send", "sh", "sleep 0.5; echo FINI", "-t", "FINI\n"), "$ sleep 0.5; echo FINI\nFINI\n")
}

func TestSessionAnswerMayRepeatTheInput(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ command, want string }{
		"cat":              {`sh -c 'echo ready; cat'`, "hello\nhello\n"},
		"without-echo":     {`sh -c 'stty -echo; echo ready; cat'`, "hello\n"},
		"raw-with-a-label": {`bash -c 'stty -icanon -echo; echo ready; while read l; do echo "got: $l"; done'`, "got: hello\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			turn(r, "matched", "exec", "s", "--pty", "-c", c.command, "-t", "ready\n")
			wantOutput(t, turn(r, "matched", "send", "s", "hello", "-t", "hello\n"), c.want)
		})
	}
}

func TestSessionSeveralLinesWaitForTheLastPrompt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	turn(r, "matched", "exec", "sh", "--pty", "-c", "bash", "-t", `\$ $`)
	wantOutput(t, turn(r, "matched", "send", "sh", `echo one\nsleep 0.5; echo "\u65e5"`, "--json-escaping", "-t", `^\$ `),
		"echo one\none\n$ sleep 0.5; echo \"日\"\n日\n$ ")
}

func TestSessionPasswordPrompt(t *testing.T) {
	t.Parallel()
	rig.Need(t, "python3")
	r := rig.New(t)
	turn(r, "matched", "exec", "pw", "--pty", "-c", `python3 -c "import getpass; print(len(getpass.getpass()))"`, "-t", "Password: ")
	wantOutput(t, turn(r, "ended", "send", "pw", "hunter2"), "\n7\n")
}

func TestSessionOutputIsWhatAPersonWouldSee(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
		long := strings.Repeat("長い行", 200)
		r.Write("show", `printf '10%%\r50%%\r\033[Kdone\n\033[1;31mred\033[m\ta\tb\nabx\bc\n`+long+`\nA\nB\n\033[2AZ\n\n\033[H\033[2J\033[3Jafter'`)
		wantOutput(t, exec("ended", "sh show"), "done\nred\ta\tb\nabc\n"+long+"\nZ\nB\nafter")
		wantInOutput(t, turn(r, "ok", "read", "s", "--full", "--keep-ansi"), "10%\r50%\r\x1b[Kdone\n\x1b[1;31mred")
	})
}

func TestSessionProgressAcrossCalls(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	wantOutput(t, turn(r, "matched", "exec", "s", "-c", `printf 'start\nat 10%%'; read x; printf '\rat 90%%'; read x; printf ', done\n'`, "-t", "10%"), "start\nat 10%")
	wantOutput(t, turn(r, "matched", "send", "s", "", "-t", "90%"), "at 90%")
	wantOutput(t, turn(r, "ended", "send", "s", ""), ", done\n")
}

func TestSessionTriggerSpansReadsWrapsAndColours(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
		r.Write("show", `printf 'xxxxxxxBU\033[3'; sleep 0.1; printf '2mILD \346\210'; sleep 0.1; printf '\220\345\212\237\033[m'; read x
echo BEGIN; seq 30000; echo END; read x`)
		exec("matched", "sh show", "--size", "10x4", "-t", "BUILD 成功")
		turn(r, "matched", "send", "s", "", "-t", `(?s)BEGIN\n1\n.*\nEND$`)
	})
}

func TestSessionLosesAndRepeatsNothing(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig.Rig, exec execFunc) {
		const lines = 200000
		r.Write("count", fmt.Sprintf(`seq %d | sed 's/$/ 語/'`, lines))
		var got, want strings.Builder
		for result := exec("timeout", "sh count", "--timeout", "0"); ; result = turn(r, "ok", "read", "s", "--no-debug") {
			if got.WriteString(result.Output); !result.Program.Running {
				break
			}
		}
		for i := range lines {
			fmt.Fprintf(&want, "%d 語\n", i+1)
		}
		if got.String() != want.String() {
			t.Fatalf("the calls gave %d bytes, which are not the %d printed", got.Len(), want.Len())
		}
		wantOutput(t, turn(r, "ok", "read", "s"), "")
	})
}

func TestSessionOffsetsOutliveTheLog(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const printed = 20_000_000
	turn(r, "timeout", "exec", "s", "-c", fmt.Sprintf("read x; yes %s | head -c %d", strings.Repeat("x", 99), printed), "--timeout", "0")
	r.Ctl("send", "s", "go", "--enter")
	r.Wait("s", "--until", "exit")
	for _, flags := range [][]string{{"--offset", "0"}, nil} {
		result := turn(r, "ok", append([]string{"read", "s"}, flags...)...)
		if kept := int64(len(result.Output)); result.OutputOffset != printed || kept < 16<<20 || kept+result.DroppedBytes != printed || result.DroppedBytes == 0 {
			t.Fatalf("read %v: offset %d, %d kept, %d dropped", flags, result.OutputOffset, kept, result.DroppedBytes)
		}
	}
	if result := turn(r, "ok", "read", "s", "--offset", strconv.Itoa(printed-3)); result.Output != "xx\n" || result.DroppedBytes != 0 {
		t.Fatalf("the last bytes: %+v", result)
	}
}

func TestSessionServerThatLogsForEver(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	// At full speed it could push its first line out of the log before that is read.
	const server = `echo 'ERROR early'; i=0; while :; do i=$((i+1)); echo "request $i"; [ $((i%500)) != 0 ] || sleep 0.05; done`
	turn(r, "matched", "exec", "srv", "-c", server, "-t", "request 5000$")
	turn(r, "timeout", "send", "srv", "ignored", "-t", "never", "--timeout", "0.5", "--idle-timeout", "30")
	wantOutput(t, turn(r, "ok", "read", "srv", "--grep", "ERROR"), "ERROR early")
	wantOutput(t, turn(r, "ok", "read", "srv", "--lines", "1:3"), "request 1\nrequest 2")
	r.Ctl("session", "kill", "srv")
	sessionFails(r, ctl.PaneNotFound, "read", "srv")
}

func TestSessionLookingConsumesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	wantOutput(t, turn(r, "ended", "exec", "s", "-c", "echo a; echo b >&2; echo c", "--full"), "a\nb\nc\n")
	wantOutput(t, turn(r, "ok", "read", "s", "--lines", "2"), "b\nc")
	wantOutput(t, turn(r, "ok", "read", "s", "--offset", "2"), "b\nc\n")
	wantOutput(t, turn(r, "ok", "read", "s", "--offset", "1024"), "")
	wantOutput(t, turn(r, "ok", "read", "s"), "a\nb\nc\n")
	wantOutput(t, turn(r, "ok", "read", "s"), "")
	wantOutput(t, turn(r, "ok", "read", "s", "--full"), "a\nb\nc\n")
}

func TestSessionWaitConditions(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	wantOutput(t, turn(r, "idle_timeout", "exec", "silent", "-c", "cat", "--idle-timeout", "0.1"), "")
	wantOutput(t, turn(r, "idle_timeout", "exec", "late", "-c", "sleep 1; echo up; cat", "--idle-timeout", "0.2", "--idle-after-first-output"), "up\n")
	wantOutput(t, turn(r, "matched", "exec", "line", "-c", "printf ready; sleep 0.5; echo ' now'; cat", "-t", "ready", "--newline"), "ready now\n")
	wantOutput(t, turn(r, "ended", "exec", "gone", "-c", "echo bye", "-t", "never"), "bye\n")
	sessionFails(r, ctl.PaneExited, "send", "gone", "hello")
	wantOutput(t, turn(r, "matched", "send", "silent", "- fix", "--this", "-t", "this\n"), "- fix --this\n")
	r.Ctl("send-key", "silent", "ctrl+d")
	if result := r.Wait("silent", "--until", "exit"); *result.ExitCode != 0 {
		t.Fatalf("cat exited %d at the end of its input", *result.ExitCode)
	}
}

func TestSessionEncodingsApplyBothWays(t *testing.T) {
	t.Parallel()
	for encoding, hex := range map[string]string{
		"utf-8": "e4b8ade69687", "gbk": "d6d0cec4", "gb2312": "d6d0cec4", "GB18030": "d6d0cec4", "big5": "a4a4a4e5", "shift_jis": "928695b6", "euc-jp": "c3e6cab8",
	} {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			turn(r, "timeout", "exec", "s", "--encoding", encoding, "--timeout", "0", "-c", `head -n 1 > in; od -An -tx1 in | tr -d ' '; head -c 1 in; sleep 0.1; tail -c +2 in`)
			wantOutput(t, turn(r, "ended", "send", "s", "中文"), hex+"0a\n中文\n")
			if screen := r.Read("s"); !strings.HasSuffix(screen, "中文") {
				t.Fatalf("the screen shows %q", screen)
			}
		})
	}
	r := rig.New(t)
	turn(r, "matched", "exec", "s", "-c", `printf '\326\320\n'; cat`, "-t", "\n")
	wantOutput(t, turn(r, "ok", "read", "s", "--full", "--encoding", "gbk"), "中\n")
	if message := sessionFails(r, ctl.InputNotDelivered, "send", "s", "a😀", "--encoding", "big5"); !strings.Contains(message, "😀") {
		t.Fatalf("the message does not name the character: %s", message)
	}
}

func TestSessionCrashesNameTheSignal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for i, c := range []struct {
		command, names string
		code           int
	}{{"kill -SEGV $$", "SIGSEGV", 139}, {"sh -c 'kill -ABRT $$'; exit $?", "SIGABRT", 134}, {"exit 3", "status 3", 3}} {
		name := strconv.Itoa(i)
		p := turn(r, "ended", "exec", name, "-c", c.command).Program
		if p.Running || *p.ExitCode != c.code || !strings.Contains(*p.ErrorMessage, c.names) {
			t.Fatalf("%s: exit %d, %q", c.command, *p.ExitCode, *p.ErrorMessage)
		}
		events := rig.Reply[ctl.SessionEvents](r, "session", "events", name, "--last", "1").Events
		if len(events) != 1 || events[0].Type != "process_crash" || *events[0].ExitCode != c.code {
			t.Fatalf("%s: events %+v", c.command, events)
		}
	}
}

func TestSessionEventsFollowDescendants(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	kinds := func(events []ctl.SessionEvent) (s string) {
		for _, e := range events {
			s += e.Type + " "
		}
		return s
	}
	first := turn(r, "matched", "exec", "s", "-c", "sh -c 'echo up; read x'; echo down; read y", "-t", "up\n")
	if got := kinds(first.Debug.PendingEvents); got != "process_spawn process_spawn " || len(first.Debug.Processes) != 2 || len(first.Debug.GUIWindows) != 0 {
		t.Fatalf("debug %+v", first.Debug)
	}
	if second := turn(r, "matched", "send", "s", "x", "-t", "down"); kinds(second.Debug.PendingEvents) != "process_exit " {
		t.Fatalf("debug %+v", second.Debug)
	}
	if last := turn(r, "ended", "send", "s", "y", "--no-debug"); last.Debug != nil || last.Program.ErrorMessage != nil {
		t.Fatalf("result %+v", last)
	}
	const all = "process_spawn process_spawn process_exit process_exit "
	began := first.Debug.PendingEvents[0].Time
	r.Env = append(r.Env, "TZ=UTC")
	for _, c := range []struct{ flag, value, want string }{
		{"--since", began.Format(time.RFC3339), all}, {"--until", began.Add(-time.Second).UTC().Format("2006-01-02 15:04:05"), ""},
		{"--since", "2999-01-01", ""}, {"--until", "23:59", all},
	} {
		if got := kinds(rig.Reply[ctl.SessionEvents](r, "session", "events", "s", c.flag, c.value).Events); got != c.want {
			t.Errorf("%s %s gave %q, want %q", c.flag, c.value, got, c.want)
		}
	}
}

func TestSessionStart(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("sub/marker", "")
	wantOutput(t, turn(r, "ended", "exec", "a", "--cwd", "sub", "--env", "K=v", "-c", "ls; echo $K $PYTHONUNBUFFERED; test -t 0 || echo pipe"), "marker\nv 1\npipe\n")
	wantOutput(t, turn(r, "ended", "exec", "b", "--shell", "sh", "--env", "PYTHONUNBUFFERED=", "-c", `echo "$0[$PYTHONUNBUFFERED]"`), "sh[]\n")
	wantOutput(t, turn(r, "ended", "exec", "c", "--pty", "--size", "33x7", "-c", "stty size"), "7 33\n")
	wantOutput(t, turn(r, "ended", "exec", "d", "--pty", "-c", `echo 'a | b' "$HOME" c\;`), "a | b $HOME c;\n")
	sessionFails(r, ctl.InvalidRequest, "exec", "e", "--pty", "-c", "echo a | cat")
	wantOutput(t, turn(r, "ended", "exec", "e", "--pty", "--force-pty-mode", "-c", "echo a | cat"), "a | cat\n")
	sessionFails(r, ctl.NameTaken, "exec", "a", "-c", "true")
	sessionFails(r, ctl.SpawnFailed, "exec", "f", "--pty", "-c", "no-such-program")
	sessionFails(r, ctl.InvalidPattern, "exec", "f", "-c", "true", "-t", "(")
	sessionFails(r, ctl.InvalidCwd, "exec", "f", "-c", "true", "--cwd", "nowhere")
	sessionFails(r, ctl.InvalidRequest, "exec", "f", "-c", "true", "--encoding", "ebcdic")
	sessionFails(r, ctl.InvalidRequest, "exec", "f", "--bogus")
	sessionFails(r, ctl.InvalidRequest, "bogus")
	if list := rig.Reply[ctl.Sessions](r, "session", "list").Sessions; len(list) != 5 || list[0].SessionID != "a" || list[0].Running {
		t.Fatalf("sessions %+v", list)
	}
}

func TestSessionCommandsTakeAnyPane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--size", "30x5")
	r.Wait(pane, "--text", `\$ $`)
	wantOutput(t, turn(r, "matched", "send", pane, "echo $((6*7))", "-t", `\$ $`), "$ echo $((6*7))\n42\n$ ")
	r.Ctl("resize", pane, "50x10")
	wantOutput(t, turn(r, "matched", "send", pane, "echo again", "-t", `\$ $`), "echo again\nagain\n$ ")
}

func TestSessionStopSparesOtherPanes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	sessionFails(r, ctl.ServerNotRunning, "list")
	if line := rig.Reply[sessionLine](r, "session", "start"); line.Type != "info" {
		t.Fatalf("start printed %+v", line)
	}
	pane := r.Open()
	turn(r, "timeout", "exec", "s", "-c", "cat", "--timeout", "0")
	if stopped := rig.Reply[ctl.SessionsStopped](r, "session", "stop"); stopped != (ctl.SessionsStopped{Sessions: 1}) {
		t.Fatalf("stop said %+v", stopped)
	}
	r.Ctl("close-pane", pane)
	if stopped := rig.Reply[ctl.SessionsStopped](r, "session", "stop"); !stopped.ServerStopped {
		t.Fatalf("stop said %+v", stopped)
	}
	r.Fails(ctl.ServerNotRunning, "list")
}

func TestSessionSettingsAndProse(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for want, args := range map[string][]string{
		"timeout = 120":  {"--show-config", "timeout"},
		"timeout = 5":    {"--default", "timeout", "5", "--show-config", "timeout"},
		"debug = off":    {"--no-debug", "--show-config"},
		"keep-ansi = on": {"--show-config", "--default", "keep-ansi", "on"},
		"--idle-timeout": {"send", "--help"},
		"closewin":       nil,
	} {
		if line := rig.Reply[sessionLine](r, append([]string{"session"}, args...)...); !strings.Contains(line.Content, want) || line.Type != "config" && line.Type != "help" {
			t.Errorf("%q printed %+v, without %q", args, line, want)
		}
	}
	sessionFails(r, ctl.InvalidRequest, "--default", "colour", "on", "list")
	if got := r.Ctl("session", "exec", "s", "-c", "echo hi", "--output-by-natural-language", "--no-debug"); got != "hi\n[s: the program ended; exited with status 0; offset 3]\n" {
		t.Errorf("prose: %q", got)
	}
	if got := r.Ctl("session", "--default", "output-by-natural-language", "on", "kill", "s", "--color"); got != "\x1b[32m[done]\x1b[m\n" {
		t.Errorf("coloured prose: %q", got)
	}
}
