package terminals

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xo/terminfo"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

// capabilities returns an entry's strings, by name.
func capabilities(t *testing.T, name string) map[string]string {
	t.Helper()
	rig.Need(t, "xterm") // and with it, in CI, the entries
	entry, err := terminfo.Load(name)
	if err != nil && name != "xterm-256color" {
		rig.Need(t, "the terminfo entry "+name)
	}
	rig.Must(t, err)
	all := map[string]string{}
	for _, some := range []map[string][]byte{entry.StringCapsShort(), entry.ExtStringCapsShort()} {
		for name, value := range some {
			if len(value) > 0 {
				all[name] = string(value)
			}
		}
	}
	return all
}

var (
	unmarked  = strings.NewReplacer("\u0301", "", "\u0332", "")
	penReport = regexp.MustCompile(`\x1bP1\$r([\d;:]*m)\x1b\\`)
)

// inOurWords gives a report of the pen one spelling.
func inOurWords(replies string) string {
	return penReport.ReplaceAllStringFunc(replies, func(report string) string {
		emulator := vt.New(1, 1, 0)
		_, _ = emulator.Write([]byte("\x1b[" + penReport.FindStringSubmatch(report)[1] + "\x1bP$qm\x1b\\"))
		return string(emulator.TakeReplies())
	})
}

func TestEachCapabilityDoesWhatItDoesInXterm(t *testing.T) {
	t.Parallel()
	r, show := rig.New(t), referee(t)
	// These are no output, or print, or have answers that the tests of vt check.
	leftOut := strings.Fields("acsc u6 u7 u8 u9 PS PE xm rv xr RV XR mc0 mc5")
	arguments := map[string]string{
		"rep": "114 4", "initc": "1 1000 0 200", "Cs": "#102030", "Ms": "c aGk=", "XM": "1", "setaf": "99", "setab": "12", "sgr": "1 1 0 1 1 1 0 0 1",
	}
	questions := "\x1bP$qm\x1b\\\x1bP$qr\x1b\\\x1bP$qs\x1b\\\x1b[4$p"
	for _, mode := range []int{1, 5, 7, 25, 66, 69, 1000, 1006, 1049, 2004} {
		questions += fmt.Sprintf("\x1b[?%d$p", mode)
	}
	more := map[string]string{"initc": "\x1b]4;1;?\a", "Cs": "\x1b]12;?\a", "Ss": "\x1bP$q q\x1b\\"}
	all := capabilities(t, "xterm-256color")
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(name, "k") || slices.Contains(leftOut, name) {
			continue
		}
		values := strings.Fields(arguments[name])
		for i, value := range []string{"3", "6"} {
			if arguments[name] == "" && strings.Contains(all[name], "%p"+strconv.Itoa(i+1)) {
				values = append(values, value)
			}
		}
		sequence := r.Run("tput", append([]string{"-x", "-Txterm-256color", name}, values...)...)
		check.Equal(t, sequence.Code, 0)
		// The second is for those that turn something off.
		for _, setup := range []string{"", "\x1b[3;4;32m\x1b[?1;2004h\x1b=\x1b[4h\x1b[?25l"} {
			output := "\x1b[?1000;1006;2004l" + strings.Repeat("0123456789ABCDEFGHIJ", rows) + "\x1b[4;5H" + setup + sequence.Stdout + "lq" + questions + more[name]
			want, err := show(output)
			rig.Must(t, err)
			want.replies = inOurWords(want.replies)
			got := emulate(output)
			// The pen's report has the attributes. xterm prints none that follow an underline.
			got.screen, want.screen = unmarked.Replace(got.screen), unmarked.Replace(want.screen)
			if name == "invis" { // which xterm prints as blanks
				got.screen = strings.Replace(got.screen, "lq", "  ", 1)
			}
			if got != want {
				t.Errorf("%s after %q\nours %q:\n%sxterm's %q:\n%s", name, setup, got.replies, got.screen, want.replies, want.screen)
			}
		}
	}
}

