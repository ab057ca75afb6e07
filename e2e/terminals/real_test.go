package terminals

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestKeysPressedInRealTerminalsArrive(t *testing.T) {
	t.Parallel()
	// By their names in X and here.
	keys := [][2]string{
		{"Up", "up"}, {"ctrl+Left", "ctrl+left"}, {"alt+Up", "alt+up"}, {"Home", "home"}, {"End", "end"}, {"Delete", "forward-delete"}, {"Next", "pagedown"},
		{"F1", "f1"}, {"F5", "f5"}, {"shift+F5", "shift+f5"}, {"F12", "f12"}, {"shift+Tab", "shift+tab"}, {"ctrl+a", "ctrl+a"}, {"alt+x", "alt+x"},
		{"BackSpace", "backspace"}, {"Return", "enter"}, {"Escape", "escape"},
	}
	for name, argv := range map[string][]string{
		"xterm":  {"xterm", "-xrm", "*metaSendsEscape: true", "-e"},
		"rxvt":   {"urxvt", "-e"},
		"putty":  {"pterm", "-e"},
		"screen": {"xterm", "-xrm", "*metaSendsEscape: true", "-e", "screen", "-e", "^Oo", "-U"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig.Need(t, "screen")
			r := withDisplay(t)
			r.Env = append(r.Env, "SCREENDIR="+r.Dir)
			p := probe.Open(r, "\x1b[?1004h", "new-tab")
			keepRunning(r, r.Command(rig.Need(t, argv[0]), append(argv[1:], filepath.Join(rig.Bin, "mytty"))...))
			p.Expect("\x1b[I")
			p.Print("\x1b[?1004l")
			// With no window manager, keys go to the window under the pointer.
			xdotool := func(args ...string) { check.Equal(t, r.Run(rig.Need(t, "xdotool"), args...).Stderr, "") }
			xdotool("search", "--sync", "--onlyvisible", "--name", "mytty|screen", "mousemove", "--window", "%1", "40", "40")
			for _, setup := range []string{"", "\x1b[>1u"} {
				p.Print(setup)
				for _, key := range keys {
					xdotool("key", key[0])
					p.Expect(encoded(t, setup, key[1]))
				}
			}
		})
	}
}

// editInTUI opens an editor on a file with this text, and attaches to it.
func editInTUI(t *testing.T, text string, argv ...string) (*rig.Rig, *ptytest.Terminal) {
	t.Helper()
	r := rig.New(t)
	argv[0] = rig.Need(t, argv[0])
	r.Write(r.Home+"/.config/helix/config.toml", "theme = 'own'\n")
	r.Write(r.Home+"/.config/helix/themes/own.toml", "'ui.selection' = {}\n'ui.text' = { underline = { color = '#ff0000', style = 'curl' } }\n")
	r.Open(append(append([]string{"--"}, argv...), r.Write("file.txt", text))...)
	return r, ptytest.Start(t, []string{filepath.Join(rig.Bin, "mytty")}, ptytest.Options{Dir: r.Dir, Env: r.Env, Isolated: true, Timeout: 30 * time.Second})
}

func expectFile(r *rig.Rig, want string) {
	r.T.Helper()
	check.Eventually(r.T, func() error {
		saved, _ := os.ReadFile(filepath.Join(r.Dir, "file.txt"))
		return check.Same(string(saved), want)
	})
}

func TestNeovimPastesItsOwnCopy(t *testing.T) {
	t.Parallel()
	if !strings.Contains(rig.New(t).Run(rig.Need(t, "nvim"), "--clean", "--headless", "-c", "echo has('nvim-0.11')", "-c", "q").Stderr, "1") {
		rig.Need(t, "Neovim 0.11 or later")
	}
	r, term := editInTUI(t, "日本語\n", "nvim", "--clean", "--cmd", "let g:clipboard='osc52'")
	term.Expect("日本語")
	term.Type(`"+yy"+p:w` + "\r")
	expectFile(r, "日本語\n日本語\n")
}

func TestHelixDrawsARedCurlAndTakesKeys(t *testing.T) {
	t.Parallel()
	r, term := editInTUI(t, "x\ncurled\n", "hx")
	term.Expect("curled")
	style := term.StyleOf("curled")
	check.Equal(t, style.Underline+" "+style.UnderlineColor, "curly #ff0000")
	term.Type("A中文\x1b[27u:w\r")
	expectFile(r, "x中文\ncurled\n")
}

func TestOutputSuitsTheTerminal(t *testing.T) {
	t.Parallel()
	const output = "\x1b[4:3;58:5:1mcurl\x1b[0;8msecret\x1b[m\x1b]99;;done\a\x1b]9;4;1;40\a\x1b]52;p;aGk=\aend"
	for name, c := range map[string]struct{ env, reply, has, lacks string }{
		"unknown":   {has: `\x1b\[0;4m\x1b\[4:3m\x1b\[58:5:1mcurl ]9;[^4\a]+done\a ]9;4;1;40\a ]52;p;aGk=`},
		"kitty":     {reply: "\x1bP>|kitty(0.44.0)\x1b\\", has: `]99;i=mytty:p=body;done ]9;4;1;40`},
		"old iTerm": {reply: "\x1bP>|iTerm2 3.5.1\x1b\\", has: `]9;[^4\a]+done ]2;40%`, lacks: `]9;4;`},
		"PuTTY":     {reply: "\x1b[>0;136;0c", has: `\x1b\[0;4mcurl ]2;40%`, lacks: `4:3|secret|]9;4;`},
		"screen":    {env: "TERM=screen", has: `\x1bP\x1b]52;p;aGk=\a\x1b\\`, lacks: `4:3|secret`},
		"console":   {env: "TERM=linux", has: `\x1b\[0;4mcurl \a`, lacks: `\x1b]|\x1b\[[>=]|secret`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			p := probe.Open(r, "", "new-tab")
			o := outer.Attach(r, strings.Fields(c.env)...)
			o.Type(c.reply + ".")
			p.Expect(".")
			p.Print(output)
			o.Expect(`(?s)end.*40%`)
			for pattern := range strings.FieldsSeq(c.has) {
				check.Eventually(t, func() error { return check.Matches(o.State().Output, pattern) })
			}
			if c.lacks != "" && check.Matches(o.State().Output, c.lacks) == nil {
				t.Errorf("%s in %q", c.lacks, o.State().Output)
			}
		})
	}
}

func TestProgressReachesTheListAndTheEvents(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	expect := func(report string, want *ctl.Progress) {
		t.Helper()
		events, err := r.Client().Events(t.Context(), ctl.EventsRequest{})
		rig.Must(t, err)
		p.Print("\x1b]9;4;" + report + "\a")
		events, err = r.Client().Events(t.Context(), ctl.EventsRequest{AfterSequence: &events.LatestSequence, All: true})
		rig.Must(t, err)
		check.Equal(t, len(events.Records), 1)
		check.Equal(t, events.Records[0].Kind, "progress")
		check.Equal(t, events.Records[0].Progress, want)
		check.Equal(t, r.Pane(p.ID).Progress, want)
	}
	expect("1;40", &ctl.Progress{State: "running", Percent: 40})
	r.Ctl("list")
	r.KillServer()
	expect("2", &ctl.Progress{State: "failed", Percent: 40})
	expect("0", nil)
}
