package e2e

import (
	"bytes"
	"encoding/json"
	"image/gif"
	"image/png"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

func misses(r *rig.Rig, pane string, flags ...string) string {
	r.T.Helper()
	return r.Fails(ctl.ExpectationFailed, append([]string{"expect", pane, "--timeout", "0"}, flags...)...)
}

func TestExpectSeesColourAndStyle(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b]0;menu (1)\a\x1b[1;7m選択\x1b[m two\r\n\x1b[32mall\x1b[m \x1b[32mpass\x1b[m \x1b[38;5;208;48;2;1;2;3m[x]\x1b[m", "new-tab", "--size", "20x4")
	for _, flags := range [][]string{
		{"--text", "選択", "--style", "Bold,reverse"}, {"--text", "two", "--style", "plain", "--fg", "default"}, {"--text", "two", "--style", "no-reverse"},
		{"--text", "all pass", "--fg", "green"}, {"--text", "pass", "--fg", "2"}, {"--literal", "--text", "[x]", "--fg", "208", "--bg", "#010203"},
		{"--gone", "pass", "--fg", "red"}, {"--title", `^menu`}, {"--literal", "--title", "(1)", "--text", "two"},
	} {
		r.Ctl(append([]string{"expect", p.ID}, flags...)...)
	}
	check.Match(t, misses(r, p.ID, "--text", "pass", "--fg", "red"), `not drawn as fg=red(?s).*<fg=green>pass</>`)
	check.Match(t, misses(r, p.ID, "--text", "選択 two", "--style", "reverse"), `<bold reverse>選択</> two`)
	check.Match(t, misses(r, p.ID, "--title", "other"), `the title is "menu \(1\)"`)
	check.Match(t, misses(r, p.ID, "--exit-code", "0"), "did not exit")
	for _, wrong := range [][]string{{"--fg", "red"}, {"--text", "a", "--fg", "reddish"}, {"--text", "a", "--style", "loud"}, {"--text", "a", "--styles"}} {
		r.Fails(ctl.InvalidRequest, append([]string{"expect", p.ID}, wrong...)...)
	}

	crash := r.Open("--size", "20x4", "--", "sh", "-c", "echo 'panic: boom'; seq 20; exit 2")
	r.Ctl("expect", crash, "--exit-code", "2", "--timeout", "30")
	check.Match(t, misses(r, crash, "--exit-code", "0"), "exited with 2, not 0")
	message := r.Fails(ctl.ExpectationFailed, "expect", crash, "--text", "Name:", "--timeout", "600")
	check.Equal(t, []bool{strings.Contains(message, "panic: boom"), strings.Contains(message, "within")}, []bool{true, false})
	shell := r.Open()
	r.Ctl("send", shell, "exit 4", "--enter")
	r.Ctl("expect", shell, "--exit-code", "4", "--timeout", "30")
	check.Eventually(t, func() error { return check.Same(len(listPanes(r)), 2) })
	misses(r, shell, "--exit-code", "0")
}

func TestSnapshotsHoldStylesAndMasks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b[7mone\x1b[m\r\ntwo\r\ntook 9 ms, pid 77", "new-tab", "--size", "30x4")
	flags := []string{"--snapshot", "menu.txt", "--styles", "--mask", `\d+ ms`, "--mask", `pid \d+`}
	r.Ctl(append([]string{"expect", p.ID, "--update"}, flags...)...)
	check.Equal(t, string(fileIn(r, "menu.txt")), "<reverse>one</>\ntwo\ntook [masked], [masked]\n")
	r.Write("menu.txt", "\ufeff"+strings.ReplaceAll(string(fileIn(r, "menu.txt")), "\n", "\r\n"))
	p.Print("\rtook 1234 ms, pid 5")
	r.Ctl(append([]string{"expect", p.ID}, flags...)...)
	p.Print("\x1b[Hone\r\n\x1b[7mtwo\x1b[m")
	check.Match(t, misses(r, p.ID, append(flags, "--artifacts", "out/miss")...), `^-  0\|<reverse>one</>\n\+  0\|one\n(?s).*in out/miss`)

	check.Equal(t, string(fileIn(r, "out/miss/history.txt")), r.Read(p.ID)+"\n")
	_, err := png.Decode(bytes.NewReader(fileIn(r, "out/miss/screen.png")))
	rig.Must(t, err)
	check.Equal(t, replayed(r, "out/miss/output.cast").Text(false), r.Read(p.ID))

	clock := r.Open("--", "sh", "-c", `i=0; while :; do i=$((i+1)); printf '\rtime %s' $i; sleep 0.02; done`)
	r.Ctl("expect", clock, "--snapshot", "clock.txt", "--update", "--mask", `\d+`, "--timeout", "30")
	check.Equal(t, string(fileIn(r, "clock.txt")), "time [masked]\n")
}

func TestABlankIsNoSnapshotUnlessAskedFor(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	slow := r.Open("--", "sh", "-c", "sleep 1; echo drawn; cat")
	r.Ctl("expect", slow, "--snapshot", "slow.txt", "--update", "--timeout", "30")
	check.Equal(t, string(fileIn(r, "slow.txt")), "drawn\n")
	crash := r.Open("--", "false")
	check.Match(t, misses(r, crash, "--snapshot", "slow.txt", "--update"), "blank")
	check.Equal(t, string(fileIn(r, "slow.txt")), "drawn\n")
	r.Ctl("expect", crash, "--snapshot", "blank.txt", "--update", "--allow-blank")
	check.Match(t, r.Fails(ctl.InvalidRequest, "expect", crash, "--snapshot", "blank.txt"), "blank")
}

func TestRightAndDoubleClick(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b[?1000;1006h", "new-tab")
	r.Ctl("mouse", p.ID, "right-click", "2,1")
	p.Expect("\x1b[<2;3;2M\x1b[<2;3;2m")
	r.Ctl("mouse", p.ID, "double-click", "2,1")
	p.Expect(strings.Repeat("\x1b[<0;3;2M\x1b[<0;3;2m", 2))
}

// replayed plays a cast's output on a new terminal.
func replayed(r *rig.Rig, name string) vt.Snapshot {
	r.T.Helper()
	decoder := json.NewDecoder(bytes.NewReader(fileIn(r, name)))
	var header struct{ Width, Height int }
	rig.Must(r.T, decoder.Decode(&header))
	term := vt.New(header.Width, header.Height, 0)
	for event := []any{}; decoder.Decode(&event) == nil; {
		if event[1] == "o" {
			_, _ = term.Write([]byte(event[2].(string)))
		}
	}
	return term.Snapshot()
}

func TestRecordingShowsWhatThePaneDid(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := driven(r, `stty -echo; printf 'ready\033[8Hfooter\033[2;4r\033[4H\033[31m'; read x; seq 9; read x; printf '\033[44m\033[K'`)
	var recordings []func() rig.Result
	for _, flags := range [][]string{{"-o", "a.cast"}, {"-o", "a.GIF"}, {"-o", "keys.gif", "--keys"}} {
		recordings = append(recordings, r.Background("mytty-ctl", append([]string{"record", pane}, flags...)...))
		r.AwaitFile(flags[1])
	}
	r.Ctl("send-key", pane, "enter")
	r.Wait(pane, "--text", "^9$")
	r.Ctl("send-key", pane, "enter")
	for _, recording := range recordings {
		check.Equal(t, recording(), rig.Result{Stdout: `{"type":"ok"}` + "\n"})
	}
	check.Equal(t, strings.Join(vt.Rows(replayed(r, "a.cast").Lines, false, true), "\n"), r.Read(pane, "--format", "ansi"))

	for name, rows := range map[string]int{"a.GIF": 8, "keys.gif": 9} {
		film, err := gif.DecodeAll(bytes.NewReader(fileIn(r, name)))
		rig.Must(t, err)
		check.Equal(t, []int{film.Config.Width, film.Config.Height}, []int{400, 20 * rows})
		red, _, blue, _ := film.Image[len(film.Image)-1].At(395, 70).RGBA()
		check.Equal(t, blue > 2*red, true)
	}
}

func TestWithServerLeavesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "MYTTY_SURFACE_ID=OUTER")
	const opens = `mytty-ctl run a --open 'nohup sleep 600 >/dev/null 2>&1 & echo $! > child' >/dev/null; echo "[$MYTTY_SURFACE_ID]"; echo $MYTTY_CONTROL_SOCKET > socket; `
	leftNothing := func() {
		t.Helper()
		child, err := strconv.Atoi(strings.TrimSpace(string(fileIn(r, "child"))))
		rig.Must(t, err)
		check.Equal(t, []bool{check.Alive(child), rig.Exists(strings.TrimSpace(string(fileIn(r, "socket")))), rig.Exists(r.Socket), rig.Exists(r.Home + "/.local/state")}, make([]bool, 4))
	}
	check.Equal(t, r.Run("mytty", "with-server", "--", "sh", "-c", opens+"exit 7"), rig.Result{Stdout: "[]\n", Code: 7})
	leftNothing()

	cmd := r.Command("mytty", "with-server", "sh", "-c", opens+"touch started; exec sleep 600")
	rig.Must(t, cmd.Start())
	r.AwaitFile("started")
	rig.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait()
	check.Equal(t, cmd.ProcessState.ExitCode(), 143)
	leftNothing()
	check.Equal(t, r.Run("mytty", "with-server", "--", "absent-program").Code, 127)
	r.Write(r.Home+"/.config/mytty/config.toml", "shell_integration = no\n")
	check.Match(t, r.Run("mytty", "with-server", "--", "true").Stderr, "config.toml line 1")
}
