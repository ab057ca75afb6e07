package e2e

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func sendStdin(r *rig.Rig, pane, text string, flags ...string) rig.Result {
	cmd := r.Command("mytty-ctl", append([]string{"send", pane, "--stdin"}, flags...)...)
	cmd.Stdin = strings.NewReader(text)
	return rig.Finish(cmd)
}

func TestSendIsLiteral(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	for _, text := range []string{`a\n $HOME "q" C-c`, "- fix this", "--verbose", "-h", "--", "enter", "日本\n\t\x1b[A", "\xff\xfe"} {
		r.Ctl("send", p.ID, text)
		p.Expect(text)
	}
	r.Ctl("send", "--enter", p.ID, "--", "--enter")
	p.Expect("--enter\r")
	r.Ctl("send", p.ID, "a\nb", "--paste")
	p.Expect("a\nb")

	p.Print("\x1b[?2004h")
	r.Ctl("send", p.ID, "a\x1b[20\x1b[201~1~b", "--paste", "--enter")
	p.Expect("\x1b[200~ab\x1b[201~\r")
	large := strings.Repeat("\x00\xff漢字\r\n", 100_000)
	check.Equal(t, sendStdin(r, p.ID, large).Stderr, "")
	p.Expect(large)
	r.Fails(ctl.InvalidRequest, "send", p.ID)
	r.Fails(ctl.InvalidRequest, "send", p.ID, "x", "--stdin")
}

func TestSendKeyFollowsTheProgramsModes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	for _, c := range []struct{ modes, keys, want string }{
		{"", "escape tab return enter space backspace delete forward-delete insert", "\x1b\t\r\r \x7f\x7f\x1b[3~\x1b[2~"},
		{"", "up down right left home end pageup pagedown", "\x1b[A\x1b[B\x1b[C\x1b[D\x1b[H\x1b[F\x1b[5~\x1b[6~"},
		{"", "f1 f4 f5 f12 a A 漢 + -", "\x1bOP\x1bOS\x1b[15~\x1b[24~aA漢+-"},
		{"", "ctrl+c alt+x shift+enter shift+tab ctrl+up", "\x03\x1bx\r\x1b[Z\x1b[1;5A"},
		{"", "c D --modifiers control", "\x03\x04"},
		{"", "left --modifiers shift,option", "\x1b[1;4D"},
		{"\x1b[?1h", "up home", "\x1bOA\x1bOH"},
		{"\x1b[>4;2m", "shift+enter ctrl+a", "\x1b[27;2;13~\x1b[27;5;97~"},
		{"\x1b[>1u", "shift+enter escape enter", "\x1b[13;2u\x1b[27u\r"},
		{"", "enter --modifiers command", "\x1b[13;9u"},
	} {
		p.Print(c.modes)
		r.Ctl(append([]string{"send-key", p.ID}, strings.Fields(c.keys)...)...)
		p.Expect(c.want)
	}
	check.Match(t, r.Fails(ctl.InvalidKey, "send-key", p.ID, "a", "bogus"), "bogus")
	r.Fails(ctl.InvalidKey, "send-key", p.ID, "")
	r.Fails(ctl.InvalidKey, "send-key", p.ID, "a", "--modifiers", "bogus")
	p.ExpectNothing()
}

func TestSendFailsWhenTheProgramDoesNotRead(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", "stty raw -echo; echo ready; exec sleep 600")
	r.Wait(pane, "--text", "ready")
	check.Match(t, sendStdin(r, pane, strings.Repeat("x", 1<<20)).Stderr, `input-not-delivered: wrote \d+ of 1048576 bytes`)
}

func TestLongLineNeedsRawMode(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	line := strings.Repeat("x", 6000)
	check.Match(t, r.Fails(ctl.InputNotDelivered, "send", r.Open("--", "wc", "-c"), line, "--enter"), `line limit is \d+`)
	p := probe.Open(r, "", "new-tab")
	r.Ctl("send", p.ID, line)
	p.Expect(line)
}