// keysByCapability has the keys whose names mean the same in every entry.
var keysByCapability = map[string]string{
	"kcuu1": "up", "kcud1": "down", "kcub1": "left", "kcuf1": "right", "khome": "home", "kend": "end", "kich1": "insert", "kdch1": "forward-delete",
	"kpp": "pageup", "knp": "pagedown", "kcbt": "shift+tab", "kLFT": "shift+left", "kRIT": "shift+right", "kDC": "shift+forward-delete",
	"kHOM": "shift+home", "kEND": "shift+end", "kUP": "shift+up", "kDN": "shift+down", "kUP5": "ctrl+up", "kLFT5": "ctrl+left",
	"kDC5": "ctrl+forward-delete", "kEND6": "ctrl+shift+end", "kPRV5": "ctrl+pageup", "kNXT3": "alt+pagedown",
	"kf1": "f1", "kf2": "f2", "kf3": "f3", "kf4": "f4", "kf5": "f5", "kf6": "f6", "kf7": "f7", "kf8": "f8", "kf9": "f9", "kf10": "f10", "kf11": "f11", "kf12": "f12",
}

// keyModes are a pane's.
var keyModes = []string{"", "\x1b[?1h\x1b=", "\x1b[>4;2m", "\x1b[>1u", "\x1b[>31u"}

// encoded returns what a key must reach a program as, after a setup.
func encoded(t *testing.T, setup, name string) string {
	t.Helper()
	key, err := vt.ParseKey(name)
	rig.Must(t, err)
	emulator := vt.New(1, 1, 0)
	_, _ = emulator.Write([]byte(setup))
	return string(emulator.InputModes().AppendKey(nil, key))
}

func TestEachTerminalsKeysArriveInEachMode(t *testing.T) {
	t.Parallel()
	for _, term := range []string{"xterm-256color", "rxvt-unicode-256color", "linux", "screen-256color", "tmux-256color", "putty", "kitty"} {
		t.Run(term, func(t *testing.T) {
			t.Parallel()
			sent, r := capabilities(t, term), rig.New(t)
			if term == "putty" { // its entry has the arrows of a mode that we never ask for
				maps.DeleteFunc(sent, func(_, bytes string) bool { return len(bytes) == 3 && strings.Contains("ABCD", bytes[2:]) })
			}
			p := probe.Open(r, "", "new-tab")
			o := outer.Attach(r, "TERM="+term)
			for _, setup := range keyModes {
				p.Print("\x1bc" + setup)
				var typed, want string
				for _, capability := range slices.Sorted(maps.Keys(keysByCapability)) {
					if sent[capability] != "" {
						typed += sent[capability]
						want += encoded(t, setup, keysByCapability[capability])
					}
				}
				o.Type(typed)
				p.Expect(want)
			}
		})
	}
}

func TestKeysThatNoEntryNames(t *testing.T) {
	t.Parallel()
	for term, keys := range map[string][][2]string{
		"rxvt":  {{"\x1b\x1b[A", "\x1b[1;3A"}, {"\x1bOd", "\x1b[1;5D"}, {"\x1b[3$x", "\x1b[3;2~x"}, {"\x1b[25~", "\x1b[1;2R"}, {"\x1b[99^x", "\x1b[99^x"}},
		"linux": {{"\x1b[25~", "\x1b[1;2P"}, {"\x1b[[Ex", "\x1b[15~x"}, {"\x1b[G", "\x1b[E"}},
		"putty": {{"\x1bOD", "\x1b[1;5D"}, {"\x1b[D", "\x1b[D"}},
	} {
		t.Run(term, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			p := probe.Open(r, "", "new-tab")
			o := outer.Attach(r, "TERM="+term)
			for _, key := range keys {
				o.Type(key[0])
				p.Expect(key[1])
			}
		})
	}
}

func TestPanesFindAFullerEntryUnderTheUsualName(t *testing.T) {
	t.Parallel()
	rig.Need(t, "/usr/bin/tic")
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", `echo $TERM; /usr/bin/tput Smulx 3; printf x; /usr/bin/tput sgr0; TERM=vt100 /usr/bin/tput cols`)
	check.Match(t, r.Wait(pane, "--until", "exit").Content.Text, `xterm-256color\nx\d+`)
	check.Match(t, r.Read(pane, "--format", "ansi"), `4:3m`)
}
