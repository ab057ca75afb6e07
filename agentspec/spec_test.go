package agentspec

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"
)

func builtInSpec(t *testing.T, name string) *Spec {
	t.Helper()
	spec, err := Load(fstest.MapFS{}).Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func loadOne(file, text string) *Set { return Load(fstest.MapFS{file: {Data: []byte(text)}}) }

func TestBuiltInFilesLoad(t *testing.T) {
	if set := Load(fstest.MapFS{}); len(set.Specs) != 8 || len(set.Broken) > 0 {
		t.Errorf("%d providers, and these broken: %v", len(set.Specs), set.Broken)
	}
}

func TestUserFileOverridesOnlyItsKeys(t *testing.T) {
	spec, err := loadOne("Claude-Code.TOML", "\ufeffprogram = 'mine'\r\n[access.review]\r\nenv = ['A=1']\r\n[input]\r\nclear = ['ctrl+u']\r\n"+
		"[[hooks.events]]\r\nname = 'Stop'\r\nmoment = 'done'\r\n").Find("claude")
	if err != nil {
		t.Fatal(err)
	}
	if spec.Program != "mine" || !slices.Equal(spec.Input.Clear, []string{"ctrl+u"}) || len(spec.Access[Review].Env) != 1 || len(spec.Hooks.Events) != 1 {
		t.Errorf("the file's keys were not taken: %+v", spec)
	}
	if spec.ID != "claude-code" || len(spec.Input.Approve) == 0 || len(spec.Access[Review].Args) == 0 || len(spec.Access[WorkspaceWrite].Args) == 0 {
		t.Errorf("other keys were lost: %+v", spec)
	}
}

func TestBrokenFileSaysWhyAndHarmsNoOther(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "program is missing",
		"program = ":                           "line 1",
		"program = 'x'\nprogam = 'x'":          "line 2: unknown key progam",
		"program = 'x'\nlaunch.args = '-x'":    "line 2: this key takes no string",
		"program = 'x'\nlaunch.task = []":      "{task}",
		"program = 'x'\naccess.all.args = []":  "access.all",
		"program = 'x'\nname = 'other'":        "other.toml",
		"program = 'x'\ninput.commands = '('":  "line 2",
		"program = 'x'\nhooks.file = 'h.json'": "hooks.style",
		"program = 'x'\nhooks.events = [{name = 'E', moment = 'soon'}]": "soon",
	} {
		set := loadOne("mine.toml", text)
		if _, err := set.Find("mine"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mine.toml") || len(set.Specs) != 8 {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDetect(t *testing.T) {
	set := Load(fstest.MapFS{})
	for command, want := range map[string]string{
		"claude --resume": "claude", "/home/u/.local/share/claude/versions/2.1.358": "claude", "node /usr/lib/bin/codex.js": "codex",
		"/usr/bin/node --max-old-space-size=9 /opt/.bin/gemini": "gemini", "/x/opencode.exe": "opencode",
		"node /h/cursor-agent/versions/1/index.js": "cursor", "bash /usr/local/bin/claude": "claude",
		"vim claude": "", "bash -c claude": "", "node": "", "claude-helper": "", "": "",
	} {
		got := ""
		if spec := set.Detect(strings.Fields(command)); spec != nil {
			got = spec.Name
		}
		if got != want {
			t.Errorf("%q is %q, want %q", command, got, want)
		}
	}
}

func TestTaskIsNeverAFlagOrACommand(t *testing.T) {
	for _, c := range [][3]string{
		{"claude", "/help me", `\/help me`}, {"claude", "!ls", " !ls"}, {"codex", "/help", " /help"}, {"cursor", "--help", " --help"},
		{"opencode", "-x {task}", "--prompt=-x {task}"},
	} {
		argv, err := builtInSpec(t, c[0]).Command(nil, nil, "", c[1])
		if err != nil || argv[len(argv)-1] != c[2]+workerContract {
			t.Errorf("%s with %q: %q, %v", c[0], c[1], argv, err)
		}
	}
}

func TestPastes(t *testing.T) {
	spec := builtInSpec(t, "claude")
	for text, want := range map[string]string{
		" /help": `\ /help`, "exit": `\exit`, "exit early": "exit early", "a@b.c": "a@b.c", "see @a": "see @a ", `a\`: `a\ `,
		"1\r\n2\n3\n4\n5\n6": "1\n2\n3|\n4\n5|\n6", strings.Repeat("語", 351): strings.Repeat("語", 350) + "|語",
	} {
		if got := strings.Join(spec.Pastes(text, false), "|"); got != want {
			t.Errorf("%q is pasted as %q, want %q", text, got, want)
		}
	}
	if got := spec.Pastes("/help", true); !slices.Equal(got, []string{"/help"}) {
		t.Errorf("a command that is meant is pasted as %q", got)
	}
}

func TestInherited(t *testing.T) {
	for _, c := range []struct {
		provider, argv, mode, want string
		readOnly                   bool
	}{
		{"claude", "claude --model x --permission-mode=plan hello", "", "--permission-mode=plan", true},
		{"claude", "claude --dangerously-skip-permissions --disallowedTools A B --verbose", "default", "--disallowedTools A B --permission-mode default", false},
		{"claude", "claude -- --dangerously-skip-permissions", "", "", false},
		{"claude", "claude --agent reviewer --add-dir /x", "", "--agent reviewer", false},
		{"codex", "node codex.js -sread-only -a never -c hooks.Stop=x -c a=b", "bypassPermissions", "-c a=b -sread-only -a never", true},
		{"codex", "codex --yolo --config=hooks.Stop=x", "", "--yolo", false},
		{"cursor", "cursor-agent --plan", "", "--plan", true},
		{"opencode", "opencode --agent build", "plan", "--agent plan", true},
	} {
		spec := builtInSpec(t, c.provider)
		got := spec.Inherited(strings.Fields(c.argv), spec.ModeArgs(c.mode))
		if strings.Join(got, " ") != c.want || spec.ReadOnly(got) != c.readOnly {
			t.Errorf("%q in mode %q gives %q, read-only %t", c.argv, c.mode, got, spec.ReadOnly(got))
		}
	}
}

func TestTranscriptMode(t *testing.T) {
	const (
		full     = `{"payload":{"approval_policy":"never","permission_profile":{"type":"disabled"}}}` + "\n"
		writable = `"permission_profile":{"type":"managed","file_system":{"entries":[{"access":"read"},{"access":"write"}]}}`
	)
	for _, c := range [][3]string{
		{"codex", full, "-s danger-full-access -a never"},
		{"codex", full + `{"payload":{"thread_settings":{"approval_policy":"on-request",` + writable + `}}}`, "-s workspace-write -a on-request"},
		{"codex", full + `{"payload":{"approval_policy":"never","active_permission_profile":{"id":"mine"},` + writable + `}}`, "-s read-only -a never"},
		{"codex", full + `{"payload":{"output":{"approval_policy":1}}}` + "\n" + `{"payload":{"approval_policy":"ne`, "-s danger-full-access -a never"},
		{"claude", `{"permissionMode":"auto"}` + "\n" + `{"permissionMode":"plan"}` + "\n" + `{"input":{"permissionMode":"bypassPermissions"}}`, "--permission-mode plan"},
		{"claude", "", ""},
	} {
		if got := strings.Join(builtInSpec(t, c[0]).TranscriptMode([]byte(c[1])), " "); got != c[2] {
			t.Errorf("%s gives %q, want %q", c[1], got, c[2])
		}
	}
}

func TestParseHook(t *testing.T) {
	for _, c := range []struct {
		provider, input string
		want            Report
	}{
		{"claude", `{"hook_event_name":"PermissionRequest","tool_name":"AskUserQuestion","tool_input":[]}`, Report{Moment: Question, Tool: "AskUserQuestion"}},
		{"claude", `{"hook_event_name":"Stop","background_tasks":[{"type":"shell"}]}`, Report{Moment: Done, Passive: true}},
		{"claude", `{"hook_event_name":"Stop","background_tasks":[{"type":"shell"},{"type":"subagent"}]}`, Report{Moment: Done, Busy: true, Passive: true}},
		{"codex", `{"hook_event_name":"Stop","permission_mode":"bypassPermissions","last_assistant_message":null}`, Report{Moment: Done}},
		{"cursor", `{"hook_event_name":"stop","status":"aborted","generation_id":"g"}`, Report{Moment: Interrupted, Turn: "g"}},
		{"gemini", `{"hook_event_name":"Notification","notification_type":"ToolPermission","details":{"type":"ask_user"}}`, Report{Moment: Question}},
		{"gemini", `{"hook_event_name":"Notification"}`, Report{}},
		{"claude", `[`, Report{}},
	} {
		if got, ok := builtInSpec(t, c.provider).ParseHook([]byte(c.input)); got != c.want || ok != (c.want != Report{}) {
			t.Errorf("%s gives %+v, %t", c.input, got, ok)
		}
	}
}

func TestLaunchHooksAreWellFormed(t *testing.T) {
	for name, text := range builtInSpec(t, "claude").LaunchHooks("/d").Files {
		if !json.Valid([]byte(text)) {
			t.Errorf("%s is not JSON: %s", name, text)
		}
	}
	spec := builtInSpec(t, "codex")
	overrides := slices.DeleteFunc(spec.LaunchHooks("/d").Args, func(arg string) bool { return arg == "-c" })
	var config struct {
		Hooks struct{ State map[string]struct{} }
	}
	if err := toml.Unmarshal([]byte(strings.Join(overrides, "\n")), &config); err != nil || len(config.Hooks.State) != len(spec.HookNames()) {
		t.Errorf("%q trusts %v: %v", overrides, config.Hooks.State, err)
	}
}

func TestHookCommandIsQuietWithoutMytty(t *testing.T) {
	for _, bin := range []string{"", "/no/such folder/mytty-ctl"} {
		cmd := exec.Command("sh", "-c", builtInSpec(t, "claude").HookCommand())
		cmd.Env = []string{"MYTTY_CTL_BIN=" + bin}
		if output, err := cmd.CombinedOutput(); err != nil || len(output) > 0 {
			t.Errorf("with %q: %q, %v", bin, output, err)
		}
	}
}

func TestHome(t *testing.T) {
	for _, c := range [][3]string{
		{"claude", "", "/home/.claude"}, {"codex", "CODEX_HOME", "/set"}, {"gemini", "GEMINI_CLI_HOME", "/set/.gemini"},
		{"opencode", "", "/home/.config/opencode"}, {"opencode", "XDG_CONFIG_HOME", "/set/opencode"},
	} {
		env := map[string]string{"HOME": "/home", c[1]: "/set"}
		if got := builtInSpec(t, c[0]).Home(func(name string) string { return env[name] }); got != c[2] {
			t.Errorf("%s with %s is in %s", c[0], c[1], got)
		}
	}
}
